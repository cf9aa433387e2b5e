"""A clock that a test moves by hand, with the server up all the while.

def test_a_deadline(clock):
    game = start(interval=DAY)
    clock.go(DAY)
"""

from datetime import UTC, datetime

import pytest
from django.apps import apps
from django.utils import timezone

from games.models import Heartbeat, Notice
from hyboria.mail.reminders import remind
from turns.sweep import run_dispatched, sweep


class SweptClock:
    now = datetime(2027, 3, 1, 12, tzinfo=UTC)  # a Monday

    def go(self, step, times=1):
        for _ in range(times):
            self.now += step
            Heartbeat.objects.update(at=self.now)
            remind()
            sweep(run_dispatched)


@pytest.fixture
def clock(db, monkeypatch):
    clock = SweptClock()
    for model in apps.get_models():
        for field in model._meta.fields:
            if field.default is timezone.now:
                monkeypatch.setattr(field, "get_default", lambda: clock.now)
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


def told(name):
    """The words of a person's notices, oldest first."""
    return [each.text for each in Notice.objects.filter(user__username=name).order_by("pk")]
