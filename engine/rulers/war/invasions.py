"""The adviser who answers the invasion forms."""

from collections import Counter

from engine.orders.forces.releasing import fit_for_service
from engine.orders.sheet.review import fault
from engine.orders.war.forms import InvasionOrders
from engine.rulers.draft import SheetDraft
from engine.rulers.strength import Troops
from engine.rulers.war.objections import objection
from engine.rulers.war.province_value import help_expected
from engine.rulers.war.staff import commander_for, staff
from engine.rulers.war.terrain import best_ground
from engine.view.forces import Force
from engine.world.terms import ArmyKind, BattleChoice, ProvinceId, Rating, TroopTypeId

HOPELESS = 0.8  # odds below which it is better to pay the captains off
EVEN = 1.1  # odds below which the only army for another invasion is taken for this one
COMFORTABLE = 1.5  # odds below which provincial armies are taken along
AMPLE = 2.5  # odds beyond which no more armies are sent
# Odds at which the open field is chosen: if a set piece would favour the enemy, and if us.
OPEN_FIELD = (COMFORTABLE, AMPLE)
OPEN_FIELD_IF_SHREWD = (1.25, 2.0)  # it sees what the turn lost to a set piece costs
SCOUTS = 2  # troops


def march(draft: SheetDraft) -> None:
    """Fill in the invasion forms.

    Each invasion takes the armies that it needs, those with the fewest to choose from first.
    """
    for form in InvasionOrders.blanks(draft.context):
        if why := objection(draft, form.province):
            draft.offer(InvasionOrders(province=form.province, cancel=True), why)
    blank = [form.province for form in InvasionOrders.blanks(draft.context) if draft.is_blank(form)]
    blank.sort(key=lambda province: len(_able(draft, province)))
    for number, province in enumerate(blank, 1):
        armies = _choose(draft, province, blank[number:])
        if armies and (_odds(draft, province, armies) >= HOPELESS):
            _set_out(draft, province, armies)
        else:
            why = "The defenders are too strong" if armies else "No army is fit to make it"
            draft.offer(InvasionOrders(province=province, cancel=True), why)


def _able(draft: SheetDraft, province: ProvinceId) -> list[Force]:
    """The imperial forces that could each invade it alone, the largest first."""
    border = draft.context.scenario.lands[province].neighbours
    near = (f for f in draft.free_forces() if f.kind.is_imperial and f.province in border)
    return sorted((f for f in near if _may_go(draft, province, [f])), key=lambda f: -len(f.troops))


def _may_go(draft: SheetDraft, province: ProvinceId, forces: list[Force]) -> bool:
    armies = tuple(force.id for force in forces)
    return not fault(draft.context, InvasionOrders(province=province, armies=armies))


def _choose(draft: SheetDraft, province: ProvinceId, later: list[ProvinceId]) -> list[Force]:
    """More armies go while the odds are poor. Beyond that, only those that cost little to take."""
    others = [_able(draft, each) for each in later]
    needed = [able[0] for able in others if len(able) == 1]
    chosen: list[Force] = []
    for force in sorted(_able(draft, province), key=lambda each: each in needed):
        roomy = _troops(draft, [*chosen, force]).total() < draft.context.tuning.war.crowded
        if force in needed:
            enough = EVEN
        elif roomy and not any(force in able for able in others):
            enough = AMPLE
        else:
            enough = COMFORTABLE
        if _odds(draft, province, chosen) < enough:
            chosen.append(force)
    room = draft.context.tuning.war.army_limit * len(chosen)
    for force in draft.free_forces():
        if not chosen or _odds(draft, province, chosen) >= COMFORTABLE:
            break
        fits = _troops(draft, [*chosen, force]).total() <= room
        if fits and _can_be_spared(draft, force) and _may_go(draft, province, [*chosen, force]):
            chosen.append(force)
    return chosen


def _can_be_spared(draft: SheetDraft, force: Force) -> bool:
    if force.kind is not ArmyKind.PROVINCIAL_ARMY or force.province == draft.view.capital:
        return False
    return draft.situation.is_home(force.province)


def _troops(draft: SheetDraft, forces: list[Force]) -> Counter[TroopTypeId]:
    return sum((fit_for_service(draft.context, force.id) for force in forces), Counter())


def _odds(draft: SheetDraft, province: ProvinceId, forces: list[Force]) -> float:
    situation = draft.situation
    strength = situation.troop_strength.weigh(_troops(draft, forces))
    return (strength + help_expected(situation) * bool(forces)) / situation.defence_of(province)


def _set_out(draft: SheetDraft, province: ProvinceId, forces: list[Force]) -> None:
    situation, troops = draft.situation, _troops(draft, forces)
    odds, enemy = (
        _odds(draft, province, forces),
        situation.field_armies(draft.context.owner(province)),
    )
    staff(draft, forces[0], invading=True)
    commander = commander_for(draft, forces)
    # Open field is over at once; a set piece takes a turn, and lets a good plan and magic tell.
    if_worse, if_better = OPEN_FIELD_IF_SHREWD if situation.shrewd else OPEN_FIELD
    brisk = odds >= (if_better if _is_better_in_line(draft, troops, enemy) else if_worse)
    sly = situation.temperament.intrigue >= Rating.EXCELLENT
    form = InvasionOrders(
        province=province,
        armies=tuple(force.id for force in forces),
        commander=commander,
        battle=BattleChoice.OPEN_FIELD if brisk else BattleChoice.SET_PIECE,
        terrain=best_ground(situation, province, troops, enemy, stronger=odds > 1)
        if situation.sees_to("ground", province)
        else None,
        patrols=() if brisk else _patrols(draft, troops),
        hidden=sly and not brisk,
    )
    if draft.offer(form, "We should outnumber them" if brisk else "The odds are fair"):
        draft.engage(*form.armies)


def _is_better_in_line(draft: SheetDraft, ours: Troops, theirs: Troops) -> bool:
    """Whether our troops are the better one for one, which tells most where few fight abreast."""
    weigh = draft.situation.troop_strength.weigh
    return weigh(ours) * sum(theirs.values()) >= weigh(theirs) * sum(ours.values())


def _patrols(draft: SheetDraft, troops: Counter[TroopTypeId]) -> tuple[tuple[int, int], ...]:
    """A few of the fastest troops, to count the enemy before the lines are drawn."""
    context = draft.context
    own = [kind for kind in context.realm.troop_types if troops[kind]]
    fastest = max(own, key=lambda kind: context.scenario.troop_types[kind].movement, default=None)
    if fastest is None:
        return ()
    return ((min(SCOUTS, troops[fastest]), context.realm.troop_types.index(fastest) + 1),)
