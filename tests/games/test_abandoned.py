"""A solo game that nobody plays is deleted, but never without a warning."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games.accounts.tidying import BETWEEN_TIDYINGS
from games.models import Game, Notice
from games.seating import seat_player
from hyboria.mail.models import Subscription
from hyboria.mail.sending import send_due
from tests.support.games import MARCH, account, run, start, write
from turns.ending import end_game


@pytest.fixture
def wait(clock):
    """Let some days pass with the site running, and then one round of tidying."""
    return lambda days: clock.go(timedelta(days=days) + BETWEEN_TIDYINGS)


@pytest.fixture
def solo_game(clock):
    return start(("WEST",), solo=True, gms=[])


def told(name="west"):
    notices = account(name).notices.filter(kind=Notice.Kind.TIDYING).order_by("pk")
    return [notice.facts["type"] for notice in notices]


def test_its_player_is_warned_on_the_site_and_by_mail_and_told_when_it_is_gone(
    solo_game, wait, client, settings, mailoutbox
):
    settings.HYBORIA_MAIL, west = True, account("west")
    west.email = "west@example.org"
    west.save()
    Subscription.objects.create(user=west, confirmed=west.email, muted=["seat", "report"])
    wait(89)
    assert told() == []

    wait(1)
    send_due()
    day = timezone.now() + timedelta(days=60)
    warning = f"will be deleted on {day.day} {day:%B %Y}"
    client.force_login(west)
    assert warning in client.get(reverse("mail:notices")).text
    assert warning in mailoutbox[-1].subject

    wait(59)
    assert (told(), Game.objects.count()) == (["GameAbandoned"], 1)
    wait(1)
    assert (told(), Game.objects.count()) == (["AbandonedGameDeleted"], 0)
    assert "“The Marches” has been deleted" in client.get(reverse("mail:notices")).text


def test_a_game_that_was_idle_long_before_any_warning_still_gets_the_whole_of_it(solo_game, wait):
    for days in (1000, 0, 59):
        wait(days)
    assert (told(), Game.objects.count()) == (["GameAbandoned"], 1)


@pytest.mark.parametrize("play", [run, lambda game: write(game, "WEST", MARCH, ready=False)])
def test_playing_voids_the_warning(solo_game, wait, play):
    wait(90)
    wait(30)
    play(solo_game)
    wait(89)
    assert (told(), Game.objects.count()) == (["GameAbandoned"], 1)
    wait(1)
    assert (told(), Game.objects.count()) == (["GameAbandoned"] * 2, 1)


def test_a_new_player_is_warned_afresh(solo_game, wait):
    wait(90)
    seat_player(solo_game, "WEST", account("heir"), account("gm"), replace=True)
    wait(90)
    assert (told("heir"), Game.objects.count()) == (["GameAbandoned"], 1)


def test_shared_and_finished_games_are_kept(solo_game, game, wait):
    end_game(solo_game, 1, account("gm"))
    start((), solo=True)  # with nobody to warn
    for _ in range(2):
        wait(1000)
    assert (told(), Game.objects.count()) == ([], 3)


def test_the_host_can_keep_every_game(solo_game, wait, settings):
    settings.HYBORIA_TIDY_GAMES = False
    for _ in range(2):
        wait(1000)
    assert (told(), Game.objects.count()) == ([], 1)
