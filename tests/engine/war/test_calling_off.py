"""What it costs to call off an attack, when events have spoilt it and when they have not."""

import pytest
from msgspec.structs import replace

from engine.events.campaigns import AttackLapsed, InvasionLaunched, SetPieceArranged
from engine.world.state.kingdom import Account
from engine.world.terms import Rating
from tests.support.warfare import FOOT, Campaign

INVASION, RAID = "Invasion of 5", "Raid 1 on 5"


def struck_first(intent, battle, defenders=8):
    """WEST declares against Thornfield on the turn that EAST falls on its base, Barleyford."""
    war = Campaign().empty("WEST", "IA-2")
    war.muster("WEST", "IA-1", {FOOT: defenders}, at=2)
    war.muster("EAST", "IA-1", {FOOT: 30}, at=5)
    war.prepare(EAST="Intent to Invade 2").fight(battle, 2)
    war.play(WEST=intent, EAST=f"Invasion of 2: Armies IA-1; Battle {battle}")
    return war


def cost_of(war, form):
    """What is paid for a form that sends nobody, having checked that the sheet said as much."""
    warned = "paid off" in war.cautions("WEST", form) + war.notes("WEST", form)
    war.play(WEST=form)
    paid = -war.booked("WEST", Account.PAYING_OFF)
    assert warned == bool(paid)
    return paid


@pytest.mark.parametrize("battle", ["Open Field", "Set Piece"])
@pytest.mark.parametrize(
    ("intent", "form"), [("Intent to Invade 5", INVASION), ("Intent to Raid 5", RAID)]
)
def test_nothing_is_owed_when_the_base_has_fallen_or_the_army_is_pinned(battle, intent, form):
    war = struck_first(intent, battle)

    assert cost_of(war, f"{form}: Cancel") == 0
    assert war.events("WEST", AttackLapsed)


@pytest.mark.parametrize("sheet", ["", f"{INVASION}: Armies IA-1"])
def test_nor_is_anything_owed_for_no_form_or_one_that_names_the_lost_army(sheet):
    war = struck_first("Intent to Invade 5", "Open Field")
    war.play(WEST=sheet)

    assert war.booked("WEST", Account.PAYING_OFF) == 0


def struck_when_due(intent, battle, sheet="", invaders=30):
    """EAST falls on Barleyford on the turn that WEST's attack is to set out from it."""
    war = Campaign("po").empty("WEST", "IA-2")
    war.muster("WEST", "IA-1", {FOOT: 8}, at=2)
    war.muster("EAST", "IA-1", {FOOT: invaders}, at=5)
    war.prepare(EAST="Intent to Invade 2", WEST=intent).fight(battle, 2)
    war.play(WEST=sheet, EAST=f"Invasion of 2: Armies IA-1; Battle {battle}")
    return war


@pytest.mark.parametrize("sheet", ["", f"{RAID}: Cancel", f"{RAID}: Army IA-1"])
@pytest.mark.parametrize("battle", ["Open Field", "Set Piece"])
def test_nothing_is_owed_for_a_raid_whose_base_is_attacked_on_the_turn_it_is_due(battle, sheet):
    war = struck_when_due("Intent to Raid 5", battle, sheet)

    assert war.owner(2) == "EAST" or war.world.wars.engages("WEST", "IA-1")
    assert war.booked("WEST", Account.PAYING_OFF) == 0
    assert war.events("WEST", AttackLapsed)


def test_an_invasion_kept_at_home_is_paid_off_since_it_would_have_left_before_the_enemy_came():
    kept = struck_when_due("Intent to Invade 5", "Open Field")
    sent = struck_when_due("Intent to Invade 5", "Open Field", f"{INVASION}: Armies IA-1")

    assert sent.events("WEST", InvasionLaunched)
    assert kept.booked("WEST", Account.PAYING_OFF) == -kept.tuning.war.invasion_pay_off


def test_a_raid_whose_army_stood_idle_is_paid_off():
    war = Campaign().prepare(WEST="Intent to Raid 5")

    assert cost_of(war, f"{RAID}: Cancel") == war.tuning.war.raid_pay_off


@pytest.mark.parametrize(("start", "goal"), [(2, 1), (1, 2)])
def test_so_is_an_invasion_whose_army_is_on_the_march_on_the_turn_it_is_due(start, goal):
    war = Campaign().empty("WEST", "IA-2")
    war.muster("WEST", "IA-1", at=start)
    war.prepare(WEST="Intent to Invade 5").play(WEST=f"IA-1 Move to Province {goal}")

    assert war.army("WEST", "IA-1").province == goal
    assert war.booked("WEST", Account.PAYING_OFF) == -war.tuning.war.invasion_pay_off


def test_an_invasion_that_never_had_an_army_is_paid_off():
    war = Campaign()
    war.muster("WEST", "IA-1", at=1)
    war.play(WEST="Intent to Invade 5")

    assert cost_of(war, f"{INVASION}: Cancel") == war.tuning.war.invasion_pay_off


def test_so_is_one_whose_army_its_own_ruler_led_elsewhere():
    war = Campaign().empty("HILL", "PA-11")
    war.empty("HILL", "IA-1", "IA-2").empty("WEST", "IA-2")
    war.muster("WEST", "IA-1", {FOOT: 20}, at=10)
    war.prepare(WEST="Intent to Invade 11")
    war.world.provinces[4].owner = "WILD"
    del war.world.armies["WEST"]["PA-4"]
    war.play(WEST="Invasion of 11: Armies IA-1\nIntent to Invade 4")

    assert war.owner(11) == "WEST"
    assert cost_of(war, "Invasion of 4: Cancel") == war.tuning.war.invasion_pay_off


@pytest.mark.parametrize(("other_form", "owed"), [("Cancel", True), ("Armies IA-2", False)])
def test_an_army_that_is_left_must_go_unless_it_has_another_attack_to_make(other_form, owed):
    war = Campaign().empty("EAST", "IA-2")
    war.muster("WEST", "IA-1", {FOOT: 8}, at=10)
    war.muster("WEST", "IA-2", {FOOT: 20}, at=7)
    war.world.provinces[7].owner = "WEST"
    war.world.armies["WEST"]["PA-7"] = replace(war.world.armies["EAST"].pop("PA-7"), kingdom="WEST")
    war.play(
        WEST="Intent to Invade 11\nIntent to Invade 8", SOUT="Intent to Break Alliance with WEST"
    )
    war.play(WEST=f"Invasion of 11: Cancel\nInvasion of 8: {other_form}")

    ledger = war.world.kingdoms["WEST"].ledger
    assert any(e.account is Account.PAYING_OFF and e.province == 11 for e in ledger) == owed


def test_nothing_is_owed_when_a_quarrel_has_sent_a_guest_army_home():
    war = Campaign().empty("WEST", "IA-2")
    war.tuning = replace(war.tuning, realm=replace(war.tuning.realm, break_alliance_difficulty=-99))
    war.muster("WEST", "IA-1", {FOOT: 12}, at=10)
    war.gift("EAST-1", diplomacy=Rating.SUPERIOR)
    war.play(WEST="Intent to Invade 11", EAST="EAST-1 Break Alliance between WEST and SOUT")

    assert cost_of(war, "Invasion of 11: Cancel") == 0


def test_nor_when_it_does_so_on_the_turn_that_the_invasion_is_due():
    war = Campaign().empty("WEST", "IA-2")
    war.tuning = replace(war.tuning, realm=replace(war.tuning.realm, break_alliance_difficulty=-99))
    war.muster("WEST", "IA-1", {FOOT: 12}, at=10)
    war.gift("EAST-1", diplomacy=Rating.SUPERIOR)
    war.prepare(WEST="Intent to Invade 11")
    war.play(EAST="EAST-1 Break Alliance between WEST and SOUT")

    assert war.army("WEST", "IA-1").province != 10
    assert war.booked("WEST", Account.PAYING_OFF) == 0


def test_on_the_last_turn_nothing_is_prepared_and_no_battle_is_left_waiting():
    war = Campaign().prepare(WEST="Intent to Invade 5").fight("Set Piece", 5)
    war.world.calendar = replace(war.world.calendar, ice_age=war.world.turn)
    war.play(
        WEST=f"{INVASION}: Armies IA-1; Battle Set Piece\nIntent to Invade 7\nIntent to Raid 7"
    )

    assert war.world.ending
    assert war.booked("WEST", Account.PREPARATIONS) == 0
    assert not war.world.wars.preparations + war.world.wars.set_pieces
    assert not war.events("WEST", SetPieceArranged)
    assert war.army("WEST", "IA-1").province == 2
