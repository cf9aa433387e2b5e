"""Armies and courtiers leave a province where they may no longer stay."""

from engine.events.campaigns import SetPieceAbandoned
from engine.events.forces import (
    ArmyCutOff,
    ArmyFellBack,
    ArmySentHome,
)
from engine.realm.armies import (
    depot,
    dissolve_army,
    enlist,
    friendly_to,
    owned_by,
    passable_for,
    station,
    to_the_pool,
)
from engine.realm.play import Play
from engine.world.army_facts import garrison, tally
from engine.world.paths import Passable, distances, open_to, surroundings
from engine.world.state.army import Army
from engine.world.state.war import SetPiece
from engine.world.terms import KingdomCode, ProvinceId


def fall_back(play: Play, army: Army, base: ProvinceId | None = None) -> None:
    """An army leaves a province where it may not stay: for its base, if that is still friendly."""
    left, refuge = army.province, _refuge(play, army, base)
    if refuge is None:
        _cut_off(play, army)
        return
    pooled = not _takes_in(play, army, refuge)
    if army.troops:
        fell_back = ArmyFellBack(
            army=army.id, left=left, reached=refuge, troops=tally(army.troops), pooled=pooled
        )
        play.tell(army.kingdom, fell_back)
    station(play, army, refuge)
    if not army.kind.is_imperial:
        troops, army.troops = army.troops, []
        if not pooled:
            troops = enlist(play, garrison(play.world, play.scenario, refuge), troops)
        to_the_pool(play, army.kingdom, troops)


def _refuge(play: Play, army: Army, base: ProvinceId | None) -> ProvinceId | None:
    """The nearest friendly place. A province's own troops look first for another garrison."""
    own, friendly = owned_by(play, army.kingdom), friendly_to(play, army.kingdom)
    passable = passable_for(play, army.kingdom, naval=army.kind.is_naval)
    if base is not None and friendly(base) and passable(base):
        return base
    away = distances(play.scenario, army.province, passable)
    dice = play.dice("retreat", army.kingdom, army.id)
    return min(
        dice.shuffled(p for p in away if friendly(p) and p != army.province),
        key=lambda p: (
            not _takes_in(play, army, p),
            away[p],
            play.world.wars.waits_in(p),
            not own(p),
        ),
        default=None,
    )


def _takes_in(play: Play, army: Army, refuge: ProvinceId) -> bool:
    """Whether troops can stay in a friendly place: a garrison only with another of its kind."""
    alike = play.scenario.lands[refuge].sea == army.kind.is_naval
    return army.kind.is_imperial or (alike and owned_by(play, army.kingdom)(refuge))


def _cut_off(play: Play, army: Army) -> None:
    troops = play.dice("cut off", army.kingdom, army.id).shuffled(army.troops)
    count = int(len(troops) * play.tuning.war.cut_off)
    lost, saved = troops[:count], sorted(troops[count:], key=lambda troop: troop.id)
    if troops:
        play.tell(
            army.kingdom,
            ArmyCutOff(army=army.id, province=army.province, lost=tally(lost), saved=tally(saved)),
        )
    army.troops = []
    to_the_pool(play, army.kingdom, saved)
    if army.kind.is_imperial and army.kingdom in play.world.kingdoms:
        home = depot(play, army.kingdom, naval=army.kind.is_naval)
        if home is None:
            dissolve_army(play, army)
        else:
            station(play, army, home)


def recall_courtiers(play: Play, power: KingdomCode, unsafe: Passable) -> None:
    """Characters who are with no army leave these provinces for the capital."""
    for character in play.world.courts.get(power, {}).values():
        if unsafe(character.province) and not character.army and not character.captivity:
            character.province = play.world.kingdoms[power].capital


def cancel_set_piece(play: Play, battle: SetPiece) -> None:
    """Cancel a waiting set piece. Its invaders go home unless they may now stay."""
    play.world.wars.set_pieces.remove(battle)
    invader = battle.attacker
    if friendly_to(play, invader.kingdom)(battle.province):
        return
    for army in list(play.world.armies[invader.kingdom].values()):
        if army.province == battle.province and army.id in invader.armies:
            fall_back(play, army, invader.bases.get(army.id))


def abandon_set_piece(play: Play, battle: SetPiece) -> None:
    """Cancel a waiting set piece, and tell both sides."""
    for camp in battle.camps:
        play.tell(camp.kingdom, SetPieceAbandoned(province=battle.province))
    cancel_set_piece(play, battle)


def send_guests_home(play: Play, guest: KingdomCode, host: KingdomCode) -> None:
    """An alliance has ended: each army quartered on the host goes to its nearest own province."""
    hosts, own = owned_by(play, host), owned_by(play, guest)
    for army in list(play.world.armies[guest].values()):
        if not hosts(army.province):
            continue
        fit = open_to(play.scenario, own, naval=army.kind.is_naval)
        outwards = surroundings(play.scenario, army.province)
        home = next((p for p in outwards if own(p) and fit(p)), None)
        if home is not None:
            station(play, army, home)
            play.tell(guest, ArmySentHome(army=army.id, host=host, reached=home))
        elif not play.world.kingdoms[guest].exiled:
            dissolve_army(play, army)
    recall_courtiers(play, guest, hosts)
