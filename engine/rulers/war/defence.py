"""The adviser who guards the realm: defensive armies, and each province's standing orders."""

from collections import Counter
from math import fsum

from msgspec.structs import asdict

from engine.orders.forces.declarations import ChangeStatus
from engine.orders.forces.marching_orders import MoveArmy
from engine.orders.war import defence as standing
from engine.orders.war.forms import DefenceOrders
from engine.rulers.camps import PITTANCE, Camps
from engine.rulers.draft import Role, SheetDraft
from engine.rulers.troop_targets import garrison_wanted, imperial_wanted
from engine.rulers.war.terrain import best_ground
from engine.view.forces import Force
from engine.world.army_facts import pace
from engine.world.state.province import Defence
from engine.world.terms import (
    ArmyId,
    ArmyKind,
    ArmyStatus,
    BattleChoice,
    ProvinceId,
    Rating,
    Terrain,
    TroopTypeId,
)

GUARD = 6  # troops: the least that is worth keeping back
BEARABLE = 60  # talents a season for sharing a camp, that halve a post's merit
AMBUSHERS = 4  # troops: the least of which half can be spared
HANDFUL = 2  # troops, that cannot hope to win
HORDE = 0.6  # the share of horsemen at which an army would rather meet invaders in the open
COVER = (Terrain.HILLS, Terrain.MOUNTAINS, Terrain.FOREST, Terrain.MARSH, Terrain.SWAMP)
DECLARATIONS = {
    (kind.setting, kind.choice): kind
    for kind in standing.StandingOrder.__subclasses__()
    if kind is not standing.PreferTerrain
}


def home_guard(draft: SheetDraft) -> list[ArmyId]:
    """The armies that no campaign may have: one in three, and more while under attack."""
    situation = draft.situation
    armies = [army for army in _armies(draft) if len(army.troops) >= GUARD]
    if not any(situation.dangers.values()):
        return []
    count = (len(armies) + bool(situation.aggressors)) // 3
    if any(code not in draft.view.relations.bound for code in situation.oppressors):
        count = (len(armies) + 1) // 2
    count = max(count, len(situation.invaders) if situation.beset else 0)
    armies.sort(key=lambda army: (army.status is ArmyStatus.ACTIVE, len(army.troops)))
    return [army.id for army in armies[:count]]


def post_guards(draft: SheetDraft) -> None:
    """Each army with nothing else to do stands on the defensive, where it covers the most."""
    situation = draft.situation
    if draft.role is Role.CARETAKER and not situation.aggressors:
        return
    stakes = _stakes(draft)
    idle = [a for a in _armies(draft) if len(a.troops) >= GUARD and a.id not in draft.busy]
    for army in sorted(idle, key=lambda each: each.status is ArmyStatus.ACTIVE):
        minded = situation.mood("guard", army.id).chance(situation.craft.vigilance)
        if not minded and draft.budget.spare > 0:
            continue
        post = _best_post(draft, army, stakes)
        name = draft.context.scenario.lands[post].name
        if army.status is ArmyStatus.ACTIVE:
            draft.offer(MoveArmy(army=army.id, province=post), f"{name} covers the most ground")
            draft.offer(
                ChangeStatus(army=army.id), "On the defensive it costs less, and guards more"
            )
        elif post != army.province and draft.role is not Role.CARETAKER:
            draft.offer(ChangeStatus(army=army.id), f"It is needed nearer to {name}")
        for covered in _covered(draft, army, post):
            stakes[covered] = stakes.get(covered, 0) / 2


def _armies(draft: SheetDraft) -> list[Force]:
    armies = () if draft.view.standing.exiled else draft.context.armies.values()
    return [army for army in armies if army.kind is ArmyKind.IMPERIAL_ARMY]


def _stakes(draft: SheetDraft) -> dict[ProvinceId, float]:
    situation = draft.situation
    return {
        province: danger * (1 + situation.is_home(province) + 2 * (province == draft.view.capital))
        for province, danger in situation.dangers.items()
    }


def _covered(draft: SheetDraft, army: Force, post: ProvinceId) -> dict[ProvinceId, int]:
    context = draft.context
    radius = pace(context.scenario, context.tuning, army.troops) - context.tuning.war.response_lag
    return {
        p: steps for p, steps in context.reach(post, naval=False).items() if steps <= max(0, radius)
    }


def _best_post(draft: SheetDraft, army: Force, stakes: dict[ProvinceId, float]) -> ProvinceId:
    """Moving a defensive army leaves the realm open for two turns, so it must be well worth it."""
    context = draft.context
    speed = pace(context.scenario, context.tuning, army.troops)
    reach = context.reach(army.province, naval=False)
    hot = sorted((p for p in stakes if p in reach), key=stakes.__getitem__)[-3:]
    posts = [p for p in (*hot, draft.view.capital) if reach.get(p, speed + 1) <= speed]
    camps = Camps(context)
    full = max(camps.sizes[army.id], imperial_wanted(draft.situation)[army.id])

    def others(post: ProvinceId) -> int:
        ours = post in draft.view.provinces
        return max(camps.beside(army, post), garrison_wanted(draft.situation, post) if ours else 0)

    if any(camps.surcharge(full, others(post)) > PITTANCE for post in (army.province, *posts)):
        near = (
            p for post in (army.province, *posts) for p in context.scenario.lands[post].neighbours
        )
        posts += [p for p in near if reach.get(p, speed + 1) <= speed]

    def merit(post: ProvinceId) -> tuple[bool, float]:
        near = _covered(draft, army, post)
        cover = fsum(stakes.get(p, 0) / (1 + steps / 4) for p, steps in near.items())
        inertia = 3 if army.status is ArmyStatus.DEFENSIVE else 1.15
        cost = 1 + camps.surcharge(full, others(post)) / BEARABLE
        worth = (cover + 0.5) * (inertia if post == army.province else 1) / cost
        return not camps.would_crowd(army, post), worth

    return max(dict.fromkeys((army.province, *posts)), key=merit)


def set_standing_orders(draft: SheetDraft) -> None:
    """Choose the provinces' standing defence orders.

    A player's own standing orders are left alone: only a new province gets any.
    """
    situation = draft.situation
    spoken_for = {o.province for o in draft.saved if isinstance(o, standing.StandingOrder)}
    relieved = {
        province
        for army in _armies(draft)
        if army.status is ArmyStatus.DEFENSIVE and len(army.troops) >= GUARD
        for province in _covered(draft, army, army.province)
    }
    for province, danger in situation.dangers.items():
        held = draft.view.provinces[province]
        fresh = held.held_since == situation.turn - 1
        due = fresh or (draft.sovereign and (situation.aggressors or situation.turn % 3 == 0))
        if danger and due and province not in spoken_for and situation.sees_to("walls", province):
            wanted = _defence(draft, province, relieved=province in relieved)
            _amend(draft, province, held.defence, wanted)


def _defence(draft: SheetDraft, province: ProvinceId, *, relieved: bool) -> Defence:
    situation, context = draft.situation, draft.context
    there = [force for force in context.armies.values() if force.province == province]
    troops: Counter[TroopTypeId] = Counter(t.type for force in there for t in force.troops)
    garrison = sum(len(force.troops) for force in there if not force.kind.is_imperial)
    enemy = max((context.owner(p) for p in situation.frontier[province]), key=situation.might)
    ours = troops or situation.field_armies(draft.view.kingdom)
    stronger = situation.troop_strength.weigh(troops) > situation.might(enemy) / 2
    terrain = best_ground(
        situation, province, ours, situation.field_armies(enemy), stronger=stronger
    )
    alone = not relieved and troops.total() == garrison
    # A set piece holds the invader up for a turn, in which help may come.
    horsemen = stronger and situation.troop_strength.mounted_share(troops) > HORDE
    battle = BattleChoice.OPEN_FIELD if horsemen and not terrain.is_fort else BattleChoice.SET_PIECE
    decline = alone and 0 < garrison <= HANDFUL and not terrain.is_fort
    return Defence(
        terrain=terrain,
        battle=BattleChoice.DISCRETION if decline else battle,
        ambush=garrison >= AMBUSHERS and context.scenario.lands[province].main_terrain in COVER,
        hidden=not alone
        and not terrain.is_fort
        and situation.temperament.intrigue >= Rating.EXCELLENT,
        decline=decline,
    )


def _amend(draft: SheetDraft, province: ProvinceId, old: Defence, new: Defence) -> None:
    """A small change is a declaration or two; for more, the whole form is written afresh."""
    changes = {name: value for name, value in asdict(new).items() if value != getattr(old, name)}
    reason = f"Suits the troops that hold {draft.context.scenario.lands[province].name}"
    if len(changes) > 2 or (changes and not draft.sovereign):
        draft.offer(DefenceOrders(province=province, **asdict(new)), reason)
        return
    if changes.pop("terrain", None):
        draft.offer(standing.PreferTerrain(province=province, terrain=new.terrain), reason)
    for change in changes.items():
        draft.offer(DECLARATIONS[change](province=province), reason)
