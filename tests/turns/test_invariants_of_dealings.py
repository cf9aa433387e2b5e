"""An edit or an import may not leave offers and promises that name what does not exist."""

import pytest
from msgspec.structs import replace

from engine.world.bargains import KeepOutPledge, WarPledge
from tests.support.bargains import agree
from tests.support.tabletop import Tabletop
from turns.world_editing.invariants import faults


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"to": "ATLA"}, "“ATLA” is not another kingdom’s code."),
        ({"pledge": WarPledge("WILD", 9)}, "“WILD” is not another kingdom’s code."),
        ({"pledge": KeepOutPledge(999, 2)}, "There is no province 999."),
        (
            {"by": "HILL"},
            "Each offer and promise of WEST must be between it and one other kingdom.",
        ),
    ],
)
def test_a_promise_that_could_not_be_judged_is_a_fault(change, fault):
    table = Tabletop().seasons()
    agree(table, "Good gift")
    assert not list(faults(table.world, table.scenario))

    promises = table.world.kingdoms["WEST"].dealings.promises
    promises[0] = replace(promises[0], **change)

    assert list(faults(table.world, table.scenario)) == [fault]
