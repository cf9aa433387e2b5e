import pytest
from msgspec.structs import replace

from engine.world.terms import Rating, Spell, Terrain
from tests.support.tunings import TUNING
from tests.support.warfare import BOWS, FOOT, KNIGHTS, Campaign, on_the_eve

WAR = TUNING.war


@pytest.fixture(scope="module")
def prepared():
    war = Campaign().prepare(WEST="I I 5\nI I 7\nI R 5\nI R 22")
    war.muster("WEST", "IA-2", {FOOT: 7}, at=4)
    war.muster("WEST", "IA-3", {FOOT: 9}, at=2)
    war.world.kingdoms["WEST"].pool = war.troops("WEST", {FOOT: 1})
    return war


@pytest.mark.parametrize(
    ("orders", "reason"),
    [
        (
            "Invasion of 7: Armies IA-2",
            f"IA-2 has 7 troops; an invasion needs {WAR.invasion_least}.",
        ),
        ("Invasion of 5: Armies IA-3\n2 1 D IA-3", "IA-3 has 7 troops"),
        ("Invasion of 11: Armies IA-1", "declare the intent"),
        ("Invasion of 7: Armies IA-1", "does not border"),
        ("Invasion of 5: Armies PA-2", "must lead"),
        ("Invasion of 5: Armies IA-1 IA-1", "listed twice"),
        ("Invasion of 5: Armies IA-1\nIA-1 M P 4", "one of these a turn"),
        ("Invasion of 5: Armies IA-1\nC S IA-1", "changing its status"),
        ("Invasion of 5: Armies IA-1 PA-2\nC T 2", "no troops to send"),
        ("Invasion of 5: Armies IA-1; Commander WEST-3", "give the command Join"),
        ("Invasion of 5: Armies IA-1; Commander WEST-2\nWEST-2 A R", "give the command Join"),
        ("Invasion of 5: Armies IA-1; Patrols 3 of type 3", "so 3 cannot patrol"),
        ("Invasion of 5: Armies IA-1; Patrols 1 of type 3, 1 of type 3", "listed twice"),
        ("Invasion of 5: Armies IA-1; Terrain DO", "land terrain"),
        ("Invasion of 5: Armies IA-1 PA-2\nRaid 2 on 5: Army PA-2", "choose one attack"),
        ("Raid 2 on 5: Army IA-3", f"raids with {WAR.raid.limit} at most"),
        ("Raid 2 on 7: Army PA-4", "was prepared against"),
        ("Raid 3 on 5: Army PA-2", "There is no raid 3"),
        ("Raid 1 on 22: Army PA-3", "only ships"),
        ("Battle in 5", "no set piece to fight"),
    ],
)
def test_an_illegal_attack_is_refused(prepared, orders, reason):
    assert reason in prepared.refusal("WEST", orders)


def test_troops_who_arrive_this_turn_count_towards_an_invasions_least(prepared):
    assert not prepared.review("WEST", "Invasion of 7: Armies IA-2\n1 Join IA-2").refused


@pytest.mark.parametrize(
    ("orders", "warning"),
    [
        ("Invasion of 5", f"paid off with {WAR.invasion_pay_off} talents"),
        ("Raid 2 on 5", f"paid off with {WAR.raid_pay_off} talents"),
        ("Invasion of 5: Armies IA-1", "IA-3 could join"),
        ("Invasion of 5: Armies IA-3", "No character goes"),
        ("Invasion of 5: Armies IA-1\nWEST-5 J IA-1", "could prepare"),
    ],
)
def test_an_unwise_attack_is_warned_of(prepared, orders, warning):
    assert warning in prepared.cautions("WEST", orders)


def test_the_sheet_does_not_betray_an_unsurveyed_provinces_terrain(prepared):
    assert "forest" not in prepared.cautions("WEST", "Invasion of 5: Armies IA-1; Terrain FO")


def test_a_navy_picks_up_no_provincial_army():
    war = Campaign()
    war.world.provinces[3].owner = "EAST"
    war.muster("WEST", "IN-1", at=1)
    war.prepare(WEST="I I 3")
    assert "only go with an imperial army" in war.refusal("WEST", "Invasion of 3: Armies IN-1 PA-1")


@pytest.fixture(scope="module")
def eve():
    """On open ground, troops 1 to 4 are bowmen, 5 to 10 footmen, and 11 and 12 knights."""
    war = Campaign()
    war.gift("WEST-5", Spell.FEAR, Spell.FANATICISM, Spell.EARTH_DEMON, Spell.SUMMON_DEAD)
    war.gift("WEST-5", magic=Rating.GOOD)
    on_the_eve(war, {BOWS: 4, FOOT: 6, KNIGHTS: 2}, WEST="WEST-5 Join IA-1")
    war.world.wars.set_pieces[0].terrain = Terrain.OPEN
    return war


LINES = "Lines 11 5 6 7 8 9 10 1 / - 2 3 12"


@pytest.mark.parametrize(
    ("clauses", "reason"),
    [
        ("Lines 1 2 3 / 3", "Troop 3 stands in two places"),
        ("Lines 13", "numbered 1 to 12"),
        ("Lines 1 2 3 4 5 6 7 8 9", "8 stand abreast"),
        ("Lines 1 / 2 / 3 / 4 / 5 / 6 / 7", "at most 6 lines"),
        ("Lines - / 1", "first line is empty"),
        (f"{LINES}; Assign WEST-2 to 4", "in reserve"),
        (f"{LINES}; Assign WEST-2 to 5, WEST-2 to 6", "assigned twice"),
        (f"{LINES}; Assign WEST-1 to 5", "not at this battle"),
        (f"{LINES}; Assign WEST-2 to 11; Posts Cavalry Commander WEST-2", "in the second line"),
        (f"{LINES}; Assign WEST-2 to 12; Posts Archery Commander WEST-2", "with archers"),
        (f"{LINES}; Assign WEST-2 to 1; Posts Left Flank Commander WEST-2", "of the left flank"),
        ("Posts Army Commander WEST-2, Army Commander WEST-5", "only one army commander"),
        ("Posts Cavalry Commander WEST-2, Archery Commander WEST-2", "too many posts"),
        ("Spells WEST-2 casts Fear", "cannot cast Fear"),
        ("Spells WEST-5 casts Fear, WEST-5 casts Fear", "only once"),
        ("Spells WEST-5 casts Fear, WEST-5 casts Firewall, WEST-5 casts Fanaticism", "at most 2"),
        ("Spells WEST-5 casts Fear, WEST-5 casts Summon Dead", "no second spell"),
        ("Spells WEST-5 casts Earth Demon", "needs hills"),
    ],
)
def test_an_illegal_battle_plan_is_refused(eve, clauses, reason):
    assert reason in eve.refusal("WEST", f"Battle in 5: {clauses}")


def test_a_sound_battle_plan_draws_no_comment(eve):
    plan = (
        f"Battle in 5: {LINES}; Assign WEST-2 to 12, WEST-5 to 2; "
        "Posts Army Commander WEST-2, Cavalry Commander WEST-2, Archery Commander WEST-5; "
        "Spells WEST-5 casts Fear, WEST-5 casts Firewall; Disengage Centre; Losses Heavy"
    )
    assert eve.cautions("WEST", plan) == ""


@pytest.mark.parametrize(
    ("clauses", "warning"),
    [
        ("Lines 1 2 3", "has a gap"),
        (f"{LINES}; Assign WEST-2 to 5", "cannot oversee"),
        (f"{LINES}; Disengage Right Flank", "no second line"),
    ],
)
def test_an_unwise_battle_plan_is_warned_of(eve, clauses, warning):
    assert warning in eve.cautions("WEST", f"Battle in 5: {clauses}")


def test_a_river_has_no_flank_to_disengage():
    war = on_the_eve()
    war.world.wars.set_pieces[0] = replace(war.world.wars.set_pieces[0], terrain=Terrain.RIVER)
    assert "no left flank" in war.refusal("WEST", "Battle in 5: Disengage Left Flank")


def test_a_provincial_army_is_picked_up_only_from_beside_the_imperial_army():
    war = Campaign()
    war.world.provinces[6].owner = "WEST"
    war.muster("WEST", "PA-6", {FOOT: 2}, at=6)
    war.prepare(WEST="I I 5")
    assert "in or beside its province" in war.refusal("WEST", "Invasion of 5: Armies IA-1 PA-6")
    assert not war.review("WEST", "Invasion of 5: Armies IA-1 PA-2").refused
