"""Names for a new world's places, in the tongues of its peoples."""

import re
from collections.abc import Iterable, Iterator
from itertools import count, product
from string import ascii_uppercase

from anyascii import anyascii

from engine.scenarios.making.geography import Tract
from engine.world.dice import Dice
from engine.world.scenario import Realm, Scenario
from engine.world.terms import Climate, KingdomCode, Terrain

Tongue = tuple[str, ...]  # words whose heads and tails make others like them

_SYLLABLE = re.compile(r"[^aeiouy]*[aeiouy]+")
_UNSEEMLY = re.compile(
    r"anal|anus|arse|ass|bitch|cock|coon|cum|cunt|dick|dyke|fag|fart|fuc|fuk|gook|jew|kike|nazi"
    r"|neg[er]|nig|paki|penis|piss|poo|porn|puss|rape|semen|sex|shit|slut|spic|tard|tit|turd|twat"
    r"|vagin|wank|whor|wog"
)
# For a people whose names give no words.
_SPARE: Tongue = ("aldora", "brevin", "caruth", "dorval", "esmar", "halden", "merrow", "tavrin")
_CONSONANTS = "bdghklmnrstvz"
_PATIENCE = 40  # tries, after which a small tongue is eked out with other sounds

_LANDS = {
    Terrain.OPEN: ("{} Plain", "{} Downs", "{} Fields", "{} March", "{} Meadows"),
    Terrain.TUNDRA: ("{} Barrens", "{} Snows", "{} Waste"),
    Terrain.OASIS: ("Wells of {}", "{} Oasis"),
    Terrain.STEPPE: ("{} Steppe", "{} Pastures", "{} Flats"),
    Terrain.DESERT: ("{} Sands", "{} Dunes", "{} Waste", "Wells of {}"),
    Terrain.HILLS: ("{} Hills", "{} Heights", "{} Uplands", "{} Ridge"),
    Terrain.MOUNTAINS: ("{} Peaks", "{} Pass", "{} Crags", "Mount {}"),
    Terrain.FOREST: ("{} Forest", "{} Woods", "Forest of {}"),
    Terrain.MARSH: ("{} Fens", "{} Marshes"),
    Terrain.BOG: ("{} Moors", "{} Mire"),
    Terrain.SWAMP: ("{} Swamp", "{} Reeds"),
    Terrain.UNDER_DARK: ("{} Caverns", "{} Deeps", "Halls of {}", "{} Chasm"),
}
_RIVERSIDE = ("{} Vale", "{} Fords", "Vale of {}")
_SHORES = ("{} Coast", "Cape {}", "{} Shore")
_ISLANDS = ("Isle of {}", "{} Isle")
_NEAR_SEAS = ("Gulf of {}", "Bay of {}", "{} Sound", "Sea of {}")
_OPEN_SEAS = {
    Climate.COLD: ("Sea of Floes", "Whale Sea", "Grey Sea", "Rime Sea", "Sea of Long Night"),
    Climate.TEMPERATE: ("Sea of Gales", "Herring Sea", "Sea of Gulls", "Restless Sea", "Tin Sea"),
    Climate.DRY: ("Brazen Sea", "Sea of Glass", "Bitter Sea", "Sea of Calms", "Saffron Sea"),
    Climate.WET: ("Sea of Pearls", "Coral Sea", "Turtle Sea", "Sea of Squalls", "Emerald Sea"),
}
_WILDS = {
    Terrain.TUNDRA: "Barrens",
    Terrain.STEPPE: "Grasslands",
    Terrain.DESERT: "Desert",
    Terrain.HILLS: "Highlands",
    Terrain.MOUNTAINS: "Mountains",
    Terrain.FOREST: "Wildwood",
    Terrain.UNDER_DARK: "Underworld",
    **dict.fromkeys((Terrain.MARSH, Terrain.BOG, Terrain.SWAMP), "Fenland"),
}
_WORLDS = ("The Lands of {}", "The Realms of {}", "The Shores of {}", "The Crowns of {}")


def tongue_of(people: Realm, places: Iterable[str]) -> Tongue:
    names = (*people.names.male, *people.names.female, *places, *places)
    words = (anyascii(name).lower() for name in names)
    return tuple(word for word in words if word.isalpha() and _SYLLABLE.match(word)) or _SPARE


class Namer:
    """No two of its words are alike, and none is a name in the world that lends its peoples."""

    def __init__(self, lender: Scenario, dice: Dice) -> None:
        self.dice = dice
        in_use = [land.name for land in lender.lands.values()]
        for realm in lender.realms.values():
            in_use += [realm.name, realm.adjective, *realm.names.male, *realm.names.female]
        self.words = {word for name in in_use for word in anyascii(name).lower().split()}
        self.openings: set[str] = set()
        self.codes: set[str] = set(lender.realms)
        self.seas = {climate: dice.shuffled(names) for climate, names in _OPEN_SEAS.items()}

    def word(self, tongue: Tongue) -> str:
        word = next(filter(self._will_do, self._splices(tongue)))
        self.words.add(word)
        self.openings.add(word[:5])
        return word.capitalize()

    def province(self, tract: Tract, tongue: Tongue, *, coast: bool, island: bool) -> str:
        """Rich land is named for its town, and poor land for its looks."""
        word = self.word(tongue)
        if island:
            return self.dice.pick(_ISLANDS).format(word)
        if self.dice.chance(0.14 * tract.fertility):
            return word
        forms = _LANDS.get(tract.main_terrain, _RIVERSIDE) + _SHORES[: 2 * coast]
        return self.dice.pick(forms + _RIVERSIDE * (Terrain.RIVER in tract.terrains)).format(word)

    def seazone(self, tract: Tract, tongue: Tongue) -> str:
        if tract.main_terrain is Terrain.DEEP_OCEAN and self.seas[tract.climate]:
            return self.seas[tract.climate].pop()
        return self.dice.pick(_NEAR_SEAS).format(self.word(tongue))

    def area(self, terrain: Terrain, tongue: Tongue) -> tuple[str, str]:
        """Its name and its adjective."""
        word = self.word(tongue)
        return f"the {word} {_WILDS.get(terrain, 'Marches')}", word

    def realm(self, tongue: Tongue) -> tuple[str, str]:
        """Its name and its adjective."""
        word = self.word(tongue)
        stem = word.rstrip("aeiouy")
        return word, f"{word}n" if word.endswith("a") else f"{stem}ian"

    def world(self, tongue: Tongue) -> str:
        return self.dice.pick(_WORLDS).format(self.word(tongue))

    def code(self, word: str) -> KingdomCode:
        """Its first four letters if they are free, and otherwise some like them."""
        letters = word.upper()
        ends = product(letters[2:] + ascii_uppercase, letters[3:] + ascii_uppercase)
        tries = (letters[:2] + third + fourth for third, fourth in ends)
        code = next(each for each in tries if each not in self.codes and not _unseemly(each))
        self.codes.add(code)
        return KingdomCode(code)

    def _splices(self, tongue: Tongue) -> Iterator[str]:
        """The first syllable of one word and the end of another, with more between if need be."""
        for tries in count():
            first, last = self.dice.pick(tongue), self.dice.pick(tongue)
            cuts = [each.end() for each in _SYLLABLE.finditer(last) if each.end() < len(last)]
            head, tail = _SYLLABLE.findall(first)[0], last[self.dice.pick(cuts or [0]) :]
            if tries > _PATIENCE:
                head = head[-3:] + self.dice.pick(_CONSONANTS) + self.dice.pick("aeiou")
            if tries > 3 * _PATIENCE:
                head, tail = self.dice.pick(_CONSONANTS) + head[-3:], self.dice.pick(_CONSONANTS)
            yield head + tail

    def _will_do(self, word: str) -> bool:
        clumsy = re.search(r"[aeiouy]{3}|(..)\1", word)
        is_new = word not in self.words and word[:5] not in self.openings
        return 5 <= len(word) <= 9 and is_new and not clumsy and not _unseemly(word)


def _unseemly(word: str) -> bool:
    return bool(_UNSEEMLY.search(word.lower()))
