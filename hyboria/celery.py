"""The Celery app of a hosted site. Its tasks and their schedule are in `turns.tasks`."""

import os

import django
from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hyboria.settings")
django.setup()

from turns.tasks import BEAT_SCHEDULE  # noqa: E402 (the tasks import models, which need setup)

app = Celery("hyboria")
app.config_from_object("django.conf:settings", namespace="CELERY")
# The database owns every deadline and the next sweep finds whatever was lost, so nothing here is
# kept: no results, no late acknowledgements, no schedule file.
app.conf.update(
    beat_schedule=BEAT_SCHEDULE,
    beat_scheduler="celery.beat:Scheduler",
    task_ignore_result=True,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_prefetch_multiplier=1,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    worker_enable_remote_control=False,
)
