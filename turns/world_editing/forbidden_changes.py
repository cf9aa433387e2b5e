"""Changes that a GM may not make, because no turn could have made them.

These check what was asked for, before its side effects. `invariants` checks the result.
"""

from collections.abc import Iterator

from engine.world.scenario import Scenario
from engine.world.state.army import Army
from engine.world.state.character import Character
from engine.world.state.kingdom import Kingdom
from engine.world.state.province import Province
from engine.world.state.world import World
from engine.world.terms import KingdomCode, chancellor_of, is_officer
from engine.world.tuning import Tuning


def forbidden_changes(
    world: World, before: World, scenario: Scenario, tuning: Tuning
) -> Iterator[str]:
    checker = _ChangeChecker(world, scenario, tuning)
    for code, kingdom in world.kingdoms.items():
        if kingdom != before.kingdoms[code]:
            yield from checker.kingdom(kingdom, before.kingdoms[code])
    for number, province in world.provinces.items():
        if province != before.provinces[number]:
            yield from checker.province(province, before.provinces[number])
    for character in world.characters():
        if character != (former := before.courts[character.kingdom][character.id]):
            yield from checker.character(character, former)
    for army in world.all_armies():
        if army != before.armies[army.kingdom][army.id]:
            yield from checker.army(army, before.armies[army.kingdom][army.id])


class _ChangeChecker:
    def __init__(self, world: World, scenario: Scenario, tuning: Tuning) -> None:
        self.world, self.scenario, self.tuning = world, scenario, tuning

    def kingdom(self, kingdom: Kingdom, former: Kingdom) -> Iterator[str]:
        name = self._name(kingdom.code)
        if kingdom.exiled != former.exiled:
            yield "A kingdom is in exile when it has no land. Give it a province to restore it."
        if kingdom.capital != former.capital and self.tuning.rules.vassals:
            yield "In a game with vassals a main castle never moves. Leave the capital as it was."
        elif kingdom.capital != former.capital:
            seat = self.world.provinces.get(kingdom.capital)
            if seat is None or seat.owner != kingdom.code or self.scenario.lands[seat.id].sea:
                yield f"The capital must be a land province that {name} holds."
        monarch = self.world.character(kingdom.monarch)
        crowned = kingdom.monarch != former.monarch
        if crowned and monarch and (monarch.wanderer or monarch.id == chancellor_of(kingdom.code)):
            yield f"{monarch.name} cannot be crowned. Choose another of the court."
        elif crowned and monarch and monarch.captivity:
            yield f"{monarch.name} is a captive, and cannot be crowned until freed."
        for mate in self.world.team_mates(kingdom.code):
            if mate not in kingdom.allies or mate not in kingdom.dealings.shares_with:
                yield (
                    f"{name} and {self._name(mate)} are team-mates. They stay allied, "
                    "and share what they see, for the whole game."
                )
        for ally in sorted(set(kingdom.allies) - set(former.allies)):
            if ally == kingdom.code or ally not in self.world.kingdoms:
                yield f"“{ally}” is not another kingdom’s code."
            elif kingdom.exiled or self.world.kingdoms[ally].exiled:
                yield "A kingdom in exile cannot be given an ally. Give it a province first."

    def province(self, province: Province, former: Province) -> Iterator[str]:
        world, place = self.world, self.scenario.place(province.id)
        holder = world.kingdoms.get(former.owner)
        is_capital = holder is not None and holder.capital == province.id
        chancellor_rules = province.ruler == chancellor_of(province.owner)
        if province.productivity < 0 or not 0 <= province.held_since <= world.turn:
            yield "Productivity cannot be below 0, and held_since must be a turn already begun."
        for power in (province.owner, *province.former_owners):
            if power not in world.armies:
                yield f"“{power}” is not the code of a kingdom or an area."
        if province.owner != former.owner:
            winner = world.kingdoms.get(province.owner)
            if is_capital:
                yield f"{place} is its kingdom’s capital. Move the capital first."
            if winner and winner.exiled and self.scenario.lands[province.id].sea:
                yield f"{self._name(winner.code)} is in exile, and needs land before a seazone."
            if province.ruler not in (None, former.ruler):
                yield "A province loses its ruler with its owner. Save that, then choose a ruler."
        elif province.ruler != former.ruler and is_capital != chancellor_rules:
            yield "The Chancellor rules the capital, and no other province."

    def character(self, character: Character, former: Character) -> Iterator[str]:
        world, name = self.world, character.name
        moved, transferred = character.province != former.province, character.army != former.army
        army = world.armies[character.kingdom].get(character.army) if character.army else None
        if character.age >= character.span and former.age < former.span:
            yield f"{name} dies at the age of {character.span:g}. Raise “span” to be older."
        if character.ageing < 0:
            yield "Nobody grows younger: “ageing” cannot be below 0."
        if moved or transferred or character.captivity != former.captivity:
            for battle in world.wars.set_pieces:
                if any(character.id in camp.characters for camp in battle.camps):
                    yield self._drawn_up(name, self.scenario.place(battle.province))
        if character.captivity:
            yield from self._captive(character, former)
        elif character.army and army is None:
            yield f"{self._name(character.kingdom)} has no army “{character.army}”."
        elif former.captivity:
            if moved or transferred:
                yield f"{name} is freed to the capital. Save that, then choose another place."
        elif army and moved and character.province != army.province:
            yield (
                f"{name} is with {army.id} in {self.scenario.place(army.province)}, and goes where "
                "it goes. Move the army, or choose no army."
            )
        elif not army and (moved or transferred):
            yield from self._alone(character)

    def _captive(self, character: Character, former: Character) -> Iterator[str]:
        assert character.captivity is not None
        name, captor = character.name, character.captivity.captor
        if character.province != former.province or character.army not in (None, former.army):
            yield f"{name} is a captive, and lies in the captor’s capital until freed."
        if former.captivity and former.captivity.captor == captor:
            return
        keeper = self.world.kingdoms.get(captor)
        if keeper is None or keeper.exiled or captor == character.kingdom:
            yield f"The captor of {name} must be another kingdom, and one with a capital."
        if is_officer(character.id):
            yield f"{name} is an officer of the court, who is never held beyond a turn’s end."

    def _alone(self, character: Character) -> Iterator[str]:
        province = self.world.provinces.get(character.province)
        if province is None:
            yield f"There is no province {character.province}."
            return
        name, place = character.name, self.scenario.place(province.id)
        friendly = province.owner in self.world.friends_of(character.kingdom)
        if self.scenario.lands[province.id].sea:
            yield f"{place} is a seazone, and {name} is with no navy. Choose a province on land."
        elif not friendly and province.id != self.world.kingdoms[character.kingdom].capital:
            yield f"{name} would be in {place}, which is neither the kingdom’s own nor an ally’s."

    def army(self, army: Army, former: Army) -> Iterator[str]:
        limit, moved = self.tuning.war.army_limit, army.province != former.province
        if len(army.troops) > max(limit, len(former.troops)):
            yield f"{army.id} would have {len(army.troops)} troops; the most is {limit}."
        if army.status != former.status and not army.kind.is_imperial:
            yield f"{army.id} belongs to a province. Only imperial forces change their status."
        if army.fortune not in (-1, 0, 1):
            yield "An army’s fortune is -1, 0 or 1."
        if moved and army.province not in self.world.provinces:
            yield f"There is no province {army.province}."
        for battle in self.world.wars.set_pieces:
            engaged = any(c.kingdom == army.kingdom and army.id in c.armies for c in battle.camps)
            if engaged and (moved or army.troops != former.troops or army.status != former.status):
                yield self._drawn_up(army.id, self.scenario.place(battle.province))

    def _drawn_up(self, name: str, place: str) -> str:
        return f"{name} is drawn up for the battle in {place}. Change that once it has been fought."

    def _name(self, power: KingdomCode) -> str:
        return self.scenario.power(power).name
