"""Rebellions, governments in exile, and general uprisings."""

from collections.abc import Sequence

from engine.combat import BattleResult, Host, fight_open_field
from engine.events.rebellion import ExilesSheltered, GeneralUprising, Rebellion, RisingForUs
from engine.realm.armies import enlist
from engine.realm.conquest import take_province
from engine.realm.exile import REBEL_ARMY
from engine.realm.play import Play
from engine.world.army_facts import garrison, tally
from engine.world.state.army import Army, Troop
from engine.world.state.kingdom import Kingdom
from engine.world.state.province import Province
from engine.world.terms import KingdomCode, LossAcceptance, TroopClass
from engine.world.troops import recruit


def rebel(play: Play) -> None:
    for province in _restless(play):
        _rise(play, province)


def strive_in_exile(play: Play) -> None:
    for kingdom in sorted(
        play.world.kingdoms.values(), key=lambda each: play.precedence(each.code)
    ):
        if kingdom.exiled:
            _strive(play, kingdom)


def _restless(play: Play) -> list[Province]:
    """The provinces that rise. One that does may carry the rest of its nation with it."""
    numbers, lands = play.tuning.realm, play.scenario.lands
    sullen = [
        province
        for province in play.world.provinces.values()
        if province.loyalty < numbers.rebellion_below and _can_rise(play, province)
    ]
    first = [
        province
        for province in sullen
        if play.dice("rebellion", province.id).chance(
            numbers.rebellion_chance * (1 - province.loyalty / numbers.rebellion_below)
        )
    ]
    nations = {lands[province.id].home for province in first} & play.world.kingdoms.keys()
    return first + [
        province
        for province in sullen
        if province not in first
        and lands[province.id].home in nations
        and play.dice("rebellion spreads", province.id).chance(numbers.rebellion_spreads)
    ]


def _can_rise(play: Play, province: Province) -> bool:
    home = play.scenario.lands[province.id].home
    landless = home in play.world.kingdoms and play.world.kingdoms[home].exiled
    return (
        province.owner in play.world.kingdoms
        and province.held_since != play.date.turn
        and not play.world.wars.waits_in(province.id)
        and not (landless and play.scenario.lands[province.id].sea)
        and (province.owner == home or home not in play.world.friends_of(province.owner))
    )


def _rise(play: Play, province: Province) -> None:
    land, numbers = play.scenario.lands[province.id], play.tuning.realm
    # An earlier rising may have changed its master.
    if not _can_rise(play, province):
        return
    count = play.dice("rebels", land.id).between(*numbers.rebels) + land.levy
    troop_class = TroopClass.LIGHT_SHIPS if land.sea else TroopClass.MILITIA
    rebels = recruit(play.world, land.home, play.scenario.standard_type(troop_class).id, count)
    riot = province.owner == land.home
    won, survivors = _fight(play, province, land.home, rebels, by_exiles=False)
    if won and not riot:
        _liberate(play, province, land.home)
        enlist(play, garrison(play.world, play.scenario, land.id), survivors)


def _fight(
    play: Play, province: Province, cause: KingdomCode, rebels: Sequence[Troop], *, by_exiles: bool
) -> tuple[bool, list[Troop]]:
    """Rebels against the owner's troops there. Returns whether they won, and who is left."""
    world, numbers, owner = play.world, play.tuning.realm, province.owner
    # A defensive army never leaves its post, whatever battles its troops answer.
    armies = [
        army
        for army in world.armies[owner].values()
        if army.province == province.id and army.troops
    ]
    result = _battle(play, province, cause, rebels, armies) if armies else None
    won = result is None or result.attacker_won
    left = {troop.id: troop for troop in result.defender.survivors} if result else {}
    lost = [troop for army in armies for troop in army.troops if troop.id not in left]
    for army in armies:
        army.troops = [left[troop.id] for troop in army.troops if troop.id in left]
    play.flags.output[province.id] *= numbers.revolt_output
    # Win or lose, the hotheads have spent themselves.
    province.loyalty = max(province.loyalty, numbers.rebellion_below)
    event = Rebellion(
        province=province.id,
        rebels_for=cause,
        rebels=len(rebels),
        crushed=not won,
        by_exiles=by_exiles,
        battle=result.record if result and cause != owner else None,
        lost=tally(lost),
    )
    play.tell(owner, event)
    if cause != owner:
        play.tell(cause, RisingForUs(province=province.id, against=owner, crushed=not won))
    return won, list(result.attacker.survivors if result else rebels)


def _battle(
    play: Play, province: Province, cause: KingdomCode, rebels: Sequence[Troop], armies: list[Army]
) -> BattleResult:
    dice = play.dice("rising", province.id, cause)
    shares = play.scenario.lands[province.id].terrains
    open_country = {terrain: shares[terrain] for terrain in sorted(shares) if not terrain.is_fort}
    zeal, to_the_end = play.tuning.realm.rebel_morale, LossAcceptance.HEAVY
    risen = Host(kingdom=cause, troops=rebels, morale=zeal, loss_acceptance=to_the_end)
    loyal = Host(kingdom=province.owner, troops=[troop for army in armies for troop in army.troops])
    return fight_open_field(
        risen.among_its_people(play.scenario, province.id),
        loyal.among_its_people(play.scenario, province.id),
        dice.weighted(open_country or shares),
        play.scenario.troop_types,
        play.tuning,
        dice,
    )


def _liberate(play: Play, province: Province, cause: KingdomCode) -> None:
    """If exiles have so regained a home province, their whole nation may rise."""
    kingdom = play.world.kingdoms.get(cause)
    returning = kingdom is not None and kingdom.exiled
    take_province(play, province.id, cause)
    homeland = play.scenario.homelands[cause]
    chance = play.tuning.realm.general_uprising
    if returning and province.id in homeland and play.dice("uprising", cause).chance(chance):
        occupied = [p for p in map(play.world.provinces.__getitem__, homeland) if p.owner != cause]
        if rising := [each for each in occupied if _can_rise(play, each)]:
            play.proclaim(GeneralUprising(kingdom=cause))
        for each in rising:
            _rise(play, each)


def _strive(play: Play, exiles: Kingdom) -> None:
    """An exiled government gathers rebels, and now and then tries for a home."""
    numbers, dice = play.tuning.realm, play.dice("exiles", exiles.code)
    army = play.world.armies[exiles.code][REBEL_ARMY]
    fewest, most = numbers.exile_army
    recruits = max(fewest - len(army.troops), len(army.troops) < most)
    militia = play.scenario.standard_type(TroopClass.MILITIA).id
    army.troops += recruit(play.world, exiles.code, militia, recruits)
    fell_this_turn = play.world.provinces[exiles.capital].held_since == play.date.turn
    if play.date.peace or fell_this_turn or not dice.chance(numbers.exile_attempt):
        return
    if target := _weakest_old_province(play, exiles):
        won, army.troops = _fight(play, target, exiles.code, army.troops, by_exiles=True)
        if won:
            _liberate(play, target, exiles.code)
    elif refuge := _allied_refuge(play, exiles):
        play.tell(refuge.owner, ExilesSheltered(kingdom=exiles.code, province=refuge.id))
        take_province(play, refuge.id, exiles.code)


def _is_open(play: Play, province: Province) -> bool:
    """Whether exiles could make a home there on this turn."""
    return (
        not play.scenario.lands[province.id].sea
        and province.held_since != play.date.turn
        and not play.world.wars.waits_in(province.id)
    )


def _weakest_old_province(play: Play, exiles: Kingdom) -> Province | None:
    """Of those that it once held, one whose troops its rebels outnumber."""
    rebels = len(play.world.armies[exiles.code][REBEL_ARMY].troops)
    held = {
        province.id: sum(
            len(army.troops)
            for army in play.world.armies[province.owner].values()
            if army.province == province.id
        )
        for province in play.world.provinces.values()
        if exiles.code in province.former_owners
        and province.owner not in exiles.allies
        and _is_open(play, province)
    }
    weakest = min(held, key=held.__getitem__, default=None)
    return play.world.provinces[weakest] if weakest and held[weakest] < rebels else None


def _allied_refuge(play: Play, exiles: Kingdom) -> Province | None:
    """An ally gives up one of its poorer conquests, but never its own land or its capital."""
    lands = play.scenario.lands
    offered = [
        province
        for ally in exiles.allies
        for province in play.provinces_of(ally)
        if ally != lands[province.id].home
        and province.id != play.world.kingdoms[ally].capital
        and _is_open(play, province)
    ]
    return min(
        offered,
        key=lambda p: (lands[p.id].home != exiles.code, lands[p.id].wealth, p.id),
        default=None,
    )
