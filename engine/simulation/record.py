"""What is counted as a simulated game is played."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean

from msgspec import Struct, field
from msgspec.structs import replace

from engine.events.battles import BattleFought
from engine.events.orders import OrderStatus, Outcome
from engine.events.reasons.wording import sentence
from engine.game import ResolvedTurn
from engine.optional.vassals.events import RevoltProclaimed
from engine.simulation.bargaining import BargainCount
from engine.simulation.share import Share
from engine.view.standing import Milestone, Standing
from engine.world.battle_record import Engagement
from engine.world.scenario import Measure, Scenario
from engine.world.state.ending import Cause, Claim
from engine.world.state.world import World
from engine.world.terms import KingdomCode, ProvinceId

LONG_PEACE = 10  # years
CENSUS_TURN = 20  # on which the living kingdoms are counted
TREASURY_TURNS = 12  # at each end of a game, over which a treasury's mean is taken
REFUSALS_KEPT = 20


class KingdomResult(Struct, frozen=True):
    """A player kingdom after the last turn played."""

    rating: int
    provinces: int
    measures: dict[Measure, int] = {}  # from which pars are fitted
    peak: int = 0  # the most provinces that it ever held
    was_empire: bool = False
    set_pieces: int = 0
    treasuries: tuple[int, int] | None = None  # early and late, if the game was long enough
    place: int = 0  # in the final standings, from 1; none if the game was not played to its end


class GameStatistics(Struct, kw_only=True):
    """The treasuries' shares count one player kingdom on one turn, and leave out those in exile."""

    seed: int | str
    turns: int = 0
    winner: KingdomCode | None = None
    ending: Cause | None = None
    claim: Claim | None = None  # by which the crown was won
    revolts_won: int = 0  # by vassals
    digest: str = ""  # of the final world
    orders: int = 0
    refused_orders: int = 0
    refusals: list[str] = []  # the first few, with their reasons
    conquests: int = 0  # times that a province or seazone had a new owner at the end of a turn
    order_kinds: dict[str, int] = {}
    player_order_kinds: dict[str, int] = {}  # the player kingdoms' part of those
    seconds: float = 0
    peaces: list[int] = []  # the length of each, in years
    poorer_in_war: Share = field(default_factory=Share)
    richer_in_peace: Share = field(default_factory=Share)
    worst_debt: float = 0  # the greatest part of the player kingdoms in debt on one turn
    changed_hands: Share = field(default_factory=Share)  # land provinces, at least once
    owner_changes: dict[ProvinceId, int] = {}  # of each land province that had any
    alive: Share | None = None  # player kingdoms on the turn of the census
    fair_offers: Share = field(default_factory=Share)  # that were accepted
    calls_to_arms: Share = field(default_factory=Share)  # accepted, that brought an attack
    characters: tuple[int, int] = (0, 0)  # in all the world, at first and at last
    troops: tuple[int, int] = (0, 0)
    kingdoms: dict[KingdomCode, KingdomResult] = {}


def record_game(
    scenario: Scenario, seed: int | str, steps: Iterable[ResolvedTurn]
) -> GameStatistics:
    """Play a game through. It must last a turn at least."""
    record, set_pieces = GameStatistics(seed=seed), Counter[KingdomCode]()
    bargains = BargainCount(scenario)
    for step in steps:
        if not record.turns:
            first = step.before
        record.turns += 1
        _count_orders(record, scenario, step)
        _count_treasuries(record, scenario, step)
        _count_land(record, scenario, step)
        set_pieces.update(_in_set_pieces(step))
        record.revolts_won += sum(isinstance(e, RevoltProclaimed) for e in step.played.chronicle)
        bargains.count(step.before.turn, step.played.reports)
    _close(record, scenario, first, step)
    record.fair_offers, record.calls_to_arms = bargains.fair_offers, bargains.calls_answered()
    last = step.played.world
    standings = last.ending.standings if last.ending else ()
    places = {each.kingdom: place for place, each in enumerate(standings, 1)}
    record.kingdoms = {
        code: replace(
            _result(view.standing, last.kingdoms[code].record.turns_imperial, set_pieces[code]),
            place=places.get(code, 0),
        )
        for code, view in step.played.views.items()
        if scenario.realms[code].playable
    }
    return record


def _count_orders(record: GameStatistics, scenario: Scenario, step: ResolvedTurn) -> None:
    kinds = Counter(order.kind() for sheet in step.sheets.values() for order in sheet.orders)
    record.orders += kinds.total()
    record.order_kinds = dict(sorted((kinds + Counter(record.order_kinds)).items()))
    for code, sheet in step.sheets.items():
        for order in sheet.orders if scenario.realms[code].playable else ():
            kind = order.kind()
            record.player_order_kinds[kind] = record.player_order_kinds.get(kind, 0) + 1
    refusals = [
        f"turn {record.turns}, {code}: {outcome.order}: {sentence(outcome.reason, scenario)}"
        for code, report in step.played.reports.items()
        for outcome in report.events_of(Outcome)
        if outcome.status is OrderStatus.REFUSED
    ]
    record.refused_orders += len(refusals)
    record.refusals = (record.refusals + refusals)[:REFUSALS_KEPT]


def _count_treasuries(record: GameStatistics, scenario: Scenario, step: ResolvedTurn) -> None:
    before, after = step.before, step.played.world
    peace, years = before.today.peace, before.calendar.years(before.turn)
    if peace:
        record.peaces.append(round(years))
    reigning = _reigning(scenario, after)
    for code in reigning:
        change = after.kingdoms[code].treasury - before.kingdoms[code].treasury
        if not peace:
            record.poorer_in_war.count(change < 0)
        elif years >= LONG_PEACE:
            record.richer_in_peace.count(change > 0)
    debtors = sum(after.kingdoms[code].treasury < 0 for code in reigning)
    record.worst_debt = max(record.worst_debt, debtors / max(1, len(reigning)))


def _count_land(record: GameStatistics, scenario: Scenario, step: ResolvedTurn) -> None:
    after = step.played.world
    for key, province in after.provinces.items():
        if province.owner != step.before.provinces[key].owner:
            record.conquests += 1
            if not scenario.lands[key].sea:
                record.owner_changes[key] = record.owner_changes.get(key, 0) + 1
    if record.turns == CENSUS_TURN:
        players = sum(realm.playable for realm in scenario.realms.values())
        record.alive = Share(len(_reigning(scenario, after)), players)


def _in_set_pieces(step: ResolvedTurn) -> list[KingdomCode]:
    """Each kingdom, once for every set piece that it fought on this turn, raids apart."""
    return [
        code
        for code, report in step.played.reports.items()
        for battle in report.events_of(BattleFought)
        if battle.record.engagement is Engagement.SET_PIECE and not battle.raid
    ]


def _close(record: GameStatistics, scenario: Scenario, first: World, final: ResolvedTurn) -> None:
    last = final.played.world
    record.digest = last.digest()
    if last.ending:
        record.winner, record.ending = last.ending.standings[0].kingdom, last.ending.cause
        record.claim = last.ending.claim
    record.characters = len(list(first.characters())), len(list(last.characters()))
    record.troops = _troops(first), _troops(last)
    land = [held for held in last.provinces.values() if not scenario.lands[held.id].sea]
    record.changed_hands = Share(sum(held.held_since > 0 for held in land), len(land))


def _result(standing: Standing, turns_imperial: int, set_pieces: int) -> KingdomResult:
    return KingdomResult(
        rating=standing.rating,
        provinces=standing.history[-1].provinces,
        measures=standing.measures,
        peak=max(milestone.provinces for milestone in standing.history),
        was_empire=turns_imperial > 0,
        set_pieces=set_pieces,
        treasuries=early_and_late_treasuries(standing.history),
    )


def early_and_late_treasuries(history: Sequence[Milestone]) -> tuple[int, int] | None:
    """The means of a game's first and last turns, or None if those would overlap."""
    held = [milestone.treasury for milestone in history if milestone.turn]
    if len(held) < 2 * TREASURY_TURNS:
        return None
    return round(fmean(held[:TREASURY_TURNS])), round(fmean(held[-TREASURY_TURNS:]))


def _reigning(scenario: Scenario, world: World) -> list[KingdomCode]:
    return [
        code
        for code, kingdom in world.kingdoms.items()
        if scenario.realms[code].playable and not kingdom.exiled
    ]


def _troops(world: World) -> int:
    unassigned = sum(len(each.pool) + len(each.marching) for each in world.kingdoms.values())
    return unassigned + sum(len(army.troops) for army in world.all_armies())
