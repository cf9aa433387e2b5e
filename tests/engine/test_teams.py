import pytest
from msgspec.structs import replace

from engine import Game
from engine.advisers import rule
from engine.events.bargains import OfferAnswered
from engine.events.orders import OrderStatus, Outcome
from engine.events.realm import AgeEnded, EmpireLost
from engine.events.reasons.teams import FellToTeamMate
from engine.orders.war.intents import IntentToInvade, IntentToRaid
from engine.realm.teams import COMPUTER, team_standings
from engine.turn import Submission, begin, complete_sheets
from engine.world.bargains import Promise, PromiseState, Verdict, WarPledge
from engine.world.speech import GroundKind
from engine.world.state.ending import Placing
from engine.world.terms import Rating, Spell
from engine.world.tuning import Tuning
from kingdoms.voices.utterances import utterance_in
from tests.support.court import imprison
from tests.support.players import by_chance, played_turns
from tests.support.tabletop import Tabletop, marches
from tests.support.tunings import TUNING
from tests.support.written import read_orders

NORTH_AND_SOUTH = [["WEST", "EAST"], ["SOUT", "HILL"]]


@pytest.fixture
def table():
    return Tabletop(teams=NORTH_AND_SOUTH).seasons()


def play(table, **written):
    """The computer rules the rest. Returns the answer to WEST's offer, if it got one."""
    sheets = {code: Submission(orders=tuple(read_orders(text))) for code, text in written.items()}
    reports = table.play_sheets(complete_sheets(table.scenario, table.tuning, table.views, sheets))
    return next((each.answer for each in reports["WEST"].events_of(OfferAnswered)), None)


def ask(table, pledges):
    return play(table, WEST=f"Offer EAST: nothing in return for {pledges}", SOUT="", HILL="")


def wait(table, turns):
    """Returns the states of EAST's promises after so many turns."""
    for _ in range(turns):
        play(table, WEST="", SOUT="", HILL="")
    return [each.state for each in table.views["EAST"].dealings.promises if each.to == "WEST"]


def placings(**ratings):
    return [Placing(kingdom=code, rating=rating, provinces=1) for code, rating in ratings.items()]


def test_team_mates_begin_as_allies_who_share_and_rivals_as_none(table):
    west = table.views["WEST"]
    assert west.relations.allies == west.dealings.shared_by == west.team_mates == ("EAST",)
    assert table.views["VALE"].teams == (("EAST", "WEST"), ("HILL", "SOUT"))
    assert table.context("WEST").allies_of("SOUT") == ("HILL",)


@pytest.mark.parametrize("teams", [[["WEST", "VALE"]], [["WEST"], ["WEST"]], [["NONE"]]])
def test_a_team_holds_only_player_kingdoms_and_each_once(teams):
    with pytest.raises(ValueError, match=r"cannot be on a team|named twice"):
        begin(marches(), TUNING, "seed", teams)


def test_teams_are_ranked_by_their_mean_with_the_fallen_counted():
    table = team_standings(NORTH_AND_SOUTH, placings(WEST=150, SOUT=81, HILL=70, EAST=0))
    assert [(team.number, team.rating) for team in table] == [(2, 75.5), (1, 75)]
    tied = team_standings(NORTH_AND_SOUTH, placings(HILL=90, WEST=60, EAST=40, SOUT=10))
    assert tied[0].kingdoms == ("HILL", "SOUT")
    assert team_standings([], placings(WEST=1)) == []


def test_a_lone_team_faces_as_many_of_the_best_others():
    ranked = placings(EAST=90, WEST=80, HILL=70, SOUT=60, VALE=0)
    first, second = team_standings([["WEST", "SOUT"]], ranked)
    assert (first.number, first.kingdoms, second.rating) == (COMPUTER, ("EAST", "HILL"), 70)


@pytest.mark.parametrize(
    "order",
    [
        "Intent to Invade 5",
        "Intent to Raid 5",
        "Intent to Break Alliance with EAST",
        "Stop Sharing with EAST",
        "WEST-6 Province 6 to Assassinate EAST-1",
        "WEST-6 Province 6 to Kidnap EAST-1",
        "WEST-6 Foment Unrest in 5",
        "WEST-6 Spy 5 Military",
        "WEST-6 Spy Court of EAST",
        "WEST-5 Curse 5",
        "WEST-5 Province 6 to Dispel EAST-4",
        "WEST-1 Avoid Influence of EAST",
        "WEST-1 Break Alliance between VALE and EAST",
        "WEST-1 Break Alliance between HILL and SOUT",
        "Offer HILL: war on EAST by turn 6",
        "Offer HILL: nothing in return for war on SOUT by turn 6",
    ],
)
def test_no_order_harms_a_team_mate_or_parts_a_team(table, order):
    table.gift("WEST-5", Spell.CURSE, Spell.DISPEL)
    assert "team-mate" in table.refusal("WEST", order)


@pytest.mark.parametrize("mission", ["Foment Unrest in 13", "Spy 13 Military", "Spy 13 Terrain"])
def test_a_mission_spares_a_province_that_a_team_mate_takes_on_that_turn(table, mission):
    table.world.armies["EAST"]["IA-1"].province = 6
    table.play(EAST="Intent to Invade 13")
    for army in table.world.armies["WILD"].values():
        army.troops = []
    report = table.play(EAST="Invasion of 13: Armies IA-1", WEST=f"WEST-6 {mission}")["WEST"]
    assert table.world.provinces[13].owner == "EAST"
    assert report.outcome_of("WEST-6").reason == FellToTeamMate(13, "EAST")


def test_a_goal_that_a_team_mate_holds_counts_once_one_is_the_kingdoms_own(table):
    """WEST's goals are 5 and 7, and both are EAST's."""
    table.play()
    assert not table.world.kingdoms["WEST"].imperial
    assert table.views["WEST"].goals_to_take(table.scenario) == []

    table.world.provinces[7].owner = "WEST"
    table.play()
    assert table.world.kingdoms["WEST"].imperial

    table.world.provinces[5].owner = "VALE"
    (lost,) = table.play()["WEST"].events_of(EmpireLost)
    assert list(lost.goals) == table.views["WEST"].goals_to_take(table.scenario) == [5]


def test_a_team_mates_captive_goes_free(table):
    imprison(table, "WEST-3", by="EAST", demand=None)
    table.play()
    assert table.world.character("WEST-3").captivity is None


def test_the_team_uses_up_no_intent_and_no_offer(table):
    offers = "".join(f"Offer {code}: Poor gift\n" for code in ("EAST", "HILL", "SOUT", "VALE"))
    table.world.kingdoms["WEST"].dealings.note("VALE")
    assert not table.review("WEST", f"{offers}Intent to Ally VALE").refused


def test_a_computer_team_mate_makes_the_war_that_it_is_asked_for(table):
    assert ask(table, "war on HILL by turn 6").verdict is Verdict.YES
    assert wait(table, 4)[0] is PromiseState.KEPT


@pytest.mark.parametrize(
    ("to", "holder", "state"),
    [
        ("WEST", "SOUT", PromiseState.MOOT),
        ("WEST", "HILL", PromiseState.BROKEN),
        ("VALE", "SOUT", PromiseState.BROKEN),
    ],
)
def test_a_team_mate_that_loses_its_border_with_the_enemy_breaks_no_word(table, to, holder, state):
    war = WarPledge("HILL", 2)
    promise = Promise(by="EAST", to=to, pledge=war, proposer=to, offered=1, struck=1, due=2)
    for party in ("EAST", to):
        table.world.kingdoms[party].dealings.promises = [promise]
    table.world.provinces[7].owner = table.world.provinces[8].owner = holder
    table.play()
    assert [each.state for each in table.views["EAST"].dealings.promises] == [state]


def test_it_gives_gold_for_nothing_and_keeps_out_for_as_long_as_it_is_asked(table):
    assert ask(table, "Poor gift, keep out of 13 for 9 turns").verdict is Verdict.YES
    assert PromiseState.KEPT in wait(table, 1)
    for _ in range(6):
        orders = rule(table.context("EAST"))
        assert IntentToInvade(province=13) not in orders
        assert IntentToRaid(province=13) not in orders
        assert PromiseState.BROKEN not in wait(table, 1)


def test_it_tells_a_team_mate_its_true_ground_and_offers_the_rest(table):
    table.world.kingdoms["EAST"].treasury = 0
    answer = ask(table, "Good gift, keep out of 14 for 4 turns")
    assert answer.ground.kind is GroundKind.CANNOT_AFFORD
    assert [str(each) for each in answer.counter.gives] == ["keep out of 14 for 4 turns"]
    assert not answer.counter.asks


@pytest.mark.parametrize(
    ("pledges", "topic", "words"),
    [
        ("keep out of 14 for 4 turns", "yes-in-team", "accepts our request"),
        ("Good gift", "no-in-team", "refuses our request"),
        ("Good gift, keep out of 14 for 4 turns", "counter-in-team", "cannot grant all of our"),
    ],
)
def test_it_neither_haggles_with_a_team_mate_nor_scorns_one(table, pledges, topic, words):
    table.world.kingdoms["EAST"].treasury = 0
    ask(table, pledges)
    (answered,) = table.reports["WEST"].events_of(OfferAnswered)
    assert topic in utterance_in(answered).topics
    assert words in table.story("WEST")


def test_requests_are_answered_where_no_other_contact_is_allowed():
    table = Tabletop(tuning=TUNING.without_contact(), teams=NORTH_AND_SOUTH).seasons()
    assert "only between team-mates" in table.refusal("WEST", "Offer HILL: Poor gift")
    assert ask(table, "Poor gift").verdict is Verdict.YES
    assert wait(table, 1) == [PromiseState.KEPT]


def test_no_price_buys_an_alliance_with_a_rival_team(table):
    table.world.kingdoms["WEST"].treasury = 50_000
    answer = play(table, WEST=f"Offer SOUT: alliance, {Rating.SUPERIOR.name.title()} gift")
    assert (answer.verdict, answer.ground.kind) == (Verdict.NO, GroundKind.LOYALTY)


def test_the_best_team_wins_and_not_the_best_kingdom():
    realm = replace(Tuning().realm, domination_from=99)
    tuning = replace(Tuning().ending_between(4, 4), realm=realm)
    game = Game(marches(), tuning=tuning, teams=NORTH_AND_SOUTH)
    *_, last = played_turns(game, None, {})
    (ended,) = last.played.reports["WEST"].events_of(AgeEnded)
    (winners, mean), (_, lesser) = game.team_standings()
    assert (list(ended.team), ended.winner) == (winners, winners[0])
    assert mean == sum(dict(game.standings())[code] for code in winners) / 2 >= lesser


@pytest.mark.parametrize("players", [(), ("WEST", "EAST", "SOUT", "HILL")])
@pytest.mark.parametrize("seed", range(2))
def test_in_a_whole_game_team_mates_never_part_or_harm_each_other(seed, players):
    game = Game(marches(), seed, teams=NORTH_AND_SOUTH)
    for turn in played_turns(game, None, dict.fromkeys(players, by_chance)):
        for report in turn.played.reports.values():
            view = report.view
            for mate in view.team_mates:
                assert mate in view.relations.allies
                assert mate in view.dealings.shared_by
                wrong = view.intel.wrongs.get(mate)
                assert not (wrong and (wrong.fact.province or wrong.fact.plot))
            statuses = [each.status for each in report.events_of(Outcome)]
            assert players or OrderStatus.REFUSED not in statuses
