import dataclasses
import re
from string import Formatter

import pytest
from msgspec.structs import replace

from engine.events.bargains import OfferLapsed
from engine.events.battles import BattleFought
from engine.events.campaigns import InvasionLaunched
from engine.events.conquest import ProvinceLost
from engine.events.court import DiedInBed
from engine.events.missions import AdventureWon, UnrestSpread
from engine.events.raids import RaidMade
from engine.events.spying import Findings, RumoursHeard
from engine.optional.building.events import SackSuffered
from engine.optional.forging.events import ArtefactForged
from engine.optional.summoning.events import SummonerMauled
from engine.optional.teaching.events import AbilityLearnt
from engine.orders.forces.marching_orders import MoveArmy
from engine.world.battle_record import BattleEnding, TroopFate
from engine.world.facts import TreasurySeen
from engine.world.terms import Ability, Rating
from kingdoms.reporting.document import compose
from kingdoms.reporting.headline_forms import FORMS, NEUTRAL, TOGETHER
from kingdoms.reporting.headlines import SHOWN, headlines_of
from kingdoms.reporting.text import as_text
from tests.support.specimens import specimens


def telling(context, *events):
    return dataclasses.replace(context, report=replace(context.report, events=events))


def flowing(context):
    return " ".join(as_text(compose(context)).split())


def test_a_form_names_only_its_events_fields():
    for kind, form in FORMS.items():
        words = form.text + form.detail + form.subject
        named = {field for _, field, _, _ in Formatter().parse(words) if field}
        assert named <= {*kind.__struct_fields__, "court"}, kind
        assert not form.subject or kind.kind() in TOGETHER


def test_a_conquest_is_one_headline_that_leads_to_its_battle(table, read):
    table.play(WEST="Intent to Invade 5", EAST="Open Field in 5")
    table.world.armies["WEST"]["IA-1"].troops = table.troops("WEST", {1: 28})
    table.world.armies["EAST"]["PA-5"].troops = table.troops("EAST", {1: 4})
    context = read(table, WEST="Invasion of 5: Armies IA-1; Battle Open Field")
    assert context.report.events_of(InvasionLaunched)

    (first,) = (each for each in headlines_of(context) if "Thornfield" in each.text)
    assert first == headlines_of(context)[0]
    assert first.text == "Thornfield won from Eastmark"
    assert re.fullmatch(r"Victory\. We lost \d+ of 28, they \d+ of \d+", first.detail)
    war = compose(context).parts[0]
    (battle,) = (each for each in war.blocks if getattr(each, "anchor", "") == first.target)
    assert battle.account
    assert "1 battle won" in war.gist

    (fight,) = context.report.events_of(BattleFought)
    drawn = replace(fight, record=replace(fight.record, ending=BattleEnding.BROKEN_OFF))
    assert headlines_of(telling(context, drawn))[0].text == "Stalemate with Eastmark in Thornfield"


def test_money_is_on_the_first_screen_however_busy_the_turn(table, read):
    lost = [ProvinceLost(province=each, winner="EAST") for each in range(1, SHOWN + 3)]
    found = headlines_of(telling(read(table), *lost))
    assert len(found) == len(lost) + 1
    assert found[SHOWN - 1].target == "state"


def test_the_headline_of_failed_orders_says_of_what_kind_they_were(table, read):
    context = read(table, WEST="IA-1 Move to Province 8")
    (failures,) = (each for each in headlines_of(context) if each.kind == "failures")
    assert (failures.text, failures.detail) == ("1 order of 1 failed", MoveArmy.title)


def test_deaths_of_old_age_make_one_headline(table, read):
    one, other = (table.world.character(key).person for key in ("WEST-2", "WEST-3"))
    context = telling(read(table), DiedInBed(who=one, age=80), DiedInBed(who=other, age=90))
    assert headlines_of(context)[0].text == f"{one.name} and {other.name} died of old age"


@pytest.mark.parametrize(("slain", "fate"), [(True, "killed"), (False, "wounded")])
def test_a_summoners_fate_is_a_headline(table, read, slain, fate):
    who, monsters = table.world.character("WEST-5").person, {"undead": 1}
    context = telling(read(table), SummonerMauled(who=who, troops=monsters, slain=slain))
    assert headlines_of(context)[0].text == f"{who.name} {fate} by summoned monsters"


def test_a_lesson_and_a_forging_are_headlines(table, read):
    who, teacher = (table.world.character(key).person for key in ("WEST-3", "WEST-5"))
    learnt = AbilityLearnt(who=who, teacher=teacher, ability=Ability.COMBAT, rating=Rating.GOOD)
    context = telling(read(table), learnt, ArtefactForged(who=teacher, artefact="a Ring"))
    told = [each.text for each in headlines_of(context)[:2]]
    assert told == [f"{teacher.name} forged a Ring", f"{who.name} grew in combat"]


def test_a_sack_is_not_hidden_by_the_loss_of_the_province(table, read):
    lost = ProvinceLost(province=5, winner="EAST")
    context = telling(read(table), lost, SackSuffered(province=5, sacker="EAST", refugees=0))
    told = [each.text for each in headlines_of(context)[:2]]
    assert told == ["Thornfield lost to Eastmark", "Thornfield sacked by Eastmark"]


def test_an_adventure_is_summed_up_by_how_it_ended_and_its_tale_told_once(table, read):
    heroes = [table.world.character(key).person for key in ("WEST-2", "WEST-3")]
    won = [AdventureWon(who=hero, adventure=0, province=13, talents=60) for hero in heroes]
    context, quest = telling(read(table), *won), table.scenario.adventures[0]

    first = headlines_of(context)[0]
    assert (first.text, first.detail) == (
        f"{heroes[0].name} home in triumph",
        "Treasure: 60 talents",
    )
    for prose in (quest.opening, quest.triumph):
        longest = max((words for words, *_ in Formatter().parse(prose)), key=len)
        assert flowing(context).count(" ".join(longest.split())) == 1


@pytest.mark.parametrize("plain", [True, False])
def test_what_two_spies_found_is_told_once(table, read, plain):
    findings = Findings(treasuries=(TreasurySeen(kingdom="EAST", rating=Rating.POOR),))
    spies = (table.world.character(key).person for key in ("WEST-2", "WEST-3"))
    heard = (RumoursHeard(who=spy, findings=findings) for spy in spies)
    document = compose(telling(read(table, plain=plain), *heard))
    (part,) = (each for each in document.parts if each.anchor == "intelligence")
    _, first, second = (block.text for block in part.blocks)

    assert "The treasury of" in first
    assert "The treasury of" not in second
    assert second.endswith("This bears out one finding told above.")
    assert part.gist == "Word of Eastmark"


def test_no_sentence_is_repeated_of_three_spies_and_two_heroes(table, read):
    findings = Findings(treasuries=(TreasurySeen(kingdom="EAST", rating=Rating.POOR),))
    people = [table.world.character(key).person for key in ("WEST-2", "WEST-3", "WEST-4")]
    heard = [RumoursHeard(who=spy, findings=findings) for spy in people]
    won = [AdventureWon(who=hero, adventure=0, province=13, talents=60) for hero in people[:2]]
    told = flowing(telling(read(table), *heard, *won))

    assert told.count("This bears out") == told.count("the richer by 60 talents") == 1
    assert f"{people[1].name} (WEST-3) brought 60 talents to the treasury." in told


@pytest.mark.parametrize(
    ("ours", "text"),
    [(True, "No answer came from Eastmark"), (False, "We gave Eastmark no answer")],
)
def test_a_lapsed_offer_says_who_did_not_answer(table, read, ours, text):
    _, lapsed = next(specimens(OfferLapsed))
    proposer, court = ("WEST", "EAST") if ours else ("EAST", "WEST")
    bargain = replace(lapsed.bargain, proposer=proposer, court=court)
    context = telling(read(table), replace(lapsed, bargain=bargain, ours=ours))
    assert text in [each.text for each in headlines_of(context)]


def fought(*, raid, partial=False):
    """We attack with two troops and lose both; the enemy's two stand."""
    _, battle = next(specimens(BattleFought))
    ours, theirs = (
        replace(side, kingdom=code, troops=side.troops[:1] * 2, fates=(fate,) * 2, raised=())
        for side, code, fate in zip(
            battle.record.sides, ("WEST", "EAST"), (TroopFate.LOST, TroopFate.STOOD), strict=True
        )
    )
    record = replace(battle.record, sides=(ours, replace(theirs, partial=partial)), victor=1)
    return replace(battle, side=0, record=record, raid=raid)


def test_a_raid_that_cost_troops_says_so_and_is_no_good_news(table, read):
    _, raid = next(specimens(RaidMade))
    context = telling(read(table), replace(raid, loot=4, caught=True), fought(raid=True))
    (headline,) = (each for each in headlines_of(context) if each.kind == RaidMade.kind())
    assert (headline.detail, headline.tone) == ("Loot: 4 talents; 2 troops lost", NEUTRAL)


@pytest.mark.parametrize(("partial", "theirs"), [(False, "they 0 of 2"), (True, "they 0")])
def test_an_enemy_whom_nobody_counted_is_given_no_number(table, read, partial, theirs):
    context = telling(read(table), fought(raid=False, partial=partial))
    (headline,) = (each for each in headlines_of(context) if each.kind == BattleFought.kind())
    assert headline.detail == f"We lost 2 of 2, {theirs}"


def test_events_that_would_read_alike_are_told_once_and_keep_their_anchors(table, read):
    context = telling(read(table), *[UnrestSpread(province=3, riots=False)] * 12)
    blocks = context.news(UnrestSpread.chapter)
    assert len({block.text for block in blocks}) == len(blocks) < 12
    assert "This happened" in blocks[0].text
    assert len({anchor for block in blocks for anchor in (block.anchor, *block.also)}) == 12
