"""A province changes hands, with all that follows."""

from collections.abc import Mapping

from engine.events.conquest import (
    CapitalLost,
    CapitalSacked,
    ConquestProclaimed,
    ProvinceLost,
    ProvinceWon,
)
from engine.realm import exile
from engine.realm.armies import dissolve_army, friendly_to
from engine.realm.court import death_and_capture
from engine.realm.play import Play
from engine.realm.retreats import abandon_set_piece, fall_back, recall_courtiers
from engine.world.army_facts import garrison
from engine.world.state.kingdom import Account, Kingdom
from engine.world.state.province import Defence
from engine.world.terms import KingdomCode, ProvinceId, chancellor_of


def take_province(play: Play, province: ProvinceId, by: KingdomCode) -> None:
    take_provinces(play, {province: by})


def take_provinces(play: Play, winners: Mapping[ProvinceId, KingdomCode]) -> None:
    """Several provinces fall at one moment.

    So nobody retreats into a province that is itself falling, and a kingdom that wins one as it
    loses its last is never in exile.
    """
    world = play.world
    losers = {p: world.provinces[p].owner for p in sorted(winners)}
    losers = {p: loser for p, loser in losers.items() if loser != winners[p]}
    for province in sorted(losers.keys() & play.flags.inalienable):
        play.flags.stormed.append((winners[province], province))
        del losers[province]
    for province in losers:
        _hand_over(play, province, winners[province])
    fallen = [
        (court, winners[province])
        for province, loser in losers.items()
        if (court := world.kingdoms.get(loser)) and court.capital == province and not court.exiled
    ]
    landless = _sack_capitals(play, fallen) if fallen else []
    for province, loser in losers.items():
        _drive_out(play, province, loser)
    for code in landless:
        _overthrow(play, world.kingdoms[code])
    for province in losers:
        winner = world.kingdoms.get(winners[province])
        if winner and winner.exiled and not play.scenario.lands[province].sea:
            exile.restore(play, winner.code, province)


def _hand_over(play: Play, number: ProvinceId, winner: KingdomCode) -> None:
    province, land = play.world.provinces[number], play.scenario.lands[number]
    realm = play.tuning.realm
    loser, liberated = province.owner, land.home == winner
    if loser not in province.former_owners:
        province.former_owners.append(loser)
    play.set_owner(province, winner)
    province.ruler, province.held_since = None, play.date.turn
    province.defence = Defence(terrain=land.main_terrain)
    province.loyalty = realm.loyalty_liberated if liberated else realm.loyalty_conquered
    garrison(play.world, play.scenario, number)
    court = play.world.kingdoms.get(loser)
    play.tell(winner, ProvinceWon(province=number, loser=loser, liberated=liberated))
    play.tell(loser, ProvinceLost(province=number, winner=winner))
    play.proclaim(
        ConquestProclaimed(
            province=number,
            winner=winner,
            loser=loser,
            capital=court is not None and court.capital == number,
            liberated=liberated,
        )
    )


def _sack_capitals(play: Play, fallen: list[tuple[Kingdom, KingdomCode]]) -> list[KingdomCode]:
    """Plunder each, and open its dungeons. Return the kingdoms that have no land left."""
    # Reckoned first, so that plunder won elsewhere in the same moment is not plundered in turn.
    treasuries = {kingdom.code: kingdom.treasury for kingdom, _ in fallen}
    prisoners, landless = play.world.prisoners_by_captor(), []
    for kingdom, winner in fallen:
        if not _sack(play, kingdom, winner, treasuries[kingdom.code]):
            landless.append(kingdom.code)
        for prisoner in prisoners[kingdom.code]:
            death_and_capture.release(play, prisoner)
    return landless


def _sack(play: Play, kingdom: Kingdom, winner: KingdomCode, treasury: int) -> bool:
    """Plunder a fallen capital. Say whether the court has found another."""
    fallen, refuge = kingdom.capital, _next_capital(play, kingdom.code)
    plunder = max(0, treasury) * play.tuning.war.plunder // 100
    play.transfer(kingdom.code, winner, Account.PLUNDER, plunder)
    play.tell(winner, CapitalSacked(province=fallen, loser=kingdom.code, plunder=plunder))
    seated = play.world.provinces[refuge].ruler if refuge is not None else None
    ruler = play.world.character(seated) if seated else None
    unseated = ruler.person if ruler else None
    lost = CapitalLost(province=fallen, plunder=plunder, refuge=refuge, unseated=unseated)
    play.tell(kingdom.code, lost)
    if refuge is not None:
        kingdom.capital = refuge
        play.world.provinces[refuge].ruler = chancellor_of(kingdom.code)
    return refuge is not None


def _overthrow(play: Play, kingdom: Kingdom) -> None:
    """Seazones cannot keep a kingdom alive, and go with the last of its land."""
    conqueror = play.world.provinces[kingdom.capital].owner
    seazones = [province.id for province in play.provinces_of(kingdom.code)]
    for seazone in seazones:
        _hand_over(play, seazone, conqueror)
    exile.go_into_exile(play, kingdom.code)
    for seazone in seazones:
        _drive_out(play, seazone, kingdom.code)


def _next_capital(play: Play, kingdom: KingdomCode) -> ProvinceId | None:
    lands = (play.scenario.lands[province.id] for province in play.provinces_of(kingdom))
    seats = play.dice("capital", kingdom).shuffled(land for land in lands if not land.sea)
    best = max(seats, key=lambda land: (land.home == kingdom, land.wealth), default=None)
    return best.id if best else None


def _drive_out(play: Play, province: ProvinceId, loser: KingdomCode) -> None:
    """The loser's forces and courtiers leave, and any guests who are no friends of the winner."""
    world = play.world
    if battle := world.wars.set_piece_in(province):
        abandon_set_piece(play, battle)
    for power in world.friends_of(loser):
        # Rebels need nobody's leave to stay.
        in_exile = power in world.kingdoms and world.kingdoms[power].exiled
        if power == loser or not (in_exile or friendly_to(play, power)(province)):
            _evict(play, power, province)


def _evict(play: Play, power: KingdomCode, province: ProvinceId) -> None:
    for army in [each for each in play.world.armies[power].values() if each.province == province]:
        fall_back(play, army)
        if not army.kind.is_imperial:
            dissolve_army(play, army)
    recall_courtiers(play, power, lambda where: where == province)
