"""A game as pure functions: `begin` it, then `complete_sheets` and `play_turn` until it ends.

The site and `engine.Game` both play through these three.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from engine.advisers import caretake, rule
from engine.events import Event
from engine.events.orders import OrderStatus, Outcome
from engine.orders.diplomacy.alliances import IntentToAlly
from engine.orders.diplomacy.offers import AcceptOffer, Offer, OfferReply
from engine.orders.diplomacy.sharing import ShareIntelligence, StopSharing
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import Order
from engine.orders.sheet.review import review
from engine.orders.sheet.turn_orders import TurnOrders
from engine.orders.war.forms import InvasionOrders, RaidOrders
from engine.realm.founding import found_world
from engine.realm.play import Play
from engine.realm.teams import checked_teams, form_teams
from engine.rulers.bargaining import respond
from engine.rulers.levels import Level
from engine.sequence import play_through
from engine.view import View, see_all
from engine.view.report import Report
from engine.world.bargains import Answer, Bargain
from engine.world.scenario import Scenario
from engine.world.speech import Remark
from engine.world.state.ending import Placing
from engine.world.state.world import World
from engine.world.terms import KingdomCode
from engine.world.tuning import Tuning

# Raised whenever the same world, orders and seed could give another result than before.
RULES_VERSION = 2
# The last release that played each version. Once a version is here, its results are fixed.
RULES_RELEASES = {1: "1.0.0"}


class Submission(Struct, frozen=True, kw_only=True):
    """One kingdom's sheet as it stood when the turn closed."""

    orders: tuple[Order, ...] = ()
    handed_in: bool = True  # marked ready, or mailed
    by_caretaker: tuple[Order, ...] = ()  # what was added for the player
    missed: bool = False  # its player saved nothing: the orders are standing, or inherited
    by_heir: bool = False  # a person has taken a throne that its last player had lost or left
    answers: tuple[Answer, ...] = ()  # a computer ruler's, given once all sheets had closed
    remarks: tuple[Remark, ...] = ()
    no_contact: bool = False  # offers were barred as it closed; a GM may bar them in mid-game
    by_ruler: bool = False  # the computer rules the kingdom in its own right


@dataclass(frozen=True)
class Played:
    world: World
    reports: dict[KingdomCode, Report]
    chronicle: tuple[Event, ...] = ()

    @property
    def digest(self) -> str:
        """Of the world after a turn, which is a fresh copy."""
        return self.world.digest_of_copy()

    @property
    def views(self) -> dict[KingdomCode, View]:
        return {code: report.view for code, report in self.reports.items()}


def begin(
    scenario: Scenario, tuning: Tuning, seed: str, teams: Sequence[Sequence[str]] = ()
) -> Played:
    """The world before turn 1, and the report with which each kingdom starts.

    Each of `teams` is the codes of some player kingdoms. Raises `ValueError` for any other.
    """
    world = found_world(scenario, tuning, seed)
    form_teams(world, checked_teams(scenario, teams))
    views = see_all(world, scenario, tuning, {}, {})
    return Played(world, {code: Report(view=view) for code, view in views.items()})


def complete_sheets(
    scenario: Scenario,
    tuning: Tuning,
    views: Mapping[KingdomCode, View],
    players: Mapping[KingdomCode, Submission | None],
    heirs: Collection[KingdomCode] = (),
    away: Collection[KingdomCode] = (),
    levels: Mapping[KingdomCode, Level] | None = None,
) -> dict[KingdomCode, Submission]:
    """A sheet for every kingdom.

    The computer rules each kingdom that is not among `players`, or whose player is out and has no
    successor among `heirs`. The caretaker writes for a player who saved nothing (None), and answers
    the war forms left blank on a sheet not handed in. For a player who is `away`, the computer
    gives all the orders that such a sheet lacks. It plays at each kingdom's level in `levels`, or
    else at `normal`.

    Then the kingdoms that the computer rules in its own right answer what is addressed to them.
    """
    sheets, rulers = {}, {}
    for code, view in views.items():
        context = SheetContext(view, scenario, tuning)
        level = (levels or {}).get(code, Level.NORMAL)
        if code not in players or (view.standing.abandoned and code not in heirs):
            sheet, rulers[code] = Submission(orders=tuple(rule(context, level=level))), level
        else:
            saved = players[code] or Submission(handed_in=False, missed=True)
            sheet = _completed(context, saved, level, away=code in away)
        sheets[code] = replace(sheet, by_heir=code in heirs, no_contact=not tuning.bargains.allowed)
    return sheets | _answered(scenario, tuning, views, sheets, rulers)


def _answered(
    scenario: Scenario,
    tuning: Tuning,
    views: Mapping[KingdomCode, View],
    sheets: Mapping[KingdomCode, Submission],
    rulers: Mapping[KingdomCode, Level],
) -> dict[KingdomCode, Submission]:
    """The computer rulers' sheets, with their answers and remarks.

    Of others' sheets, a ruler is shown only the legal offers, acceptances and intents to ally
    that name it.
    """
    offers: defaultdict[KingdomCode, list[Bargain]] = defaultdict(list)
    suitors: defaultdict[KingdomCode, list[KingdomCode]] = defaultdict(list)
    accepters: defaultdict[KingdomCode, list[KingdomCode]] = defaultdict(list)
    for code, sheet in sorted(sheets.items()):
        orders = [*sheet.orders, *sheet.by_caretaker]
        if any(isinstance(order, Offer | AcceptOffer | IntentToAlly) for order in orders):
            for order in review(SheetContext(views[code], scenario, tuning), orders).accepted:
                if isinstance(order, Offer):
                    offers[order.kingdom].append(order.bargain(code))
                elif isinstance(order, AcceptOffer):
                    accepters[order.kingdom].append(code)
                elif isinstance(order, IntentToAlly):
                    suitors[order.kingdom].append(code)
    answered = {}
    for code, level in rulers.items():
        view = _without_spurned_offers(views[code], accepters[code], suitors[code])
        context, sheet = SheetContext(view, scenario, tuning), sheets[code]
        said = respond(context, sheet.orders, offers[code], suitors[code], level)
        answered[code] = replace(sheet, orders=(*sheet.orders, *said.intents), by_ruler=True)
        answers = tuple(each for each in said.answers if context.may_bargain(each.to))
        answered[code] = replace(answered[code], answers=answers, remarks=said.remarks)
    return answered


def _without_spurned_offers(
    view: View, accepters: Collection[KingdomCode], suitors: Collection[KingdomCode]
) -> View:
    """An offer that was not taken up ties a ruler's hands no longer, so a court can haggle."""
    standing = tuple(
        offer
        for offer in view.dealings.made
        if offer.bargain.court in accepters
        or (offer.bargain.is_bare_alliance and offer.bargain.court in suitors)
    )
    return replace(view, dealings=replace(view.dealings, made=standing))


def _completed(context: SheetContext, saved: Submission, level: Level, *, away: bool) -> Submission:
    if saved.handed_in:
        return saved
    orders = tuple(order for order in saved.orders if not _is_unanswered(order))
    if away:
        added = rule(context, orders, level=level, stand_in=True)
    else:
        added = caretake(context, None, orders) if saved.missed else caretake(context, orders)
    return replace(saved, orders=orders, by_caretaker=tuple(filter(_may_be_left_to_others, added)))


def _may_be_left_to_others(order: Order) -> bool:
    """Whoever stands in for a person does not give their word, or give away what they know."""
    return not isinstance(order, Offer | OfferReply | ShareIntelligence | StopSharing)


def _is_unanswered(order: Order) -> bool:
    """A raid or invasion form that was begun, but neither sends an army nor cancels."""
    return isinstance(order, RaidOrders | InvasionOrders) and not (order.force or order.cancel)


def play_turn(
    scenario: Scenario,
    tuning: Tuning,
    seed: str,
    world: World,
    views: Mapping[KingdomCode, View],
    sheets: Mapping[KingdomCode, Submission],
) -> Played:
    """Resolve one turn, leaving `world` as it was. A kingdom without a sheet gives no orders."""
    play = Play(world.copy(), scenario, tuning, seed)
    turn_orders = TurnOrders(play)
    refusals = {}
    for code, sheet in sorted(sheets.items()):
        rules = tuning.without_contact() if sheet.no_contact else tuning
        refusals[code] = _take_in(turn_orders, SheetContext(views[code], scenario, rules), sheet)
    for kingdom in play.world.kingdoms.values():
        kingdom.ledger = []
    for code, sheet in sheets.items():
        if sheet.by_heir:
            play.world.kingdoms[code].abandoned = False
    play_through(play, turn_orders)
    for given in turn_orders.all:
        play.tell(given.kingdom, given.outcome())
    for code, refused in refusals.items():
        play.told[code] += refused
    play.world.turn += 1
    after = play.world.copy()
    next_views = see_all(after, scenario, tuning, dict(views), play.told)
    reports = {
        code: Report(view=view, played=play.date, events=tuple(play.told[code]))
        for code, view in next_views.items()
    }
    return Played(after, reports, tuple(play.chronicle))


def placings_so_far(scenario: Scenario, views: Mapping[KingdomCode, View]) -> list[Placing]:
    """The player kingdoms of an unfinished game, by rating and then by size."""
    placings = (
        Placing(
            kingdom=code,
            rating=view.standing.rating,
            provinces=sum(not scenario.lands[held].sea for held in view.provinces),
        )
        for code, view in views.items()
        if scenario.realms[code].playable
    )
    return sorted(placings, key=lambda each: (-each.rating, -each.provinces, each.kingdom))


def _take_in(turn_orders: TurnOrders, context: SheetContext, sheet: Submission) -> list[Outcome]:
    """Add a sheet's legal orders to the turn's, and return the outcomes of the rest."""
    verdict = review(context, (*sheet.orders, *sheet.by_caretaker))
    for order in verdict.accepted:
        turn_orders.add(context.view.kingdom, order, by_caretaker=order in sheet.by_caretaker)
    if sheet.by_ruler:
        turn_orders.rulers.add(context.view.kingdom)
    answers = tuple(each for each in sheet.answers if context.may_bargain(each.to))
    turn_orders.answers[context.view.kingdom] = answers
    if context.tuning.bargains.allowed:
        turn_orders.remarks[context.view.kingdom] = sheet.remarks
    return [
        Outcome(
            order=order,
            status=OrderStatus.REFUSED,
            reason=reason,
            by_caretaker=order in sheet.by_caretaker,
        )
        for order, reason in verdict.reasons.items()
    ]
