"""Where armies stand and how many there are."""

from collections.abc import Iterable
from itertools import count

from kingdoms.rules.events.forces import (
    ArmyCutOff,
    ArmyDissolved,
    ArmyFellBack,
    ArmyFounded,
    ArmySentHome,
)
from kingdoms.rules.forces import garrison, imperial_due, tally
from kingdoms.rules.paths import Passable, distances, harbour, is_water, open_to
from kingdoms.rules.play import Play
from kingdoms.rules.state.army import Army, Troop
from kingdoms.rules.state.character import Character
from kingdoms.rules.state.war import SetPiece
from kingdoms.rules.terms import ArmyKind, KingdomCode, ProvinceId, army_order


def owned_by(play: Play, *powers: KingdomCode) -> Passable:
    provinces = play.world.provinces
    return lambda province: provinces[province].owner in powers


def friendly_to(play: Play, power: KingdomCode) -> Passable:
    return owned_by(play, *play.world.friends_of(power))


def passable_for(play: Play, power: KingdomCode, *, naval: bool) -> Passable:
    return open_to(play.scenario, friendly_to(play, power), naval=naval)


def depot(play: Play, kingdom: KingdomCode, *, naval: bool) -> ProvinceId | None:
    """Where the capital's pool is quartered. Ships need a harbour, and there may be none."""
    capital = play.world.kingdoms[kingdom].capital
    return harbour(play.scenario, capital, owned_by(play, kingdom)) if naval else capital


def company(play: Play, army: Army) -> list[Character]:
    """The characters who are with an army."""
    court = play.world.courts.get(army.kingdom, {})
    return [each for each in court.values() if each.army == army.id and not each.captivity]


def station(play: Play, army: Army, province: ProvinceId) -> None:
    army.province = province
    for character in company(play, army):
        character.province = province


def dismiss(character: Character) -> None:
    """Take a character off an army, and with that ends any spell prepared for it."""
    character.army = character.prepared = None


def enlist(play: Play, army: Army, troops: Iterable[Troop]) -> list[Troop]:
    """Add as many troops as an army has room for, and return the rest."""
    waiting, room = list(troops), max(0, play.tuning.war.army_limit - len(army.troops))
    army.troops += waiting[:room]
    return waiting[room:]


def to_the_pool(play: Play, power: KingdomCode, troops: Iterable[Troop]) -> None:
    """A non-unified area has no pool, and such troops of its go home for good."""
    if kingdom := play.world.kingdoms.get(power):
        kingdom.pool += troops


def fall_back(play: Play, army: Army, base: ProvinceId | None = None) -> None:
    """An army leaves a province where it may not stay: for its base, if that is still friendly."""
    left, refuge = army.province, _refuge(play, army, base)
    if refuge is None:
        _cut_off(play, army)
        return
    if army.troops:
        event = ArmyFellBack(army=army.id, left=left, reached=refuge, troops=tally(army.troops))
        play.tell(army.kingdom, event)
    station(play, army, refuge)
    if not army.kind.is_imperial:
        troops, army.troops = army.troops, []
        to_the_pool(play, army.kingdom, enlist(play, _garrison(play, refuge), troops))


def _garrison(play: Play, province: ProvinceId) -> Army:
    return garrison(play.world, play.scenario, province)


def _refuge(play: Play, army: Army, base: ProvinceId | None) -> ProvinceId | None:
    """The nearest place that can take an army. A province's own troops need another garrison."""
    own, naval, lands = owned_by(play, army.kingdom), army.kind.is_naval, play.scenario.lands
    friendly = friendly_to(play, army.kingdom)
    passable = passable_for(play, army.kingdom, naval=naval)
    if base is not None and friendly(base) and passable(base):
        return base
    away = distances(play.scenario, army.province, passable)
    if army.kind.is_imperial:
        places = [p for p in away if friendly(p)]
    else:
        places = [p for p in away if own(p) and lands[p].sea == naval]
    dice = play.dice("retreat", army.kingdom, army.id)
    return min(
        dice.shuffled(p for p in places if p != army.province),
        key=lambda p: (away[p], play.world.wars.waits_in(p), not own(p)),
        default=None,
    )


def _cut_off(play: Play, army: Army) -> None:
    troops = play.dice("cut off", army.kingdom, army.id).shuffled(army.troops)
    half = len(troops) // 2
    lost, saved = troops[:half], sorted(troops[half:], key=lambda troop: troop.id)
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
            strike_off(play, army)
        else:
            station(play, army, home)


def strike_off(play: Play, army: Army) -> None:
    """An army ceases to be. Its troops go to the pool, and its characters to court."""
    to_the_pool(play, army.kingdom, army.troops)
    army.troops = []
    for character in company(play, army):
        dismiss(character)
        if not friendly_to(play, army.kingdom)(character.province):
            character.province = play.world.kingdoms[army.kingdom].capital
    play.world.armies[army.kingdom].pop(army.id, None)


def recall_courtiers(play: Play, power: KingdomCode, unsafe: Passable) -> None:
    """Characters who are with no army leave these provinces for the capital."""
    for character in play.world.courts.get(power, {}).values():
        if unsafe(character.province) and not character.army and not character.captivity:
            character.province = play.world.kingdoms[power].capital


def raise_the_camp(play: Play, battle: SetPiece) -> None:
    """A set piece will not be fought, and its invaders go home unless they may now stay."""
    play.world.wars.set_pieces.remove(battle)
    invader = battle.attacker
    if friendly_to(play, invader.kingdom)(battle.province):
        return
    for army in list(play.world.armies[invader.kingdom].values()):
        if army.province == battle.province and army.id in invader.armies:
            fall_back(play, army, invader.bases.get(army.id))


def send_guests_home(play: Play, guest: KingdomCode, host: KingdomCode) -> None:
    """An alliance has ended: each army quartered on the host goes to its nearest own province."""
    hosts, own = owned_by(play, host), owned_by(play, guest)
    for army in list(play.world.armies[guest].values()):
        if not hosts(army.province):
            continue
        fit = open_to(play.scenario, own, naval=army.kind.is_naval)
        outwards = distances(play.scenario, army.province, lambda province: True)
        home = next((p for p in outwards if own(p) and fit(p)), None)
        if home is not None:
            station(play, army, home)
            play.tell(guest, ArmySentHome(army=army.id, host=host, reached=home))
        elif not play.world.kingdoms[guest].exiled:
            strike_off(play, army)
    recall_courtiers(play, guest, hosts)


def count_imperial_armies(play: Play) -> None:
    """Found or dissolve imperial armies and navies, to match the provinces now held."""
    for code, kingdom in play.world.kingdoms.items():
        if kingdom.exiled:
            continue
        held = [province.id for province in play.provinces_of(code)]
        afloat = any(is_water(play.scenario, province) for province in held)
        for kind, due in imperial_due(play.scenario, play.tuning, code, held).items():
            standing = [army for army in play.world.armies[code].values() if army.kind is kind]
            _dissolve(play, standing, len(standing) - due)
            if afloat or not kind.is_naval:
                for _ in range(due - len(standing)):
                    _found(play, code, kind)


def _dissolve(play: Play, armies: list[Army], surplus: int) -> None:
    """The smallest go first. One that is drawn up for battle is spared until it has fought."""
    if surplus <= 0:
        return
    by_size = sorted(armies, key=lambda army: (len(army.troops), -army_order(army.id)[1]))
    for army in by_size[:surplus]:
        if not play.world.wars.engages(army.kingdom, army.id):
            play.tell(army.kingdom, ArmyDissolved(army=army.id, troops=tally(army.troops)))
            strike_off(play, army)


def _found(play: Play, kingdom: KingdomCode, kind: ArmyKind) -> None:
    armies, province = play.world.armies[kingdom], depot(play, kingdom, naval=kind.is_naval)
    if province is not None:
        free = next(army for army in map(kind.numbered, count(1)) if army not in armies)
        armies[free] = Army(kingdom=kingdom, id=free, province=province)
        play.tell(kingdom, ArmyFounded(army=free, province=province))
