"""Finding a dossier by its name, its code or the player's own note."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from battles.narration.wording import capital
from engine.view import View
from engine.world.scenario import Scenario
from engine.world.state.character import Person
from engine.world.terms import kingdom_of
from engine.world.text import fold
from games.wording import say


@dataclass(frozen=True)
class SearchEntry:
    dossier: str
    key: str
    name: str
    about: str

    @property
    def route(self) -> str:
        return f"kingdoms:{self.dossier}"


def search_words(text: str) -> str:
    """Words and numbers alone, without case or accents: "Shem-9" and "shem9" are "shem 9"."""
    return " ".join(re.findall(r"\d+|[^\W\d_]+", fold(text)))


@lru_cache(maxsize=4096)
def _folded(name: str, key: str) -> tuple[str, str, str]:
    return search_words(name).removeprefix("the "), search_words(key), search_words(f"{name} {key}")


def entries(scenario: Scenario, view: View, named: Iterable[Person]) -> Iterator[SearchEntry]:
    """`named` are those of past reports and the chronicle."""
    for code, realm in scenario.realms.items():
        yield SearchEntry("kingdom", code, capital(realm.name), say("Kingdom"))
    for code, area in scenario.areas.items():
        yield SearchEntry("kingdom", code, capital(area.name), "A region with no court")
    for key, land in scenario.lands.items():
        owner = scenario.power(view.owner(scenario, key)).name
        about = f"{'Seazone' if land.sea else 'Province'} of {owner}"
        yield SearchEntry("province", str(key), land.name, about)
    people = (
        *named,
        *(seen.fact.person for seen in view.intel.characters.values()),
        *(each.person for each in view.court.prisoners.values()),
        *(each.person for each in view.court.characters.values()),
    )
    for person in dict.fromkeys(people):
        about = f"Of the court of {scenario.power(kingdom_of(person.id)).name}"
        yield SearchEntry("character", person.id, person.name, about)


def find(
    query: str, among: Iterable[SearchEntry], notes: Mapping[tuple[str, str], str]
) -> list[SearchEntry]:
    """The best first: the whole name or code, then its beginning, any part of it, and a note."""
    wanted = search_words(query)
    if not wanted:
        return []
    ranked = []
    for entry in among:
        name, key, both = _folded(entry.name, entry.key)
        note = notes.get((entry.dossier, entry.key))
        tests = (
            wanted in (name, key, both),
            name.startswith(wanted),
            all(word in both for word in wanted.split()),
            note is not None and wanted in search_words(note),
        )
        if any(tests):
            ranked.append((tests.index(True), entry))
    return [entry for _, entry in sorted(ranked, key=lambda pair: pair[0])]
