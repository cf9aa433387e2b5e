"""Rulers who want to win: whom they fall on, and what they will not do."""

import pytest
from msgspec.structs import replace

from engine.orders.sheet.context import SheetContext
from engine.rulers.bargaining.obligations import Obligations
from engine.rulers.draft import Role
from engine.rulers.levels import Level
from engine.rulers.situation import STIRRING, Situation
from engine.rulers.war import campaigns, defence, invasions, openings, raids, relief
from engine.rulers.war.province_value import ProvinceValuer
from engine.view.published import PublishedPlace, PublishedStandings
from engine.world.terms import ArmyStatus
from tests.support.advisers import arm, hear, wrong
from tests.support.bargains import agree
from tests.support.warfare import FOOT, KNIGHTS, Campaign


def situation(table, kingdom="WEST"):
    return Situation(table.context(kingdom), Level.HARD)


def opening(situation, owner):
    return openings.opening(situation, owner, Obligations(situation))


def publish(table, kingdom, east_held=4, **ratings):
    held = dict.fromkeys(ratings, 4) | {"EAST": east_held}
    places = tuple(PublishedPlace(code, rating, held[code]) for code, rating in ratings.items())
    view = table.context(kingdom).view
    standing = replace(view.standing, published=PublishedStandings(turn=1, places=places))
    return Situation(SheetContext(replace(view, standing=standing), table.scenario, table.tuning))


def test_a_beaten_enemy_is_pressed(table):
    arm(table, "WEST", "IA-1", {FOOT: 30})
    whole = opening(situation(table), "EAST")
    for province in (5, 7):
        table.world.provinces[province].owner = "WEST"

    beaten = opening(situation(table), "EAST")

    assert beaten.appeal > 2 * whole.appeal
    assert "is beaten" in beaten.reason


def test_a_kingdom_that_never_stirs_is_marked_down_until_it_strikes(table):
    early = situation(table).defence_of(5)
    table.world.turn = STIRRING

    assert situation(table).defence_of(5) < early
    assert "never stirs" in opening(situation(table), "EAST").reason

    wrong(table, "WEST", by="EAST")
    assert not situation(table).is_passive("EAST")


def test_a_kingdom_that_must_hold_down_another_is_the_more_inviting(table):
    arm(table, "WEST", "IA-1", {FOOT: 30, KNIGHTS: 30})
    before = opening(situation(table), "EAST").appeal

    table.world.provinces[11].owner = "EAST"

    assert opening(situation(table), "EAST").appeal > before


def test_only_a_leader_far_ahead_in_the_published_standings_is_a_runaway(table):
    assert situation(table).runaway is None
    assert publish(table, "WEST", EAST=90, HILL=85, WEST=80, SOUT=10).runaway is None
    assert publish(table, "EAST", EAST=120, HILL=85, WEST=80, SOUT=10).runaway is None

    fearful = publish(table, "WEST", EAST=120, HILL=85, WEST=80, SOUT=10)

    assert fearful.runaway == "EAST"
    assert opening(fearful, "EAST").appeal > 2 * opening(situation(table), "EAST").appeal


def test_a_kingdom_far_larger_than_any_other_is_a_runaway_whatever_its_rating(table):
    assert publish(table, "WEST", east_held=7, HILL=85, WEST=80, EAST=75).runaway == "EAST"


def test_a_kingdom_that_has_shrunk_since_the_standings_is_beaten(table):
    shrunk = publish(table, "WEST", east_held=6, HILL=85, WEST=80, EAST=75)

    assert "is beaten" in opening(shrunk, "EAST").reason


def test_a_conquest_that_slipped_away_is_wanted_less():
    war = Campaign()
    fresh = ProvinceValuer(situation(war)).appraise(11).worth
    war.world.provinces[11].owner = "WEST"
    war.muster("HILL", "IA-1", {FOOT: 12}, at=12)
    war.prepare(HILL="Intent to Invade 11").play(HILL="Invasion of 11: Armies IA-1")

    assert war.views["WEST"].intel.losses[11].fact.times == 1
    assert ProvinceValuer(situation(war)).appraise(11).worth < fresh


def test_even_the_home_guard_marches_to_win_back_the_homeland(table):
    table.world.provinces[4].owner = "EAST"
    arm(table, "EAST", "IA-1", {FOOT: 20}, province=4)
    for army in ("IA-1", "IA-2"):
        arm(table, "WEST", army, {FOOT: 10}, province=3).status = ArmyStatus.ACTIVE
    arm(table, "WEST", "IN-1", {})
    wrong(table, "WEST", by="EAST")

    orders = hear(table, "WEST", campaigns.plan)

    assert orders == ["Intent to Invade 4"]


@pytest.mark.parametrize(("level", "marches"), [(Level.HARD, True), (Level.NORMAL, False)])
def test_a_hard_ruler_marches_to_a_battle_that_would_be_lost_without_help(level, marches):
    war = Campaign().fight("Set Piece", 2)
    war.muster("EAST", "IA-1", {FOOT: 14}, at=5)
    war.muster("WEST", "PA-2", {FOOT: 4}, at=2)
    war.muster("WEST", "IA-1", {FOOT: 20}, at=1)
    war.empty("WEST", "IA-2")
    war.prepare(EAST="Intent to Invade 2").play(EAST="Invasion of 2: Armies IA-1; Battle Set Piece")

    orders = hear(war, "WEST", relief.march_to_the_battle, level=level)

    assert orders == ["IA-1 Move to Province 2"] * marches


def test_a_hard_ruler_prepares_the_next_invasion_while_it_makes_this_one():
    war = Campaign(crowded=70)  # so that both armies march, and the victory is sure
    for army in ("IA-1", "IA-2"):
        war.muster("WEST", army, {FOOT: 15, KNIGHTS: 15}, at=10)
    war.empty("WEST", "IN-1").world.kingdoms["WEST"].treasury = 20_000
    war.prepare(WEST="Intent to Invade 11")

    def intents(level):
        orders = hear(war, "WEST", invasions.march, campaigns.plan, level=level)
        return [order for order in orders if order.startswith("Intent")]

    assert intents(Level.HARD)
    assert not intents(Level.NORMAL)


def test_a_hopeless_raid_is_called_off_unless_a_player_prepared_it():
    war = Campaign()
    war.muster("WEST", "PA-2", {FOOT: 1}, at=2)
    war.empty("WEST", "IA-1", "IA-2")
    war.prepare(WEST="Intent to Raid 5")

    (ruled,) = hear(war, "WEST", raids.send_raiders)
    (minded,) = hear(war, "WEST", raids.send_raiders, role=Role.CARETAKER)

    assert "Cancel" in ruled
    assert "PA-2" in minded


def test_no_raid_is_made_on_a_kingdom_to_which_we_are_sworn():
    war = Campaign()
    war.muster("WEST", "PA-2", {FOOT: 8}, at=2)
    war.prepare(WEST="Intent to Raid 5")
    assert "PA-2" in hear(war, "WEST", raids.send_raiders)[0]

    war.world.kingdoms["WEST"].sworn = ["EAST"]

    assert "Cancel" in hear(war, "WEST", raids.send_raiders)[0]


def test_an_invaded_province_seeks_a_set_piece(table):
    wrong(table, "WEST", by="EAST")

    orders = hear(table, "WEST", defence.set_standing_orders)

    assert any("Set Piece" in order for order in orders)


def test_no_war_is_planned_on_a_court_that_was_promised_a_truce():
    war = Campaign()
    war.muster("WEST", "IA-1", {FOOT: 15, KNIGHTS: 15}, at=4)
    assert "Intent to Invade 5" in hear(war, "WEST", campaigns.plan)

    agree(war, "truce for 4 turns in return for truce for 4 turns")

    assert not {"Intent to Invade 5", "Intent to Invade 7"} & {*hear(war, "WEST", campaigns.plan)}


@pytest.mark.parametrize("role", Role)
def test_a_prepared_invasion_is_called_off_once_a_truce_is_promised(role):
    war = Campaign()
    war.muster("WEST", "IA-1", {FOOT: 15, KNIGHTS: 15}, at=4)
    agree(war, "truce for 4 turns in return for truce for 4 turns", WEST="Intent to Invade 7")

    assert hear(war, "WEST", invasions.march, role=role) == ["Invasion of 7: Cancel"]


def test_a_promised_war_comes_before_a_richer_one():
    war = Campaign()
    for province in (7, 8):
        war.world.provinces[province].owner = "WEST"
    before = ProvinceValuer(situation(war)).appraise(11).worth

    agree(war, "war on HILL by turn 6", court="SOUT")

    prize = ProvinceValuer(situation(war)).appraise(11)
    assert prize.worth > 2 * before
    assert prize.reason.startswith("We promised to make war")


def test_after_an_omen_a_hard_ruler_no_longer_fears_to_make_an_enemy(table):
    arm(table, "WEST", "IA-1", {FOOT: 4})
    feared = opening(situation(table), "EAST").appeal
    table.world.calendar = replace(table.world.calendar, omens_from=table.world.turn)

    table.play()

    assert table.views["WEST"].omens == 1
    assert opening(situation(table), "EAST").appeal > 2 * feared
    assert not Situation(table.context("WEST"), Level.NORMAL).last_days
