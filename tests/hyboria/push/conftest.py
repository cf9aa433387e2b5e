from datetime import timedelta

import pytest

from games.models import Notice, User
from tests.support.bare_games import set_table
from tests.support.outbound import deliver_all
from tests.support.push import Phone


@pytest.fixture
def game(transactional_db):
    game = set_table(interval=timedelta(days=2))
    Notice.objects.all().delete()
    return game


@pytest.fixture
def north(game):
    return User.objects.get(username="north")


@pytest.fixture
def phone(north, stand_in):
    return Phone(stand_in.url("/push/north")).subscribe(north)


@pytest.fixture
def heard(phone, stand_in):
    """Makes the rounds, and gives the words of the pushes that have come since it was asked."""

    def listen():
        deliver_all()
        posts, stand_in.received = stand_in.received, []
        return sorted(phone.read(post)["body"] for post in posts)

    return listen
