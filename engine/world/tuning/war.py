"""Armies, recruiting, raids and invasions, up to the moment when a battle begins."""

from msgspec import Struct


class ManoeuvreTuning(Struct, frozen=True, kw_only=True):
    """Strategic movement. Each side adds these points to a roll, and the higher total wins."""

    roll: float = 10.0  # the greatest roll
    command: float = 0.8  # for each point of the commander's military command
    speed: float = 0.4  # for each point of the troops' mean movement
    home_ground: float = 0.4  # for defending one of the kingdom's home provinces
    discretion: float = 1.0  # for leaving the kind of battle to the commander
    ambush: float = 1.0  # lost by laying one
    hidden: float = 2.0  # lost by trying hidden movement, and by the enemy if it works
    decline: float = 3.0  # lost by trying to decline battle
    force_march: float = 3.5  # gained by that spell
    rains: float = 0.6  # the part of their movement that mounted troops keep
    sunbane: float = 0.7  # and, under that spell, troops with GOOD armour or better
    declined: tuple[float, float, float] = (0.0, 0.07, 0.45)  # no battle, by sides that decline
    set_piece: float = 0.5  # the chance of one, before either side pulls
    pull: tuple[float, float] = (0.41, 0.07)  # on the chance of a kind of battle: winner, loser
    discretion_pull: float = 0.4  # the part of that with which a commander presses a preference
    ground: tuple[float, float] = (6.0, 1.5)  # times a preferred terrain's share: winner, loser
    discretion_ground: float = 1.6  # and this much more at the commander's discretion
    known_ground: float = 1.3  # and for the province's owner


class ScoutingTuning(Struct, frozen=True, kw_only=True):
    """Patrols, hidden movement and the estimate of the enemy."""

    patrol_types: int = 6  # troop types that one invasion may send on patrol
    riding: float = 7.0  # points of patrols' movement for each step of confidence above POOR
    hidden: float = 0.8  # chance that hidden movement works
    hidden_patrol: float = 0.05  # less for each troop that the enemy has on patrol
    hidden_steps: int = 2  # steps of confidence that it takes from the enemy
    glimpsed: tuple[float, float] = (0.2, 0.7)  # the share of an enemy that is seen in an ambush
    glimpsed_each: int = 2  # but no more than so many for each of one's own troops there
    error: float = 0.15  # the most by which a count is out, for each step below SUPERIOR
    late: float = 0.1  # chance that a troop on patrol is late for the battle
    skirmish: float = 0.05  # chance, for each troop on patrol, that one of them is caught alone
    skirmish_most: float = 0.4  # the most that this chance comes to


class RaidTuning(Struct, frozen=True, kw_only=True):
    limit: int = 8  # troops in a war season, and in an imperial army at any time
    most_on_a_province: int = 4  # raids that one kingdom may prepare in a turn
    havoc: float = 0.11  # the part of a province's yield that one troop ruins in a war season
    peace_havoc: float = 0.05  # and in peace years
    luck: float = 0.4  # havoc is this much less or more by chance
    command: float = 0.05  # and more for each point of the leader's military command
    loot: float = 4.0  # war seasons of its wealth carried from a wholly ravaged province
    peace_loot: float = 1.0  # and, in peace years, this many more for each year
    caught: float = 0.6  # chance that a provincial army as large as the raiders finds them
    caught_most: float = 0.9  # the most that this chance comes to
    caught_curve: float = 0.5  # twice the defenders multiply that chance by 2 to this power
    caught_speed: float = 0.03  # less for each point of the raiders' speed over the defenders'
    on_the_roads: float = 0.5  # the part of that chance left in a raid on trade routes
    declining: float = 0.3  # and when the province's orders are to decline battle
    choice: tuple[float, float] = (0.9, 0.45)  # the raiders get their battle: winning, losing
    salvage: float = 0.1  # the part of their loot that beaten raiders keep
    beaten_havoc: float = 0.4  # and of the damage that they do


class WarTuning(Struct, frozen=True, kw_only=True):
    """The numbers of armies and campaigns."""

    army_limit: int = 30  # troops
    empty_army_pace: int = 12  # provinces a turn
    provinces_an_army: int = 3  # land provinces for each imperial army, to the nearest
    fewest_armies: int = 2  # imperial armies that any kingdom has
    seazones_a_navy: int = 3  # seazones for each imperial navy, to the nearest
    fewest_navies: int = 1  # for a kingdom that can raise ships
    name_length: int = 40  # characters in an army's name
    response_lag: int = 2  # a defensive troop answers as far as its movement less this
    crowded: int = 40  # troops in one province at which the sheet warns of the cost

    easy_recruits: float = 0.5  # troops a turn, for each land province, that come for the asking
    recruiting: float = 0.76  # the chance of each further volunteer, beside the one before
    most_volunteers: int = 30  # in a turn
    peace_recruits: float = 3.0  # times as many come for the asking in peace years

    invasion_least: int = 8  # troops in each invading imperial army or navy
    invasion_cost: int = 60  # talents to prepare
    invasion_pay_off: int = 120  # talents when it is prepared and not made
    tunnel_cost: int = 90  # talents to open a province of the under-dark
    raid_cost: int = 10  # talents to prepare a raid
    raid_pay_off: int = 30  # and when it is prepared and not made

    black_death_least: int = 20  # percent of the invaders
    black_death_most: int = 50  # and the most that the spell kills
    fortune: float = 0.3  # points of morale for an army's last battle, won or lost
    in_time: float = 0.65  # chance that reinforcements reach a set piece
    fringe: float = 0.4  # chance that those who do not are drawn into a fight on its fringe
    earliest_round: int = 2  # of close combat, in which reinforcements arrive
    latest_round: int = 4  # and the last in which they do
    battle_output: float = 0.7  # what a battle leaves of a province's yield for the turn
    cut_off: float = 0.5  # the part of its troops that a force loses with nowhere to retreat
    plunder: int = 25  # percent of a treasury that is lost with the capital
    great_battle: int = 44  # troops on the field, for all the world to hear of it

    manoeuvre: ManoeuvreTuning = ManoeuvreTuning()
    scouting: ScoutingTuning = ScoutingTuning()
    raid: RaidTuning = RaidTuning()
