"""Nobody waits for the absent, and a game that nobody plays stands still."""

from datetime import time, timedelta

import pytest
from django.utils import timezone

from games import joining
from games.accounts.deletion import delete_account
from games.deadlines import pause, resume
from games.headcount import with_headcount
from games.models import Game, Notice, Tenure, User
from games.refusal import Refusal
from games.seating import come_back, go_away, leave, offer_seat, seat_player
from hyboria.mail.rounds import make_round
from tests.support.clock import told
from tests.support.games import account, form, run, seat, start, write
from turns.taking_back import ask_to_take_back

DAY, HOUR, MINUTE = timedelta(days=1), timedelta(hours=1), timedelta(minutes=1)
pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def go(clock):
    return clock.go


def number(game):
    return game.current_turn().number


def state(game):
    game.refresh_from_db()
    return number(game), game.status, game.dormant


def left(game):
    return game.current_turn().deadline - timezone.now()


def misses(name):
    return Tenure.objects.filter(player__username=name).last().missed_turns


def reminders(name):
    return Notice.objects.filter(user__username=name, facts__type="NoOrdersYet").count()


def deactivate(name):
    User.objects.filter(username=name).update(is_active=False)


def test_a_friend_who_vanishes_costs_one_grace_and_then_nothing(go):
    game = start(interval=3 * DAY, grace=DAY, run_when_ready=True)
    waits = []
    for turn in range(1, 6):
        began = timezone.now()
        write(game, "WEST", "")
        while number(game) == turn:
            go(6 * HOUR)
        waits.append((timezone.now() - began) / DAY)
    assert waits == [4, 3, 3, 0.25, 0.25]
    assert misses("east") == [1, 2, 3, 4, 5]


def test_a_seat_on_offer_earns_no_grace_and_no_reminder(go):
    game = start(interval=DAY, grace=DAY)
    offer_seat(game, "EAST")
    write(game, "WEST", "")
    go(4 * HOUR, 6)
    assert (number(game), reminders("east")) == (2, 0)


def test_reminders_stop_where_a_seat_is_never_lost(go):
    game = start(interval=DAY, missed_turns_allowed=0)
    for _ in range(5):
        write(game, "WEST", "")
        go(4 * HOUR, 6)
    assert (number(game), reminders("east")) == (6, 3)


def test_a_player_who_returns_in_mid_turn_is_waited_for_again(go):
    game = start(interval=DAY, run_when_ready=True)
    offer_seat(game, "EAST")
    write(game, "EAST", "", ready=False)
    write(game, "WEST", "")
    go(HOUR)
    assert (number(game), seat(game, "EAST").on_offer) == (1, False)
    write(game, "EAST", "")
    go(MINUTE)
    assert number(game) == 2


def test_only_an_absentees_seat_can_be_offered_and_the_office_passes_on():
    game = start(("WEST", "EAST", "HILL"), organiser=account("east"))
    write(game, "WEST", "")
    go_away(seat(game, "HILL"), 1, 2)
    for kingdom in ("WEST", "HILL", "SOUT"):
        with pytest.raises(Refusal):
            offer_seat(game, kingdom)
    offer_seat(game, "EAST")
    offer_seat(game, "EAST")
    assert sum("on offer" in text for text in told("east")) == 1
    assert Game.objects.get().organiser != account("east")


@pytest.mark.parametrize("how", ["resigns", "misses", "is replaced"])
def test_the_office_passes_on_however_its_holder_goes(how):
    game = start(organiser=account("east"), missed_turns_allowed=1)
    write(game, "WEST", "")
    if how == "resigns":
        leave(game, account("east"))
    elif how == "misses":
        run(game)
    else:
        seat_player(game, "EAST", account("heir"), replace=True)
    assert Game.objects.get().organiser == account("west")


def test_an_organiser_keeps_the_office_by_changing_kingdom_but_not_by_withdrawing():
    game = form(organiser=account("ann"))
    joining.take_seat(game, "WEST", account("ann"))
    joining.take_seat(game, "EAST", account("bob"))
    joining.take_seat(game, "HILL", account("ann"))
    assert Game.objects.get().organiser == account("ann")
    joining.withdraw(game, account("ann"))
    assert Game.objects.get().organiser == account("bob")


def test_a_deactivated_account_is_not_waited_for_and_its_seat_goes_on_offer(go):
    game = start(run_when_ready=True)
    deactivate("east")
    write(game, "WEST", "")
    go(MINUTE)
    assert (number(game), seat(game, "EAST").on_offer) == (2, True)


def test_an_absentee_cannot_hold_up_taking_a_turn_back():
    game = start()
    run(game)
    offer_seat(game, "EAST")
    assert ask_to_take_back(game, 2, account("west"))


def test_a_deactivated_account_fills_no_draw_and_is_dealt_nothing(go):
    game = form(allotment="draw")
    game.seats.exclude(kingdom__in=["WEST", "EAST"]).update(in_lobby=False)
    for name in ("troll", "ann"):
        joining.enter_draw(game, account(name), ["WEST"])
    deactivate("troll")
    go(MINUTE)
    assert Game.objects.get().is_forming
    joining.enter_draw(game, account("bob"), [])
    go(MINUTE)
    assert dict(game.seats.held().values_list("kingdom", "player__username")) == {
        "WEST": "ann",
        "EAST": "bob",
    }
    assert not game.candidates.exists()


def test_a_deactivated_account_holds_no_seat_in_a_forming_game(go):
    game = form(starts_at=timezone.now() + DAY)
    game.seats.exclude(kingdom__in=["WEST", "EAST"]).update(in_lobby=False)
    for name, kingdom in (("troll", "WEST"), ("ogre", "EAST")):
        joining.take_seat(game, kingdom, account(name))
        deactivate(name)
    go(MINUTE)
    assert with_headcount(Game.objects.all()).values_list("players", "free").get() == (0, 2)
    joining.take_seat(game, "WEST", account("ann"))
    go(DAY)
    assert list(game.seats.held().values_list("player__username", flat=True)) == ["ann"]
    assert number(game) == 1


def test_a_turn_with_nobody_awaited_keeps_to_its_deadline(go):
    game = start(interval=DAY, run_when_ready=True)
    offer_seat(game, "EAST")
    go_away(seat(game, "WEST"), 1, 3)
    go(HOUR, 23)
    assert number(game) == 1
    go(HOUR)
    assert state(game) == (2, "running", False)


def test_a_game_that_all_ignore_pauses_says_so_once_and_falls_silent(go):
    game = start(interval=DAY, organiser=account("west"), gms=[])
    go(6 * HOUR, 8)
    assert state(game) == (2, "paused", True)
    assert sum(text.startswith("Nobody is playing") for text in told("west")) == 1
    count = Notice.objects.count()
    go(DAY, 30)
    assert (Notice.objects.count(), misses("west")) == (count, [1])


@pytest.mark.parametrize("who", ["a player", "a newcomer", "the GM", "one who had handed over"])
def test_whoever_comes_back_wakes_it_with_a_whole_turn_to_play(go, who):
    game = start(("WEST", "EAST", "HILL"), interval=DAY)
    go_away(seat(game, "HILL"), 1, 9)
    go(DAY, 9)
    assert state(game) == (2, "paused", True)
    if who == "a player":
        write(game, "WEST", "")
    elif who == "a newcomer":
        joining.take_seat(game, "SOUT", account("heir"))
    elif who == "the GM":
        resume(game, 2, account("gm"))
    else:
        come_back(seat(game, "HILL"))
    assert (state(game), left(game)) == ((2, "running", False), DAY)
    assert told("east")[-1] == "The game goes on. Turn 2 is due on Thursday 11 March at 12:00 UTC."
    go(HOUR)
    assert reminders("east") == 2  # one for each deadline that has come, and none yet for this


def test_a_game_on_fixed_days_wakes_to_its_own_hour(go):
    game = start(weekdays=[3], time_of_day=time(18))
    go(DAY, 20)
    assert state(game) == (2, "paused", True)
    write(game, "WEST", "")
    assert f"{game.current_turn().deadline:%A %H:%M}" == "Thursday 18:00"


def test_a_game_that_all_have_left_plays_no_more_turns(go):
    game = start(interval=DAY)
    for name in ("west", "east"):
        leave(game, account(name))
    go(DAY, 3)
    assert state(game) == (1, "paused", True)
    assert told("gm")[-1].startswith("Nobody is playing")


def test_a_game_set_up_for_the_computer_alone_plays_on(go):
    game = start((), interval=DAY)
    go(DAY, 2)
    assert state(game) == (3, "running", False)


def test_a_sheet_does_not_end_a_pause_that_somebody_called_for():
    game = start(interval=DAY)
    pause(game, 1, "Exams.", account("gm"))
    write(game, "WEST", "")
    assert state(game) == (1, "paused", False)


@pytest.mark.parametrize(("slept", "given"), [(1, 3), (10, 10), (600, 30)])
def test_a_quick_game_stops_when_the_table_empties_and_gives_time_to_gather(go, slept, given):
    game = start(interval=3 * MINUTE, run_when_ready=True)
    go(3 * MINUTE)
    assert (state(game), misses("west")) == ((1, "paused", True), [])
    go(slept * MINUTE)
    write(game, "WEST", "")
    assert left(game) == given * MINUTE


def test_a_three_minute_game_reminds_a_minute_ahead_with_no_mail_server(clock, settings):
    settings.HYBORIA_MAIL = False
    start(interval=3 * MINUTE)
    for seconds, count in ((119, 0), (1, 1), (10, 1)):
        clock.now += timedelta(seconds=seconds)
        make_round()
        assert reminders("west") == count


def test_a_newcomer_is_told_the_deadline_and_charged_only_for_a_whole_turn(go):
    game = start(("WEST",), interval=3 * DAY, missed_turns_allowed=1)
    write(game, "WEST", "")
    go(3 * DAY - 2 * MINUTE)
    joining.take_seat(game, "EAST", account("heir"))
    assert told("heir")[0].endswith("Turn 1 is due on Thursday 4 March at 12:00 UTC.")
    go(2 * MINUTE)
    assert (number(game), misses("heir"), seat(game, "EAST").on_offer) == (2, [], False)
    go(3 * DAY)
    assert misses("heir") == [2]


def test_only_those_who_saved_nothing_are_told_that_the_caretaker_played():
    game = start(("WEST", "EAST", "HILL"))
    write(game, "WEST", "", ready=False)
    go_away(seat(game, "HILL"), 1, 2)
    run(game)
    stood_in = [name for name in ("west", "east", "hill") if "caretaker" in told(name)[-1]]
    assert stood_in == ["east"]


@pytest.mark.parametrize(("anonymous", "ending"), [(False, ": heir."), (True, ".")])
def test_the_others_are_told_when_a_ruler_changes(anonymous, ending):
    game = start(anonymous=anonymous)
    title = seat(game, "EAST").title
    leave(game, account("east"))
    joining.take_seat(game, "EAST", account("heir"))
    assert told("west")[-2:] == [
        f"{title} has lost its player, and the computer rules it.",
        f"{title} has a new ruler{ending}",
    ]
    delete_account(account("heir"))
    assert "heir" not in str(list(Notice.objects.values_list("facts")))
