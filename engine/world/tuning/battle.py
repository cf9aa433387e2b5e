"""What happens on the field of battle."""

from msgspec import Struct, field

from engine.world.terms import Section, Terrain, TroopClass
from engine.world.tuning.charts import WIDTHS, BySection, ClassTuning, class_chart

ByAcceptance = tuple[float, float, float, float]
ByPlace = tuple[float, float, float]


class BlowTuning(Struct, frozen=True, kw_only=True, cache_hash=True):
    melee_base: float = 2.0  # points added to melee ability: even the unskilled can kill
    melee_harm: float = 0.032  # harm a round for each point
    volley_harm: float = 0.019  # harm a volley for each point of missile ability
    volleys: int = 2  # before the lines close
    close_missiles: float = 0.65  # the part of a volley that a troop shoots in close combat
    luck: float = 0.6  # a blow is this much lighter or heavier by chance
    fortune: float = 0.2  # and so, for the whole battle, are all of a side's blows
    spent: float = 0.5  # the part of its power that a troop loses with all its strength
    destroyed_at: float = 0.2  # strength at which a troop ceases to be one
    armour: ByPlace = (0.05, 0.12, 0.17)  # protection for each point of armour
    agility: ByPlace = (0.04, 0.015, 0.0)  # protection for each point of movement
    cover: float = 0.2  # protection from missiles for each point of armour
    experience: float = 0.1  # points of melee, missile and morale for each battle survived
    veteran: int = 6  # battles after which there is no more to learn
    heroism: float = 0.25  # points of melee and morale for each point of a character's heroism
    pikes: float = 1.4  # pikemen's blows against the mounted
    set_pikes: float = 1.5  # and, besides, against any troop that charges them
    true_charge: float = 1.15  # a weaker one is only the lines meeting: neither told nor punished
    mammoth_dread: float = 1.25  # mammoths' blows against horses
    stampede: float = 0.25  # harm to the troop behind mammoths that run
    exposed: float = 1.4  # missiles against flyers
    bloodless: float = 0.5  # missiles against undead
    marine_armour: int = 1  # the most that a ship's company wears ashore
    marine_movement: int = 5  # and its pace there
    defence: float = 1.03  # the defender's blows, on ground of its own
    numbers: float = 0.09  # power of the odds in a side's blows, for each column past `narrow`
    narrow: int = 7  # columns in which numbers count for nothing; in fewer, they crowd each other
    fronts: tuple[int, int] = (5, 8)  # the narrowest and broadest that count; open field is broad
    rain_bows: float = 0.55  # missiles under Rains
    rain_mounts: float = 0.65  # speed and charge of the mounted under Rains
    sun_armour: float = 0.07  # power lost under Sunbane for each point of armour above POOR
    swarm: float = 0.12  # more harm in close combat for each step of size above the enemy's
    out_of_reach: float = 0.65  # close combat against troops with flight, by those without
    dark_bows: float = 0.6  # missiles in the dark, of troops that have no fear of light
    dark_blows: float = 0.9  # and their close combat
    at_ease: float = 0.4  # the part of its fear of light that a troop gains in the dark


class MoraleTuning(Struct, frozen=True, kw_only=True):
    """A hurt troop runs when the strength it has lost, plus a roll, is more than its nerve."""

    nerve: float = 0.58  # with no morale at all
    point: float = 0.08  # nerve for each point of morale
    roll: float = 0.5  # the greatest roll
    resolve: ByAcceptance = (-0.6, 0.0, 0.3, 0.6)  # points for the army's own loss acceptance
    daunting: ByAcceptance = (0.25, 0.0, -0.12, -0.25)  # points for the enemy's
    ground: float = 1.0  # points for each 100% by which the terrain chart favours a troop
    outflanked: float = 0.3  # points lost for each flank that is turned
    commander_lost: float = 0.7  # points lost when the army commander is slain or taken
    duel: float = 0.25  # points won by the victor's army and lost by the other
    steady: float = 0.09  # chance, for each point of heroism, to stop a troop from running
    rally: float = 0.02  # chance a round that a routed troop comes back, which it does only once
    rally_heroism: float = 0.012  # more for each point of the commander's heroism
    night_rally: float = 0.25  # more by night
    night_rest: float = 0.1  # strength that a night restores


class CommandTuning(Struct, frozen=True, kw_only=True):
    """A point here is one of military command."""

    blunder: float = 0.6  # chance that a troop is placed at random by an army with no commander
    blunder_point: float = 0.12  # less for each point
    charge_worth: float = 0.2  # what a planner counts a charge at, beside close combat
    speed_worth: float = 0.05  # and each point of speed on a flank
    archer_worth: float = 0.6  # and each point of an archer's missile ability in the second line
    overview: float = 0.02  # added to all blows for each point, while not in the front line
    step_up: float = 0.65  # chance that a gap is filled from behind before the next round
    commit: float = 0.45  # or else from the reserve
    fill_point: float = 0.07  # more, on both, for each point
    choose: float = 0.2  # chance for each point that the best troop is sent, not the nearest
    gap: float = 1.25  # a blow through a gap at the next column
    far_gap: float = 0.5  # a blow at a troop further along the line
    flank_support: float = 0.3  # the part of a second-line troop's speed that counts in flanking
    flank_point: float = 0.9  # speed that each of a flank commander's points is worth
    flank_roll: float = 7.0  # the greatest roll added to a flank's speed
    flank_margin: float = 4.0  # the lead that turns a flank
    flank_blows: float = 1.25  # blows in the two outer columns once it is turned
    archery_point: float = 0.1  # added to all volleys for each of the archery commander's points
    superiority: float = 1.5  # the ratio of harm that wins the exchange of missiles
    outshot: float = 0.15  # points of morale lost by the side that loses it
    cavalry_point: float = 0.2  # added to the charge for each of the cavalry commander's points
    opening: float = 0.7  # an enemy's strength that tempts the counter-charge
    patience: int = 4  # the round in which the counter-charge goes in regardless
    parting_blow: float = 0.5  # chance that a troop is struck as it disengages from close combat
    parting_point: float = 0.09  # less for each point


class PerilTuning(Struct, frozen=True, kw_only=True):
    """The chance that a character comes to harm."""

    front: float = 0.03  # each round in the front line
    routed: float = 0.25  # when their troop runs
    destroyed: float = 0.65  # when it is destroyed
    army_routed: float = 0.2  # when the whole army runs
    combat_point: float = 0.11  # the part of each chance that a point of personal combat removes
    slain: float = 0.25  # the part of harm that is death; a second wound is also death
    taken: float = 0.35  # the part that is capture, when their troop is broken
    duel: float = 0.5  # chance a round that characters who face each other fight
    purposes: tuple[float, float, float] = (0.35, 0.3, 0.35)  # to kill, capture or drive off


class MagicTuning(Struct, frozen=True, kw_only=True):
    """A point here is one of the caster's magic."""

    cast: float = 0.35  # chance that a spell takes
    cast_point: float = 0.12  # more for each point
    spells_a_caster: int = 2  # in one battle
    strongest_ward: float = 0.85  # the most that a breach, a shield or phantoms can come to
    demon_troops: float = 0.5  # troops crushed for each point, at least one
    demon_harm: float = 0.85  # to each
    breach: float = 0.15  # the part of a wall's worth thrown down for each point
    fanaticism: float = 0.25  # points of morale for each point
    fear: float = 0.25  # likewise, lost
    firewall: float = 0.04  # harm to each charging troop for each point; the charge is also lost
    blast_troops: int = 3  # neighbours in the front line
    blast_harm: float = 0.08  # to each, for each point
    shield: float = 0.14  # the part of all missiles turned aside for each point
    phantoms: float = 0.05  # the part of all blows wasted for each point
    phantom_rounds: int = 3  # rounds of close combat until they fade
    sleep_troops: float = 0.6  # troops put to sleep for each point, at least one
    sleep_rounds: int = 2  # rounds of close combat until they wake
    dead_troops: float = 0.5  # undead raised for each point, at least one


class RetreatTuning(Struct, frozen=True, kw_only=True):
    rout: ByAcceptance = (0.15, 0.35, 0.55, 0.8)  # chance that a withdrawal becomes a rout
    rout_point: float = 0.04  # less for each point of military command
    caught: ByAcceptance = (0.02, 0.06, 0.12, 0.3)  # chance that a standing troop is cut off
    caught_in_rout: float = 0.15  # more in a rout
    returns: ByAcceptance = (0.7, 0.55, 0.4, 0.2)  # chance that a loser's routed troop comes back
    returns_in_rout: float = 0.12  # less after a rout
    victor_returns: float = 0.8  # chance for the side that keeps the field, or if neither is beaten
    declined: float = 0.1  # off the chance of rout or being cut off, on to that of returning
    speed: float = 0.015  # likewise for a troop, for each point of speed over its pursuers'
    trapped: float = 0.15  # and the other way, for a garrison whose fort has fallen


class SiegeTuning(Struct, frozen=True, kw_only=True):
    walls_a: float = 0.55  # protection that fort A gives its garrison
    walls_b: float = 0.25  # and fort B
    pace: float = 2.5  # a week's harm, beside an hour's
    weeks: int = 16  # after which the siege is raised
    stores: int = 7  # weeks before the garrison starves
    hunger: float = 0.04  # harm a week to each of its troops from then on
    fever: float = 0.2  # chance a week that a besieging troop sickens
    fever_harm: float = 0.3  # to that troop


class RunningFightTuning(Struct, frozen=True, kw_only=True):
    """Open field, dispersal, skirmish and ambush."""

    pace: float = 0.8  # harm in open field, beside a set piece's
    gang_up: float = 0.5  # chance a round that a troop with no opponent finds a fight
    most_on_one: int = 2  # troops that can fight one enemy in open field
    overtake: float = 0.45  # chance that one pursuer for each raider overtakes it
    overtake_most: float = 0.85  # however many and swift the pursuers
    overtake_curve: float = 0.5  # twice the pursuers multiply that chance by 2 to this power
    overtake_speed: float = 0.04  # more for each point of speed over the raider's
    overtake_point: float = 0.03  # and for each point of command over the raid leader's
    second_pursuer: float = 0.6  # chance that two come up together, when numbers are even
    laden: float = 0.85  # a scattered raider's blows
    dispersed: float = 0.5  # the part of the raiders that must be broken to beat them
    chase_rounds: int = 4  # before an overtaken raider fights clear
    skirmish_rounds: int = 3  # before skirmishers part
    surprise: float = 0.55  # chance that an ambush is a surprise
    surprise_ground: float = 0.15  # more in hills, mountains, forest and wetland; less on the flat
    surprise_point: float = 0.04  # more for each point of command over the enemy's
    surprise_blows: float = 3.2  # the ambushers' first blows, which go unanswered
    discovered_rounds: int = 8  # for which a discovered ambush is hunted


class BattleTuning(Struct, frozen=True, kw_only=True):
    """The numbers of battle.

    A troop's strength runs from 1 down to 0, and harm is a part of that. A "point" is a step of
    the standard scale. A tuple of four follows loss acceptance: light, standard, heavy, total.
    A tuple of three follows the place in the line: flank, line, centre.
    """

    # For each class: its power on each ground, in each place in the line, and in the charge, in
    # percent. The grounds are open, steppe, desert, hills, mountains, forest, wetland, river, fort,
    # shallow ocean and deep ocean.
    classes: dict[TroopClass, ClassTuning] = field(default_factory=class_chart)
    # Troops abreast on each terrain: left flank, left line, centre, right line, right flank
    widths: dict[Terrain, BySection] = field(default_factory=WIDTHS.copy)
    lines: int = 6  # in which an army may be drawn up; the rest is its reserve
    hours: int = 10  # rounds from dawn to nightfall
    days: int = 3  # after which a battle is broken off
    break_off: float = 0.05  # chance at each nightfall that the armies do not meet again
    blows: BlowTuning = BlowTuning()
    morale: MoraleTuning = MoraleTuning()
    command: CommandTuning = CommandTuning()
    peril: PerilTuning = PerilTuning()
    magic: MagicTuning = MagicTuning()
    retreat: RetreatTuning = RetreatTuning()
    siege: SiegeTuning = SiegeTuning()
    running: RunningFightTuning = RunningFightTuning()

    def __hash__(self) -> int:
        """So that a tuning can be a cache's key. Its charts are dicts, which cannot be hashed."""
        return hash(self.blows)

    def columns(self, terrain: Terrain) -> tuple[Section, ...]:
        """The section of each column of a battle line, from the army's own left."""
        widths = zip(Section, self.widths.get(terrain) or WIDTHS[terrain], strict=True)
        return tuple(section for section, width in widths for _ in range(width))
