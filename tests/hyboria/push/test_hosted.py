"""Push and chat from a real Celery worker, on Redis and PostgreSQL, with no mail server."""

from datetime import timedelta

from django.utils import timezone

from games.models import Notice
from hyboria.chat import channels
from tests.support.games import account, player, start, write
from tests.support.processes import wait_until
from tests.support.push import Phone


def test_a_quick_game_reminds_runs_and_reports_while_other_services_hang_or_are_dead(
    hosted, settings, new_stand_in
):
    sound, hanging, dead = new_stand_in(), new_stand_in(), new_stand_in()
    hanging.hang()
    dead.close()
    settings.SECRET_KEY = hosted.environment["HYBORIA_SECRET_KEY"] = "shared-with-the-stack" * 3
    hosted.environment["HYBORIA_SEND_TO"] = ",".join(settings.HYBORIA_SEND_TO)
    game = start(interval=timedelta(minutes=3))
    Notice.objects.all().delete()
    channels.connect(game, hanging.url("/api/webhooks/1/token"), account("gm"))
    *_, phone = (Phone(to.url()).subscribe(player(game, "WEST")) for to in (hanging, dead, sound))

    def is_told(words):
        return lambda: any(words in phone.read(post)["body"] for post in sound.received)

    hosted.start("worker", "beat")
    wait_until(lambda: hanging.received, "the channel's first post")
    game.turns.update(deadline=timezone.now() + timedelta(seconds=59))
    wait_until(is_told("You have saved no orders for turn 1."), "the reminder")
    for kingdom in ("WEST", "EAST"):
        write(game, kingdom, "")
    wait_until(is_told("Your report of turn 1 is ready."), "the report")

    assert len(sound.received) == 2
    assert "Traceback" not in hosted.processes["worker"].output
