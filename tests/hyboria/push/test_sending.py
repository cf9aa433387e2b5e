"""From a notice to the push that a stand-in receives."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from games import news
from games.deadlines import pause
from games.models import Game, Notice, Turn
from games.notices import tell
from hyboria.mail import rounds as mail_rounds
from hyboria.outbound import guard
from hyboria.push import keys, sending
from hyboria.push.models import Device
from tests.support import games as played
from tests.support.bare_games import end_turn, hand_in
from tests.support.outbound import deliver_all
from tests.support.push import Phone, verified_claims

REPORT = "Your report of turn 1 is ready."


def test_a_turns_push_is_signed_and_decrypts_to_its_notice(transactional_db, stand_in, settings):
    game = played.start(("WEST", "EAST"))
    deliver_all()
    player = played.seat(game, "WEST").player
    phone = Phone(stand_in.url("/push/1")).subscribe(player)
    site_key = re.search(r'data-key="(.+?)"', phone.client.get("/notices/").text)[1]
    settings.SITE_URL = "https://hyboria.example.org"
    Notice.objects.update(awaits_push=False)

    played.run(game)
    deliver_all()

    (post,) = stand_in.received
    words, notice = phone.read(post), player.notices.filter(kind="report").first()
    assert (words["title"], words["body"]) == (game.name, notice.text)
    assert words["body"].startswith(REPORT)
    assert words["url"] == f"/games/{game.pk}/report/"
    claims = verified_claims(post, site_key)
    assert (claims["aud"], claims["sub"]) == (stand_in.origin, "https://hyboria.example.org")
    assert 3600 < claims["exp"] - timezone.now().timestamp() < 86400
    assert post.headers["Urgency"] == "normal"
    assert 2 * 86400 < int(post.headers["TTL"]) <= 3 * 86400
    assert re.fullmatch(r"[\w-]{24}", post.headers["Topic"])


def test_the_sites_key_follows_from_its_secret_alone(settings):
    first = keys.public_key()
    keys._private_key.cache_clear()
    assert keys.public_key() == first
    settings.SECRET_KEY = "another site's"
    assert keys.public_key() != first


def test_each_device_of_the_reader_is_told_once_and_nobody_else(game, north, phone, stand_in):
    tablet = Phone(stand_in.url("/push/tablet")).subscribe(north)
    Phone(stand_in.url("/push/south")).subscribe(game.seats.get(kingdom="SOUTH").player)
    tell([north.pk], game, news.LetterArrived("South"))
    deliver_all()
    Notice.objects.update(awaits_push=True)  # as a second process may have seen it
    deliver_all()
    to_phone, to_tablet = sorted(stand_in.received, key=lambda post: post.path)
    assert phone.read(to_phone) == tablet.read(to_tablet)
    assert phone.read(to_phone)["body"] == "A letter has come from South."
    assert phone.read(to_phone)["url"] == f"/games/{game.pk}/letters/"
    assert to_phone.headers["Topic"] != to_tablet.headers["Topic"]


def test_apple_is_sent_no_topic(game, north, phone, stand_in, monkeypatch):
    def as_apple(url, kind):
        return replace(guard.check_address(url, kind), service=guard.APPLE)

    monkeypatch.setattr(sending, "check_address", as_apple)
    tell([north.pk], game, news.ReportReady(1))
    deliver_all()
    assert "Topic" not in stand_in.received[0].headers


def test_no_push_holds_a_receipt_a_players_name_or_typed_words(game, north, heard):
    for each in (
        news.SheetReceipt(1, ["NORTH-1 Spy 4"], []),
        news.PlainText("Bob rules South"),
        news.OrganiserAnnounced("Bob rules South"),
        news.RulerNamed("South", "Bob"),
        news.GamePaused("Bob is ill"),
    ):
        tell([north.pk], game, each)
    told = heard()
    assert len(told) == 4
    assert "The game is paused." in told
    assert not [body for body in told if "Bob" in body or "Spy" in body]


def test_the_longest_words_fit_in_a_push(game, north, heard):
    Game.objects.update(name="🐍" * Game._meta.get_field("name").max_length)
    tell([north.pk], game, news.SeatsOnOffer(["a" + "\u0301" * 3000, "🐍" * 3000]))
    assert len(heard()) == 1


def test_only_a_games_latest_report_goes_but_every_letter(game, north, heard):
    for each in (news.GameBegun(), news.ReportReady(1), *map(news.LetterArrived, "AB")):
        tell([north.pk], game, each)
    assert heard() == ["A letter has come from A.", "A letter has come from B.", REPORT]


def test_what_is_read_muted_old_or_of_a_solo_game_is_not_pushed(game, north, heard):
    tell([north.pk], game, news.LetterArrived("Read"))
    Notice.objects.update(read_at=timezone.now())
    tell([north.pk], game, news.SeatLost("Old"))
    Notice.objects.filter(kind="seat").update(created_at=timezone.now() - timedelta(days=4))
    Device.objects.update(muted=["deadline"])
    tell([north.pk], game, news.GameResumed())
    assert heard() == []
    Game.objects.update(solo=True)
    tell([north.pk], game, news.ReportReady(1))
    assert heard() == []


@pytest.fixture
def last_minute(game, settings):
    """Of a three-minute turn, on a site with no mail."""
    assert not settings.HYBORIA_MAIL
    now = timezone.now()
    Game.objects.update(interval=timedelta(minutes=3))
    game.refresh_from_db()
    Turn.objects.update(
        opened_at=now - timedelta(seconds=121), deadline=now + timedelta(seconds=59)
    )


def test_a_reminder_is_urgent_and_dies_with_its_deadline(game, last_minute, phone, stand_in):
    # An earlier round is held up by its mail servers.
    with mail_rounds._UNDER_WAY["sending"], mail_rounds._UNDER_WAY["collecting"]:
        mail_rounds.make_round()
    deliver_all()
    (post,) = stand_in.received
    assert phone.read(post)["body"].startswith("You have saved no orders for turn 1. Turn 1 is due")
    assert post.headers["Urgency"] == "high"
    assert 0 < int(post.headers["TTL"]) <= 59


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda game: hand_in(game, "NORTH"),
        end_turn,
        lambda game: pause(game, 1, "", None),
        lambda game: Turn.objects.update(deadline=timezone.now() + timedelta(days=1)),
    ],
    ids=["handed in", "run", "paused", "extended"],
)
def test_a_stale_reminder_is_not_sent(game, north, last_minute, heard, meanwhile):
    mail_rounds.make_round()
    assert north.notices.filter(kind="reminder").exists()
    meanwhile(game)
    assert not [body for body in heard() if "no orders" in body]


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(game, north, phone, stand_in, status):
    stand_in.answer(status)
    tell([north.pk], game, news.ReportReady(1))
    deliver_all()
    assert not Device.objects.exists()
    assert "data-push-off" in phone.client.get("/notices/").text
