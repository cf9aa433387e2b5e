from msgspec.structs import replace

from engine.scenarios import default_scenario
from engine.view.standing import Milestone
from kingdoms.models import Guide
from kingdoms.reporting.guide import GuideStage, Lesson, lesson_for
from kingdoms.storage import scenario_of, view_of
from orders.writing import OpenSheet, write_orders
from tests.support.games import account, player, run, seat, write
from tests.support.sheets import MARCH, Tab, spare_the_courts, words
from tests.support.written import read_orders
from turns.starting import start_solo_game
from turns.suggest import begin_guiding, take_counsel

TITLE = "Your first conquest"


def read(client, game, page):
    return words(client.get(f"/games/{game.pk}/{page}/").text)


def guide(game, client):
    Guide.objects.create(seat=seat(game, "WEST"))
    client.force_login(player(game, "WEST"))


def test_play_now_opens_a_guided_game_whose_first_sheet_is_filled_in_with_reasons(db, client):
    newcomer = account("newcomer")
    client.force_login(newcomer)

    assert TITLE in client.post("/play/", follow=True).text

    held = newcomer.seats.get()
    entries = OpenSheet(held).working.entries.values()
    assert len(entries) > 10
    assert all(entry.reason for entry in entries)
    assert "It proposes to invade" in read(client, held.game, "sheet")


def test_a_newcomer_who_follows_the_guide_on_easy_conquers_within_five_turns(db, client):
    newcomer, code = account("newcomer"), default_scenario().recommended
    game = start_solo_game(newcomer, code, seed="newcomer", level="easy")
    begin_guiding(seat(game, code))
    client.force_login(newcomer)
    assert "start one on easy" not in read(client, game, "report")

    for number in range(1, 6):
        take_counsel(seat(game, code), number)
        run(game)
        if lesson_for(view_of(game, code), scenario_of(game)).stage is GuideStage.HOLD:
            break

    assert "is yours. Its people have little love" in read(client, game, "report")


def test_the_guide_sends_a_newcomer_in_a_harder_game_to_easy(solo_game, client):
    guide(solo_game, client)

    assert "start one on easy" in read(client, solo_game, "report")


def test_the_guide_follows_a_campaign_and_a_turn_taken_back(solo_game, client):
    game = solo_game
    guide(game, client)
    spare_the_courts(game)
    assert "No invasion is declared on this sheet" in read(client, game, "sheet")

    write(game, "WEST", "Intent to Invade 5")
    run(game)
    assert "nobody marches until you say so" in read(client, game, "report")
    assert "tick the armies that march" in read(client, game, "sheet")
    assert TITLE not in read(client, game, "report/0")

    write(game, "WEST", MARCH)
    run(game)
    assert "nobody marches" not in read(client, game, "report")
    assert "Take back turn 2" in read(client, game, "sheet")
    client.post(f"/games/{game.pk}/take-back/", {"turn": 3})
    assert "nobody marches until you say so" in read(client, game, "report")


def test_the_guide_ends_a_turn_after_the_first_conquest_even_if_that_is_lost(solo_game):
    scenario, view = scenario_of(solo_game), view_of(solo_game, "WEST")
    won = view.provinces | {5: replace(view.provinces[1], id=5, held_since=2)}

    def on_turn(number, **changes):
        return lesson_for(
            replace(view, today=replace(view.today, turn=number), **changes), scenario
        )

    assert on_turn(3, provinces=won) == Lesson(GuideStage.HOLD, 5)
    assert on_turn(4, provinces=won) is None
    history = tuple(Milestone(turn, 0, held, 0, 0) for turn, held in enumerate((4, 4, 5, 4)))
    assert on_turn(4) == Lesson(GuideStage.DECLARE)
    assert on_turn(4, standing=replace(view.standing, history=history)) is None


def test_a_hidden_guide_stays_hidden_and_only_its_player_can_hide_it(solo_game, client):
    url = f"/games/{solo_game.pk}/guide/dismiss/"
    guide(solo_game, client)
    client.force_login(account("stranger"))
    assert client.post(url).status_code == 404
    client.force_login(player(solo_game, "WEST"))
    assert TITLE in read(client, solo_game, "sheet")

    assert client.post(url, {"on_sheet": ""}).url.endswith("/sheet/")

    assert TITLE not in read(client, solo_game, "sheet") + read(client, solo_game, "report")


def test_the_guide_speaks_only_of_what_is_on_the_sheet_after_each_save(solo_game, client):
    guide(solo_game, client)
    sheet, orders = OpenSheet(seat(solo_game, "WEST")), read_orders("Intent to Invade 5")
    write_orders(sheet.working, orders, label="advice", reasons={orders[0]: "it is weak"})
    sheet.save()
    west = Tab(solo_game, "WEST")

    def told(action, **fields):
        return words(next(p for p in west.do(action, **fields)["panels"] if TITLE in p))

    undone = told("undo")
    assert "No invasion is declared" in undone
    assert "council has begun" not in undone
    assert "It proposes to invade Thornfield" in told("redo")
    told("clear")
    intent = {"line": "d-a", "kind": "intent-to-invade"}
    assert "No invasion is declared" in told("write", **intent, province="999")
    assert "You have declared an intent to invade Millbrook" in told(
        "write", **intent, province="7"
    )
