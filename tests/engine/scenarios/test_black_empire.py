"""The Black Empire is compact and fair, and its orcs talk like orcs."""

import re

import pytest

from engine.catalogue.placeholders import tellable
from engine.realm.economy.yields import base_wealth, caravan_wealth
from engine.scenarios.cartography.sheet import draw
from engine.scenarios.loading import open_scenario, scenario_folder
from engine.scenarios.phrases import BATTLE, SPEECH, phrases_in, usual_phrases
from tests.support.prose import slips_in


@pytest.fixture(scope="module")
def empire():
    return open_scenario("ork")


def beside(empire, provinces):
    """The land that borders these."""
    near = {each for province in provinces for each in empire.lands[province].neighbours}
    return [empire.lands[each] for each in near - set(provinces) if not empire.lands[each].sea]


def test_its_map_is_what_its_source_draws():
    folder = scenario_folder("ork")
    assert (folder / "map.json").read_text(encoding="utf-8") == draw(folder)


def test_every_main_castle_can_be_stormed_but_not_from_another(empire):
    castles = {tribe.capital for tribe in empire.realms.values()}
    for tribe in empire.realms.values():
        doors = [land for land in beside(empire, [tribe.capital]) if land.home != tribe.code]
        assert len(doors) >= 2, tribe.name
        assert any(land.home in empire.areas for land in doors), tribe.name
        assert castles.isdisjoint(land.id for land in doors), tribe.name
        assert any(terrain.is_fort for terrain in empire.lands[tribe.capital].terrains)


def test_every_tribe_has_three_to_five_neighbours(empire):
    for code in empire.realms:
        others = {land.home for land in beside(empire, empire.homelands[code])}
        assert 3 <= len(others & empire.realms.keys()) <= 5, code


def test_the_twenty_tribes_start_equal(empire):
    def start(tribe):
        home = empire.homelands[tribe.code]
        income = sum(
            f(empire, empire.tuning, p) for p in home for f in (base_wealth, caravan_wealth)
        )
        levies = sorted(empire.lands[each].levy for each in home)
        court = [(each.abilities, each.age, each.spells) for each in tribe.court]
        return tribe.playable, len(home), income, levies, court, tribe.treasury

    def cost(tribe):
        return sum(
            empire.troop_types[k].price * n for a in tribe.armies for k, n in a.troops.items()
        )

    tribes = list(empire.realms.values())
    assert [start(each) for each in tribes] == [start(tribes[0])] * 20
    assert max(map(cost, tribes)) <= 1.02 * min(map(cost, tribes))


@pytest.mark.parametrize(
    ("book", "unorcish"),
    [
        (BATTLE, "m[ae]n|human|knights?|horse\\w*|stirrups?|gallop\\w*|heralds?|sorcerer\\w*"),
        (SPEECH, "m[ae]n|horse\\w*|cousin|heralds?|envoy\\w*|seal|clerks?|throne|realm|house"),
    ],
    ids=[BATTLE, SPEECH],
)
def test_no_phrase_on_its_ground_speaks_of_men_or_courts(empire, book, unorcish):
    absent = ("sea", "chariots", "mammoths", "flyers")
    heard = [
        phrase
        for topic in usual_phrases(book)
        for name, phrases in phrases_in(empire, book, topic).items()
        if name not in absent
        for phrase in phrases
    ]
    assert [each for each in heard if re.search(rf"(?i)\b({unorcish})\b", each)] == []
    assert len(heard) > 150


def test_its_tellings_have_no_slip(empire):
    texts = [text for kind in empire.tellings.values() for each in kind for text in each.texts]
    filled = (re.sub(r"\{[^}]*\}", "Grot", text) for text in texts)
    assert [slip for text in filled for slip in slips_in(text)] == []


def test_the_god_and_his_archpriest_are_named_wherever_they_act(empire):
    kinds = [kind for kind in tellable() if re.match("(god|ban|favour|title|crown)-", kind)]
    texts = [text for kind in kinds for each in empire.tellings[kind] for text in each.texts]
    assert [text for text in texts if not re.search("Khurrad|Illmir Steißschneider", text)] == []
    assert len(kinds) >= 9


def test_its_tribes_have_main_castles_and_roving_armies(empire):
    said = empire.words.say("An imperial army left the capital, for the imperial goals.")
    assert said == "A roving army left the main castle, for the imperial goals."
