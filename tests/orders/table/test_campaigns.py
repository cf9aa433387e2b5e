import pytest
from django.test import Client
from msgspec.structs import replace

from engine.orders.war.intents import IntentToRaid
from engine.view import see_all
from engine.view.intel import Dated
from engine.world.facts import PlanSeen
from engine.world.state.army import Troop
from engine.world.terms import ArmyStatus
from hyboria.api.models import Token
from kingdoms.storage import report_of, scenario_of, tuning_of, view_of
from kingdoms.storage.reports import amend_views, views_for_turn
from kingdoms.storage.world import load_world, save_world
from orders.campaigns import keep_campaigns
from orders.page.campaign_plan import CampaignPlan
from orders.page.checker import SheetChecker
from orders.sheets import last_change, save_sheet
from orders.standing import remembered
from orders.working_sheet import WorkingSheet
from orders.writing import OpenSheet, write_orders
from tests.support.exports import exported, imported
from tests.support.games import run, seat, write
from tests.support.sheets import Tab, spare_the_courts, words
from tests.support.written import read_orders

FORM = "f-invasion-orders-5"
BOTH = "Invasion of 5: Armies IA-1 IA-2; Commander WEST-2"


def alter(game, army, **changes):
    stored = load_world(game)
    world = stored.copy()
    for name, value in changes.items():
        setattr(world.armies["WEST"][army], name, value)
    save_world(game, world, stored=stored)
    number = game.current_turn().number
    last = views_for_turn(game, number)
    amend_views(game, number, see_all(world, scenario_of(game), tuning_of(game), last, {}))


def footmen(game, count):
    kind = view_of(game, "WEST").forces.armies["IA-1"].troops[0].type
    return [Troop(900 + number, kind) for number in range(count)]


@pytest.fixture
def west(game):
    """IA-1 borders Thornfield (5). IA-2, of eight troops, is a march away."""
    spare_the_courts(game)
    alter(game, "IA-2", status=ArmyStatus.ACTIVE, troops=footmen(game, 8))
    write(game, "EAST", "")
    return Tab(game, "WEST")


def invade(tab, *armies, province=5, kind="intent-to-invade", **more):
    return tab.do("campaign", kind=kind, province=province, armies=armies, **more)


def opened(game):
    return sorted(map(str, OpenSheet(seat(game, "WEST")).working.orders))


def test_an_invasion_is_one_act_and_one_undo(game, west):
    invade(west, "IA-1", "IA-2")
    assert west.orders == ["IA-2 Move to Province 2", "Intent to Invade 5"]
    west.do("undo")
    assert west.orders == []
    west.do("redo")
    run(game)
    assert opened(game) == [BOTH]


def test_a_defensive_army_is_woken_on_the_border_and_cannot_come_from_afar(game, west):
    alter(game, "IA-1", status=ArmyStatus.DEFENSIVE)
    alter(game, "IA-2", status=ArmyStatus.DEFENSIVE)
    assert "cannot both turn active and march" in invade(west, "IA-1", "IA-2")["message"]
    invade(west, "IA-1")
    assert west.orders == ["Change Status IA-1", "Intent to Invade 5"]
    run(game)
    assert opened(game) == ["Invasion of 5: Armies IA-1; Commander WEST-2"]


def test_a_provincial_army_does_not_invade_alone(west):
    assert "PA-2 invades only with an imperial force" in invade(west, "PA-2")["message"]
    assert west.orders == []


def test_a_general_joins_and_commands(game, west):
    invade(west, "IA-2", general="WEST-ADJ")
    run(game)
    assert opened(game) == ["Invasion of 5: Armies IA-2; Commander WEST-ADJ"]


def test_an_army_that_is_unticked_or_called_off_does_not_march(west):
    invade(west, "IA-1", "IA-2")
    invade(west, "IA-1")
    assert west.orders == ["Intent to Invade 5"]
    invade(west, "IA-2")
    west.do("call-off", kind="intent-to-invade", province=5)
    assert west.orders == []


def test_an_army_is_taken_from_its_march_and_from_another_campaign(game, west):
    invade(west, "IA-1", "IA-2", province=7)
    invade(west, "IA-1")
    assert not [order for order in west.orders if order.startswith("IA-1")]
    run(game)
    assert opened(game) == [
        "Invasion of 5: Armies IA-1; Commander WEST-2",
        "Invasion of 7: Armies IA-2",
    ]


def test_an_army_that_did_not_arrive_is_left_out_and_the_form_says_so(game, west):
    invade(west, "IA-1", "IA-2")
    west.do("remove", line="c-IA-2")
    run(game)
    assert opened(game) == ["Invasion of 5: Armies IA-1; Commander WEST-2"]
    assert "IA-2 is left out" in words(west.line(FORM))


def test_a_campaign_with_no_army_left_says_why_its_form_is_blank(game, west):
    invade(west, "IA-2")
    west.do("remove", line="c-IA-2")
    run(game)
    assert opened(game) == []
    assert "No army can go as you planned last turn. IA-2 is left out" in words(west.line(FORM))
    west.do("remove", line=FORM)
    assert "IA-2 is left out" not in words(west.line(FORM))


def points(tab):
    return tab.client.get(tab.url("orders:table")).context["state"]["points"]


def test_next_warns_of_an_army_that_will_miss_its_campaign(game, west):
    def warnings():
        return [each["words"] for each in points(west) if "IA-2" in each["words"]]

    invade(west, "IA-1", "IA-2")
    assert warnings() == []
    west.do("remove", line="c-IA-2")
    assert warnings() == ["Intent to invade: IA-2 will not be on the border"]
    assert points(west)[0]["opens"] == "province-5"
    run(game)
    assert warnings() == ["Invasion of Thornfield (5): IA-2 cannot go as you planned"]


def test_next_opens_a_blank_attack_in_its_province(game, west):
    invade(west)
    run(game)
    assert (points(west)[0]["key"], points(west)[0]["opens"]) == (FORM, "province-5")


def test_a_raider_that_is_taken_for_an_invasion_takes_its_raid_with_it(game, west):
    alter(game, "IA-2", province=2)
    invade(west, "IA-2", "PA-2", kind="intent-to-raid")
    invade(west, "IA-2")
    assert west.orders == ["Intent to Invade 5", "Intent to Raid 5"]


def test_a_garrison_under_threat_is_not_proposed_for_a_raid(game, west):
    alter(game, "IA-1", province=1, status=ArmyStatus.DEFENSIVE)
    alter(game, "IA-2", status=ArmyStatus.DEFENSIVE)
    sheet = OpenSheet(seat(game, "WEST"))
    assert CampaignPlan(SheetChecker(sheet), IntentToRaid, 5).proposed == ("PA-2",)

    plans = {"EAST": Dated(PlanSeen(kingdom="EAST", province=2), 0, "spies")}
    sheet.view = replace(sheet.view, intel=replace(sheet.view.intel, plans=plans))
    plan = CampaignPlan(SheetChecker(sheet), IntentToRaid, 5)
    assert plan.calls["PA-2"].other_work == "guards a province that is to be attacked"
    assert "PA-2" not in plan.proposed


def test_the_api_replaces_a_filled_form_and_says_so(game, west):
    invade(west, "IA-1", "IA-2")
    run(game)
    bearer = {"Authorization": f"Bearer {Token.issue(west.seat.player, 'Tests')}"}
    address = f"/api/v1/games/{game.pk}/sheet/"

    def put(revision, text):
        body = {"turn": 2, "revision": revision, "text": text}
        return Client().put(address, body, "application/json", headers=bearer).json()

    read = Client().get(address, headers=bearer).json()["text"]
    assert read == f"{BOTH}\n"
    assert put(0, read)["notes"] == []
    [note] = put(1, "WEST-1 Actively Rule")["notes"]
    assert BOTH in note
    assert opened(game) == ["WEST-1 Actively Rule"]


def test_the_form_is_blank_if_the_army_was_destroyed(game, west):
    invade(west, "IA-2")
    run(game)
    assert opened(game) == ["Invasion of 5: Armies IA-2"]
    alter(game, "IA-2", troops=[])
    assert opened(game) == []


def test_an_intent_that_was_replaced_by_other_orders_leaves_no_form(game, west):
    invade(west, "IA-1")
    save_sheet(west.seat, 1, None, [])
    run(game)
    assert opened(game) == []


def test_a_campaign_is_forgotten_after_one_turn(game, west):
    invade(west, "IA-1")
    assert remembered(game.pk, 2, ["WEST"])["WEST"]["campaigns"]
    assert not remembered(game.pk, 3, ["WEST"])["WEST"]["campaigns"]


def test_the_invasion_is_made_on_a_missed_turn(game, west):
    invade(west, "IA-1", "IA-2")
    run(game, 2)
    outcome = report_of(game, "WEST").outcome_of(BOTH)
    assert outcome.carried_out
    assert not outcome.by_caretaker


def test_a_form_that_is_cleared_stays_cleared(game, west):
    invade(west, "IA-1")
    run(game)
    west.reload().do("remove", line=FORM)
    assert opened(game) == []


def test_handing_in_the_filled_form_does_not_overtake_a_mail(game, west):
    invade(west, "IA-1")
    run(game)
    west.reload().do("ready")
    assert last_change(west.seat, game.current_turn()) is None


def test_each_raider_has_a_raid_of_its_own(game, west):
    alter(game, "IA-2", province=2)
    invade(west, "IA-2", "PA-2", kind="intent-to-raid")
    assert west.orders == ["Intent to Raid 5: 2 Raids"]
    run(game)
    assert opened(game) == ["Raid 1 on 5: Army IA-2", "Raid 2 on 5: Army PA-2"]


def test_a_raid_keeps_its_raiders_when_its_count_is_changed_on_the_sheet(game, west):
    alter(game, "IA-2", province=2)
    invade(west, "IA-2", "PA-2", kind="intent-to-raid")
    [line] = OpenSheet(seat(game, "WEST")).working.campaigns
    west.do("write", line=line, kind="intent-to-raid", province=5, times=1)
    run(game)
    assert opened(game) == ["Raid 1 on 5: Army IA-2"]


def test_the_map_says_what_an_army_is_meant_for_and_does_not_march_an_invader(game, west):
    def state():
        return west.client.get(west.url("orders:table")).context["state"]

    invade(west, "IA-1")
    [intent] = [mark for mark in state()["marks"] if mark["kind"] == "intent"]
    assert intent["label"] == "Intent to invade: Thornfield (5), with IA-1."
    assert state()["campaigns"] == {intent["key"]: {"kind": "intent-to-invade", "province": 5}}
    assert "is meant for Thornfield" in state()["armies"][0]["hint"]

    run(game)
    invader, other = state()["armies"][:2]
    assert "attacks Thornfield" in invader["hint"]
    assert (invader["reach"], bool(other["reach"])) == ([], True)


def test_two_tabs_that_pick_different_armies_are_asked(game, west):
    invade(west, "IA-1")
    other = Tab(game, "WEST")
    invade(west, "IA-1", "PA-2")
    (clash,) = invade(other, "IA-1", "IA-2")["clashes"]
    assert clash["theirs"].endswith("with IA-1, PA-2")
    assert clash["mine"].endswith("with IA-1, IA-2")
    other.choose("mine")
    run(game)
    assert opened(game) == [BOTH]


@pytest.mark.parametrize(
    ("mailed", "forms"),
    [
        ("WEST-1 Actively Rule", [BOTH]),
        ("IA-1 Move to Province 1", ["Invasion of 5: Armies IA-2"]),
        ("Invasion of 5: Cancel", ["Invasion of 5: Cancel"]),
    ],
)
def test_a_sheet_written_anew_keeps_what_it_can_of_the_form(game, west, mailed, forms):
    invade(west, "IA-1", "IA-2")
    run(game)
    sheet, fresh = OpenSheet(seat(game, "WEST")), WorkingSheet()
    write_orders(fresh, read_orders(mailed), label="a mail")
    keep_campaigns(fresh, sheet.working, sheet.context())
    assert [text for text in map(str, fresh.orders) if text.startswith("Invasion")] == forms


def test_a_campaign_survives_an_export(game, west, tmp_path):
    invade(west, "IA-1", "IA-2")
    copy = imported(exported(game, tmp_path))
    state = copy.turns.get(number=1).sheets.get(kingdom="WEST").page_state
    (campaign,) = WorkingSheet.read(read_orders("Intent to Invade 5"), state).campaigns.values()
    assert campaign.armies == ("IA-1", "IA-2")


def test_what_is_no_campaign_is_a_bad_request(west):
    asked = {"do": "campaign", "kind": "intent-to-invade", "province": 5}
    for wrong in ({"province": 1}, {"province": 999}, {"province": ""}, {"kind": "bless"}):
        assert west.send(**asked | wrong).status_code == 400
