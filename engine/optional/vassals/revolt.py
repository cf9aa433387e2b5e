"""A vassal's rebellion against its overlord."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Annotated

from engine.events.reasons import Reason
from engine.optional.favours import spend_favour
from engine.optional.vassals.allegiance import set_free
from engine.optional.vassals.events import Guess, RevoltFaced, RevoltMade, RevoltProclaimed
from engine.optional.vassals.reasons import FreeAlready, NoOverlord, RevoltPutDown
from engine.optional.vassals.tribute import own_tribute, tribute_due
from engine.orders.sheet.checks import not_in_debt
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import AMOUNT
from engine.orders.sheet.order import Declaration, Family
from engine.orders.sheet.team_checks import not_a_team_mate
from engine.orders.sheet.turn_orders import GivenOrder, TurnOrders
from engine.realm.play import Play
from engine.world.state.kingdom import Account
from engine.world.state.vassals import vassals_of
from engine.world.terms import KingdomCode, Talents
from engine.world.troops import troops_of
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule

CLOSE, FAR = 0.9, 0.67  # the smaller of the guess and the truth, as a part of the larger


def revolt_cost(tuning: Tuning, tribute: Talents) -> Talents:
    return round(tuning.vassals.rebellion_cost * tribute)


def revolt_chance(tuning: Tuning, closeness: float, *, favoured: bool = False) -> float:
    numbers = tuning.vassals
    chance: float = numbers.rebellion_chance * closeness**numbers.guess_curve
    return min(1.0, chance + numbers.favoured * favoured)


def has_an_overlord(context: SheetContext) -> Reason | None:
    overlord = context.view.overlord
    return not_a_team_mate(context, overlord) if overlord else NoOverlord()


def may_be_beyond_the_treasury(context: SheetContext) -> str | None:
    tribute = own_tribute(context.view, context.tuning)
    if (total := tribute + revolt_cost(context.tuning, tribute)) > context.view.treasury.talents:
        return context.scenario.words.say(
            f"The tribute and the rebellion come to {total:,} talents, which is more than you "
            "have. Unless this turn's revenue makes it up, you will fall into debt."
        )
    return None


def what_is_at_stake(context: SheetContext) -> str | None:
    view, tuning = context.view, context.tuning
    cost = revolt_cost(tuning, own_tribute(view, tuning))
    best = revolt_chance(tuning, 1, favoured=bool(view.devotion and view.devotion.favours))
    return context.scenario.words.say(
        f"It costs about {cost:,} talents, win or lose. An exact guess has a chance of {best:.0%}."
    )


class Rebel(Declaration, frozen=True, kw_only=True):
    """Rise against your overlord, with a guess at how many troops it has in all.

    The nearer the guess, the better your chance. The troops are counted after this turn's battles
    and before any are raised. If you win you are free, and part of your following become your own
    vassals. If you lose, the overlord gets what it cost, and you learn how good the guess was.
    """

    title = "Rebel"
    family = Family.LORDSHIP
    rule = OptionalRule.VASSALS
    code = "V R {troops}"
    words = "Rebel against {troops} Troops"
    troops: Annotated[int, AMOUNT]
    checks = (has_an_overlord, not_in_debt)
    warnings = (may_be_beyond_the_treasury,)
    notes = (what_is_at_stake,)

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        return (
            f"It costs {tuning.vassals.rebellion_cost:g} times the turn's tribute, on top of that "
            "tribute, and may run you into debt. An exact guess has a chance of "
            f"{revolt_chance(tuning, 1):.0%}, and one of half or double "
            f"{revolt_chance(tuning, 0.5):.0%}."
        )

    @property
    def slot(self) -> Hashable:
        return self.kind()


@dataclass
class OverlordsAtTurnStart:
    """A rebel's guess was made of this overlord, and is not held against another."""

    of: dict[KingdomCode, KingdomCode] = field(default_factory=dict)


def note_overlords(play: Play) -> None:
    play.note(OverlordsAtTurnStart).of = play.world.overlords


def revolt(play: Play, turn_orders: TurnOrders) -> None:
    for given, cost in priced_revolts(play, turn_orders):
        _rise(play, given, cost)


def priced_revolts(
    play: Play, turn_orders: TurnOrders
) -> Iterator[tuple[GivenOrder[Rebel], Talents]]:
    """Each rebellion that still has its overlord, with its cost. The rest fail.

    It may bring debt, or tribute would keep a vassal too poor ever to rise.
    """
    for given in turn_orders.of(Rebel):
        fealty, rebel = play.world.fealties.get(given.kingdom), play.world.kingdoms[given.kingdom]
        if not fealty or fealty.overlord != play.note(OverlordsAtTurnStart).of[given.kingdom]:
            given.fail(FreeAlready())
            continue
        tribute = tribute_due(play.tuning, fealty, len(troops_of(play.world, rebel)))
        yield given, revolt_cost(play.tuning, tribute)


def _rise(play: Play, given: GivenOrder[Rebel], cost: Talents) -> None:
    world, rebel, guess = play.world, given.kingdom, given.order.troops
    overlord, following = world.fealties[rebel].overlord, world.fealties[rebel].following
    truth = max(1, len(troops_of(world, world.kingdoms[overlord])))
    closeness, favoured = min(guess, truth) / max(guess, truth), spend_favour(play, rebel)
    dice = play.dice("revolt", rebel)
    won = dice.chance(revolt_chance(play.tuning, closeness, favoured=favoured))
    followers: tuple[KingdomCode, ...] = ()
    if won:
        mates = world.team_mates(overlord)
        others = (k for k in vassals_of(world.overlords, overlord) if k not in (rebel, *mates))
        count = dice.rounded(following * play.tuning.vassals.following)
        followers = tuple(sorted(dice.shuffled(others)[:count]))
    made = RevoltMade(
        overlord=overlord,
        won=won,
        guess=_verdict(closeness, low=guess < truth),
        followers=followers,
        cost=cost,
        favoured=favoured,
    )
    play.tell(rebel, made)
    play.tell(
        overlord, RevoltFaced(rebel=rebel, freed=won, followers=followers, fine=0 if won else cost)
    )
    if won:
        play.book(rebel, Account.REBELLION, -cost)
        set_free(play, rebel, followers)
        play.proclaim(RevoltProclaimed(rebel=rebel, overlord=overlord, followers=followers))
        given.done()
    else:
        play.transfer(rebel, overlord, Account.REBELLION, cost)
        given.fail(RevoltPutDown())


def _verdict(closeness: float, *, low: bool) -> Guess:
    if closeness >= CLOSE:
        return Guess.CLOSE
    if closeness >= FAR:
        return Guess.TOO_LOW if low else Guess.TOO_HIGH
    return Guess.FAR_TOO_LOW if low else Guess.FAR_TOO_HIGH
