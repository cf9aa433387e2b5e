"""Worlds with words and tellings of their own, and the examples in their manual."""

import re

from tests.support.processes import ROOT

GUIDE = (ROOT / "docs" / "scenario-words.md").read_text(encoding="utf-8")
NONSENSE = """
money = { one = "ulk", many = "ulken" }
kingdom = "oggin"
monarch = "eblo"
chancellor = "Arch Zib"
adjutant = "Grum"
capital = "yurt"
imperial = "snod"
omen = "vorp"
spring = "plim"
summer = "quib"
fall = "ish"
winter = "drox"
ending = { name = "the Great Wub", short = "the wub" }
"""
USUAL = re.compile(
    r"\b(talents?|kingdoms?|monarchs?|chancellors?|adjutants?|omens?|ice|springs?|summers?|winters?"
    r"|capitals?|imperial (arm|nav|force)\w*|autumn|fall \d{3}|(this|each|in a) fall)\b"
    r"|\ba (ulk|oggin|eblo|arch zib|ish)\b|\ban (yurt|snod|grum|vorp|plim|quib|drox)\b|\bulks\b",
    re.IGNORECASE,
)
# Orders are written alike in every world.
WRITTEN_FORM = re.compile(r"(Spy|Counterspy|Prophesy) Kingdom|(-\d+|›) Monarch\b|1st Imperial Army")
MAP_SYMBOL = re.compile(r'"(symbol )?capital"')  # its name in a map's data


def usual_words_in(text):
    """Each with its surroundings. A wrong article or plural of a `NONSENSE` word counts too."""
    text = WRITTEN_FORM.sub("", MAP_SYMBOL.sub("", " ".join(text.split())))
    return [text[max(0, each.start() - 40) : each.end() + 30] for each in USUAL.finditer(text)]


def examples(file):
    return re.findall(rf"```toml\n# {file}\n(.*?)```", GUIDE, re.DOTALL)


def give(draft, *, words="", tellings=""):
    """The draft, as a scenario of format 2 with these two files."""
    head = draft.folder / "scenario.toml"
    head.write_text(head.read_text().replace("format = 1", "format = 2"))
    draft.write("words.toml", words)
    draft.write("tellings.toml", tellings)
    return draft


def in_nonsense(draft):
    """No usual word is left in the scenario's own prose."""
    draft.change("scenario.toml", "small kingdoms", "small realms")
    draft.change("adventures.toml", "the ice from", "the rime from")
    return give(draft, words=NONSENSE)
