from engine.rulers import diplomacy
from engine.rulers.court import assignments, captives, seats
from engine.rulers.situation import Situation
from engine.world.terms import Rating, Season, Spell
from tests.support.advisers import arm, hear, warn, wrong
from tests.support.court import imprison


def test_each_courtier_does_what_he_or_she_is_good_at_in_peace_years(table):
    table.seasons(Season.PEACE)

    orders = hear(table, "WEST", assignments.assign_errands)

    assert {"WEST-1 Actively Rule", "WEST-3 Adventure"} <= set(orders)
    assert [order for order in orders if order.startswith("WEST-4 Bless")]


def test_the_monarch_is_never_sent_into_danger(table):
    table.gift("WEST-1", heroism=Rating.SUPERIOR, combat=Rating.SUPERIOR, rulership=Rating.NONE)

    assert "WEST-1 Adventure" not in hear(table, "WEST", assignments.assign_errands)


def test_a_captive_is_ransomed_at_the_price_asked(table):
    imprison(table, "WEST-2", by="EAST", demand=Rating.ADEQUATE)

    assert hear(table, "WEST", captives.buy_back) == ["Adequate Ransom WEST-2"]


def test_a_captive_who_cannot_be_bought_is_rescued(table):
    imprison(table, "WEST-2", by="EAST", demand=None)

    orders = hear(table, "WEST", captives.buy_back, assignments.assign_errands)

    assert "WEST-3 Province 6 to Rescue WEST-2" in orders


def test_an_allys_servant_goes_free_and_an_invaders_general_stays(table):
    imprison(table, "SOUT-2", by="WEST", demand=Rating.GOOD)
    imprison(table, "EAST-2", by="WEST", demand=Rating.GOOD)
    wrong(table, "WEST", by="EAST")

    assert sorted(hear(table, "WEST", captives.price_prisoners)) == [
        "Set Ransom Never for EAST-2",
        "Set Ransom None for SOUT-2",
    ]


def test_the_ablest_ruler_gets_the_most_restless_province(table):
    table.gift("WEST-6", rulership=Rating.SUPERIOR)
    table.world.provinces[3].ruler, table.world.provinces[3].loyalty = None, 20

    assert "WEST-6 Rule Province 3" in hear(table, "WEST", seats.fill)


def test_a_wrong_is_remembered_and_fades(table):
    def hostility(turns_ago):
        wrong(table, "WEST", by="HILL", turns_ago=turns_ago)
        return Situation(table.context("WEST")).hostility("HILL")

    assert hostility(1) > hostility(6) > 1 > hostility(20)


def test_a_suitor_is_accepted_unless_it_has_wronged_us_or_holds_our_goals(table):
    table.world.kingdoms["WEST"].suitors = ["EAST", "HILL"]
    assert hear(table, "WEST", diplomacy.tend_alliances) == ["Intent to Ally HILL"]

    wrong(table, "WEST", by="HILL")
    assert hear(table, "WEST", diplomacy.tend_alliances) == []


def test_an_ally_who_wrongs_us_again_and_again_is_cast_off(table):
    wrong(table, "WEST", by="SOUT", gravity=6)

    assert "Intent to Break Alliance with SOUT" in hear(table, "WEST", diplomacy.tend_alliances)


def test_a_kingdom_with_no_army_sues_for_peace_with_tribute(table):
    for army in table.world.armies["WEST"].values():
        army.troops = []
    warn(table, "WEST", by="EAST", province=2)

    orders = hear(table, "WEST", assignments.assign_errands, diplomacy.send_tribute)

    assert {"WEST-1 Negotiate Peace with EAST", "Full Tribute to EAST"} <= set(orders)


def test_exiles_stir_up_the_land_they_have_lost(table):
    table.gift("WEST-6", diplomacy=Rating.GOOD)
    for province in (1, 2, 3, 4, 21):
        table.world.provinces[province].owner = "EAST"
    table.world.kingdoms["WEST"].exiled, table.world.armies["WEST"] = True, {}

    orders = hear(table, "WEST", assignments.assign_errands)

    assert {"WEST-6 Foment Unrest in 1", "WEST-4 Curse 1"} <= set(orders)


def test_one_who_is_given_a_seat_governs_it_and_is_not_sent_to_help_elsewhere(table):
    table.seasons(Season.PEACE)
    table.gift("WEST-6", rulership=Rating.SUPERIOR)
    table.world.provinces[3].ruler, table.world.provinces[3].loyalty = None, 20

    orders = hear(table, "WEST", seats.fill, assignments.assign_errands)

    assert [order for order in orders if order.startswith("WEST-6")] == [
        "WEST-6 Rule Province 3",
        "WEST-6 Actively Rule",
    ]


def test_a_kingdom_that_plays_for_wealth_pays_only_a_far_mightier_aggressor(table):
    arm(table, "WEST", "IA-1", {1: 8})
    arm(table, "WEST", "IA-2", {1: 0})
    warn(table, "WEST", by="EAST", province=2)
    situation = Situation(table.context("WEST"))
    assert situation.might("EAST") > diplomacy.OVERMATCHED * situation.own_might

    orders = hear(table, "WEST", assignments.assign_errands, diplomacy.send_tribute)

    assert "WEST-1 Negotiate Peace with EAST" in orders
    assert not [order for order in orders if "Tribute" in order]


def test_peace_is_sought_before_any_blow_from_a_mightier_neighbour_who_covets_our_land(table):
    arm(table, "WEST", "IA-1", {1: 30})
    assert "WEST-1 Negotiate Peace with EAST" not in hear(table, "WEST", assignments.assign_errands)

    for army in table.world.armies["WEST"].values():
        army.troops = army.troops[:2]

    assert "WEST-1 Negotiate Peace with EAST" in hear(table, "WEST", assignments.assign_errands)


def test_long_life_goes_to_the_one_whose_death_is_foretold(table):
    table.seasons(Season.PEACE, Season.SPRING, Season.PEACE)
    table.gift("WEST-4", magic=Rating.SUPERIOR)
    table.gift("WEST-5", Spell.LONG_LIFE)
    for who in table.world.courts["WEST"].values():
        who.span = 200
    hero = table.world.character("WEST-3")
    hero.age, hero.span = 40, 70
    table.play(WEST="WEST-4 Prophesy Kingdom WEST")
    table.play()

    assert "WEST-5 Cast Long Life on WEST-3" in hear(table, "WEST", assignments.assign_errands)

    table.play()
    assert table.views["WEST"].intel.dooms == {}
