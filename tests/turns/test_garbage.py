import gc
import weakref

import pytest

from turns.garbage import collected_afterwards


class Knot:
    def __init__(self):
        self.end = self


def test_a_turns_garbage_is_collected_when_it_ends_and_not_before():
    with collected_afterwards():
        knot = weakref.ref(Knot())
        for _ in range(5000):
            Knot()
        assert knot() is not None
    assert knot() is None


def test_the_collector_runs_again_after_a_turn_that_fails():
    with pytest.raises(ZeroDivisionError), collected_afterwards():
        raise ZeroDivisionError
    assert gc.isenabled()
