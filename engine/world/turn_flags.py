"""What one step of a turn leaves for a later step. None of it outlives the turn."""

from collections import defaultdict
from dataclasses import dataclass, field

from engine.world.state.army import Troop
from engine.world.terms import ArmyId, CharacterId, KingdomCode, ProvinceId, Talents, TroopId


@dataclass(frozen=True, kw_only=True)
class Haul:
    """What one raid brought home."""

    raider: KingdomCode
    victim: KingdomCode
    province: ProvinceId
    loot: Talents
    bearers: float  # the troops that rode out, times the part of their loot that they kept


@dataclass
class TurnFlags:
    """What has happened so far this turn that later steps must know."""

    # Characters on a mission abroad join no battle.
    away: set[CharacterId] = field(default_factory=set)
    # Characters who can work no magic this turn.
    dispelled: set[CharacterId] = field(default_factory=set)
    # Points of diplomacy lent by the spell.
    eloquence: dict[CharacterId, int] = field(default_factory=dict)
    # Armies between one status and the other.
    changing: set[tuple[KingdomCode, ArmyId]] = field(default_factory=set)
    # Armies that have moved, invaded, raided or fought.
    spent: set[tuple[KingdomCode, ArmyId]] = field(default_factory=set)
    # Troops that have come from the pool. Those sent to a province stay to guard it.
    posted: set[tuple[KingdomCode, TroopId]] = field(default_factory=set)
    # Troops that have been dismissed.
    disbanded: defaultdict[KingdomCode, list[Troop]] = field(
        default_factory=lambda: defaultdict(list)
    )
    # Alliances that have ended, each as its two kingdoms.
    parted: set[frozenset[KingdomCode]] = field(default_factory=set)
    # Who held each province that has changed hands, as the turn began.
    first_owners: dict[ProvinceId, KingdomCode] = field(default_factory=dict)
    # What spells, rule, unrest, raids and battles multiply a province's wealth and levy by.
    output: defaultdict[ProvinceId, float] = field(default_factory=lambda: defaultdict(lambda: 1.0))
    # The part, up to 1, of the caravans through a province that raiders took.
    caravans_taken: dict[ProvinceId, float] = field(default_factory=dict)
    # Who attacks which province after dark.
    by_night: set[tuple[KingdomCode, ProvinceId]] = field(default_factory=set)
    # Each raid that has been made.
    hauls: list[Haul] = field(default_factory=list)
    # Who has invaded or raided whom: (attacker, victim).
    attacks: set[tuple[KingdomCode, KingdomCode]] = field(default_factory=set)
    # Provinces that no conquest takes from their owners, and who has stormed any of them.
    inalienable: set[ProvinceId] = field(default_factory=set)
    stormed: list[tuple[KingdomCode, ProvinceId]] = field(default_factory=list)
    # Who has made a vassal of whom by force: (victor, victim).
    subjugations: list[tuple[KingdomCode, KingdomCode]] = field(default_factory=list)
    # Who has killed whose monarch: (killer, victim).
    regicides: list[tuple[KingdomCode, KingdomCode]] = field(default_factory=list)
    # The killer in each of those that was a murder which nobody traced.
    untraced_regicides: list[KingdomCode] = field(default_factory=list)
