import msgspec

from engine.events.battles import BattleFought
from kingdoms.playback.steps import QUIET, turn_on_map
from kingdoms.reporting.context import ReportContext
from kingdoms.reporting.prose_writer import ProseWriter
from tests.support.warfare import FOOT, KNIGHTS, Campaign

OPEN_FIELD = "Invasion of 5: Armies IA-1; Commander WEST-2; Battle Open Field"


def play(war, **written):
    """Each kingdom's turn, as its map plays it."""
    last = dict(war.views)
    return {
        code: turn_on_map(
            ReportContext(
                report, ProseWriter(war.scenario, code), war.tuning, last[code], war.chronicle
            )
        )
        for code, report in war.play(**written).items()
    }


def drawn(turn):
    return [
        (mark.kind.value, mark.origin, mark.province) for step in turn.steps for mark in step.marks
    ]


def invasion(invaders=None):
    war = Campaign()
    war.muster("WEST", "IA-1", invaders or {FOOT: 16, KNIGHTS: 8})
    return war.prepare(WEST="Intent to Invade 5").fight("Open Field", 5)


def test_a_conquest_plays_as_invasion_then_battle_then_a_change_of_hands():
    turns = play(invasion(), WEST=OPEN_FIELD)

    fight, conquest = turns["WEST"].steps
    assert drawn(turns["WEST"]) == [("invasion", 2, 5), ("battle", None, 5), ("conquest", None, 5)]
    assert fight.caption.startswith("We invade Thornfield. We defeat ")
    assert (fight.marks[1].key, fight.frame, fight.taken) == ("battle-5", (2, 5), ())
    assert conquest.taken == (5,)
    assert turns["WEST"].summary == "One invasion, one victory and one province won."
    assert turns["EAST"].summary == "One defeat and one province lost."
    tones = [mark.tone for step in turns["EAST"].steps for mark in step.marks]
    assert tones == ["foreign", "error", "error"]


def test_a_province_that_changed_hands_twice_is_taken_from_its_last_holder():
    war = invasion()
    last = msgspec.structs.replace(war.views["WEST"], conquered={5: "HILL"})
    report = war.play(WEST=OPEN_FIELD)["WEST"]

    turn = turn_on_map(ReportContext(report, ProseWriter(war.scenario, "WEST"), war.tuning, last))

    assert turn.steps[-1].caption == "We take Thornfield from Eastmark."


def test_a_failed_invasion_takes_nothing():
    war = invasion({FOOT: 12})
    war.muster("EAST", "PA-5", {KNIGHTS: 30})

    turns = play(war, WEST=OPEN_FIELD)

    (ours,), (theirs,) = turns["WEST"].steps, turns["EAST"].steps
    assert ours.caption.endswith("Our invasion fails.")
    assert theirs.caption.endswith("The invaders are driven out.")
    assert ours.taken == theirs.taken == ()


def test_marches_come_first_and_a_refused_one_is_not_drawn():
    marched = play(Campaign(), WEST="Intent to Raid 5\nIA-1 Move to Province 4")["WEST"]
    refused = play(Campaign(), WEST="IA-1 Move to Province 8")["WEST"]

    assert drawn(marched) == [("march", 2, 4), ("intent", None, 5)]
    assert (refused.steps, refused.summary) == ((), QUIET)


def test_a_raid_is_drawn_for_both_sides_and_for_nobody_else():
    war = Campaign().prepare(WEST="Intent to Raid 5")

    turns = play(war, WEST="Raid 1 on 5: Army PA-2")

    assert drawn(turns["WEST"]) == drawn(turns["EAST"]) == [("raid", 2, 5)]
    assert turns["HILL"].summary == QUIET


def test_a_bystander_sees_only_the_change_of_hands():
    war = invasion()

    seen = play(war, WEST=OPEN_FIELD)["HILL"]

    assert war.events("WEST", BattleFought)
    assert drawn(seen) == [("conquest", None, 5)]
    assert seen.summary == "A quiet turn for us. Abroad, one province changed hands."


def test_others_marches_and_preparations_leave_no_trace():
    def known(secret_orders):
        turns = play(Campaign(), WEST=secret_orders, EAST="Intent to Raid 13")
        return {code: msgspec.json.encode(turn) for code, turn in turns.items()}

    idle, busy = known(""), known("IA-1 Move to Province 4\nIntent to Invade 7")

    assert [code for code in idle if idle[code] != busy[code]] == ["WEST"]
