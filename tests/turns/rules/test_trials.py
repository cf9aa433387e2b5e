from kingdoms.rules.tuning import Tuning
from tests.support.tabletop import marches
from turns.rules.simulation.measures import Verdict
from turns.rules.simulation.trials import trial_findings


def test_the_trial_battles_meet_their_targets():
    found = trial_findings(marches(), Tuning())

    assert len(found) == 11
    assert [each for each in found if each.verdict is not Verdict.MET] == []
