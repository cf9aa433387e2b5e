"""The end of a battle: withdrawal or rout, pursuit, stragglers, and the final result."""

from math import fsum

from msgspec.structs import replace

from engine.combat.champions import roll_for_harm
from engine.combat.field import Field, Side, Unit
from engine.combat.host import BattleResult, CharacterFate, HostResult
from engine.world.battle_record import (
    BattleEnding,
    BattleRecord,
    BattleStage,
    Deed,
    Engagement,
    Figure,
    Harm,
    SideRoster,
    TroopFate,
)
from engine.world.terms import Post
from engine.world.traits import MOST_POINTS, NO_EFFECTS, TraitEffects


def end_battle(field: Field, engagement: Engagement) -> BattleResult:
    """End a battle for the field. If nobody is beaten, the defender keeps it."""
    loser = _loser(field)
    if loser is None:
        return _reckon(field, engagement, field.defender, BattleEnding.BROKEN_OFF)
    ending = _retreat(field, loser)
    field.end_round(BattleStage.RETREAT)
    return _reckon(field, engagement, loser.enemy, ending, loser)


def end_small_action(field: Field, engagement: Engagement, victor: Side) -> BattleResult:
    """End a small action, from which nobody is pursued."""
    return _reckon(field, engagement, victor, BattleEnding.PARTED, victor.enemy)


def _loser(field: Field) -> Side | None:
    """If both pass their limit in one round, the one that is further gone gives way.

    If neither has a troop left standing, nobody has won.
    """
    if all(side.size and side.broken == side.size for side in field.sides):
        return None

    def plight(side: Side) -> tuple[bool, float, float]:
        spent = side.broken == side.size
        if spent:
            return True, 0.0, 0.0
        strength = fsum(unit.strength for unit in side.standing())
        return False, side.broken / side.size - side.share, -strength

    return max((side for side in field.sides if side.beaten), key=plight, default=None)


def _ease(field: Field, side: Side) -> float:
    """How much readier than most an army is to get away."""
    retreat = field.tuning.retreat
    return retreat.declined * side.host.declined - (retreat.trapped if side.walls else 0.0)


def _pursuit_speed(side: Side) -> float:
    speeds = [unit.profile.speed for unit in side.standing()]
    return fsum(speeds) / len(speeds) if speeds else 0.0


def _retreat(field: Field, side: Side) -> BattleEnding:
    retreat, dice = field.tuning.retreat, field.dice
    pursuers = sorted(side.enemy.standing(), key=lambda unit: -unit.profile.speed)[:3]
    ease, pace = _ease(field, side), _pursuit_speed(side.enemy)
    disorder = retreat.rout[side.acceptance] - retreat.rout_point * side.skill(Post.ARMY) - ease
    if side.broken == side.size:
        ending = BattleEnding.LAST_STAND
    else:
        ending = BattleEnding.ROUT if dice.chance(disorder) else BattleEnding.WITHDRAWAL
    if not pursuers:
        return ending
    routed = ending is not BattleEnding.WITHDRAWAL
    risk = retreat.caught[side.acceptance] + retreat.caught_in_rout * routed - ease
    for unit in side.standing():
        if unit.troop and dice.chance(risk - retreat.speed * (unit.profile.speed - pace)):
            _cut_off(field, unit, dice.pick(pursuers))
    if routed:
        for champion in side.champions:
            if champion.fighting:
                roll_for_harm(field, champion, field.tuning.peril.army_routed, None, cornered=True)
        _free_captives(field, side.enemy)
    return ending


def _cut_off(field: Field, unit: Unit, pursuer: Unit) -> None:
    unit.standing, unit.destroyed = False, True
    field.note(Deed.CUT_OFF, unit.side, unit, pursuer)
    for champion in list(unit.champions):
        roll_for_harm(field, champion, field.tuning.peril.destroyed, pursuer, cornered=True)


def _free_captives(field: Field, side: Side) -> None:
    """An army that runs leaves its prisoners behind."""
    for champion in side.champions:
        if champion.harm is Harm.TAKEN:
            champion.harm = Harm.WOUNDED if champion.wounds else Harm.UNHURT
            champion.harmed_by = None
            field.note(Deed.FREED, side, person=champion)


def _gather_stragglers(field: Field, side: Side, beaten: bool, ending: BattleEnding) -> None:
    retreat, pace = field.tuning.retreat, _pursuit_speed(side.enemy)
    chance = retreat.returns[side.acceptance] + _ease(field, side)
    if ending in (BattleEnding.ROUT, BattleEnding.LAST_STAND):
        chance -= retreat.returns_in_rout
    healing = _healing(side)
    for unit in side.units:
        if unit.destroyed:
            unit.fate = TroopFate.DESTROYED
        elif not unit.standing:
            own = chance + retreat.speed * (unit.profile.speed - pace)
            returns = field.dice.chance(own if beaten else retreat.victor_returns)
            unit.fate = TroopFate.RETURNED if returns else TroopFate.LOST
        stays_lost = (1 - healing) * (1 - _effects(unit).recovery / 100)
        if stays_lost < 1 and unit.troop and not unit.fate.survived:
            mended = field.dice.chance(1 - stays_lost)
            unit.fate = TroopFate.RETURNED if mended else unit.fate


def _effects(unit: Unit) -> TraitEffects:
    return unit.profile.type.effects or NO_EFFECTS


def _healing(side: Side) -> float:
    """The chance that a lost troop is healed. Only healers who are still standing can help."""
    return min(MOST_POINTS["healing"], sum(_effects(e).healing for e in side.standing())) / 100


def _reckon(
    field: Field,
    engagement: Engagement,
    victor: Side,
    ending: BattleEnding,
    loser: Side | None = None,
) -> BattleResult:
    for side in field.sides:
        _gather_stragglers(field, side, side is loser, ending)
    record = BattleRecord(
        engagement=engagement,
        terrain=field.terrain,
        sides=(_muster(field, field.attacker), _muster(field, field.defender)),
        rounds=tuple(field.rounds),
        victor=victor.index,
        ending=ending,
        weather=field.weather,
        night=field.night,
    )
    return BattleResult(
        attacker=_outcome(field.attacker), defender=_outcome(field.defender), record=record
    )


def _muster(field: Field, side: Side) -> SideRoster:
    figures = [
        Figure(
            champion.character.person,
            tuple(post for post, holder in side.posts.items() if holder is champion),
            champion.harm,
        )
        for champion in side.champions
    ]
    return SideRoster(
        kingdom=side.host.kingdom,
        troops=tuple(unit.profile.type.id for unit in side.units),
        fates=tuple(unit.fate for unit in side.units),
        bearing=side.host.acceptance,
        figures=tuple(figures),
        raised=tuple(unit.number for unit in side.units if unit.troop is None),
        holds_fort=side.host.holds_fort and field.terrain.is_fort,
    )


def _outcome(side: Side) -> HostResult:
    fought = {unit.troop.id: unit.fate for unit in side.units if unit.troop}
    everyone = (*side.host.troops, *side.host.reinforcements)
    fates = {troop.id: fought.get(troop.id, TroopFate.STOOD) for troop in everyone}
    blooded = side.enemy.size > 0
    chief = side.posts.get(Post.ARMY)
    return HostResult(
        kingdom=side.host.kingdom,
        troops=fates,
        characters={
            each.character.id: CharacterFate(each.harm, each.harmed_by, each.wounds)
            for each in side.champions
        },
        survivors=tuple(
            replace(troop, experience=troop.experience + (blooded and troop.id in fought))
            for troop in everyone
            if fates[troop.id].survived
        ),
        commander=chief.character.id if chief else None,
    )
