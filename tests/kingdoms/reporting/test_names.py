import msgspec
import pytest

from engine.events.court import DiedInBed
from engine.world.state.character import Person
from engine.world.terms import Gender
from kingdoms.reporting.chronicle_index import ChronicleIndex
from kingdoms.reporting.names import people_known_to
from kingdoms.reporting.stored import report_text
from kingdoms.storage import archive
from kingdoms.storage.packing import pack, unpack
from tests.support.games import player, run, write

LOST = Person("WEST-77", 'Ysolde "the Lost" \\', Gender.FEMALE)


def bury(game, turn):
    """Have that turn's report say that `LOST` fell."""
    row = game.reports.get(kingdom="WEST", turn=turn)
    report = msgspec.json.decode(unpack(row.data))
    report["view"]["court"]["fallen"] = [LOST]
    report["events"].append(DiedInBed(who=LOST, age=90))
    row.data = pack(report)
    row.save()


def test_those_whom_a_reports_events_name_are_known_by_name(game):
    write(game, "WEST", "WEST-1 Actively Rule")
    run(game)
    found = people_known_to(game, "WEST", ChronicleIndex())
    told = report_text(game, "WEST")
    assert found
    assert all(f"{person.name} ({person.id})" in told for person in found)


def test_one_who_fell_long_ago_is_still_found_and_named(game, client):
    run(game, 7)
    bury(game, 1)
    client.force_login(player(game, "WEST"))
    found = client.get(f"/games/{game.pk}/dossiers/?q=ysolde").context["found"]
    assert [entry.key for entry in found] == [LOST.id]
    assert client.get(f"/games/{game.pk}/characters/WEST-77/").context["dossier"].name == LOST.name
    assert LOST not in people_known_to(game, "EAST")


def test_a_report_is_read_once_and_forgotten_if_its_turn_is_taken_back(game, monkeypatch):
    run(game)
    bury(game, 1)
    assert LOST in people_known_to(game, "WEST")
    with monkeypatch.context() as patch:
        patch.setattr(archive, "unpack", lambda data: pytest.fail("It was read again."))
        assert LOST in people_known_to(game, "WEST")
    game.reports.filter(turn=1).delete()
    assert LOST not in people_known_to(game, "WEST")


def publish(game, turn, *events):
    game.chronicles.filter(turn=turn).update(data=pack(events))


def found_by(client, game, query):
    found = client.get(f"/games/{game.pk}/dossiers/", {"q": query}).context["found"]
    return [(entry.name, entry.key) for entry in found]


def test_a_foreigner_whom_only_an_old_report_names_is_found(game, client):
    run(game, 2)
    spy = Person("EAST-77", "Ottokar Quill", Gender.MALE)
    row = game.reports.get(kingdom="WEST", turn=1)
    report = msgspec.json.decode(unpack(row.data))
    report["events"].append(DiedInBed(who=spy, age=90))
    row.data = pack(report)
    row.save()

    client.force_login(player(game, "WEST"))
    assert found_by(client, game, "ottokar") == [(spy.name, spy.id)]
    client.force_login(player(game, "EAST"))
    assert found_by(client, game, "ottokar") == []


def test_a_name_in_the_chronicle_leads_to_a_dossier_of_what_it_said(game, client):
    run(game, 5)
    king = Person("HILL-77", "Ottokar Quill", Gender.MALE)
    publish(game, 1, DiedInBed(who=king, age=91))
    client.force_login(player(game, "WEST"))

    page = client.get(f"/games/{game.pk}/characters/HILL-77/")
    assert page.context["dossier"].name == king.name
    ((turn, entry),) = page.context["chronicled"]
    assert (turn, king.name in entry) == (1, True)
    assert found_by(client, game, "ottokar") == [(king.name, king.id)]
    assert "chronicle/?turn=1#turn-1" in page.text
    assert entry in client.get(f"/games/{game.pk}/chronicle/?turn=1").text
    assert (1, entry) in client.get(f"/games/{game.pk}/kingdoms/HILL/").context["chronicled"]


def test_each_holder_of_an_office_is_found_and_named_in_its_dossier(game, client):
    run(game, 2)
    for turn, name in enumerate(("Ottokar Quill", "Berengar Wax"), 1):
        publish(game, turn, DiedInBed(who=Person("HILL-CHA", name, Gender.MALE), age=91))
    client.force_login(player(game, "WEST"))

    assert found_by(client, game, "ottokar") == [("Ottokar Quill", "HILL-CHA")]
    dossier = client.get(f"/games/{game.pk}/characters/HILL-CHA/").context["dossier"]
    assert dossier.name == "Berengar Wax"
    assert dossier.facts.values["Others in this office"] == "Ottokar Quill"
