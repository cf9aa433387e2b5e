"""Every event, reason and ruler's phrase follows a world's own words."""

import re
from pathlib import Path

import pytest
from django.template import engines

from engine.catalogue.events import event_kinds
from engine.catalogue.reasons import reason_kinds
from engine.events.reasons.wording import sentence
from engine.scenarios.phrases import SPEECH, usual_phrases
from games.wording import in_words
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.worded_templates import with_say_tags
from tests.support.own_words import in_nonsense, usual_words_in
from tests.support.prose import narrate
from tests.support.specimens import specimens

TEMPLATES = Path(__file__).parents[3] / "templates"


@pytest.fixture
def scenario(draft):
    return in_nonsense(draft).load()


def test_no_event_is_told_in_a_usual_word(scenario):
    writer, found = ProseWriter(scenario, "WEST", plain=True), set()
    for kind in event_kinds().values():
        for variant, event in specimens(kind):
            found.update(usual_words_in(writer.tell(event, variant)))
        found.update(usual_words_in(narrate(event, scenario, "WEST", plain=True)))
    assert found == set()


def test_no_reason_is_given_in_a_usual_word(scenario):
    reasons = (each for kind in reason_kinds().values() for _, each in specimens(kind, variants=2))
    assert usual_words_in(" ".join(sentence(each, scenario) for each in reasons)) == []


def test_no_ruler_speaks_a_usual_word(scenario):
    topics = usual_phrases(SPEECH).values()
    phrases = (each for topic in topics for some in topic.values() for each in some)
    spoken = scenario.words.say(" ".join(phrases))
    assert "{kingdom}" in spoken
    assert usual_words_in(re.sub(r"\{\w+\}", "", spoken)) == []


def test_a_template_is_reworded_in_its_prose_alone(scenario):
    source = (
        '<a class="kingdom" href="/kingdoms/" title="A kingdom">Kingdoms: {{ kingdom }}, '
        "{% if kingdom %}a\nkingdom{% endif %} <code>kingdom</code></a>"
    )
    template = engines["django"].from_string(with_say_tags(source))
    with in_words(scenario.words):
        assert template.render({"kingdom": "my kingdom"}) == (
            '<a class="kingdom" href="/kingdoms/" title="An oggin">Oggins: my kingdom, '
            "\nan oggin <code>kingdom</code></a>"
        )


def test_no_template_makes_a_plural_by_adding_to_a_usual_word():
    """ "talent{{ n|pluralize }}" would give "tooths"."""
    ending = re.compile(r"\b(talent|kingdom|monarch|omen)\{\{[^}]*pluralize")
    assert [path.name for path in TEMPLATES.rglob("*.*") if ending.search(path.read_text())] == []
