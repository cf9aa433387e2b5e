import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from engine.catalogue.events import event_kinds
from engine.catalogue.orders import order_kinds
from engine.events.campaigns import StrategicSpellCast
from engine.events.court import CameToCourt
from engine.events.sorcery import LandEnchanted
from engine.events.spying import SpyReported
from engine.orders.magic.spells import ProvinceSpell
from engine.world.terms import STRATEGIC_SPELLS
from kingdoms.reporting.mentions import mentions_in
from kingdoms.reporting.prose_writer import ProseWriter
from tests.support.prose import UNKNOWN, slips_in
from tests.support.specimens import MARKUP, specimens
from tests.support.tabletop import marches

TEMPLATES = Path(__file__).parents[3] / "templates" / "events"


@pytest.mark.parametrize("kind", event_kinds())
def test_every_kind_of_event_can_be_told(kind, strict_templates):
    for variant, event in specimens(event_kinds()[kind]):
        text = ProseWriter(marches(), "WEST", plain=True).tell(event, variant)
        html = ProseWriter(marches(), "WEST", game_id=1).tell(event, variant)

        words = text.replace(MARKUP, "Ink")
        assert words.strip(), event
        assert not slips_in(words), event
        assert not re.search(r"[<>]|&#?\w+;", words), "markup in the text"
        assert "<i>" not in html, "a name became markup"
        assert "&amp;amp;" not in html, "a name was escaped twice"
        assert UNKNOWN not in html
        assert not re.search(r"<(p|div|ul|ol|table|section|h\d)\b", html), "block markup"


@pytest.mark.parametrize("kind", event_kinds())
def test_an_event_is_filed_in_every_dossier_that_it_links_to(kind):
    variant, event = next(specimens(event_kinds()[kind]))
    html = ProseWriter(marches(), "WEST", game_id=1).tell(event, variant)
    named = mentions_in(event)

    assert set(re.findall(r"/characters/([\w-]+)/", html)) <= named.characters
    assert set(re.findall(r"/kingdoms/(\w+)/", html)) <= named.kingdoms | {"WEST"}


PROVINCE_SPELLS = [kind.spell for kind in order_kinds().values() if issubclass(kind, ProvinceSpell)]


@pytest.mark.parametrize(
    ("kind", "spells", "facts"),
    [(LandEnchanted, PROVINCE_SPELLS, {}), (StrategicSpellCast, STRATEGIC_SPELLS, {"took": True})],
)
def test_no_spell_is_told_in_the_words_of_another(kind, spells, facts):
    _, event = next(specimens(kind))
    told = {
        ProseWriter(marches(), "WEST", plain=True).tell(replace(event, spell=spell, **facts), 0)
        for spell in spells
    }
    assert len(told) == len(spells), f"Give each spell words in {kind.kind()}.html."


def test_no_template_is_left_without_its_event():
    assert {path.stem for path in TEMPLATES.glob("*.html")} == set(event_kinds())


def test_a_common_event_is_not_told_twice_running_in_the_same_words():
    _, event = next(specimens(CameToCourt))
    told = [ProseWriter(marches(), "WEST", plain=True).tell(event, n) for n in range(4)]
    assert len(set(told)) == 4


def test_a_foreign_army_never_takes_the_name_of_ours_that_has_its_id():
    writer = ProseWriter(
        marches(), "WEST", plain=True, army_names={"IA-1": "Wolves", "PA-2": "Wolves"}
    )
    told = [writer.tell(event, variant) for variant, event in specimens(SpyReported)]
    assert any("IA-1 of" in text for text in told)
    assert not any("Wolves" in text for text in told)


def test_no_sentence_takes_a_kingdom_or_a_trade_route_to_be_singular():
    """Some are plural: "the Ligureans", "The Salt Caravans"."""
    name = r"(?:{% kingdom [^%]*%}|{{ (?:e\.|route\.|realm\.|seat\.kingdom_)name[^}]*}})"
    after_a_preposition = "".join(rf"(?<!\b{word} )" for word in ("of", "with", "in", "to"))
    singular = re.compile(after_a_preposition + name + r" (?!as|its|towards)(?:is|\w+[^s\W]s)\b")
    paths = (*TEMPLATES.rglob("*.html"), *TEMPLATES.with_name("kingdoms").rglob("*.html"))
    assert [found[0] for path in paths for found in singular.finditer(path.read_text())] == []
