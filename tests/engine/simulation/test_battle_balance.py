from engine.simulation.battle_balance import trial_findings
from engine.simulation.targets import TargetStatus
from engine.world.tuning import Tuning
from tests.support.tabletop import marches


def test_the_trial_battles_meet_their_targets():
    found = trial_findings(marches(), Tuning())

    assert len(found) == 11
    assert [each for each in found if each.verdict is not TargetStatus.MET] == []
