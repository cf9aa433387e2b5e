import re
from html import escape
from urllib.parse import urlsplit

import pytest
from django.urls import resolve, reverse

from engine.catalogue.orders import kinds_in_play
from engine.notation.canonical import read_order
from engine.world.terms import Spell
from engine.world.tuning import Tuning
from hyboria.manual.chapters import DOCS, ManualChapter, chapters, front_page
from hyboria.manual.editions import SHIPPED, Edition, edition_of
from hyboria.manual.entries import entries
from hyboria.manual.figures import ManualError
from hyboria.manual.rendering import render_chapter
from hyboria.manual.tables import TABLES
from kingdoms.worlds import worlds
from tests.support.browser import PHONE, assert_accessible

BOOK = [front_page(SHIPPED), *chapters(SHIPPED).values()]
every_chapter = pytest.mark.parametrize("chapter", BOOK, ids=lambda chapter: chapter.slug)


def html_of(source):
    chapter = ManualChapter("trial", DOCS / "manual" / "trial.md", f"# Trial\n\n{source}", SHIPPED)
    return "".join(section.html for section in render_chapter(chapter))


@every_chapter
def test_a_stranger_reads_each_chapter_with_every_placeholder_filled(client, chapter):
    page = client.get(chapter.url)
    assert page.status_code == 200
    assert "{{" not in page.text
    assert "<th></th>" not in page.text


@every_chapter
def test_every_link_leads_to_a_page_and_a_heading_that_exist(chapter):
    for written in re.findall(r"\]\(([\w./-]+\.md)", chapter.source):
        assert (chapter.path.parent / written).exists(), written
    anchors = {each.url: {section.anchor for section in render_chapter(each)} for each in BOOK}
    for section in render_chapter(chapter):
        for link in map(urlsplit, re.findall(r'href="([^"]*)"', section.html)):
            if not link.scheme:
                assert resolve(link.path or chapter.url)
                assert not link.fragment or link.fragment in anchors[link.path or chapter.url]


def test_every_order_has_an_entry_and_is_listed(client):
    listing = client.get(chapters(SHIPPED)["orders"].url).text
    for name, kind in kinds_in_play(SHIPPED.tuning).items():
        url = reverse("manual:order", args=[name])
        assert url in listing
        assert escape(kind.help(Tuning())[0]) in client.get(url).text
    assert all(entry.rules.slug in chapters(SHIPPED) for entry in entries(SHIPPED))


def test_every_example_reads_back_as_the_order_that_it_shows():
    for entry in entries(SHIPPED):
        assert type(entry.example) is entry.kind
        assert read_order(str(entry.example)) == entry.example
        assert read_order(entry.example_in_code or str(entry.example)) == entry.example


def test_every_table_is_in_some_chapter():
    book = [*chapters(edition_of(worlds()["ork"])).values()]
    book.append(chapters(Edition(SHIPPED.tuning.with_building()))["building"])
    book.append(chapters(edition_of(worlds()["moros"]))["heroes"])
    shown = re.findall(r"\{\{ table:(\S+) \}\}", "".join(chapter.source for chapter in book))
    assert set(shown) == set(TABLES)


def test_the_table_of_spells_tells_the_use_of_every_one():
    uses = dict(TABLES["spells"](SHIPPED).rows)
    assert len(uses) == len(Spell)
    assert all(uses[spell.label] for spell in Spell)


def test_a_figure_may_stand_in_a_cell_of_a_table():
    html = html_of("| Harvest |\n|---|\n| {{ tuning:realm.harvest|percent }} |")
    assert f"<td>{100 * Tuning().realm.harvest:g}%</td>" in html


def test_thousands_are_written_out():
    assert "250 settlers" in html_of("{{ tuning:building.growth_a_province|thousands }} settlers")


def test_a_link_to_a_page_that_is_not_on_the_site_is_left_as_words():
    html = html_of("See [hosting](../hosting.md) and [war](war.md#raids).")
    assert 'See hosting and <a href="/manual/war/#raids">war</a>.' in html


@pytest.mark.parametrize("source", ["{{ table:moons }}", "{{ orders:moons }}", "{{ order:moons }}"])
def test_a_placeholder_for_nothing_is_an_error(source):
    with pytest.raises(ManualError, match="moons"):
        html_of(source)


@pytest.mark.parametrize("path", ["/manual/moons/", "/manual/orders/moons/", "/manual/hosting/"])
def test_what_is_not_in_the_manual_is_not_found(client, path):
    assert client.get(path).status_code == 404


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("kidnap", "Kidnap"),
        ("  WARPACTS disrupt", "Disrupt warpact"),
        ("province defense", "Province defence"),
        ("invasoin", "Invasion"),
        ("assass", "Assassinate"),
        ("how do invasions work", "A first invasion"),
        ("How do I win?", "The victory rating"),
        ("how do I get more troops", "Getting troops"),
        ("How do I recruit archers", "Getting troops"),
        ("how can I hire some heavy cavalry", "Getting troops"),
        ("where do I build ships", "Getting troops"),
        ("how do I move my army", "Moving"),
        ("what happens when my king dies", "Monarch and rulers"),
        ("how can I make more money", "Revenue"),
        ("what if I run out of money", "Debt"),
        ("why did my province rebel", "Loyalty and rebellion"),
        ("how do I make an alliance", "Alliances"),
        ("what's a set piece", "The set piece"),
        ("how do I rescue a prisoner", "Captivity"),
        ("how does spying work", "Spying"),
        ("can I undo an order", "Undo and redo"),
        ("what happens if I miss a deadline", "Deadlines"),
        ("how do raids work", "Raids"),
        ("how do I defend my provinces", "Defence"),
        ("how do I cast a spell", "Magic"),
        ("how do I send a message to another player", "Who may write to whom"),
        ("how do I quit a game", "Leaving"),
        ("when does the game end", "The end"),
        ("how much does upkeep cost", "Expenses"),
        ("can I send orders by email", "Orders by e-mail"),
    ],
)
def test_search_puts_the_best_passage_first(client, query, first):
    found = client.get("/manual/search/", {"q": query}).context["found"]
    assert found[0][0].title == first


@pytest.mark.parametrize("query", ["", "(((", "<script>zzz</script>", "\x01"])
def test_a_search_that_finds_nothing_says_what_to_do(client, query):
    page = client.get("/manual/search/", {"q": query})
    assert "Open the glossary" in page.text
    assert "<script>zzz" not in page.text


def test_a_newcomer_on_a_phone_looks_up_a_rule(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/manual/")
    assert_accessible(page)
    page.get_by_label("Search the manual").fill("battle form")
    page.keyboard.press("Enter")
    page.wait_for_url("**/search/*")
    assert_accessible(page)
    for path in ("orders/battle-orders/", "tables/"):
        page.goto(f"/manual/{path}")
        assert_accessible(page)
