"""Keeps any two living characters from sharing a name.

Kingdoms of one region draw on the same lists. Who lives at a foreign court is a secret, so each
full name belongs to one kingdom from the start, and a court need look only at its own members.
"""

from collections.abc import Collection, Iterator
from itertools import count

from engine.realm.play import Play
from engine.world.scenario import Realm, Scenario
from engine.world.state.character import Character
from engine.world.terms import Gender, KingdomCode


def tell_apart(play: Play, newcomer: Character) -> None:
    """Rename a newcomer whose name another bears, or might. It takes no roll."""
    code = newcomer.kingdom
    revivable = play.world.kingdoms[code].roll.fallen
    borne = {each.name for each in (*play.world.courts[code].values(), *revivable)}
    choices = _names_for(play.scenario, newcomer, borne)
    name = next(each for each in choices if each not in borne)
    if name != newcomer.name:
        newcomer.drawn_as, newcomer.name = newcomer.name, name


def _names_for(scenario: Scenario, newcomer: Character, borne: Collection[str]) -> Iterator[str]:
    """The best first. The surname stays, for it makes kin."""
    realm, surname = scenario.realms[newcomer.kingdom], newcomer.surname
    listed = realm.names.female if newcomer.gender is Gender.FEMALE else realm.names.male
    own = [given for given in listed if _owner(scenario, realm, given, surname) == realm.code]
    own.sort(
        key=lambda given: (
            any(each.startswith(given) for each in borne),
            _full(given, surname) != newcomer.name,
        )
    )
    yield from (_full(given, surname) for given in own)
    for given in own:
        if (younger := _full(given, surname, "the Younger")) not in scenario.first_bearers:
            yield younger
    for province in (newcomer.born, realm.capital):
        if (land := scenario.lands[province]).home == realm.code:
            yield from (_full(given, surname, f"of {land.name}") for given in listed)
    capital = scenario.lands[realm.capital].name
    yield from (_full(newcomer.name, f"of {capital}", "I" * number) for number in count(2))


def _owner(scenario: Scenario, realm: Realm, given: str, surname: str) -> KingdomCode:
    """Whoever had the name on turn 1. The rest are dealt round those that could give them."""
    if first := scenario.first_bearers.get(_full(given, surname)):
        return first
    housed = map(scenario.realms.__getitem__, scenario.houses.get(surname, ()))
    rivals = [each for each in housed if given in _given_names(each)] or [realm]
    place = _given_names(rivals[0]).index(given) + len(surname)
    return rivals[place % len(rivals)].code


def _given_names(realm: Realm) -> tuple[str, ...]:
    return realm.names.male + realm.names.female


def _full(*parts: str) -> str:
    return " ".join(filter(None, parts))
