from engine.advisers import rule
from engine.orders.war.forms import BattleOrders
from engine.rulers.draft import Role, SheetDraft
from engine.rulers.levels import Level
from engine.rulers.situation import Situation
from engine.rulers.war import battles, campaigns, defence, invasions, navy, raids
from engine.rulers.war.province_value import ProvinceValuer, wants_more_land
from engine.rulers.war.terrain import best_ground
from engine.turn import Submission
from engine.world.terms import ArmyStatus, Rating, Season, Section, Spell
from tests.support.advisers import arm, hear, warn, wrong
from tests.support.warfare import on_the_eve


def ruled(table, kingdom):
    orders = tuple(rule(table.context(kingdom), level=Level.HARD))
    table.play_sheets({kingdom: Submission(orders=orders)})
    return [str(order) for order in orders]


def starting(orders, words):
    return [order for order in orders if order.startswith(words)]


def test_a_strong_army_is_brought_to_the_border_of_a_goal_and_takes_it(table):
    arm(table, "WEST", "IA-1", {1: 16, 3: 10}, province=1)

    first = ruled(table, "WEST")
    (intent,) = starting(first, "Intent to Invade")
    target = int(intent.split()[-1])
    assert target in table.scenario.realms["WEST"].goals
    assert starting(first, "IA-1 Move to Province")

    (form,) = starting(ruled(table, "WEST"), f"Invasion of {target}")
    assert "Armies IA-1" in form
    assert "Commander WEST-2" in form

    if table.world.provinces[target].owner != "WEST":
        assert starting(ruled(table, "WEST"), f"Battle in {target}")
    assert table.world.provinces[target].owner == "WEST"


def test_no_war_is_planned_without_the_odds(table):
    arm(table, "WEST", "IA-1", {2: 8})
    arm(table, "WEST", "IA-2", {})

    assert hear(table, "WEST", campaigns.plan) == []


def test_no_war_is_planned_on_a_kingdom_we_are_sworn_to(table):
    arm(table, "WEST", "IA-1", {1: 16, 3: 10})
    table.world.kingdoms["WEST"].sworn = ["EAST"]

    assert not {"Intent to Invade 5", "Intent to Invade 7"} & {*hear(table, "WEST", campaigns.plan)}


def test_a_lost_home_province_is_the_greatest_prize(table):
    table.world.provinces[4].owner = "EAST"
    valuer = ProvinceValuer(Situation(table.context("WEST")))

    assert valuer.appraise(4).worth > valuer.appraise(5).worth > valuer.appraise(11).worth
    assert valuer.appraise(4).reason.endswith("is ours by right")


def test_a_ruler_digests_sullen_conquests_before_making_more(table):
    assert wants_more_land(Situation(table.context("WEST")))
    for province in (5, 7, 8, 11, 12):
        table.world.provinces[province].owner = "WEST"
        table.world.provinces[province].loyalty = 20

    assert not wants_more_land(Situation(table.context("WEST")))


def test_an_invasion_is_called_off_when_its_army_has_melted_away(table):
    table.play(WEST="Intent to Invade 5")
    arm(table, "WEST", "IA-1", {1: 3})
    arm(table, "WEST", "IA-2", {})

    assert hear(table, "WEST", invasions.march) == ["Invasion of 5: Cancel"]


def test_a_war_wizard_rides_with_an_invasion_and_prepares_a_spell(table):
    arm(table, "WEST", "IA-1", {1: 20}, province=2)
    table.play(WEST="Intent to Invade 5")

    orders = hear(table, "WEST", invasions.march)

    assert "WEST-5 Join IA-1" in orders
    assert "Force March Spell for WEST-5" in orders


def test_every_troop_is_drawn_up_for_a_set_piece(table):
    arm(table, "WEST", "IA-1", {1: 8, 2: 4, 3: 4}, province=2)
    arm(table, "EAST", "PA-5", {1: 10})
    while not table.views["WEST"].wars.battles:
        table.play(WEST="Intent to Invade 5", EAST="Set Piece in 5")
        table.play(WEST="Invasion of 5: Armies IA-1; Battle Set Piece")

    (form,) = (each for each in rule(table.context("WEST")) if isinstance(each, BattleOrders))

    troops = table.views["WEST"].wars.battles[5].troops
    assert sorted(n for line in form.lines for n in line if n) == [*range(1, len(troops) + 1)]
    assert len(hear(table, "EAST", battles.draw_up)) == 1


def test_horsemen_seek_open_ground_and_footmen_who_face_them_do_not(table):
    situation = Situation(table.context("WEST"))
    horse, foot = {"heavy-cavalry": 10}, {"light-infantry": 10}
    mixed = [
        land.id
        for land in table.scenario.lands.values()
        if "OP" in land.terrains and {"FO", "HI", "MO"} & set(land.terrains)
        if not any(terrain.is_fort for terrain in land.terrains)
    ]

    assert mixed
    for province in mixed:
        assert best_ground(situation, province, horse, foot, stronger=True) == "OP"
        assert best_ground(situation, province, foot, horse, stronger=False) != "OP"


def test_an_idle_army_stands_on_the_defensive_near_the_threat(table):
    arm(table, "WEST", "IA-1", {1: 12}, province=1).status = ArmyStatus.ACTIVE
    arm(table, "WEST", "IA-2", {})
    warn(table, "WEST", by="EAST", province=4)

    assert hear(table, "WEST", defence.post_guards) == [
        "IA-1 Move to Province 4",
        "Change Status IA-1",
    ]


def test_standing_orders_once_given_are_not_given_again(table):
    wrong(table, "WEST", by="EAST")
    orders = hear(table, "WEST", defence.set_standing_orders)
    assert orders

    table.play(WEST="\n".join(orders))
    wrong(table, "WEST", by="EAST")

    assert hear(table, "WEST", defence.set_standing_orders) == []


def test_a_guard_wizard_readies_the_black_death_when_war_threatens(table):
    arm(table, "WEST", "IA-1", {})
    arm(table, "WEST", "IA-2", {1: 7}, province=4).status = ArmyStatus.DEFENSIVE
    table.gift("WEST-5", Spell.BLACK_DEATH, magic=Rating.SUPERIOR)
    wrong(table, "WEST", by="EAST")

    assert "Black Death Spell for WEST-5" in map(str, rule(table.context("WEST"), level=Level.HARD))


def test_a_prepared_raid_is_made_by_the_garrison_next_door(table):
    table.play(WEST="Intent to Raid 5")

    (form,) = hear(table, "WEST", raids.send_raiders)

    assert form.startswith("Raid 1 on 5: Army PA-2")


def test_a_navy_takes_an_unclaimed_seazone_but_not_in_peace_years(table):
    arm(table, "WEST", "IN-1", {7: 10})
    assert "IN-1 Move to Province 22" in hear(table, "WEST", navy.sail)

    table.seasons(Season.PEACE)
    assert hear(table, "WEST", navy.sail) == []


def test_two_full_armies_do_not_stay_in_one_camp(table):
    for army in ("IA-1", "IA-2"):
        arm(table, "WEST", army, {1: 30}, province=4).status = ArmyStatus.ACTIVE
    warn(table, "WEST", by="EAST", province=4)

    orders = hear(table, "WEST", defence.post_guards)

    posts = [order.split()[-1] for order in orders if "Move to Province" in order]
    assert posts
    assert posts.count("4") < len(posts) == len(set(posts))


def test_a_worn_front_line_is_relieved_only_by_troops_that_are_fit_for_it():
    def relieved(invaders):
        context = on_the_eve(invaders=invaders).context("WEST")
        draft = SheetDraft(context, Role.RULER, level=Level.HARD)
        battles.draw_up(draft)
        return draft.advice[0].order.disengage

    assert Section.CENTRE in relieved({1: 24})
    assert relieved({1: 8}) == ()


def test_no_quarrel_is_picked_with_a_kingdom_that_could_not_be_held_off(table):
    def worth(troops):
        arm(table, "WEST", "IA-1", {1: troops})
        return ProvinceValuer(Situation(table.context("WEST"))).appraise(5).worth

    assert worth(2) < campaigns.TRIFLE < worth(30)


def test_other_conquests_wait_while_a_match_for_us_is_invading(table):
    arm(table, "WEST", "IA-1", {1: 16})
    at_peace = ProvinceValuer(Situation(table.context("WEST"))).appraise(11).worth

    wrong(table, "WEST", by="EAST")

    assert ProvinceValuer(Situation(table.context("WEST"))).appraise(11).worth < at_peace / 2
