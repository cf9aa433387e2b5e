"""A sheet keeps any order, legal or not, and nothing that reads a sheet may trip over one."""

import pytest

from engine.advisers import caretake, counsel
from engine.catalogue.orders import kinds_in_play, order_kinds
from engine.forecast import forecast
from engine.orders.sheet.kinds import Noun
from engine.orders.sheet.order import Declaration
from engine.orders.sheet.review import legal, review
from engine.orders.war.forms import BattleOrders
from engine.world.dice import Dice
from hyboria.api.models import Token
from kingdoms.models import Guide
from orders.page.form_values import typed_of
from orders.sheets import save_sheet
from orders.working_sheet import SheetEntry, WorkingSheet
from orders.writing import OpenSheet
from tests.support.chaos import STRAYS, wild_value
from tests.support.games import run, seat, start, write
from tests.support.sheets import MARCH, Tab, spare_the_courts


def spoiled(context, kind, dice):
    """Orders of a kind: one for each wrong value of each field, and some that are all chance."""
    fields = kind.fields()

    def by_chance():
        return {name: wild_value(context, each, dice) for name, each in fields.items()}

    def wrong(field):
        if field.noun is Noun.LIST:
            return [(each,) for each in wrong(field.parts[0])]
        if field.noun is Noun.PAIR:
            first, second = wild_value(context, field, dice)
            lefts, rights = map(wrong, field.parts)
            return [*((each, second) for each in lefts), *((first, each) for each in rights)]
        return STRAYS.get(field.noun, ())

    blanks = kind.blanks(context) if hasattr(kind, "blanks") else ()
    sound = next(iter(blanks), None) or next(legal(context, kind), None)
    values = {name: getattr(sound, name) for name in fields} if sound else by_chance()
    yield from (kind(**by_chance()) for _ in range(2))
    for name, field in fields.items():
        yield from (kind(**values | {name: value}) for value in wrong(field))


@pytest.fixture(params=[1, 2, 3], ids=["peace", "invasion", "battle"])
def west(db, request):
    game = start(("WEST", "EAST"), solo=True, gms=[])
    spare_the_courts(game)
    Guide.objects.create(seat=seat(game, "WEST"))
    turns = [
        ("Intent to Invade 5\nIntent to Raid 7\n2 Troops type 1 Raised", "Set Piece in 5"),
        (f"{MARCH}\nWEST-5 Join IA-1", "IA-1 Move to Province 5"),
    ]
    for ours, theirs in turns[: request.param - 1]:
        write(game, "WEST", ours)
        write(game, "EAST", theirs)
        run(game)
    assert (5 in OpenSheet(seat(game, "WEST")).view.wars.battles) == (request.param == 3)
    return Tab(game, "WEST")


def test_the_council_the_caretaker_and_the_forecast_bear_any_order(west):
    sheet, dice = OpenSheet(west.seat), Dice("wild")
    for kind in order_kinds().values():
        orders = list(spoiled(sheet.context(), kind, dice))
        advice = [each.order for each in counsel(sheet.context(), orders)]
        caretake(sheet.context(), orders)
        caretake(sheet.context(), None, orders)
        context = sheet.context()
        assert review(context, [*orders, *advice], warn=True).refused.keys().isdisjoint(advice), (
            kind
        )
        assert forecast(context).before == forecast(sheet.context()).before


def test_every_page_bears_any_order(west):
    sheet, dice = OpenSheet(west.seat), Dice("wild")
    kinds = kinds_in_play(sheet.tuning).values()
    by_kind = [list(spoiled(sheet.context(), kind, dice)) for kind in kinds]
    game, bearer = west.game.pk, {"Authorization": f"Bearer {Token.issue(west.seat.player, 'A')}"}
    pages = [f"/games/{game}/sheet/{end}" for end in (f"{west.turn}/", "text/", "paste/")]
    pages += [f"/api/v1/games/{game}/{end}/" for end in ("sheet", "suggestions")]
    for _ in range(3):
        # Only the first order for a line is drawn on it, so each round puts others first.
        orders = dice.shuffled(each for some in by_kind for each in dice.shuffled(some)[:6])
        west.do("clear")
        sheet, placed = OpenSheet(west.seat), WorkingSheet()
        placed.hold_only(orders)
        sheet.working = WorkingSheet(
            {key: SheetEntry(e.order, reason="why") for key, e in placed.entries.items()}
        )
        sheet.save()
        clashes = west.do("clear")["clashes"]
        assert len([each for each in clashes if each["about"]]) == len(set(orders))
        assert "Your first conquest" in west.reload().html
        assert [west.client.get(page, headers=bearer).status_code for page in pages] == [200] * 5
        assert west.client.post(west.url("turns:suggest"), {"turn": west.turn}).status_code == 302
        for action in ("clear", "undo"):
            assert "unsaved" not in west.reload().do(action)
    staying = [order for order in orders if not order.confirm]  # an exile has no next sheet
    save_sheet(west.seat, west.turn, None, staying)
    run(west.game)
    assert west.reload().do("repeat")["said"].startswith("Repeated")


@pytest.mark.parametrize("west", [3], indirect=True)
def test_try_it_and_saved_plans_bear_any_battle_form(west):
    forms = spoiled(OpenSheet(west.seat).context(), BattleOrders, Dice("wild"))
    line = {"line": "f-battle-orders-5"}
    for form in forms:
        tried = west.client.post(west.url("orders:try_plan", 5), typed_of(form))
        assert tried.status_code == 200
        west.do("write", **line, **typed_of(form))
        west.do("keep-plan", **line, plan_name="Wild")
        assert "lines" in west.do("use-plan", **line, plan="Wild")


@pytest.mark.parametrize("world", ["game", "crown_game"])
def test_the_sheet_and_the_map_bear_any_order_of_an_optional_rule_on_or_off(request, world):
    east, dice = Tab(request.getfixturevalue(world), "EAST"), Dice("wild")
    context, kinds = OpenSheet(east.seat).context(), order_kinds().values()
    by_kind = [
        list(spoiled(context, k, dice)) for k in kinds if k.rule and issubclass(k, Declaration)
    ]
    orders = [each for some in by_kind for each in dice.shuffled(some)[:4]]
    save_sheet(east.seat, east.turn, None, orders)

    pages = [east.url("orders:sheet"), east.url("orders:table")]
    pages += [east.url("orders:province", province) for province in (1, 6, 12)]
    assert [east.client.get(page).status_code for page in pages] == [200] * 5
