"""Damage between troops. It is added up during an exchange, and applied by `morale.settle`."""

from engine.combat.field import Field, Unit
from engine.world.battle_record import Deed
from engine.world.terms import Post, TroopClass
from engine.world.traits import NO_EFFECTS, times

_PIKEMEN = TroopClass.PIKEMEN
_MAMMOTHS = TroopClass.MAMMOTHS
_FLYERS = TroopClass.FLYERS


def harm(field: Field, target: Unit, amount: float, by: Unit | None = None) -> None:
    if amount <= 0:
        return
    if not target.hurt:
        field.struck.append(target)
    target.hurt += amount
    if amount > target.hardest:
        target.hardest, target.struck_by = amount, by


def luck(field: Field) -> float:
    return 1 + field.tuning.blows.luck * (2 * field.dice.fraction() - 1)


def _force(field: Field, unit: Unit, target: Unit) -> float:
    """What bears alike on a troop's missiles and its melee."""
    if unit.asleep:
        return 0.0
    other = target.side
    vigour = 1 - field.tuning.blows.spent * (1 - unit.strength)
    force = unit.side.edge * vigour * (1 - other.phantoms) * luck(field)
    if other.walls and unit.profile.fights_as is not _FLYERS:
        force /= 1 + other.walls
    if effects := unit.profile.type.effects:
        force *= times(effects.against.get(target.profile.fights_as, 0))
    return force


def shoot(field: Field, unit: Unit, target: Unit, weight: float = 1.0) -> float:
    if not unit.missile:
        return 0.0
    aim = unit.missile * (1 - target.side.shield) / target.profile.cover
    amount = aim * weight * _force(field, unit, target)
    harm(field, target, amount, unit)
    return amount


def strike(field: Field, unit: Unit, target: Unit, weight: float = 1.0) -> None:
    blows, ours, theirs = field.tuning.blows, unit.profile, target.profile
    if theirs.mounted:
        if ours.fights_as is _PIKEMEN:
            weight *= blows.pikes
        elif ours.fights_as is _MAMMOTHS and theirs.fights_as is not _MAMMOTHS:
            weight *= blows.mammoth_dread
    if ours.type.effects or theirs.type.effects:
        weight *= _matching(field, unit, target)
    power = (unit.melee + unit.inspiration) * ours.melee[unit.place] / theirs.guard[target.place]
    harm(field, target, power * weight * _force(field, unit, target), unit)


def _matching(field: Field, unit: Unit, target: Unit) -> float:
    """What the size, wings and drill of two troops multiply the first one's blow by."""
    blows = field.tuning.blows
    ours, theirs = (each.profile.type.effects or NO_EFFECTS for each in (unit, target))
    bigger = max(0, ours.size - theirs.size)
    weight = 1 + blows.swarm * bigger
    if bigger or unit.side.size - unit.side.broken > target.side.size - target.side.broken:
        weight *= times(-theirs.line)
    if theirs.flight:
        if not ours.flight and unit.profile.fights_as is not _FLYERS:
            weight *= blows.out_of_reach
    elif not theirs.large and not target.profile.mounted:
        weight *= times(ours.trample)
    return weight


def fight(field: Field, unit: Unit, target: Unit, weight: float = 1.0) -> None:
    """One troop's part in a round of close combat: melee, and missiles at arm's length."""
    weight *= field.pace
    strike(field, unit, target, weight)
    if unit.missile:
        close = field.tuning.blows.close_missiles * unit.profile.fit[unit.place]
        shoot(field, unit, target, weight * close)


def impetus(field: Field, unit: Unit, target: Unit) -> float:
    """The weight of a charge beside an ordinary blow. It never gains against pikes or walls."""
    weight = unit.profile.charge
    if target.profile.fights_as is _PIKEMEN or target.side.firewall or field.terrain.is_fort:
        return min(1.0, weight)
    leader = unit.side.officer(Post.CAVALRY)
    if leader and leader.unit is unit and unit.profile.mounted:
        weight *= 1 + field.tuning.command.cavalry_point * leader.command
    return weight


def _charges(field: Field, unit: Unit) -> bool:
    """Troops that are bred or drilled to charge do so, if it gains them anything at all."""
    effects = unit.profile.type.effects
    least = 1 if effects and effects.charge > 0 else field.tuning.blows.true_charge
    heavy = unit.profile.charge > least
    return heavy and not unit.asleep and not field.terrain.is_fort


def charge(field: Field, unit: Unit, target: Unit, weight: float = 1.0) -> None:
    if unit.profile.fights_as is _PIKEMEN and _charges(field, target):
        weight *= field.tuning.blows.set_pikes
    if (effects := unit.profile.type.effects) and _charges(field, target):
        weight *= times(effects.against_charge)
    strike(field, unit, target, weight * impetus(field, unit, target))
    if not _charges(field, unit):
        return
    if target.side.firewall:
        harm(field, unit, target.side.firewall * luck(field))
        field.note(Deed.BURNED, unit.side, unit, target)
    elif target.profile.fights_as is _PIKEMEN:
        field.note(Deed.IMPALED, unit.side, unit, target)
    else:
        field.note(Deed.CHARGED, unit.side, unit, target)
