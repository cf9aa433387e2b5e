"""The Celery app of a hosted site. Its tasks run turns, and the rounds of mail and deliveries."""

import os

import django
from celery import Celery, Task
from celery.beat import Scheduler
from celery.signals import worker_init

from hyboria.watchdog import notify_watchdog

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hyboria.settings")
django.setup()

from games.leases import LONGEST_RUN  # noqa: E402 (these import models, which need setup)
from hyboria.backups.keys import adopt_stored_key  # noqa: E402
from hyboria.deliveries import COURIERS  # noqa: E402
from hyboria.mail import tasks as mail_tasks  # noqa: E402
from hyboria.outbound.rounds import make_round  # noqa: E402
from turns import tasks as turn_tasks  # noqa: E402


class SiteTask(Task):  # type: ignore[misc]
    def before_start(self, *job: object) -> None:
        notify_watchdog()

    def after_return(self, *job: object) -> None:
        """A round of deliveries, which as a task of its own would queue behind every due turn.

        The sweep makes sure of one a second. Its posts go on in threads, and hold up no worker.
        """
        make_round(COURIERS)


class WatchdogScheduler(Scheduler):  # type: ignore[misc]
    def tick(self, *args: object, **kwargs: object) -> object:
        """Celery's own waits for the time that it last ran, even if the clock has gone back."""
        notify_watchdog()
        for entry in self.schedule.values():
            if entry.last_run_at > (now := self.app.now()):
                entry.last_run_at, self._heap = now, None
        return super().tick(*args, **kwargs)


@worker_init.connect  # type: ignore[untyped-decorator]
def _start_worker(**_: object) -> None:
    adopt_stored_key()  # it signs the links in mail, and pushes


app = Celery("hyboria", task_cls=SiteTask)
app.config_from_object("django.conf:settings", namespace="CELERY")
# The database owns every deadline and the next sweep finds whatever was lost, so nothing here is
# kept: no results, no late acknowledgements, no schedule file.
app.conf.update(
    beat_schedule=turn_tasks.BEAT_SCHEDULE | mail_tasks.BEAT_SCHEDULE,
    beat_scheduler="hyboria.celery:WatchdogScheduler",
    task_ignore_result=True,
    task_time_limit=LONGEST_RUN.total_seconds(),  # then its process is killed and replaced
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_prefetch_multiplier=1,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    worker_enable_remote_control=False,
)
