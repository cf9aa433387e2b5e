from msgspec.structs import replace

from engine.realm.court import births, succession
from engine.realm.court.new_characters import draw_name
from engine.world.dice import Dice
from engine.world.scenario import Names
from engine.world.terms import Calling, Gender
from tests.support.court import in_play, staged


def test_no_first_name_comes_twice_to_a_court_while_others_are_unused(table):
    realm, dice, court = table.scenario.realms["WEST"], Dice("names"), []
    for _ in realm.names.male:
        court.append(" ".join(draw_name(realm, Gender.MALE, court, dice)))
    assert sorted(name.split()[0] for name in court) == sorted(realm.names.male)


def crowded(*codes):
    """Every kingdom has the same few names, and these courts have many births and new officers."""
    table = staged()
    names = Names(male=("Ado", "Bero", "Cuno"), female=("Ida", "Oda"), surnames=("Ash", "Elm"))
    realms = {code: replace(realm, names=names) for code, realm in table.scenario.realms.items()}
    table.scenario = replace(table.scenario, realms=realms)
    play = in_play(table)
    for code in codes:
        for number in range(40):
            birth = births.Birth(Calling.NOBLE, list(Gender)[number % 2], Dice(code, number))
            births.add_to_court(play, code, birth, ())
        for _ in range(5):
            succession.replace_officer(play, table.world.character(f"{code}-CHA"))
    return table.world


def test_no_two_of_the_living_share_a_name_however_few_there_are():
    names = [each.name for each in crowded("WEST", "EAST", "SOUT", "HILL").characters()]
    assert len(names) == len(set(names)) > 160


def test_a_name_tells_nothing_of_who_lives_at_another_court():
    assert crowded("WEST").courts["WEST"] == crowded("EAST", "SOUT", "WEST").courts["WEST"]


def test_avoiding_a_namesake_changes_no_roll(monkeypatch):
    renamed = list(crowded("WEST", "EAST").characters())
    for module in (births, succession):
        monkeypatch.setattr(module, "tell_apart", lambda play, newcomer: None)
    as_drawn = list(crowded("WEST", "EAST").characters())

    assert renamed != as_drawn
    assert [replace(each, name=each.drawn_name, drawn_as="") for each in renamed] == as_drawn
