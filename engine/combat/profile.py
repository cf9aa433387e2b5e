"""How a type of troop fights on one ground, in one weather."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from engine.world.scenario import TroopType
from engine.world.terms import Rating, Section, Spell, Terrain, TroopClass
from engine.world.traits import TraitEffects, times
from engine.world.tuning.battle import BattleTuning, BlowTuning
from engine.world.tuning.charts import GROUND_OF

FLANK, LINE, CENTRE = range(3)
PLACE_OF = {
    Section.LEFT_FLANK: FLANK,
    Section.LEFT_LINE: LINE,
    Section.CENTRE: CENTRE,
    Section.RIGHT_LINE: LINE,
    Section.RIGHT_FLANK: FLANK,
}
# Open field has no sections, so no class is out of its place there.
LOOSE = 3


class Profile(Struct, frozen=True, kw_only=True):
    """A troop type's fighting figures on one terrain, in one weather."""

    type: TroopType
    fights_as: TroopClass
    mounted: bool
    archer: bool
    melee: tuple[float, ...]  # harm for each point, by place
    missile: float  # harm of a volley for each point
    fit: tuple[float, ...]  # by place
    guard: tuple[float, ...]  # divides harm in close combat, by place
    cover: float  # divides harm from missiles
    charge: float
    speed: float
    heart: float  # points of morale for liking the ground, or not


def class_on(terrain: Terrain, troop_type: TroopType) -> TroopClass:
    """The class as which a troop fights here.

    Ashore, a ship's company are archers if they shoot better than they fight.
    """
    if terrain.is_ocean or not troop_type.troop_class.is_naval:
        return troop_type.troop_class
    shoots = troop_type.missile > troop_type.melee
    return TroopClass.ARCHERS if shoots else TroopClass.LIGHT_INFANTRY


def prevailing_weather(called: Collection[Spell]) -> Spell | None:
    """The weather that holds, on the march as in battle: Sunbane dries up Rains."""
    return next((spell for spell in (Spell.SUNBANE, Spell.RAINS) if spell in called), None)


def profile_of(
    troop_type: TroopType,
    terrain: Terrain,
    tuning: BattleTuning,
    weather: Spell | None = None,
    *,
    night: bool = False,
) -> Profile:
    blows = tuning.blows
    fights_as = class_on(terrain, troop_type)
    chart = tuning.classes[fights_as]
    ground = chart.ground[GROUND_OF[terrain]] / 100
    heart = tuning.morale.ground * (ground - 1)
    armour, movement = int(troop_type.armour), troop_type.movement
    if fights_as is not troop_type.troop_class:
        armour, movement = min(armour, blows.marine_armour), blows.marine_movement
    rain, mounted = weather is Spell.RAINS, fights_as.is_mounted
    footing = min(1.0, ground) * (blows.rain_mounts if rain and mounted else 1.0)
    if weather is Spell.SUNBANE:
        ground *= 1 - blows.sun_armour * max(0, armour - Rating.POOR)
    speed, charge = movement * footing, chart.charge / 100
    fit = (*(percent / 100 for percent in chart.place), 1.0)
    guard = [1 + armour * a + speed * b for a, b in zip(blows.armour, blows.agility, strict=True)]
    mark = {TroopClass.FLYERS: blows.exposed, TroopClass.UNDEAD: blows.bloodless}
    profile = Profile(
        type=troop_type,
        fights_as=fights_as,
        mounted=mounted,
        archer=fights_as.is_archer,
        melee=tuple(blows.melee_harm * ground * each for each in fit),
        missile=blows.volley_harm * ground * (blows.rain_bows if rain else 1.0),
        fit=fit,
        guard=(*guard, guard[LINE]),
        cover=(1 + armour * blows.cover) / mark.get(fights_as, 1.0),
        charge=min(charge, 1 + (charge - 1) * footing),
        speed=speed,
        heart=heart,
    )
    effects, dark = troop_type.effects, night or terrain is Terrain.UNDER_DARK
    if effects:
        profile = _with_traits(profile, effects, terrain)
    fear = effects.fear_of_light if effects else 0
    return _in_the_light(profile, fear, dark, blows) if fear or dark else profile


def sight(fear_of_light: int, dark: bool, blows: BlowTuning) -> tuple[float, float]:
    """What the light, or the want of it, multiplies a troop's melee and its missiles by."""
    if dark and not fear_of_light:
        return blows.dark_blows, blows.dark_bows
    power = times(fear_of_light * (blows.at_ease if dark else -1))
    return power, power


def _in_the_light(profile: Profile, fear: int, dark: bool, blows: BlowTuning) -> Profile:
    melee, missile = sight(fear, dark, blows)
    return replace(
        profile,
        melee=tuple(each * melee for each in profile.melee),
        missile=profile.missile * missile,
    )


def _with_traits(profile: Profile, effects: TraitEffects, terrain: Terrain) -> Profile:
    """Those that depend on the enemy are applied blow by blow, in `blows`."""
    power = times(effects.power + effects.terrain.get(terrain, 0))
    return replace(
        profile,
        melee=tuple(each * power for each in profile.melee),
        missile=profile.missile * power * times(effects.missiles),
        guard=tuple(each * times(effects.protection) for each in profile.guard),
        cover=profile.cover * times(effects.cover),
        charge=profile.charge * times(effects.charge),
        heart=profile.heart + effects.morale,
    )


def worth(profile: Profile, place: int, tuning: BattleTuning) -> float:
    """The value of a fresh troop in close combat: its damage times its staying power."""
    kind, blows = profile.type, tuning.blows
    melee = profile.melee[place] * (blows.melee_base + kind.melee)
    missile = profile.missile * kind.missile * blows.close_missiles * profile.fit[place]
    nerve = tuning.morale.nerve + tuning.morale.point * kind.morale
    if effects := kind.effects:
        steadier = Rating.SUPERIOR if effects.fearless else max(-kind.morale, effects.morale)
        nerve += tuning.morale.point * steadier
    return (melee + missile) * profile.guard[place] * nerve
