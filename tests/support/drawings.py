"""Each test begins with nothing drawn. `with afresh():` draws all that is asked for again."""

from unittest.mock import patch

import pytest

from kingdoms.drawn import ROOM, SLOTS, Ring


@pytest.fixture(autouse=True)
def nothing_drawn():
    with patch("kingdoms.drawn._ring", Ring(ROOM, SLOTS)):
        yield


def afresh():
    return patch("kingdoms.drawn._ring", Ring(room=1, slots=1))
