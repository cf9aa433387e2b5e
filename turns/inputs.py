"""Loading all that the engine needs to play a game's turn from the database."""

from dataclasses import dataclass

from engine.orders.sheet.context import SheetContext
from engine.rulers.levels import Level
from engine.turn import Played, Submission, complete_sheets, play_turn
from engine.view import View
from engine.world.scenario import Scenario
from engine.world.state.world import World
from engine.world.terms import KingdomCode
from engine.world.tuning import Tuning
from games.models import Game, HandIn, Seat
from kingdoms.storage import scenario_of, tuning_of
from kingdoms.storage.reports import views_for_turn
from kingdoms.storage.world import load_world
from orders.models import Sheet
from orders.sheets import orders_on
from orders.standing import remembered, standing_orders

# A player could have the council's orders for the asking, so an absence costs no more than that.
STAND_IN = Level.HARD


@dataclass(frozen=True, repr=False)
class TurnInputs:
    scenario: Scenario
    tuning: Tuning
    seed: str
    world: World
    views: dict[KingdomCode, View]
    players: dict[KingdomCode, Submission | None]  # None for one who saved nothing
    seated: frozenset[KingdomCode]  # the kingdoms that a person rules, at the table or away
    away: frozenset[KingdomCode] = frozenset()  # those of them that are handed over
    level: Level = Level.NORMAL  # at which the computer rules its own kingdoms

    def play(self) -> tuple[dict[KingdomCode, Submission], Played]:
        """Every kingdom's sheet, and what came of them. This touches no database."""
        kingdoms = self.world.kingdoms
        heirs = {c for c in self.seated if kingdoms[c].abandoned and not kingdoms[c].exiled}
        levels = {code: STAND_IN if code in self.away else self.level for code in self.views}
        sheets = complete_sheets(
            self.scenario, self.tuning, self.views, self.players, heirs, self.away, levels=levels
        )
        played = play_turn(self.scenario, self.tuning, self.seed, self.world, self.views, sheets)
        return sheets, played


def load_inputs(game: Game, number: int) -> TurnInputs:
    views = views_for_turn(game, number)
    seats = list(game.seats.held().filter(fallen=False))
    return TurnInputs(
        scenario=scenario_of(game),
        tuning=tuning_of(game),
        seed=game.seed,
        world=load_world(game),
        views=views,
        players=_players(game, number, seats, views),
        seated=frozenset(KingdomCode(s.kingdom) for s in seats),
        away=frozenset(KingdomCode(s.kingdom) for s in seats if s.away),
        level=Level(game.level),
    )


def _players(
    game: Game, number: int, seats: list[Seat], views: dict[KingdomCode, View]
) -> dict[KingdomCode, Submission | None]:
    """A saved sheet counts even if its player has since gone away, or left it to an heir.

    An heir who saves nothing has missed the turn, so the caretaker completes what they inherited.
    """
    turn = game.turns.get(number=number)
    ready = dict(HandIn.objects.filter(turn=turn).values_list("seat_id", "ready"))
    sheets = {sheet.kingdom: sheet for sheet in Sheet.objects.filter(turn=turn)}
    blank = [seat.kingdom for seat in seats if seat.kingdom not in sheets]
    states = remembered(game.pk, number, blank)
    players: dict[KingdomCode, Submission | None] = {}
    for seat in seats:
        code = KingdomCode(seat.kingdom)
        if sheet := sheets.get(code):
            players[code] = Submission(
                orders=tuple(orders_on(sheet)),
                handed_in=ready.get(seat.pk, False),
                missed=seat.pk not in ready and not seat.away,
            )
        elif not seat.away:
            context = SheetContext(views[code], scenario_of(game), tuning_of(game))
            standing = tuple(standing_orders(states.get(code, {}), context))
            players[code] = (
                Submission(orders=standing, handed_in=False, missed=True) if standing else None
            )
    return players
