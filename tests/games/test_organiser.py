"""The organiser's office, and what its holder can and cannot do."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import deadlines, news
from games.accounts.deletion import delete_account
from games.joining import enter_draw, take_seat, withdraw
from games.models import Game, Tenure, Turn, User
from games.motions import MotionKind
from games.notices import tell_gms
from games.organiser import actions, clock
from games.organiser.office import heirs_of, pass_on_if_gone
from games.refusal import Refusal
from games.seating import go_away, leave, offer_seat, vacate
from hyboria.lobby.organiser.joiners import joiners_of, remove_joiner
from tests.support.games import account, form, run, seat, start, write
from turns.voting import cast, propose

pytestmark = pytest.mark.django_db

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


def organised(kingdoms=("WEST", "SOUT", "EAST"), interval=2 * DAY, **options):
    terms = clock.terms_to_suit(interval) | options
    return start(kingdoms, gms=[], organiser=account("west"), **terms)


def forming(**options):
    game = form(organiser=account("west"), **options)
    game.gms.clear()
    return game


def organiser_of(game):
    return Game.objects.values_list("organiser__username", flat=True).get(pk=game.pk)


def told(name):
    return [notice.text for notice in account(name).notices.all()]


def due(game):
    return game.current_turn().deadline


def deactivate(game):
    User.objects.filter(username="west").update(is_active=False)
    pass_on_if_gone(game)


def miss_three_turns(game):
    for _ in range(3):
        write(game, "SOUT", ""), write(game, "EAST", "")
        run(game)


@pytest.mark.parametrize(
    "go",
    [
        lambda game: leave(game, account("west")),
        lambda game: vacate(game, "WEST", Tenure.Ending.REPLACED),
        lambda game: delete_account(account("west")),
        deactivate,
        miss_three_turns,
    ],
)
def test_the_longest_seated_player_inherits_and_is_told(go):
    game = organised()
    go(game)
    assert organiser_of(game) == "sout"
    assert news.OfficeInherited.words in told("sout")
    assert news.OrganiserChanged.words in told("east")


def test_an_absent_player_inherits_nothing_and_a_lone_organiser_keeps_the_office():
    game = organised()
    game.seats.filter(kingdom="SOUT").update(on_offer=True)
    leave(game, account("west"))
    assert organiser_of(game) == "east"
    leave(game, account("east"))
    assert organiser_of(game) == "east"


def test_an_anonymous_inheritance_goes_by_no_kingdoms_order_and_is_not_published():
    account("east")
    game = organised(anonymous=True)
    leave(game, account("west"))
    assert organiser_of(game) == "east"
    assert not any("organiser" in text for text in told("sout"))
    assert not game.acts.filter(text__contains="organiser").exists()


def test_changing_ones_kingdom_keeps_the_office_and_withdrawing_passes_it_on():
    game = forming()
    for kingdom, name in (("WEST", "west"), ("EAST", "east"), ("HILL", "west")):
        take_seat(game, kingdom, account(name))
    assert organiser_of(game) == "west"
    withdraw(game, account("west"))
    assert organiser_of(game) == "east"


def test_an_empty_game_goes_with_its_organisers_account():
    forming()
    delete_account(account("west"))
    assert not Game.objects.exists()


def test_the_host_hears_of_what_only_a_host_can_mend():
    game = organised()
    account("host", is_superuser=True)
    tell_gms(game, news.PlainText("Nobody plays."))
    tell_gms(game, news.TurnAwaitsDisk(1))
    assert told("west")[:2] == [news.HostWasTold.words, "Nobody plays."]
    assert told("host") == [news.TurnAwaitsDisk(1).without_deadline()]


def test_a_former_organiser_can_do_nothing():
    game, west = organised(), account("west")
    stale = Game.objects.get(pk=game.pk)
    actions.hand_over(game, "east", west)
    for act in (
        lambda: clock.pause_game(stale, 1, "", west),
        lambda: clock.change_pace(stale, 3 * DAY, west),
        lambda: actions.hand_over(stale, "sout", west),
    ):
        with pytest.raises(Refusal, match="no longer"):
            act()


def test_an_anonymous_office_is_not_given_by_name_so_no_name_can_be_tried():
    game, west = organised(anonymous=True), account("west")
    for name in ("east", "nobody"):
        with pytest.raises(Refusal, match="longest-seated"):
            actions.hand_over(game, name, west)


def test_someone_is_removed_only_before_the_start_and_may_be_barred():
    game, west = forming(allotment="draw", anonymous=True), account("west")
    for name in ("west", "troll", "mistake"):
        enter_draw(game, account(name), [])
    troll, mistake = joiners_of(game, west)
    assert (troll.label, mistake.label) == ("Entrant 2 in the draw", "Entrant 3 in the draw")
    remove_joiner(game, troll.key, west, bar=True)
    remove_joiner(game, mistake.key, west, bar=False)
    assert "organiser has removed you" in told("troll")[0]
    enter_draw(game, account("mistake"), [])
    with pytest.raises(Refusal, match="removed you"):
        enter_draw(game, account("troll"), [])

    running = organised()
    with pytest.raises(Refusal, match="has started"):
        remove_joiner(running, joiners_of(running, west)[0].key, west, bar=False)


def test_a_game_that_others_play_cannot_be_deleted():
    game, west = organised(("WEST", "EAST")), account("west")
    with pytest.raises(Refusal, match="Others are playing"):
        actions.delete_own_game(game, west)
    game.seats.filter(kingdom="EAST").update(on_offer=True)
    actions.delete_own_game(game, west)
    assert not Game.objects.exists()
    assert "The organiser has deleted the game “The Marches”." in told("east")


def test_letters_and_level_are_fixed_once_it_has_started():
    game = organised()
    with pytest.raises(Refusal, match="fixed: contact"):
        actions.set_options(game, {"name": "Ours", "contact": "none"}, account("west"))
    assert Game.objects.get().name == "The Marches"


@pytest.mark.parametrize("interval", [5 * MINUTE, 2 * DAY, None])
def test_a_deadline_cannot_be_sprung_on_a_rival(interval):
    game = organised(interval=interval)
    before = due(game)
    with pytest.raises(Refusal, match="must leave the others"):
        clock.move_to(game, 1, timezone.now() + MINUTE, account("west"))
    assert due(game) == before


def test_too_long_an_extension_can_be_taken_back():
    game, west = organised(), account("west")
    before = due(game)
    clock.extend_by(game, 1, 16 * DAY, west)
    assert due(game) == before + 16 * DAY
    clock.move_to(game, 1, before + DAY, west)
    assert due(game) == before + DAY
    assert told("east")[0].startswith("The organiser has moved the deadline. Turn 1 is due")


def test_the_pace_can_be_halved_once_a_turn_and_the_open_turn_loses_no_time():
    game, west = organised(), account("west")
    last_moment = due(game) + game.grace
    with pytest.raises(Refusal, match="counted on more time"):
        clock.change_pace(game, 3 * MINUTE, west)
    clock.change_pace(game, DAY, west)
    with pytest.raises(Refusal, match="counted on more time"):
        clock.change_pace(game, 12 * HOUR, west)
    assert due(game) + game.grace == last_moment
    write(game, "EAST", "")
    run(game)
    clock.change_pace(game, 12 * HOUR, west)
    assert (game.interval, game.grace) == (12 * HOUR, 3 * HOUR)


def test_a_pause_at_the_last_minute_is_no_ambush():
    game, west = organised(), account("west")
    game.turns.update(deadline=timezone.now() + MINUTE)
    clock.pause_game(game, 1, "Flu", west)
    clock.resume_game(game, 1, west)
    assert due(game) - timezone.now() > 23 * HOUR
    assert all("organiser" in text for text in told("east")[:2])


def test_a_run_under_way_cannot_be_discarded():
    game = organised()
    game.turns.update(state=Turn.State.CLOSED)
    with pytest.raises(Refusal, match="being run"):
        clock.pause_game(game, 1, "", account("west"))


def test_neither_a_hosts_pause_nor_a_voted_one_is_cut_short():
    game, west = organised(), account("west")
    deadlines.pause(game, 1, "", account("host", is_staff=True, is_superuser=True))
    with pytest.raises(Refusal, match="host’s to end"):
        clock.resume_game(game, 1, west)
    deadlines.resume(game, 1, account("host"))
    vote = propose(seat(game, "EAST"), 1, MotionKind.PAUSE, span=DAY)
    cast(seat(game, "SOUT"), vote.pk, agreed=True)
    with pytest.raises(Refusal, match="players voted"):
        clock.resume_game(game, 1, west)


def test_nobody_loses_a_seat_overnight_in_a_game_of_hours():
    assert clock.terms_to_suit(HOUR)["missed_turns_allowed"] == 24


@pytest.mark.parametrize("absence", [{"away": True}, {"missed_in_a_row": 1}])
def test_the_office_passes_over_a_player_who_is_not_at_hand(absence):
    game = organised()
    first, second = heirs_of(game, account("west"))
    game.seats.filter(player=first).update(**absence)
    leave(game, account("west"))
    assert organiser_of(game) == second.username


def test_a_player_who_comes_back_inherits_from_an_organiser_who_had_no_heir():
    game = organised(("WEST", "EAST"))
    offer_seat(game, "EAST")
    leave(game, account("west"))
    assert organiser_of(game) == "west"
    write(game, "EAST", "")
    assert organiser_of(game) == "east"


def test_one_who_comes_back_only_to_hand_over_inherits_at_the_next_turn():
    game = organised(("WEST", "EAST"))
    offer_seat(game, "EAST")
    leave(game, account("west"))
    go_away(seat(game, "EAST"), 1, 1)
    run(game)
    assert organiser_of(game) == "east"


def test_the_first_entrant_inherits_from_a_deactivated_organiser():
    game = forming(allotment=Game.Allotment.DRAW)
    deactivate(game)
    enter_draw(game, account("east"), [])
    assert organiser_of(game) == "east"
