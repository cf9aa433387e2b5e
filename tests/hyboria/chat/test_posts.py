"""A game's posts, as a stand-in on loopback receives them.

Its answers are those that Discord's “Rate Limits” and “Execute Webhook”, and Slack's “Sending
messages using incoming webhooks”, describe.
"""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games import deadlines
from games.models import Game, Notice
from hyboria.chat import channels
from hyboria.chat.gathering import gather
from hyboria.chat.models import ChatChannel, ChatPost
from hyboria.deliveries import COURIERS
from hyboria.outbound.rounds import make_round
from tests.support.games import MARCH, account, form, run, start, write
from tests.support.outbound import deliver_all
from tests.support.services import at_once
from turns.ending import end_game
from turns.starting import begin_game
from turns.taking_back import take_back

DISCORD, SLACK = "/api/webhooks/123/the-secret-token", "/services/T1/B2/thesecrettoken"
DAY = timedelta(days=1)


def connected(stand_in, game=None, path=DISCORD):
    """The greeting has been sent and put aside."""
    game = game or start(interval=DAY)
    channels.connect(game, stand_in.url(path), account("gm"))
    deliver_all()
    stand_in.received.clear()
    return game


def second_lines(stand_in):
    return [post.json["content"].splitlines()[1] for post in stand_in.received]


def let_time_pass():
    ChatPost.objects.exclude(due_at=None).update(due_at=timezone.now())
    deliver_all()


@pytest.fixture
def game(stand_in, transactional_db):
    return connected(stand_in)


def test_a_whole_game_is_posted_once_and_in_order_however_late_the_round(
    stand_in, transactional_db
):
    game = connected(stand_in, form(interval=DAY, ice_age_earliest=2, ice_age_latest=2))
    begin_game(game)
    deadlines.pause(game, 1, "A storm.", None)
    deadlines.resume(game, 1, None)
    run(game)
    deadlines.set_deadline(game, 2, timezone.now() + 2 * DAY, None)
    run(game)

    deliver_all()
    deliver_all()

    assert second_lines(stand_in) == [
        "The game has begun.",
        "The game is paused. A storm.",
        "The game goes on.",
        "Turn 1 has run.",
        "The GM has moved the deadline.",
        "Turn 2 has run.",
        f"The game is over, with {game.standings[0]['name']} in first place.",
    ]
    assert not ChatChannel.objects.exists(), "The address is kept after the last post"


def test_a_turns_post_has_the_chronicle_the_next_deadline_and_a_link(
    game, stand_in, settings, client
):
    settings.HYBORIA_URL_IS_SET, settings.SITE_URL = True, "https://play.example.org"
    news = []
    while not news:
        run(game)
        deliver_all()
        post = stand_in.received[-1]
        news = re.findall(r"^- (.*)", post.json["content"], re.MULTILINE)

    turn = game.current_turn()
    at = int(turn.deadline.timestamp())
    assert post.path == "/api/v10/webhooks/123/the-secret-token?wait=true"
    assert post.headers["Content-Type"] == "application/json"
    assert post.headers["User-Agent"].startswith("DiscordBot (")
    assert post.json["content"].endswith(
        f"Turn {turn.number} is due on <t:{at}:F> (<t:{at}:R>).\n"
        f"https://play.example.org/games/{game.pk}/"
    )
    client.force_login(account("gm"))
    chronicle = client.get(f"/games/{game.pk}/chronicle/").text
    assert news[0] in re.sub(r"<svg.*?</svg>|<.*?>", "", chronicle)


def test_a_channel_is_told_nothing_from_before_it_was_connected(stand_in, transactional_db):
    game = start()
    run(game)
    channels.connect(game, stand_in.url(DISCORD), account("gm"))
    deliver_all()
    assert second_lines(stand_in) == [channels.GREETING]


def test_an_anonymous_games_posts_hold_no_name_order_seed_or_invitation(stand_in, transactional_db):
    game = start(anonymous=True, interval=DAY)
    for seat in game.seats.held():
        seat.player.username = f"valeria-{seat.pk}"
        seat.player.save()
    connected(stand_in, game)
    write(game, "WEST", MARCH)
    deadlines.pause(game, 1, "Valeria is ill", None)
    deadlines.resume(game, 1, None)
    run(game)
    end_game(game, 2, account("gm"))
    deliver_all()

    sent = b"".join(post.body for post in stand_in.received).decode().lower()
    assert len(stand_in.received) == 4
    assert not [s for s in ("valeria", "ia-1", game.seed, game.invitation.lower()) if s in sent]


def test_an_invitation_in_the_reason_for_a_pause_is_left_out(game, stand_in):
    Game.objects.update(invitation="comeandplay")
    deadlines.pause(game, 1, "Bring a friend: /join/comeandplay/", None)
    deliver_all()
    assert second_lines(stand_in) == ["The game is paused. Bring a friend: /join/…/"]


def test_a_turn_that_is_taken_back_before_it_is_posted_is_not_posted(game, stand_in):
    run(game)
    gather()
    take_back(game, 2, account("gm"))
    deliver_all()
    assert second_lines(stand_in) == ["Turn 1 was taken back."]


def test_a_post_that_is_rate_limited_waits_as_asked_and_keeps_its_place(game, stand_in):
    body = b'{"message": "You are being rate limited.", "retry_after": 64.57, "global": false}'
    stand_in.answer(429, {"Retry-After": "65"}, body)
    deadlines.pause(game, 1, "", None)
    deadlines.resume(game, 1, None)
    before = timezone.now()

    deliver_all()

    assert second_lines(stand_in) == ["The game is paused."]
    assert ChatPost.objects.get(text="The game is paused.").due_at >= before + timedelta(seconds=65)
    let_time_pass()
    assert second_lines(stand_in)[1:] == ["The game is paused.", "The game goes on."]


@pytest.mark.parametrize(
    ("path", "status", "body"),
    [
        (DISCORD, 404, b'{"message": "Unknown Webhook", "code": 10015}'),
        (DISCORD, 401, b'{"message": "Invalid Webhook Token", "code": 50027}'),
        (SLACK, 404, b"no_service"),
        (SLACK, 410, b"channel_is_archived"),
        (SLACK, 403, b"action_prohibited"),
    ],
)
def test_a_webhook_that_is_gone_is_never_tried_again(
    stand_in, transactional_db, client, caplog, path, status, body
):
    game = connected(stand_in, path=path)
    stand_in.answer(status, body=body)
    deadlines.pause(game, 1, "", None)
    deadlines.resume(game, 1, None)
    deliver_all()
    run(game)
    let_time_pass()

    assert len(stand_in.received) == 1
    assert ChatChannel.objects.get().address == ""
    assert "takes no more posts" in Notice.objects.get(user__username="gm").text
    client.force_login(account("gm"))
    assert "Make a new webhook" in client.get(f"/games/{game.pk}/").text
    assert "token" not in caplog.text


def test_a_refused_post_is_logged_with_its_reason_and_does_not_stop_the_next(
    game, stand_in, caplog
):
    stand_in.answer(400, body=f"invalid_payload\nfor {DISCORD}".encode())
    deadlines.pause(game, 1, "", None)
    deliver_all()
    assert "400 'invalid_payload" in caplog.text
    assert "secret-token" not in caplog.text
    assert ChatChannel.objects.get().trouble == "rejected"
    deadlines.resume(game, 1, None)
    deliver_all()
    assert (len(stand_in.received), ChatChannel.objects.get().trouble) == (2, "")


def test_the_page_says_when_the_service_keeps_failing(game, stand_in, client):
    stand_in.answer(500)
    stand_in.answer(503)
    run(game)
    deliver_all()
    let_time_pass()
    client.force_login(account("gm"))
    assert "1 is waiting" in client.get(f"/games/{game.pk}/").text
    let_time_pass()
    assert "is waiting" not in client.get(f"/games/{game.pk}/").text


def test_a_service_that_hangs_holds_up_no_turn_and_no_other_service(game, stand_in, new_stand_in):
    sound = new_stand_in()
    other = connected(sound)
    stand_in.hang()
    run(game)
    [hanging] = make_round(COURIERS)

    run(game)
    run(other)
    for thread in make_round(COURIERS):
        thread.join()

    assert hanging.is_alive()
    assert (game.current_turn().number, second_lines(sound)) == (3, ["Turn 1 has run."])
    stand_in.release()
    hanging.join()
    deliver_all()
    assert second_lines(stand_in) == ["Turn 1 has run.", "Turn 2 has run."]


@pytest.mark.postgres
def test_two_workers_queue_each_post_once(stand_in):
    game = connected(stand_in)
    run(game)
    deadlines.pause(game, 2, "", None)
    assert at_once(gather, gather, gather) == [None] * 3
    deliver_all()
    assert second_lines(stand_in) == ["Turn 1 has run.", "The game is paused."]
