import io
import shutil
import zipfile
from datetime import UTC, date, datetime, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from games.deadlines import add_holiday
from games.models import Game
from games.refusal import Refusal
from games.seating import seat_player
from hyboria.console.game_forms import OptionsForm
from hyboria.console.overview import ACTS
from kingdoms.storage import tuning_of
from tests.support.games import MARCH, MARCHES, account, form, run, seat, start, write
from tests.support.other_rules import write_format_2
from turns import inputs

pytestmark = pytest.mark.django_db

OPTIONS = {
    "name": "Border War",
    "time_zone": "Europe/Berlin",
    "missed_turns_allowed": 3,
    "allotment": "pick",
    "contact": "by-request",
}


@pytest.fixture
def gm(client):
    client.force_login(account("gm", is_staff=True))
    return client


def console(client, game):
    return client.get(reverse("admin:games_game_change", args=[game.pk]))


def act_url(game, slug):
    return reverse("admin:games_game_act", args=[game.pk, slug])


def do(client, game, slug, turn=1, **fields):
    return client.post(act_url(game, slug), {"turn": turn, **fields}, follow=True)


def zipped(folder):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in folder.rglob("*.*"):
            archive.write(path, path.relative_to(folder.parent))
    return SimpleUploadedFile("mine.zip", buffer.getvalue())


def add_game(client, **fields):
    return client.post(reverse("admin:games_game_add"), OPTIONS | fields, follow=True)


def test_a_gm_makes_a_game_from_their_own_scenario_seats_players_and_starts_it(gm):
    account("Valeria")
    add_game(gm, scenario_file=zipped(MARCHES), weekdays=[6], time_of_day="18:00")
    game = Game.objects.get()
    assert "Nobody is called “taurus”" in do(gm, game, "seats", 0, seat_EAST="taurus").text
    do(gm, game, "seats", 0, seat_WEST=" valeria ")

    page = do(gm, game, "start", 0).text

    assert seat(game, "WEST").player.username == "Valeria"
    assert "Sundays at 18:00 (Europe/Berlin)" in page
    assert "0 of 1" in page


def test_an_uploaded_scenario_s_tuning_is_the_game_s_with_its_options_on_top(gm, draft):
    write_format_2(draft, tuning="war.plunder = 7\ncalendar.ice_age = [9, 9]")
    add_game(gm, scenario_file=zipped(draft.folder), ice_age_earliest=4, ice_age_latest=5)
    tuning = tuning_of(Game.objects.get())
    assert (tuning.war.plunder, tuning.calendar.ice_age) == (7, (4, 5))


def test_a_faulty_scenario_is_refused_by_file_and_field(gm, tmp_path):
    folder = shutil.copytree(MARCHES, tmp_path / "mine")
    file = folder / "kingdoms" / "WEST.toml"
    file.write_text(file.read_text().replace("capital =", "capitol ="))
    assert "kingdoms/WEST.toml: capitol" in add_game(gm, scenario_file=zipped(folder)).text
    junk = SimpleUploadedFile("mine.zip", b"not a zip")
    assert "cannot be unpacked" in add_game(gm, scenario_file=junk).text
    assert not Game.objects.exists()


def test_only_the_host_may_name_a_folder_on_the_server(gm, admin_user):
    assert "scenario_folder" not in gm.get(reverse("admin:games_game_add")).text
    gm.force_login(admin_user)
    add_game(gm, scenario_folder=str(MARCHES))
    assert Game.objects.get().seats.count() == 4


def test_run_turn_warns_of_missing_sheets_and_names_its_turn(gm, game):
    write(game, "WEST", MARCH)
    assert f"No sheet has come from {seat(game, 'EAST').kingdom_name}." in (
        gm.get(act_url(game, "run")).text
    )
    assert "Turn 1 has been run." in do(gm, game, "run").text
    assert "Turn 1 has already been run." in do(gm, game, "run").text
    assert game.current_turn().number == 2


def test_looking_at_an_acts_page_does_nothing(gm, game):
    run(game)
    acts = game.acts.count()
    for slug in ACTS:
        assert gm.get(act_url(game, slug), {"turn": 2}, follow=True).status_code == 200
    assert game.acts.count() == acts


def test_a_deadline_is_read_in_the_games_zone_and_a_repeated_extension_extends_once(gm):
    game = start(time_zone="Europe/Berlin")
    do(gm, game, "deadline", deadline="2099-07-01T18:00")
    shown = game.current_turn().deadline
    assert shown == datetime(2099, 7, 1, 16, tzinfo=UTC)
    for _ in range(2):
        do(gm, game, "deadline", extension=86_400, shown=shown.isoformat())
    assert game.current_turn().deadline == shown + timedelta(days=1)


def test_the_end_of_time_is_no_deadline_and_no_starting_date(gm, game):
    never = "9999-12-31T23:59"  # in Berlin, that is in the year 10000
    assert "Give a year from" in do(gm, game, "deadline", deadline=never).text
    assert "Give a year from" in add_game(gm, starts_at=never).text
    assert game.current_turn().deadline is None
    assert Game.objects.count() == 1


def test_a_change_of_pace_gives_the_open_turn_a_deadline(gm, game):
    gm.post(reverse("admin:games_game_options", args=[game.pk]), OPTIONS | {"interval": 3600})
    game.refresh_from_db()
    assert (game.name, game.interval) == ("Border War", timedelta(hours=1))
    assert game.current_turn().deadline


def test_each_act_is_logged(gm, game):
    account("heir")
    do(gm, game, "try")
    do(gm, game, "pause", reason="Harvest")
    do(gm, game, "resume")
    do(gm, game, "replace", kingdom="EAST", player="heir")
    do(gm, game, "announce", text="<b>Hear ye</b>")
    do(gm, game, "holiday", first_day="2099-01-01", last_day="2099-01-02")
    do(gm, game, "run")
    do(gm, game, "take-back", 2)
    page = do(gm, game, "end").text

    kinds = game.acts.filter(actor__username="gm").reverse().values_list("kind", flat=True)
    assert " ".join(kinds) == "trial pause resume seat announcement deadline run take-back end"
    assert "&lt;b&gt;Hear ye" in page
    assert "Standings" in page
    assert game.seed in page


def test_a_gm_reaches_only_their_own_games(client, game):
    client.force_login(account("other", is_staff=True))
    assert game.name not in client.get(reverse("admin:games_game_changelist")).text
    assert console(client, game).status_code == 404
    assert {do(client, game, slug).status_code for slug in ACTS} == {404}
    assert client.get(reverse("admin:games_user_changelist")).status_code == 403


def test_the_seed_can_be_neither_read_nor_guessed_through_a_filter(admin_client, game):
    assert game.seed not in console(admin_client, game).text
    for model, lookup in (("games_game", "seed"), ("kingdoms_army", "game__seed")):
        url = reverse(f"admin:{model}_changelist")
        assert admin_client.get(url, {f"{lookup}__startswith": "t"}).status_code == 400


def test_a_host_who_plays_is_shown_no_error_text_or_hidden_name_and_told_why(gm, monkeypatch):
    def crash(*arguments):
        raise KeyError("a spy in the east")

    host = account("west", is_staff=True, is_superuser=True)
    game = start(anonymous=True)
    monkeypatch.setattr(inputs, "play_turn", crash)
    assert "a spy in the east" in do(gm, game, "run").text

    gm.force_login(host)
    page = do(gm, game, "run").text

    assert "Turn 1 failed" in page
    assert "a spy in the east" not in page
    assert ">east<" not in page
    assert "You play in this game with other people" in page
    refused = {slug for slug in ACTS if gm.get(act_url(game, slug)).status_code == 403}
    assert refused == {"try", "seats", "teams", "replace", "offer", "end"}


def test_a_gm_who_plays_can_only_ask_to_take_a_turn_back(client):
    host = account("west", is_staff=True)
    game = start(gms=[host])
    run(game)
    client.force_login(host)
    assert "The players have been asked" in do(client, game, "take-back", 2).text
    assert game.current_turn().number == 2


def test_the_host_appoints_gms_and_a_gm_cannot(gm, game, admin_user):
    deputy = account("deputy")
    do(gm, game, "gms", gm_1="gm", gm_2="deputy")
    assert game.gms.count() == 1
    gm.force_login(admin_user)
    do(gm, game, "gms", gm_1="", gm_2="deputy")
    gm.force_login(deputy)
    assert console(gm, game).status_code == 200
    assert list(game.gms.all()) == [deputy]


def test_the_host_deletes_a_finished_game_but_not_a_running_one(admin_client, game):
    url = reverse("admin:games_game_delete", args=[game.pk])
    run(game)
    assert admin_client.post(url, {"post": "yes"}).status_code == 403
    do(admin_client, game, "end", 2)
    admin_client.post(url, {"post": "yes"})
    assert not Game.objects.exists()


def test_saving_the_options_untouched_keeps_an_unusual_pace(gm):
    game = start(interval=timedelta(hours=36))
    url = reverse("admin:games_game_options", args=[game.pk])
    values = {field.name: field.value() for field in gm.get(url).context["form"]}
    assert gm.post(url, {name: value for name, value in values.items() if value}).status_code == 302
    assert Game.objects.get().interval == timedelta(hours=36)
    assert not game.acts.filter(kind="options").exists()


def test_those_in_a_game_hear_that_it_was_deleted(client, db):
    game = form()
    seat_player(game, "WEST", account("friend"))
    game.candidates.create(player=account("hopeful"))
    client.force_login(account("gm"))

    client.post(reverse("admin:games_game_delete", args=[game.pk]), {"post": "yes"})

    assert not Game.objects.exists()
    for name in ("friend", "hopeful"):
        assert "deleted the game “The Marches”" in account(name).notices.get().text
    client.force_login(account("friend"))
    assert "deleted the game" in client.get(reverse("mail:notices")).text


def test_a_holiday_or_a_start_in_the_past_is_refused(game):
    with pytest.raises(Refusal, match="already over"):
        add_holiday(game, 1, date(2020, 1, 1), date(2020, 1, 2), None)
    assert "has passed" in str(OptionsForm({"starts_at": "2020-01-01T10:00"}).errors["starts_at"])
