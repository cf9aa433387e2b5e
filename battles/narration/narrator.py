"""Names the sides and troops of a battle for one reader, and chooses its phrases."""

import re
from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b

import msgspec

from battles.narration import wording
from engine.scenarios.phrases import ANY, BATTLE, phrases_in
from engine.world.battle_record import ATTACKER, DEFENDER, BattleRecord, Engagement, Happening
from engine.world.scenario import Scenario, TroopType
from engine.world.terms import Gender, KingdomCode, TroopClass
from engine.world.tuning import Tuning

_OWN_FLAVOUR = (TroopClass.CHARIOTS, TroopClass.MAMMOTHS, TroopClass.UNDEAD, TroopClass.FLYERS)
_NAMED_IN_A_LIST = 3  # more troops than this are counted instead
_SENTENCE_START = re.compile(r"(^|[.!?] )([a-z])")


class Narrator:
    """Takes a topic's phrases in an order fixed by the record, so that none repeats until all are
    used, and the same battle always reads the same."""

    def __init__(
        self, record: BattleRecord, scenario: Scenario, tuning: Tuning, reader: KingdomCode | None
    ) -> None:
        self.record, self.scenario, self.tuning = record, scenario, tuning
        # A kingdom whose own people rise against it is on both sides, and reads as the defender.
        self.ours = next(
            (n for n in (DEFENDER, ATTACKER) if record.sides[n].kingdom == reader), None
        )
        self.order = (DEFENDER, ATTACKER) if self.ours == DEFENDER else (ATTACKER, DEFENDER)
        self.setting = _setting(record)
        self._hash = blake2b(msgspec.json.encode(record)).digest()
        self._used: Counter[str] = Counter()
        self._just_named: list[tuple[int, int]] = []
        self._introduced: set[tuple[int, int]] = set()

    def say(self, topic: str, side: int, flavour: str = "", **parts: str) -> str:
        """A whole sentence about a side. Parts that only some phrases need may be left out."""
        sentence = self.clause(topic, side, flavour, **parts)
        self.begin_afresh()
        return _SENTENCE_START.sub(lambda found: found[1] + found[2].upper(), sentence)

    def clause(self, topic: str, side: int, flavour: str = "", **parts: str) -> str:
        variants = phrases_in(self.scenario, BATTLE, topic)
        general = variants.get(self.setting) or variants[ANY]
        particular = () if self.setting in variants else variants.get(flavour, ())
        if flavour == "beasts" and flavour in variants:
            general = variants[flavour]  # the common variants would give them shields and stirrups
        fresh = [phrase for phrase in particular if not self._used[phrase]]
        phrase = min(fresh or general, key=self._staleness)
        self._used[phrase] += 1
        return phrase.format_map({**self._pronouns(side), **parts})

    def _staleness(self, phrase: str) -> tuple[int, bytes]:
        return self._used[phrase], blake2b(phrase.encode(), key=self._hash).digest()

    def tell(self, topic: str, happening: Happening, flavour: str = "", **parts: str) -> str:
        """A sentence about a happening, with all those in it named."""
        side, other = happening.side, 1 - happening.side
        if happening.troop:
            parts["troop"] = self._mention(side, happening.troop)
        if happening.foe:
            parts["foe"] = self._mention(other, happening.foe)
        if happening.person:
            female = self.record.sides[side].figures[happening.person - 1].person.gender
            words = ("she", "her", "her") if female is Gender.FEMALE else ("he", "him", "his")
            parts.update(zip(("he", "him", "his"), words, strict=True))
            parts["person"] = self.person(side, happening.person)
        if happening.rival:
            parts["rival"] = self.person(other, happening.rival)
        sentence = self.say(topic, side, flavour, **parts)
        named = (
            ("troop", side, happening.troop),
            ("foe", other, happening.foe),
            ("other", side, happening.count if "other" in parts else 0),
        )
        self._just_named = [
            (owner, troop) for part, owner, troop in named if troop and parts[part][1:] in sentence
        ]
        return sentence

    def begin_afresh(self) -> None:
        """What follows may be read without what went before."""
        self._just_named = []

    def _mention(self, side: int, troop: int) -> str:
        """A troop that the last sentence named is just "the Lancers", if that can be no other."""
        name = self._short_name(side, troop)
        alike = [each for each in self._just_named if self._short_name(*each) == name]
        enemy = range(1, len(self.record.sides[1 - side].troops) + 1)
        if alike == [(side, troop)] and all(self._short_name(1 - side, n) != name for n in enemy):
            return f"the {name}"
        return self.troop(side, troop)

    def _pronouns(self, side: int) -> dict[str, str]:
        we, us, our = self._we_us_our(side)
        they, them, their = self._we_us_our(1 - side)
        return {"we": we, "us": us, "our": our, "they": they, "them": them, "their": their}

    def _we_us_our(self, side: int) -> tuple[str, str, str]:
        if self.ours is None:
            role = "attackers" if side == ATTACKER else "defenders"
            return f"the {role}", f"the {role}", f"the {role}’"
        return ("we", "us", "our") if side == self.ours else ("the enemy", "the enemy", "their")

    def power(self, side: int) -> str:
        """The kingdom's name. A trial army belongs to none."""
        code = self.record.sides[side].kingdom
        if side == ATTACKER and code == self.record.sides[DEFENDER].kingdom:
            return "the rebels"
        if code in self.scenario.realms or code in self.scenario.areas:
            return self.scenario.power(code).name
        return "the attacker" if side == ATTACKER else "the defender"

    def type_of(self, side: int, troop: int) -> TroopType:
        return self.scenario.troop_types[self.record.sides[side].troops[troop - 1]]

    def flavour(self, side: int, troop: int) -> str:
        kind = self.type_of(side, troop)
        if kind.beast:
            return "beasts"
        troop_class = kind.troop_class
        if troop_class in _OWN_FLAVOUR:
            return troop_class.value
        return "horse" if troop_class.is_mounted else ""

    def troop(self, side: int, troop: int) -> str:
        return self.troops(side, [troop])

    def troops(self, side: int, numbers: Sequence[int]) -> str:
        """By their numbers in the side's list: "our 3rd and 7th Archers and 9th Pikemen"."""
        our = self._we_us_our(side)[2]
        by_type: dict[str, list[str]] = {}
        for number in sorted(numbers):
            by_type.setdefault(self._short_name(side, number), []).append(wording.nth(number))
        if len(numbers) > _NAMED_IN_A_LIST:
            kind = next(iter(by_type)) if len(by_type) == 1 else None
            count = wording.spelt(len(numbers))
            return f"{count} troops of {our} {kind}" if kind else f"{count} of {our} troops"
        named = [f"{wording.joined(places)} {name}" for name, places in by_type.items()]
        return f"{our} {wording.joined(named)}"

    def _short_name(self, side: int, troop: int) -> str:
        """Without the kingdom's adjective, which "our" or "their" has already given.

        A Goblin Band keeps its whole name beside an Orc Band.
        """
        name, host = self.type_of(side, troop).name, self.record.sides[side]
        realm = self.scenario.realms.get(host.kingdom)
        short = name.removeprefix(f"{realm.adjective} ") if realm else name
        others = {self.scenario.troop_types[kind].name for kind in host.troops} - {name}
        return name if any(f" {other}".endswith(f" {short}") for other in others) else short

    def person(self, side: int, number: int) -> str:
        """A stranger's kingdom is given at the first mention, and a namesake's code at each."""
        person = self.record.sides[side].figures[number - 1].person
        name = person.name
        if sum(f.person.name == name for each in self.record.sides for f in each.figures) > 1:
            return f"{name} ({person.id})"
        known = side == self.ours or (side, number) in self._introduced or " of " in name
        self._introduced.add((side, number))
        if known or self.record.sides[side].kingdom not in self.scenario.realms:
            return name
        return f"{name} of {self.power(side)}"


def _setting(record: BattleRecord) -> str:
    if record.terrain.is_ocean:
        return "sea"
    if record.is_siege:
        return "siege"
    return "lines" if record.engagement is Engagement.SET_PIECE else "loose"
