import dataclasses

from msgspec.structs import replace

from engine.events.spying import Findings, RumoursHeard
from engine.world.facts import PlanSeen
from engine.world.state.character import Captivity
from engine.world.state.kingdom import Account, LedgerEntry
from engine.world.terms import Rating
from kingdoms.reporting.decisions import decisions_of


def texts(context):
    return [item.text for item in decisions_of(context)]


def test_a_prepared_invasion_comes_first_and_leads_to_its_form(table, read):
    first = decisions_of(read(table, WEST="Intent to Invade 5"))[0]
    assert "Thornfield (5)" in first.text
    assert (first.link, first.place) == ("Order the invasion", "f-invasion-orders-5")


def test_a_waiting_battle_is_named_once_and_before_all_else(table, read):
    table.play(WEST="Intent to Invade 5", EAST="Set Piece in 5")
    table.world.kingdoms["WEST"].treasury = -500
    table.world.armies["WEST"]["IA-1"].troops = table.troops("WEST", {1: 14})
    table.world.armies["EAST"]["PA-5"].troops = table.troops("EAST", {1: 14})
    found = decisions_of(read(table, WEST="Invasion of 5: Armies IA-1; Battle Set Piece"))

    assert found[0].grave
    assert [item.link for item in found].count("Draw up the battle") == 1
    assert found[0].link == "Draw up the battle"


def test_debt_is_grave(table, read):
    table.world.kingdoms["WEST"].treasury = -500
    context = read(table)
    (debt,) = (each for each in decisions_of(context) if each.grave)
    assert f"{-context.view.treasury.talents} talents" in debt.text


def test_a_sack_is_not_taken_for_the_rate_of_spending(table, read):
    context = read(table)

    def after_losing_to(account):
        treasury = replace(context.view.treasury, talents=900, ledger=(LedgerEntry(account, -800),))
        report = replace(context.report, view=replace(context.view, treasury=treasury))
        return " ".join(texts(dataclasses.replace(context, report=report)))

    assert "At that rate" in after_losing_to(Account.UPKEEP)
    assert "At that rate" not in after_losing_to(Account.PLUNDER)


def test_what_lasts_is_raised_though_no_event_tells_of_it(table, read):
    table.world.character("WEST-3").captivity = Captivity(captor="EAST", since=1)
    table.world.provinces[3].loyalty = 15
    context = read(table, EAST="Intent to Ally WEST", WEST="2 Troops type 1 Raised")
    links = {item.link: item.text for item in decisions_of(context)}

    assert "Corin" in links["Ransom or rescue"]
    assert "Eastmark" in links["Answer the offer"]
    assert "two" in links["Assign troops"]
    assert context.view.provinces[3].loyalty <= Rating.POOR
    assert "(3)" in links["Restore order"]


def test_a_plan_against_us_leads_to_the_province(table, read):
    context = read(table)
    plans = tuple(PlanSeen(kingdom="EAST", province=each, raid=False) for each in (3, 13))
    heard = RumoursHeard(who=table.world.character("WEST-3").person, findings=Findings(plans=plans))
    context = dataclasses.replace(context, report=replace(context.report, events=(heard,)))
    (threat,) = (each for each in decisions_of(context) if each.link == "Defend it")
    assert threat.place == "province-3"
    assert threat.text.startswith("We expect Eastmark to invade")
