from engine import Game
from engine.events.campaigns import SetPieceArranged
from engine.simulation.record import early_and_late_treasuries, record_game
from engine.view.standing import Milestone
from tests.support.players import played_turns
from tests.support.tabletop import marches


def history(*treasuries):
    return [Milestone(turn, held, 4, 0, 0) for turn, held in enumerate(treasuries)]


def test_a_treasury_is_averaged_over_twelve_turns_at_each_end_without_the_start():
    long = history(9999, *[100, 200] * 6, 5000, *[300] * 12)

    assert early_and_late_treasuries(long) == (150, 300)
    assert early_and_late_treasuries(long[:24]) is None


def test_a_record_follows_each_kingdoms_land_and_battles_through_a_game():
    steps = list(played_turns(Game(marches(), "first", level="hard"), 20))
    worlds = [steps[0].before, *(step.played.world for step in steps)]
    land = [key for key, each in marches().lands.items() if not each.sea]

    record = record_game(marches(), "first", steps)

    for code, result in record.kingdoms.items():
        held = [sum(world.provinces[key].owner == code for key in land) for world in worlds]
        reports = [step.played.reports[code] for step in steps]
        arranged = sum(len(report.events_of(SetPieceArranged)) for report in reports)
        assert (result.peak, result.provinces) == (max(held), held[-1])
        assert result.was_empire == any(world.kingdoms[code].imperial for world in worlds)
        assert result.set_pieces <= arranged
    assert any(result.set_pieces for result in record.kingdoms.values())
    assert len(record.owner_changes) == record.changed_hands.part > 0
