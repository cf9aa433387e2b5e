import pytest
from msgspec.structs import replace

from engine.events.battles import BattleFought, GreatBattleProclaimed, SkirmishFought
from engine.events.campaigns import AttackLapsed, InvasionSuffered, RivalMet
from engine.world.battle_record import Engagement, Harm
from engine.world.state.kingdom import Account
from tests.support.prose import narrate
from tests.support.warfare import FOOT, GALLEYS, KNIGHTS, OUTRIDERS, PIKES, Campaign

OPEN_FIELD = "Invasion of 5: Armies IA-1; Commander WEST-2; Battle Open Field"


def against_thornfield(war=None):
    return (war or Campaign()).prepare(WEST="Intent to Invade 5").fight("Open Field", 5)


def strength(war, kingdom, side):
    (battle,) = war.events(kingdom, BattleFought)
    return len(battle.record.sides[side].troops)


def test_an_open_field_battle_wins_a_province_at_once():
    war = against_thornfield()
    war.muster("WEST", "IA-1", {FOOT: 16, KNIGHTS: 8})
    # In a land so small, the whole world hears of a battle of two dozen troops.
    war.tuning = replace(war.tuning, war=replace(war.tuning.war, great_battle=24))
    war.play(WEST=OPEN_FIELD)
    (ours,), (theirs,) = war.events("WEST", BattleFought), war.events("EAST", BattleFought)
    assert ours.record == theirs.record
    assert (ours.won, theirs.won, ours.record.engagement) == (True, False, Engagement.OPEN_FIELD)
    assert (war.owner(5), war.army("WEST", "IA-1").province) == ("WEST", 5)
    assert {troop.experience for troop in war.army("WEST", "IA-1").troops} == {1}
    assert (war.world.kingdoms["WEST"].battles_won, war.army("WEST", "IA-1").fortune) == (1, 1)
    (great,) = (e for e in war.chronicle if isinstance(e, GreatBattleProclaimed))
    assert "Westmark, led by Berrin" in narrate(great, war.scenario, None, plain=True)
    assert "Thornfield" in war.story("WEST")


def test_the_beaten_remember_who_came_and_with_what():
    war = against_thornfield()
    war.muster("WEST", "IA-1", {KNIGHTS: 24})
    war.play(WEST=OPEN_FIELD)
    intel = war.views["EAST"].intel
    (seen,) = intel.forces[5].fact.forces
    assert seen.troops == {"western-knights": len(war.army("WEST", "IA-1").troops)}
    assert intel.characters["WEST-2"].fact.province == 5
    assert intel.wrongs["WEST"].fact.gravity == 3
    assert "Thornfield" in war.story("EAST")


def test_a_beaten_invader_retreats_to_where_it_came_from():
    war = against_thornfield()
    war.muster("EAST", "PA-5", {KNIGHTS: 30})
    war.play(WEST=OPEN_FIELD)
    army = war.army("WEST", "IA-1")
    assert (war.owner(5), army.province, army.fortune) == ("EAST", 2, -1)
    assert len(army.troops) < 12
    assert "Barleyford" in war.story("WEST")
    assert "Thornfield" in war.story("EAST")


def test_an_undefended_province_falls_without_a_battle():
    war = against_thornfield().empty("EAST", "PA-5", "IA-2")
    war.play(WEST=OPEN_FIELD)
    assert (war.owner(5), war.events("WEST", BattleFought)) == ("WEST", [])
    assert "no troops within reach" in war.story("EAST")


@pytest.mark.parametrize("form", ["", "Invasion of 5", "Invasion of 5: Cancel; Armies IA-1"])
def test_an_invasion_that_is_not_made_is_paid_off(form):
    war = against_thornfield()
    war.play(WEST=form)
    assert war.booked("WEST", Account.PAYING_OFF) == -war.tuning.war.invasion_pay_off
    assert (war.views["WEST"].wars.invasions, war.army("WEST", "IA-1").province) == ((), 2)
    assert f"{war.tuning.war.invasion_pay_off} talents" in war.story("WEST")


def test_a_treaty_stops_an_invasion_at_no_cost():
    war = against_thornfield()
    war.world.kingdoms["WEST"].sworn = ["EAST"]
    war.play()
    assert war.booked("WEST", Account.PAYING_OFF) == 0
    assert war.events("WEST", AttackLapsed)
    assert "A treaty forbids it" in war.story("WEST")


def test_provincial_troops_are_picked_up_as_far_as_an_armys_limit():
    war = against_thornfield().empty("EAST", "PA-5", "IA-2")
    limit = war.tuning.war.army_limit
    war.muster("WEST", "IA-1", {FOOT: limit - 5})
    war.muster("WEST", "PA-2", {PIKES: 10})
    war.play(WEST="Invasion of 5: Armies IA-1 PA-2; Commander WEST-4\nWEST-4 Join PA-2")
    left = [troop for troop in war.army("WEST", "PA-2").troops if troop.type == "western-pikes"]
    assert (len(war.army("WEST", "IA-1").troops), len(left)) == (limit, 5)
    assert (war.world.character("WEST-4").army, war.world.character("WEST-4").province) == (
        "IA-1",
        5,
    )


def test_several_armies_fight_as_one():
    war = against_thornfield()
    war.muster("WEST", "IA-2", {FOOT: 8}, at=2)
    war.play(WEST="Invasion of 5: Armies IA-1 IA-2; Battle Open Field")
    assert strength(war, "WEST", 0) == 20


def test_a_defensive_army_answers_troop_by_troop_within_its_range():
    war = against_thornfield()
    for province in (14, 15):
        war.world.provinces[province].owner = "EAST"
    war.muster("EAST", "IA-2", {PIKES: 3, OUTRIDERS: 2}, at=14, status="defensive")
    war.play(WEST=OPEN_FIELD, EAST="EAST-4 Join IA-2")
    (alarm,) = war.events("EAST", InvasionSuffered)
    assert (alarm.relief, alarm.commander.id) == ({"eastern-outriders": 2}, "EAST-4")
    assert war.army("EAST", "IA-2").province == 14


@pytest.mark.parametrize("status", ["active", "defensive"])
def test_an_army_that_is_changing_status_answers_no_call(status):
    war = against_thornfield()
    war.muster("EAST", "IA-2", status=status)
    war.play(WEST=OPEN_FIELD, EAST="Change Status IA-2")
    assert strength(war, "EAST", 1) == 4


def test_the_oldest_character_in_the_province_leads_its_defence():
    war = against_thornfield()
    war.play(WEST=OPEN_FIELD, EAST="EAST-1 M P 5\nEAST-2 M P 5")
    (alarm,), (battle,) = war.events("EAST", InvasionSuffered), war.events("EAST", BattleFought)
    assert alarm.commander.id == "EAST-1"
    assert [each.person.id for each in battle.record.sides[1].figures] == ["EAST-1", "EAST-2"]


def test_an_allys_guests_take_no_part():
    war = Campaign().prepare(EAST="Intent to Invade 4").fight("Open Field", 4)
    war.muster("SOUT", "IA-1", at=4)
    war.empty("WEST", "IA-2").play(EAST="Invasion of 4: Armies IA-1; Battle Open Field")
    assert strength(war, "WEST", 1) == 4
    assert (war.owner(4), len(war.army("SOUT", "IA-1").troops)) == ("EAST", 12)


def test_half_the_garrison_lays_an_ambush():
    war = against_thornfield()
    war.play(WEST=OPEN_FIELD, EAST="Ambush in 5")
    (ambush,) = war.events("WEST", SkirmishFought)
    assert (ambush.ambush, len(ambush.record.sides[1].troops)) == (True, 2)
    assert "lay in wait" in war.story("WEST")


def test_a_patrol_may_be_caught_alone():
    war = against_thornfield(Campaign(scouting={"skirmish": 1, "skirmish_most": 1}))
    war.play(WEST=f"{OPEN_FIELD}; Patrols 1 of type 3")
    (clash,) = war.events("WEST", SkirmishFought)
    assert clash.record.sides[0].troops == ("western-knights",)
    assert len(clash.record.sides[1].troops) == 1
    assert "Knights" in war.story("EAST")


def test_if_battle_is_declined_the_invader_goes_home():
    war = against_thornfield(Campaign(manoeuvre={"declined": (0, 1, 1)}))
    war.play(WEST=OPEN_FIELD, EAST="Decline Battle in 5")
    assert (war.owner(5), war.army("WEST", "IA-1").province) == ("EAST", 2)
    assert "never came to grips" in war.story("WEST")
    assert not war.views["WEST"].intel.forces[5].fact.forces[0].exact


def test_kingdoms_that_invade_each_other_both_go_ahead():
    war = Campaign().prepare(WEST="I I 5", EAST="I I 2")
    war.muster("EAST", "IA-1", at=5)
    war.empty("EAST", "PA-5", "IA-2").empty("WEST", "PA-2", "IA-2")
    war.play(WEST="Invasion of 5: Armies IA-1", EAST="Invasion of 2: Armies IA-1")
    assert (war.owner(5), war.owner(2)) == ("WEST", "EAST")


def _two_against_millbrook(second, battle):
    war = Campaign().prepare(**{"WEST": "I I 7", second: "I I 7"}).fight(battle, 7)
    war.muster("WEST", "IA-1", {KNIGHTS: 30}, at=4)
    war.muster(second, "IA-1", {FOOT: 14}, at=4 if second == "SOUT" else 11)
    form = f"Invasion of 7: Armies IA-1; Battle {battle}"
    war.empty("EAST", "IA-1", "IA-2").play(**{"WEST": form, second: form})
    return war


def test_rival_invaders_fight_each_other_for_the_province():
    war = _two_against_millbrook("HILL", "Open Field")
    assert (war.owner(7), war.army("HILL", "IA-1").province) == ("WEST", 11)
    assert "only one of us could have it" in war.story("HILL")


def test_among_several_invaders_only_the_last_battle_is_a_set_piece():
    war = _two_against_millbrook("HILL", "Set Piece")
    assert war.events("EAST", BattleFought)[0].record.engagement is Engagement.OPEN_FIELD
    (battle,) = war.world.wars.set_pieces
    assert {camp.kingdom for camp in battle.camps} == {"WEST", "HILL"}
    war.play()
    assert war.owner(7) == "WEST"


def test_allied_invaders_neither_fight_each_other_nor_together():
    war = _two_against_millbrook("SOUT", "Open Field")
    second = "SOUT" if war.owner(7) == "WEST" else "WEST"
    assert war.owner(7) in ("WEST", "SOUT")
    assert war.events(second, RivalMet)[0].allied
    assert (war.events(second, BattleFought), war.army(second, "IA-1").province) == ([], 7)
    assert "sheathed its swords" in war.story(second)


def test_a_navy_takes_a_seazone_without_an_intent():
    war = Campaign()
    assert "will fight the Deep" in war.notes("WEST", "IN-1 Move to Province 22")
    war.play(WEST="IN-1 Move to Province 22")
    (battle,) = war.events("WEST", BattleFought)
    assert (battle.record.engagement, battle.record.terrain.is_ocean) == ("open-field", True)
    assert (war.owner(22), war.army("WEST", "SN-22").troops) == ("WEST", [])
    assert "The fleets met" in war.story("WEST")


def _a_hostile_shore():
    war = Campaign()
    war.world.kingdoms["WEST"].allies = war.world.kingdoms["SOUT"].allies = []
    return war


def test_a_navy_lands_on_a_coast_with_a_seazones_ships_and_holds_it():
    war = _a_hostile_shore()
    war.muster("SOUT", "IN-1", {GALLEYS: 20}, at=22)
    war.muster("SOUT", "SN-22", {GALLEYS: 4}, at=22)
    war.world.provinces[22].owner, war.world.armies["DEEP"] = "SOUT", {}
    war.prepare(SOUT="I I 3").fight("Open Field", 3).empty("WEST", "IA-2")
    war.play(SOUT="Invasion of 3: Armies IN-1 SN-22; Battle Open Field")
    assert strength(war, "SOUT", 0) == 24
    assert (war.owner(3), war.army("SOUT", "IN-1").province) == ("SOUT", 3)


def test_a_defensive_navy_answers_an_invasion_of_the_coast():
    war = _a_hostile_shore()
    war.muster("WEST", "IN-1", status="defensive")
    war.muster("SOUT", "IA-1", at=9)
    war.prepare(SOUT="I I 3").empty("WEST", "IA-2").play(SOUT="Invasion of 3: Armies IA-1")
    assert war.events("WEST", InvasionSuffered)[0].relief == {"western-galleys": 8}


def test_characters_who_fall_in_battle_are_slain_wounded_or_taken():
    met = set()
    for seed in range(12):
        war = against_thornfield(Campaign(str(seed)))
        war.muster("WEST", "IA-1", {KNIGHTS: 30})
        war.play(WEST=OPEN_FIELD, EAST="\n".join(f"EAST-{n} M P 5" for n in range(1, 7)))
        for figure in war.events("EAST", BattleFought)[0].record.sides[1].figures:
            who = war.world.character(figure.person.id)
            met.add(figure.harm)
            if figure.harm is Harm.SLAIN:
                assert who is None
                assert war.views["WEST"].intel.characters[figure.person.id].fact.dead
            elif figure.harm is Harm.TAKEN:
                assert (who.captivity.captor, who.province) == ("WEST", 1)
            else:
                assert (who.province, who.wounds > 0) == (6, figure.harm is Harm.WOUNDED)
    assert met == set(Harm)


def test_a_character_on_a_mission_abroad_joins_no_battle():
    war = against_thornfield()
    war.world.character("EAST-6").province = war.world.character("EAST-4").province = 5
    war.play(WEST=OPEN_FIELD, EAST="EAST-6 S C HILL")
    figures = war.events("EAST", BattleFought)[0].record.sides[1].figures
    assert [each.person.id for each in figures] == ["EAST-4"]


def test_troops_sent_to_a_province_stay_there_when_its_army_is_picked_up():
    war = against_thornfield().empty("EAST", "PA-5", "IA-2")
    war.muster("WEST", "IA-1", {FOOT: 10})
    war.muster("WEST", "PA-2", {FOOT: 3}, at=2)
    war.world.kingdoms["WEST"].pool = war.troops("WEST", {KNIGHTS: 1})
    orders = "1 Join PA-2\nInvasion of 5: Armies IA-1 PA-2"
    assert "have 0 of" in war.refusal("WEST", f"{orders}; Patrols 1 of type {KNIGHTS}")
    war.play(WEST=orders)
    assert len(war.army("WEST", "IA-1").troops) == 13
    assert war.army("WEST", "PA-2").troops[0].type == "western-knights"


def test_the_slowest_defensive_troop_still_answers_an_invasion_next_door():
    war = against_thornfield(Campaign(response_lag=12))
    war.play(WEST=OPEN_FIELD)
    assert sum(war.events("EAST", InvasionSuffered)[0].relief.values()) == 4


def test_a_sea_battle_is_open_field_whatever_its_defenders_seek():
    war = Campaign(manoeuvre={"pull": (9, 9), "discretion_pull": 0}).fight("Set Piece", 22)
    war.play(WEST="IN-1 Move to Province 22")
    assert war.world.wars.set_pieces == []
    assert war.events("WEST", BattleFought)[0].record.engagement is Engagement.OPEN_FIELD
