"""Sheets of random orders, legal and not, and what must hold after any turn whatever."""

from collections import Counter

from engine.catalogue.orders import order_kinds
from engine.events.orders import OrderStatus, Outcome
from engine.events.reasons.wording import sentence
from engine.orders.diplomacy.abdication import GoIntoExile
from engine.orders.sheet.kinds import Noun
from engine.turn import Submission
from engine.world.army_facts import garrison_id
from engine.world.bargains import KeepOutPledge, ReleasePledge, TrucePledge, WarPledge
from engine.world.paths import is_water
from engine.world.terms import adjutant_of, chancellor_of
from engine.world.troops import troops_of
from tests.support.random_sheets import random_sheet

STRAYS = {
    Noun.PROVINCE: (0, 1, 5, 13, 22, 9999),
    Noun.KINGDOM: ("WEST", "EAST", "WILD", "NONE"),
    Noun.CHARACTER: ("WEST-1", "EAST-CHA", "HILL-5", "SOUT-99", "WILD-1", "NONE-1"),
    Noun.ARMY: ("IA-1", "IA-9", "IN-1", "PA-5", "SN-22", "PA-9999"),
    Noun.TROOP: (0, 1, 99),
    Noun.TROOP_TYPE: (0, 1, 99),
    Noun.CREATURE: (0, 1, 99),
    Noun.ARTEFACT: (0, 1, 99),
    Noun.NUMBER: (0, 1, 2, 1000),
    Noun.TEXT: ("", "The <b>Old</b> Guard; “1”"),
    Noun.PLEDGE: (
        *(TrucePledge(0), TrucePledge(1), WarPledge("WILD", 4), WarPledge("NONE", 0)),
        *(KeepOutPledge(9999, 2), ReleasePledge("NONE-1"), ReleasePledge("WEST-1")),
    ),
}


def wild_value(context, kind, dice):
    if kind.noun is Noun.LIST:
        return tuple(wild_value(context, kind.parts[0], dice) for _ in range(dice.between(1, 3)))
    if kind.noun is Noun.PAIR:
        return tuple(wild_value(context, part, dice) for part in kind.parts)
    offered, strays = list(kind.options(context)), STRAYS.get(kind.noun)
    return dice.pick(strays if strays and (not offered or dice.chance(0.25)) else offered)


def wild_order(context, dice):
    """Well typed, as any stored order is, and with no other regard for the rules."""
    kind = dice.pick([kind for kind in order_kinds().values() if kind is not GoIntoExile])
    fields = kind.fields().items()
    wanted = ((name, each) for name, each in fields if name not in kind.clauses or dice.chance(0.5))
    return kind(**{name: wild_value(context, each, dice) for name, each in wanted})


def wild_sheets(table, dice, strays=12):
    sheets = {}
    for code in table.world.kingdoms:
        context = table.context(code)
        wild = [wild_order(context, dice) for _ in range(strays)]
        sheets[code] = Submission(orders=(*random_sheet(context, dice), *wild))
    return sheets


def check_turn(table, before, sheets):
    for code, sheet in sheets.items():
        outcomes = table.reports[code].events_of(Outcome)
        assert Counter(each.order for each in outcomes) == Counter(set(sheet.orders))
        for each in outcomes:
            assert sentence(each.reason, table.scenario) or each.status is OrderStatus.CARRIED_OUT
    check_ledgers(table.world, before)
    check_courts(table.world)
    check_land(table.world, table.scenario)
    check_armies(table)


def check_ledgers(world, before):
    owed = Counter()
    for code, kingdom in world.kingdoms.items():
        change = kingdom.treasury - before.kingdoms[code].treasury
        assert sum(entry.amount for entry in kingdom.ledger) == change
        arrived = Counter(before.kingdoms[code].on_the_road)
        assert arrived <= Counter(kingdom.ledger)
        for entry in (Counter(kingdom.ledger + kingdom.on_the_road) - arrived).elements():
            # Loot is taken from a province, and stands in no ledger but the raider's.
            if entry.other in world.kingdoms and entry.account != "loot":
                owed[entry.account, frozenset((code, entry.other))] += entry.amount
    assert not any(owed.values())


def check_courts(world):
    for code, kingdom in world.kingdoms.items():
        court = world.courts[code]
        assert {chancellor_of(code), adjutant_of(code), kingdom.monarch} <= court.keys()
        assert kingdom.monarch != chancellor_of(code)
        assert not court[chancellor_of(code)].captivity
        assert not court[adjutant_of(code)].captivity
        assert all(code in world.kingdoms[ally].allies for ally in kingdom.allies)
        for character in court.values():
            if character.army:
                assert character.province == world.armies[code][character.army].province
            if character.captivity and character.captivity.captor in world.kingdoms:
                assert character.province == world.kingdoms[character.captivity.captor].capital


def check_land(world, scenario):
    for province in world.provinces.values():
        assert 0 <= province.loyalty <= 100
        assert garrison_id(scenario, province.id) in world.armies[province.owner]
        assert province.ruler is None or province.ruler in world.courts[province.owner]
    for code, kingdom in world.kingdoms.items():
        held = world.provinces_by_owner()[code]
        land = [each.id for each in held if not scenario.lands[each.id].sea]
        assert kingdom.exiled == (not land)
        if land:
            assert kingdom.capital in land
            assert world.provinces[kingdom.capital].ruler == chancellor_of(code)


def check_armies(table):
    world, scenario = table.world, table.scenario
    for kingdom in world.kingdoms.values():
        ids = [troop.id for troop in troops_of(world, kingdom)]
        assert len(ids) == len(set(ids))
    for army in world.all_armies():
        assert len(army.troops) <= table.tuning.war.army_limit
        if army.kind.is_naval:
            assert is_water(scenario, army.province)
        else:
            assert not scenario.lands[army.province].sea
        owner, kingdom = world.provinces[army.province].owner, world.kingdoms.get(army.kingdom)
        if not army.kind.is_imperial:
            assert (owner, army.id) == (army.kingdom, garrison_id(scenario, army.province))
        elif army.troops and not kingdom.exiled and not world.wars.engages(army.kingdom, army.id):
            assert owner in world.friends_of(army.kingdom)
