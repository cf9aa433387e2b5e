"""A ruler's own offers, demands and remarks."""

from msgspec.structs import replace

from engine.advisers import rule
from engine.events.bargains import RulerSpoke
from engine.orders.sheet.context import SheetContext
from engine.rulers.bargaining import proposals, respond
from engine.rulers.bargaining.appraisal import Appraiser
from engine.rulers.draft import Role, SheetDraft
from engine.rulers.levels import Level
from engine.rulers.situation import Situation
from engine.world.speech import Regard, RemarkKind
from tests.support.advisers import arm
from tests.support.bargains import agree
from tests.support.court import imprison
from tests.support.parleys import overshadow, parley, remember, response, run_away
from tests.support.written import read_orders


def proposed(table, kingdom, sheet="", level=Level.HARD):
    """Every offer that a ruler makes in sixty moods, with repeats."""
    view, offers = table.views[kingdom], []
    for year in range(0, 600, 10):
        then = replace(view, today=replace(view.today, year=year))
        context = SheetContext(then, table.scenario, table.tuning)
        draft = SheetDraft(context, Role.RULER, read_orders(sheet), level=level)
        proposals.propose(draft)
        offers += [str(advice.order) for advice in draft.final_advice()]
    return offers


def invade(table, invader, base, province, troops=30):
    arm(table, invader, "IA-1", {1: troops}, province=base)
    table.play(**{invader: f"Intent to Invade {province}"})
    table.play(**{invader: f"Invasion of {province}: Armies IA-1; Battle Open Field"})


def remarks(table, kingdom, sheet=""):
    return [(each.to, each.kind) for each in response(table, kingdom, sheet).remarks]


def test_an_invaded_ruler_calls_on_an_ally_who_borders_the_invader(table):
    table.world.provinces[11].owner = "SOUT"
    assert not [offer for offer in proposed(table, "WEST") if "war on" in offer]

    invade(table, "EAST", 5, 2)

    assert "Offer SOUT: nothing in return for war on EAST by turn 8" in proposed(table, "WEST")


def test_a_beaten_ruler_sues_for_a_truce_and_adds_gold_for_a_proven_enemy(table):
    for army in table.world.armies["WEST"].values():
        army.troops = army.troops[:1]
    invade(table, "EAST", 5, 2)
    assert {o for o in proposed(table, "WEST") if "EAST:" in o} == {"Offer EAST: truce for 4 turns"}

    remember(table, "WEST", "EAST", kept=2)
    assert "Offer EAST: truce for 4 turns, Good gift" in proposed(table, "WEST")


def test_a_rich_ruler_offers_gold_to_a_dreaded_neighbour_before_it_is_invaded(table):
    def tributes(treasury):
        table.world.kingdoms["WEST"].treasury = treasury
        return [o for o in proposed(table, "WEST") if o.startswith("Offer EAST") and "gift" in o]

    overshadow(table, "WEST", by="EAST")
    for army in table.world.armies["WEST"].values():
        army.troops = army.troops[:1]

    assert set(tributes(4000)) == {"Offer EAST: truce for 4 turns, Good gift"}
    assert not tributes(600)


def test_an_occupier_gets_no_gift_for_nothing(table):
    table.world.kingdoms["EAST"].treasury = 20_000
    invade(table, "WEST", 2, 5)
    arm(table, "EAST", "IA-1", {1: 30})

    assert not [order for order in map(str, rule(table.context("EAST"))) if "Gift" in order]


def test_a_strong_ruler_demands_tribute_but_not_of_one_it_is_about_to_invade(table):
    def demands(sheet=""):
        return [o for o in proposed(table, "EAST", sheet) if "WEST" in o and "gift" in o]

    assert not demands()
    arm(table, "EAST", "IA-1", {1: 30}, province=8)
    assert demands()
    assert not demands("Intent to Invade 4")


def test_a_ruler_offers_to_swap_prisoners_and_does_not_pester(table):
    imprison(table, "HILL-2", by="EAST")
    imprison(table, "EAST-2", by="HILL")
    swap = "Offer HILL: release HILL-2 in return for release EAST-2"
    assert swap in proposed(table, "EAST")

    table.play(EAST=swap)
    table.play()
    assert not [offer for offer in proposed(table, "EAST") if "HILL" in offer]


def test_the_neighbours_of_a_runaway_leader_league_against_it(table):
    arm(table, "WEST", "IA-1", {1: 30})
    arm(table, "HILL", "IA-1", {1: 30}, province=11)
    league = "Offer HILL: war on EAST by turn 6 in return for war on EAST by turn 6"

    def leagues():
        return list(proposals.leagues(Appraiser(Situation(table.context("WEST")))))

    assert not leagues()

    run_away(table, "EAST")

    assert leagues() and league in proposed(table, "WEST")
    parley(table, "HILL", WEST=league)
    assert len(table.views["HILL"].dealings.promises) == 2


def test_two_who_want_the_same_kingdoms_land_agree_to_fall_on_it(table):
    arm(table, "WEST", "IA-1", {1: 30})
    arm(table, "HILL", "IA-1", {1: 30}, province=11)
    plot = "Offer HILL: war on EAST by turn 6 in return for war on EAST by turn 6"

    assert plot in proposed(table, "WEST")
    parley(table, "HILL", WEST=plot)
    assert len(table.views["HILL"].dealings.promises) == 2


def test_an_easy_ruler_proposes_less(table):
    imprison(table, "HILL-2", by="EAST")
    imprison(table, "EAST-2", by="HILL")

    assert 0 < len(proposed(table, "EAST", level=Level.EASY)) < len(proposed(table, "EAST"))


def test_without_contact_a_ruler_offers_and_remarks_nothing_but_still_meets_a_suitor(table):
    table.play(WEST="Superior Gift to EAST")
    table.tuning = table.tuning.without_contact()

    said = respond(table.context("EAST"), [], suitors=["HILL"], level=Level.HARD)

    assert not proposed(table, "EAST") and not said.remarks
    assert list(map(str, said.intents)) == ["Intent to Ally HILL"]


def test_a_ruler_to_whom_nothing_has_happened_says_nothing(table):
    assert remarks(table, "EAST") == []


def test_a_handsome_gift_is_thanked_for_warmly_and_not_every_turn(table):
    table.play(WEST="Good Gift to EAST")
    parley(table, "EAST", WEST="Good Gift to EAST")

    (spoke,) = table.reports["WEST"].events_of(RulerSpoke)
    assert (spoke.remark.kind, spoke.remark.regard) == (RemarkKind.THANKS, Regard.WARM)
    assert remarks(table, "EAST") == []


def test_a_trifling_gift_is_not(table):
    table.world.kingdoms["WEST"].treasury = 80
    table.play(WEST="Poor Gift to EAST")

    assert remarks(table, "EAST") == []


def test_a_kept_truce_is_thanked_for_and_a_broken_promise_reproached(table):
    agree(table, "truce for 2 turns")
    while table.views["EAST"].dealings.owed_by("WEST"):
        table.play()
    assert remarks(table, "EAST") == [("WEST", RemarkKind.THANKS_FOR_PEACE)]

    agree(table, "Good gift")
    table.play()
    assert remarks(table, "EAST") == [("WEST", RemarkKind.REPROACH)]


def test_a_conqueror_is_told_whose_land_it_holds_and_greets_its_new_neighbour(table):
    for army in table.world.armies["EAST"].values():
        army.troops = []
    invade(table, "WEST", 4, 7)

    (claim,) = response(table, "EAST").remarks
    assert (claim.to, claim.kind, claim.province) == ("WEST", RemarkKind.CLAIM, 7)
    assert remarks(table, "WEST") == [("HILL", RemarkKind.GREETING)]


def test_a_demand_comes_with_a_threat_and_the_invasion_with_a_reminder(table):
    arm(table, "EAST", "IA-1", {1: 30}, province=8)
    demand = "Offer VALE: truce for 3 turns in return for Good gift"
    assert remarks(table, "EAST", demand) == [("VALE", RemarkKind.THREAT)]

    parley(table, "EAST", demand)
    table.play(VALE="Refuse Offer from EAST")
    assert remarks(table, "EAST", "Intent to Invade 14") == []
    table.play(EAST="Intent to Invade 14")

    assert remarks(table, "EAST", "Invasion of 14: Armies IA-1") == [("VALE", RemarkKind.DEFIED)]


def test_an_ally_who_refuses_our_call_is_reproached(table):
    table.play(WEST="Offer SOUT: nothing in return for war on HILL by turn 6")
    table.play(SOUT="Refuse Offer from WEST")

    assert remarks(table, "WEST") == [("SOUT", RemarkKind.REPROACH_FOR_DESERTION)]
