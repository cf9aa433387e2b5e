"""The manual's entry for each order, derived from its declaration."""

from dataclasses import dataclass
from typing import Any

from engine.catalogue.orders import kinds_in_play
from engine.notation.canonical import read_order
from engine.optional.booty.raiding import TakeSlaves
from engine.optional.booty.slaves import SellSlaves
from engine.optional.night.attacks import AttackByNight
from engine.optional.under_dark.tunnels import DigTunnel
from engine.orders.diplomacy.abdication import GoIntoExile
from engine.orders.diplomacy.embassy import Embassy
from engine.orders.diplomacy.offers import Offer, OfferReply
from engine.orders.magic.spells import Curse
from engine.orders.missions.mission import Mission
from engine.orders.payments.ransom import OfferRansom, SetRansom
from engine.orders.sheet import fields
from engine.orders.sheet.kinds import Kind, Noun
from engine.orders.sheet.order import (
    ArmyCommand,
    CharacterCommand,
    Family,
    Order,
    TroopCommand,
    WarForm,
)
from engine.orders.war.forms import BattleOrders
from engine.orders.war.spells import PrepareSpell
from games.wording import say
from hyboria.manual.chapters import CROWN, ManualChapter, chapters
from hyboria.manual.editions import Edition
from hyboria.manual.examples import example_cast
from hyboria.manual.figures import listed
from orders.table.hero_acts import HEROES_ORDERS

SORTS: dict[type[Order], str] = {
    CharacterCommand: "Command to a character",
    ArmyCommand: "Command to an army or navy",
    TroopCommand: "Command to a new troop",
    WarForm: "War form",
    Order: "Declaration",
}

# The chapter that gives the rules of each family, and of the orders that are told of elsewhere.
_FAMILY_CHAPTERS = {
    Family.RULERSHIP: "characters",
    Family.HEROISM: "missions",
    Family.INTRIGUE: "missions",
    Family.DIPLOMACY: "diplomacy",
    Family.MAGIC: "magic",
    Family.FORCES: "armies",
    Family.WAR: "war",
    Family.DEFENCE: "war",
    Family.LORDSHIP: CROWN,
    Family.TEMPLE: CROWN,
    Family.MISCHIEF: CROWN,
    Family.BLACK_MAGIC: CROWN,
    Family.BUILDING: "building",
}
_OWN_CHAPTERS: dict[type[Order], str] = {
    BattleOrders: "battles",
    Offer: "offers",
    OfferReply: "offers",
    PrepareSpell: "war",
    OfferRansom: "characters",
    SetRansom: "characters",
    GoIntoExile: "economy",
    SellSlaves: CROWN,
    TakeSlaves: CROWN,
    DigTunnel: "deep-and-dark",
    AttackByNight: "deep-and-dark",
    **dict.fromkeys(HEROES_ORDERS, "heroes"),
}

# By field: those whose kinds alone would not explain them.
_FIELD_MEANINGS = {
    "lines": (
        "troops by their numbers in the battle’s list, from your left, with a dash for an empty "
        "place; the front line first, and a slash between lines"
    ),
    "places": "each character, “to”, and the number of the troop to stand with",
    "patrols": "for each troop type, how many, “of type”, and the type’s number",
    "number": "which of your raids on that province, from 1",
}
_KIND_MEANINGS: dict[Kind[Any], str] = {
    fields.OWN_PROVINCE: "one of your provinces or seazones",
    fields.FOREIGN_PROVINCE: "a province or seazone that is not yours",
    fields.FOREIGN_KINGDOM: "another kingdom",
    fields.OWN_CHARACTER: "one of your characters",
    fields.FOREIGN_CHARACTER: "a foreign character",
    fields.IMPERIAL_ARMY: "one of your imperial armies or navies",
}
_NOUN_MEANINGS = {
    Noun.PROVINCE: "a province or seazone",
    Noun.KINGDOM: "a kingdom",
    Noun.CHARACTER: "a character",
    Noun.ARMY: "an army or navy of yours",
    Noun.TROOP: "the number of a troop that waits at your capital",
    Noun.TROOP_TYPE: "the number of one of your troop types",
    Noun.CREATURE: "a creature, by its name or number",
    Noun.ARTEFACT: "an artefact, by its name or number",
    Noun.NUMBER: "a number",
    Noun.FLAG: "no value: write it or leave it out",
    Noun.PLEDGE: (
        "alliance; truce for ‹so many› turns; war on ‹kingdom› by turn ‹turn›; keep out of "
        "‹province› for ‹so many› turns; ‹level› gift; release ‹captive›"
    ),
    Noun.TEXT: "your own words, in double quotes",
}

# The clauses of these must agree with one another, which values picked one by one would not.
_WRITTEN_EXAMPLES = {
    "offer": "Offer {them}: truce for 4 turns, Good gift in return for release {us}-4",
    "defence-orders": "Defence of {own}: Terrain HI; Battle Set Piece; Ambush",
    "raid-orders": "Raid 1 on {foreign}: Army IA-2; Commander {us}-4; Battle Open Field",
    "invasion-orders": (
        "Invasion of {foreign}: Armies IA-1 IA-2; Commander {us}-4; Battle Set Piece; "
        "Terrain OP; Patrols 2 of type 3"
    ),
    "battle-orders": (
        "Battle in {foreign}: Lines 7 3 1 2 8 / - 5 4 6 -; Assign {us}-4 to 4; "
        "Posts Army Commander {us}-4; Spells {us}-5 casts Fear; Losses Heavy"
    ),
}


@dataclass(frozen=True)
class ManualEntry:
    kind: type[Order]
    edition: Edition

    @property
    def name(self) -> str:
        return self.kind.kind()

    @property
    def title(self) -> str:
        return say(self.kind.title)

    @property
    def family(self) -> Family:
        return self.kind.family

    @property
    def url(self) -> str:
        return self.edition.url("order", self.name)

    @property
    def sort(self) -> str:
        return next(name for base, name in SORTS.items() if issubclass(self.kind, base))

    @property
    def rules(self) -> ManualChapter:
        own = (slug for base, slug in _OWN_CHAPTERS.items() if issubclass(self.kind, base))
        return chapters(self.edition)[next(own, _FAMILY_CHAPTERS[self.family])]

    @property
    def paragraphs(self) -> list[str]:
        return [say(each) for each in self.kind.help(self.edition.tuning)]

    @property
    def summary(self) -> str:
        return self.paragraphs[0]

    @property
    def words(self) -> str:
        return _with_blanks(self.kind, self.kind.lead + self.kind.words)

    @property
    def code(self) -> str:
        return _with_blanks(self.kind, self.kind.lead + self.kind.code)

    @property
    def blanks(self) -> list[tuple[str, str]]:
        """Each field that must be given, and what it takes."""
        needed = (name for name in self.kind.fields() if name not in self.kind.clauses)
        return [(_blank(name), self.takes(name)) for name in needed]

    @property
    def clauses(self) -> list[tuple[str, str]]:
        """How each optional field is written, and what it takes."""
        return [
            (_with_blanks(self.kind, form), self.takes(name))
            for name, form in self.kind.clauses.items()
        ]

    def takes(self, field: str) -> str:
        return say(_FIELD_MEANINGS.get(field) or _meaning(self.kind.fields()[field]))

    @property
    def abilities(self) -> str:
        if not issubclass(self.kind, Mission | Embassy):
            return ""
        return ", then ".join(dict.fromkeys(ability.label for ability in self.kind.abilities))

    @property
    def dangerous(self) -> bool:
        return issubclass(self.kind, Mission) and self.kind.dangerous

    @property
    def abroad(self) -> bool:
        return issubclass(self.kind, CharacterCommand) and self.kind.abroad

    @property
    def final(self) -> bool:
        return bool(self.kind.confirm)

    @property
    def example(self) -> Order:
        parts = example_cast(self.edition.scenario)._asdict()
        cast = {part: str(played_by) for part, played_by in parts.items()}
        if self.dangerous or self.kind is Curse:
            cast = cast | {"own": cast["foreign"]}  # any province is legal, but ours is unlikely
        if self.name in _WRITTEN_EXAMPLES:
            return read_order(_WRITTEN_EXAMPLES[self.name].format_map(cast))
        kinds = self.kind.fields().items()
        needed = {name: kind for name, kind in kinds if name not in self.kind.clauses}
        return self.kind(**{n: kind.read(_sample(n, kind, cast)) for n, kind in needed.items()})

    @property
    def example_in_code(self) -> str:
        """Blank where the code is no shorter than the words."""
        if self.kind.code == self.kind.words:
            return ""
        example, kinds = self.example, self.kind.fields().items()
        texts = {name: kind.write(getattr(example, name)) for name, kind in kinds}
        words, code = (self.kind.lead + form for form in (self.kind.words, self.kind.code))
        return code.format_map(texts) + str(example).removeprefix(words.format_map(texts))


def entries(edition: Edition, family: Family | None = None) -> list[ManualEntry]:
    """Family by family, and in each the commands first."""
    kinds = (
        kind for kind in kinds_in_play(edition.tuning).values() if family in (None, kind.family)
    )
    found = (ManualEntry(kind, edition) for kind in kinds)
    families, sorts = list(Family), list(SORTS.values())
    return sorted(found, key=lambda e: (families.index(e.family), sorts.index(e.sort), e.title))


def _meaning(kind: Kind[Any]) -> str:
    """What a field of this kind takes, in words."""
    if kind.noun is Noun.CHOICE:
        shown = {value: text for text, value in kind.spellings}
        written = ((kind.write(value), text) for value, text in shown.items())
        return listed([a if a == b else f"{a} ({b})" for a, b in written], "or")
    if kind.noun is Noun.PAIR:
        return "; and then ".join(map(_meaning, kind.parts))
    if kind.noun is Noun.LIST:
        return f"one or more of these: {_meaning(kind.parts[0])}"
    return _KIND_MEANINGS.get(kind) or _NOUN_MEANINGS[kind.noun]


def _blank(name: str) -> str:
    return say(f"‹{name.replace('_', ' ')}›")


def _with_blanks(kind: type[Order], form: str) -> str:
    return form.format_map({name: _blank(name) for name in kind.fields()})


def _sample(name: str, kind: Kind[Any], cast: dict[str, str]) -> str:
    if kind.spellings:
        return kind.write(kind.spellings[len(kind.spellings) // 2][1])
    foreign = kind is fields.FOREIGN_CHARACTER or name == "prisoner"
    courtier = "{us}-3" if name == "character" else "{us}-5"
    samples = {
        Noun.PROVINCE: "{foreign}" if kind is fields.FOREIGN_PROVINCE else "{own}",
        Noun.KINGDOM: "{third}" if name == "ally" else "{them}",
        Noun.CHARACTER: "{them}-2" if foreign else courtier,
        Noun.ARMY: "IA-1",
        Noun.TEXT: '"The Lions"',
        Noun.NUMBER: "4",
    }
    return samples.get(kind.noun, "2").format_map(cast)
