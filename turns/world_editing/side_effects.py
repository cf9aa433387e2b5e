"""The side effects of a GM's edit of the world, made by the engine's own code."""

from msgspec.structs import replace

from engine.realm.armies import station
from engine.realm.conquest import take_province
from engine.realm.play import Play
from engine.realm.retreats import abandon_set_piece, send_guests_home
from engine.world.scenario import Scenario
from engine.world.state.character import Character
from engine.world.state.kingdom import Kingdom
from engine.world.state.province import Province
from engine.world.state.world import World
from engine.world.terms import KingdomCode, TroopId, chancellor_of
from engine.world.tuning import Tuning

UNNUMBERED = TroopId(0)  # a troop that the GM has added
SEED = "edit"  # not the game's, whose dice an edit must not let anybody sample


def apply_side_effects(world: World, before: World, scenario: Scenario, tuning: Tuning) -> None:
    """Carry an edit through to what depends on it. `forbidden_changes` must have found nothing."""
    play = Play(world, scenario, tuning, SEED)
    for army in world.all_armies():
        for place, troop in enumerate(army.troops):
            if troop.id == UNNUMBERED:
                army.troops[place] = replace(troop, id=_next_troop_id(world, army.kingdom))
        if army.province != before.armies[army.kingdom][army.id].province:
            station(play, army, army.province)
    for character in world.characters():
        _place(world, character, before.courts[character.kingdom][character.id])
    for kingdom in [each for each in world.kingdoms.values() if each != before.kingdoms[each.code]]:
        _follow_the_capital(world, kingdom, before.kingdoms[kingdom.code])
        _match_alliances(play, kingdom, before.kingdoms[kingdom.code])
    for province in [p for p in world.provinces.values() if p != before.provinces[p.id]]:
        if province.owner != before.provinces[province.id].owner:
            _hand_over(play, province, before.provinces[province.id])


def _place(world: World, character: Character, former: Character) -> None:
    if character.army != former.army:
        character.prepared = None
        if character.army:
            character.province = world.armies[character.kingdom][character.army].province
    if _captor(character) == _captor(former):
        return
    character.leave_army()
    if keeper := world.kingdoms.get(_captor(character) or character.kingdom):
        character.province = keeper.capital


def _captor(character: Character) -> KingdomCode | None:
    return character.captivity.captor if character.captivity else None


def _follow_the_capital(world: World, kingdom: Kingdom, former: Kingdom) -> None:
    """The chancellor rules it, and captives lie in it."""
    if kingdom.capital != former.capital:
        world.provinces[former.capital].ruler = None
        world.provinces[kingdom.capital].ruler = chancellor_of(kingdom.code)
        for prisoner in world.prisoners_by_captor()[kingdom.code]:
            prisoner.province = kingdom.capital


def _match_alliances(play: Play, kingdom: Kingdom, former: Kingdom) -> None:
    """An alliance binds both sides, or neither."""
    world, code = play.world, kingdom.code
    for other in sorted(set(kingdom.allies) - set(former.allies)):
        world.kingdoms[other].allies = sorted({*world.kingdoms[other].allies, code})
        for battle in list(world.wars.set_pieces):
            if {camp.kingdom for camp in battle.camps} == {code, other}:
                abandon_set_piece(play, battle)
    for other in sorted(set(former.allies) - set(kingdom.allies)):
        world.kingdoms[other].allies = [c for c in world.kingdoms[other].allies if c != code]
        world.kingdoms[other].dealings.stop_sharing(code)
        kingdom.dealings.stop_sharing(other)
        send_guests_home(play, code, other)
        send_guests_home(play, other, code)


def _hand_over(play: Play, province: Province, former: Province) -> None:
    """As if it had been conquered on the last turn, but with the loyalty that the GM gave it."""
    winner, loyalty = province.owner, province.loyalty
    play.set_owner(province, former.owner)
    take_province(play, province.id, winner)
    province.loyalty, province.held_since = loyalty, play.world.turn - 1


def _next_troop_id(world: World, power: KingdomCode) -> TroopId:
    if kingdom := world.kingdoms.get(power):
        return kingdom.next_troop_id()
    return TroopId(max(t.id for army in world.armies[power].values() for t in army.troops) + 1)
