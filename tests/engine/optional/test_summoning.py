"""Creatures that are called to an army."""

import pytest

from engine.advisers import counsel
from engine.dry_run import Assumptions, dry_run
from engine.events.orders import Outcome
from engine.optional.summoning.events import CreaturesLeft, SummonerMauled
from engine.orders.sheet.review import review
from engine.world.army_facts import pace
from tests.support.heroes import HeroicAge
from tests.support.warfare import FOOT

WOLVES = "WEST-5 Summon Wolf Pack to IA-1"


@pytest.fixture
def age():
    return HeroicAge()


def ready_to_invade(age):
    age.muster("WEST", "IA-1", {FOOT: 24}, at=2)
    age.prepare(WEST="Intent to Invade 5")
    return age


def test_creatures_come_for_an_offering_and_leave_in_their_time(age):
    age.west(WOLVES)
    assert (age.creatures(), age.spent_on("summoning")) == (["wolf-pack"] * 2, 20)
    assert "holds Wolf Pack already" in age.refuses(WOLVES)
    age.west()
    assert len(age.creatures()) == 2
    (left,) = age.west().events_of(CreaturesLeft)
    assert (left.fought, age.creatures(), age.world.summoned) == (False, [], [])
    assert "Their time served" in age.story("WEST")


@pytest.mark.parametrize(("creature", "stays"), [("Hydra", False), ("Earth Elemental", True)])
def test_all_but_elementals_leave_after_their_battle(age, creature, stays):
    ready_to_invade(age).fight("Open Field", 5)
    age.west(f"WEST-5 Summon {creature} to IA-1\nInvasion of 5: Armies IA-1; Battle Open Field")
    assert (bool(age.creatures()), "Their battle over" in age.story("WEST")) == (stays, not stays)


def test_creatures_that_are_drawn_up_for_battle_stay_for_it():
    age = ready_to_invade(HeroicAge(summoning={"stay": 1}))
    age.fight("Set Piece", 5)
    age.west(f"{WOLVES}\nInvasion of 5: Armies IA-1; Battle Set Piece")
    assert (len(age.world.wars.set_pieces), len(age.creatures())) == (1, 2)
    age.west()
    assert age.creatures() == []


@pytest.mark.parametrize("slain", [0, 1])
def test_monsters_turn_on_their_summoner(slain):
    age = HeroicAge(summoning={"stay": 1, "turning": 1, "slain": slain})
    (mauled,) = age.west("WEST-5 Summon Hydra to IA-1").events_of(SummonerMauled)
    summoner = age.world.character("WEST-5")
    assert (mauled.slain, summoner is None) == (slain, slain)
    assert slain or summoner.wounds == 2
    assert "tracked down" in age.story("WEST")


def test_creatures_are_disbanded_by_name_and_their_summoner_is_free(age):
    age.west(WOLVES)
    report = age.west("Disband wolves from IA-1")
    assert [each.carried_out for each in report.events_of(Outcome)] == [True]
    assert (age.creatures(), age.world.summoned) == ([], [])
    assert age.west(WOLVES).outcome_of("WEST-5").carried_out


def test_monsters_that_are_disbanded_may_still_turn_on_their_summoner():
    age = HeroicAge(summoning={"turning": 1, "slain": 0})
    assert not age.west("WEST-5 Summon Hydra to IA-1").events_of(SummonerMauled)
    assert len(age.west("Disband Hydra from IA-1").events_of(SummonerMauled)) == 1


def test_creatures_are_detached_by_name_and_still_leave_in_their_time(age):
    age.west(WOLVES)
    age.west("Detach 1 Wolf Pack from IA-1")
    assert [troop.type for troop in age.world.kingdoms["WEST"].pool] == ["wolf-pack"]
    age.west("1 Join IA-2")
    assert (age.creatures(), age.world.summoned) == ([], [])


def test_creatures_cannot_be_raised_or_taken_from_where_they_are_not(age):
    age.west(WOLVES)
    assert "numbered 1 to" in age.refuses("Raise 1 Wolf Pack")
    assert "has no" in age.refuses("Disband Wolf Pack from IA-2")


def test_a_call_that_fails_costs_nothing():
    age = HeroicAge(court={"spell_chances": (0,) * 6})
    assert not age.west(WOLVES).outcome_of("WEST-5").carried_out
    assert (age.creatures(), age.spent_on("summoning")) == ([], 0)


def test_only_those_come_for_whom_there_is_room(age):
    age.muster("WEST", "IA-1", {FOOT: age.tuning.war.army_limit - 1}, at=2)
    age.west(WOLVES)
    assert (len(age.creatures()), age.spent_on("summoning")) == (1, 10)
    assert "is full" in age.refuses("WEST-3 Summon Wolf Pack to IA-1")


def test_a_summoner_stays_with_the_army_and_creatures_do_not_slow_it(age):
    age.west("WEST-5 Join IA-1")
    before = pace(age.scenario, age.tuning, age.world.armies["WEST"]["IA-1"].troops)
    age.west("WEST-5 Summon Earth Elemental to IA-1")
    assert age.world.character("WEST-5").army == "IA-1"
    assert pace(age.scenario, age.tuning, age.world.armies["WEST"]["IA-1"].troops) == before > 2


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("WEST-3 Summon Hydra to IA-1", "needs magic of EXCELLENT"),
        ("WEST-5 Summon Death Knights to IA-1", "not taught to summon the undead"),
        ("WEST-5 Summon Sand Cats to IA-1", "stands in desert"),
        ("WEST-5 Summon Wolf Pack to SN-21", "an army on land"),
        ("WEST-5 Summon 99 to IA-1", "no creature 99"),
        ("WEST-CHA Summon Wolf Pack to IA-1", "whose abilities nobody knows"),
    ],
)
def test_a_call_is_refused(age, typed, why):
    assert why in age.refuses(typed)


def test_an_empty_treasury_calls_nothing(age):
    age.world.kingdoms["WEST"].treasury = 19
    assert "costs 20 talents" in age.refuses(WOLVES)


def test_the_forecast_counts_offerings_and_forging(age):
    context = age.context("WEST")
    review(context, age.read(f"{WOLVES}\nWEST-3 Forge Hero's Lance").orders)
    ledger = dry_run(context, Assumptions(peace_years=0)).world.kingdoms["WEST"].ledger
    paid = {entry.account: entry.amount for entry in ledger}
    assert (paid["summoning"], paid["forging"]) == (-20, -30)


def test_the_council_calls_creatures_for_an_invasion_and_not_in_quiet_times(age):
    def summons(typed):
        advice = counsel(age.context("WEST"), age.read(typed).orders)
        return [each.order.army for each in advice if each.order.kind() == "summon"]

    age.west("WEST-5 Join IA-1")
    assert summons("") == []
    ready_to_invade(age)
    assert summons("Invasion of 5: Armies IA-1") == ["IA-1"]


def test_the_sheet_warns_when_builders_will_have_taken_the_offering():
    age = HeroicAge(rules={"building": True})
    age.world.kingdoms["WEST"].treasury = 130
    both = f"Build Fort in 3\n{WOLVES}"
    assert not age.cautions("WEST", age.exact(WOLVES))
    assert "cannot pay" in age.cautions("WEST", age.exact(both))
    age.west(both)
    assert not age.creatures()


def test_the_sheet_warns_of_two_bands_with_room_for_one(age):
    age.muster("WEST", "IA-1", {FOOT: age.tuning.war.army_limit - 2})
    both = f"WEST-3 Summon Wolf Pack to IA-1\n{WOLVES}"
    assert not age.cautions("WEST", age.exact(WOLVES))
    assert "room for only 2" in age.cautions("WEST", age.exact(both))


@pytest.mark.parametrize(("room", "raids"), [(1, False), (2, True)])
def test_the_sheet_warns_if_creatures_would_make_an_army_too_large_to_raid(age, room, raids):
    age.muster("WEST", "IA-1", {FOOT: age.tuning.war.raid.limit - room}, at=2)
    age.prepare(WEST="Intent to Raid 5")
    both = f"Raid 1 on 5: Army IA-1\n{WOLVES}"
    assert ("cannot make its raid" not in age.cautions("WEST", age.exact(both))) is raids
    outcomes = age.west(both).events_of(Outcome)
    assert all(each.carried_out for each in outcomes) is raids
