"""A secret cannot be worked out from a report's events, amounts or reasons."""

import re
from copy import copy

import pytest
from msgspec.structs import replace

from battles.narration.tale import tell_battle
from engine.events.battles import SkirmishFought
from engine.world.terms import Abilities, Rating
from tests.support.bargains import agree, states
from tests.support.tabletop import Tabletop
from tests.support.warfare import BOWS, FOOT, KNIGHTS, Campaign, on_the_eve

# Each touches a foreign kingdom or province, and none is a way of spying on it.
PROBES = """
    WEST-1 Break Alliance between EAST and HILL
    WEST-2 Disrupt Warpact
    WEST-4 Curse 13
    WEST-6 Province 13 to Kidnap HILL-99
    Good Gift to EAST
    Intent to Ally HILL
    Intent to Invade 5
    Intent to Raid 5
    Address Request EAST
"""


def a_secret_alliance(table):
    for one, other in (("EAST", "HILL"), ("HILL", "EAST")):
        table.world.kingdoms[one].allies.append(other)


def armies_abroad(table):
    """Those of an ally too, among which our own army is to camp."""
    for army in table.world.all_armies():
        if army.kingdom != "WEST":
            army.troops = army.troops[::2]


def treasuries(table):
    for code in ("EAST", "SOUT", "HILL"):
        table.world.kingdoms[code].treasury += 333


def courts(table):
    for character in table.world.characters():
        if character.kingdom != "WEST":
            character.abilities = Abilities.all(Rating.GOOD)


@pytest.mark.parametrize("seed", ["one", "two"])
@pytest.mark.parametrize("secret", [a_secret_alliance, armies_abroad, treasuries, courts])
def test_a_secret_changes_nothing_in_the_report_of_a_turn_spent_probing(seed, secret):
    plain = Tabletop(seed).seasons()
    hopeless = replace(plain.tuning.realm, break_alliance_difficulty=999)
    plain.tuning = replace(plain.tuning, realm=hopeless)
    ally = plain.world.kingdoms["SOUT"].capital
    plain.world.armies["WEST"]["IA-1"].province = ally
    other = copy(plain)
    other.world = plain.world.copy()
    secret(other)
    assert other.world != plain.world

    first, second = (table.play(WEST=PROBES)["WEST"] for table in (plain, other))

    assert sum(entry.province == ally for entry in first.view.treasury.ledger) == 1
    assert first.events == second.events
    assert first.view.treasury == second.view.treasury


def invaded(invaders, defenders=16, orders="", seed="hidden"):
    war = Campaign(seed)
    war.muster("WEST", "IA-1", invaders)
    war.muster("EAST", "IA-1", {FOOT: defenders}, at=5)
    war.muster("EAST", "PA-5", {FOOT: 2})
    war.prepare(WEST="Intent to Invade 5").fight("Set Piece", 5)
    war.play(WEST="Invasion of 5: Armies IA-1; Battle Set Piece; Hidden Movement", EAST=orders)
    assert war.world.wars.set_pieces
    return war


def test_the_ledger_does_not_count_the_enemy_across_the_field():
    def ledger(kingdom, *sizes):
        return invaded({FOOT: sizes[0]}, sizes[1]).views[kingdom].treasury.ledger

    assert ledger("EAST", 12, 16) == ledger("EAST", 30, 16)
    assert ledger("WEST", 20, 12) == ledger("WEST", 20, 30)


@pytest.mark.parametrize("seed", range(8))
def test_an_ambush_shows_its_victims_and_a_few_others(seed):
    war = invaded({FOOT: 12, KNIGHTS: 7, BOWS: 5}, orders="Ambush in 5", seed=str(seed))
    (theirs,), (ours,) = (war.events(code, SkirmishFought) for code in ("WEST", "EAST"))
    column = theirs.record.sides[0]

    assert len(column.troops) == 24
    assert ours.enemy.losses == column.losses
    assert 0 < len(ours.enemy.troops) <= 24 - column.counted("stood") + 2
    assert ours.enemy.figures == tuple(each for each in column.figures if each.harm != "unhurt")
    assert "nobody could count the enemy" in war.story("EAST")
    assert "24" not in tell_battle(ours.record, war.scenario, war.tuning, "EAST").text


def test_troops_that_fall_to_an_unseen_enemy_are_not_said_to_have_sickened():
    stories = []
    for seed in range(6):
        war = Campaign(f"ambush {seed}")
        war.muster("WEST", "IA-1", {FOOT: 5, KNIGHTS: 4})
        war.muster("EAST", "PA-5", {FOOT: 12})
        war.prepare(WEST="Intent to Invade 5")
        war.play(WEST="Invasion of 5: Armies IA-1", EAST="Ambush in 5")
        for code in ("WEST", "EAST"):
            (ambush,) = war.events(code, SkirmishFought)
            stories.append(tell_battle(ambush.record, war.scenario, war.tuning, code).text)
    assert re.search("knew not where|nobody saw to whom|in the press", " ".join(stories))
    assert not re.search("Sick and|too ill|sickness|nobody answered", " ".join(stories))


def promised(terms, *, raids, sharing=""):
    """SOUT's reports, when WEST promises it something and then raids province 5 or does not."""
    war = Campaign()
    war.muster("WEST", "PA-2", {FOOT: 4})
    agree(war, terms, court="SOUT", WEST=sharing)
    war.play(WEST="Intent to Raid 5")
    return war, war.play(WEST=f"Raid 1 on 5: {'Army PA-2' if raids else 'Cancel'}")["SOUT"]


@pytest.mark.parametrize("terms", ["war on EAST by turn 4", "keep out of 5 for 2 turns"])
def test_a_promise_kept_or_broken_out_of_sight_looks_the_same_either_way(terms):
    (one, raided), (other, spared) = (promised(terms, raids=each) for each in (True, False))
    assert {*states(one, "WEST").values(), *states(other, "WEST").values()} == {"kept", "broken"}
    assert raided == spared
    assert list(states(one, "SOUT").values()) == ["unseen"]


@pytest.mark.parametrize(("raids", "state"), [(True, "kept"), (False, "broken")])
def test_an_ally_who_shares_what_it_sees_is_seen_to_keep_its_word_or_not(raids, state):
    war, _ = promised("war on EAST by turn 4", raids=raids, sharing="Share Intelligence with SOUT")
    assert states(war, "SOUT") == {"WEST war": state}


def test_a_raid_next_to_our_own_land_is_seen():
    war = Campaign()
    war.muster("EAST", "PA-7", {FOOT: 4})
    agree(
        war, "keep out of 11 for 3 turns", proposer="EAST", court="SOUT", EAST="Intent to Raid 11"
    )
    war.play(EAST="Raid 1 on 11: Army PA-7")
    assert states(war, "SOUT") == {"EAST keep-out": "broken"}


def test_a_bargain_is_known_only_to_its_two_parties():
    plain, other = Tabletop().seasons(), Tabletop().seasons()
    reports = agree(other, "truce for 3 turns in return for war on HILL by turn 6")
    for code, report in plain.play().items():
        assert (report == reports[code]) == (code not in ("WEST", "EAST"))


@pytest.mark.parametrize(
    ("terms", "state"), [("war on EAST by turn 9", "kept"), ("keep out of 5 for 9 turns", "broken")]
)
def test_an_unseen_invasion_comes_to_light_when_its_set_piece_wins_the_province(terms, state):
    war = Campaign()
    war.muster("EAST", "IA-1", {FOOT: 8}, at=5)
    agree(war, terms, court="SOUT")
    on_the_eve(war, {FOOT: 10, KNIGHTS: 20})
    assert war.world.wars.set_pieces
    assert list(states(war, "SOUT").values()) == ["open"]
    war.play()
    assert war.owner(5) == "WEST"
    assert list(states(war, "SOUT").values()) == [state]
