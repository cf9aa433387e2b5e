import json

import pytest

from engine.catalogue.orders import encode_orders
from hyboria.manual.editions import SHIPPED
from hyboria.manual.entries import entries
from orders.sheets import load_sheet
from orders.writing import OpenSheet
from tests.support.games import MARCH, OTHER_MARCH, run, seat, whereabouts, write

MOVE = {"order": "move-army", "army": "IA-1", "province": 3}


def saved(game):
    return [str(order) for order in load_sheet(seat(game, "WEST")).orders]


def save(caller, **body):
    return caller.put("sheet/", **{"turn": 1, "revision": 0} | body)


def values(caller, kind, field, **given):
    answer = caller.post("choices/", kind=kind, field=field, given=given).json()
    return [choice["value"] for choice in answer["choices"]]


@pytest.mark.parametrize(
    "sheet", [{"orders": [MOVE]}, {"orders": [MOVE | {"army": "ia-1"}]}, {"text": MARCH}]
)
def test_a_solo_turn_is_saved_run_and_taken_back(solo_game, soloist, sheet):
    answer = save(soloist, **sheet).json()
    assert (answer["revision"], answer["orders"], answer["text"]) == (1, [MOVE], f"{MARCH}\n")
    assert answer == soloist.get("sheet/").json()

    assert soloist.post("run/", turn=1).json()["turn"]["number"] == 2
    assert whereabouts(solo_game) == 3
    assert soloist.post("run/", turn=1).json()["code"] == "turn-not-open"
    assert soloist.get("sheets/1/").json()["orders"] == [MOVE]

    assert soloist.post("take-back/", turn=2).json()["turn"]["number"] == 1
    assert whereabouts(solo_game) != 3


def test_a_player_cannot_run_or_take_back_a_shared_game(game, west):
    run(game)
    assert [west.post(path, turn=2).status_code for path in ("run/", "take-back/")] == [409, 409]
    assert game.current_turn().number == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_body_may_be_saved_as_windows_saves_it(west, encoding):
    body = json.dumps({"orders": [MOVE]}).encode(encoding)
    assert west.send("POST", "check/", body).json()["verdicts"][0]["text"] == MARCH


def test_a_stale_or_late_save_changes_nothing(game, west):
    write(game, "WEST", OTHER_MARCH)
    assert save(west, text=MARCH).json()["code"] == "stale"
    assert saved(game) == [OTHER_MARCH]
    run(game)
    late = save(west, text=MARCH)
    assert (late.status_code, late.json()["code"], saved(game)) == (409, "turn-not-open", [])
    assert "page" not in late.json()["message"]


def test_check_tells_a_note_from_a_warning(game, west):
    run(game)
    (voyage,) = west.post("check/", text="IN-1 Move to Province 22").json()["verdicts"]
    assert voyage["warnings"] == []
    assert "will fight" in voyage["notes"][0]


def test_check_gives_refusals_warnings_odds_and_a_forecast_and_saves_nothing(game, west):
    text = "WEST-99 Actively Rule\nWEST-1 Spy Court of EAST\nPoor Gift to EAST"
    checked = west.post("check/", text=text).json()
    absent, spy, _ = checked["verdicts"]
    assert "not a living member" in absent["refusal"]
    assert any("your monarch" in warning for warning in spy["warnings"])
    assert 0 < spy["odds"] < 1
    forecast = checked["forecast"]
    assert forecast["lines"]["gifts"] < 0
    assert forecast["after"] == forecast["before"] + sum(forecast["lines"].values())
    assert forecast["low"] <= forecast["likely"] == forecast["after"] <= forecast["high"]
    assert "cannot be foreseen" in forecast["unknowns"][-1]
    assert saved(game) == []


def test_the_councils_suggestions_can_be_saved_as_they_come(game, west):
    save(west, text=MARCH)
    advice = west.get("suggestions/").json()["suggestions"]
    assert advice
    assert all(each["reason"] for each in advice)
    assert saved(game) == [MARCH]
    sheet = save(west, revision=1, orders=[MOVE, *(each["order"] for each in advice)]).json()
    assert {verdict["refusal"] for verdict in sheet["verdicts"]} == {None}


def test_every_kind_of_order_is_read_as_its_example_gives_it(west):
    examples = [kind["example"] for kind in west.get("/order-kinds/?size=100").json()["results"]]
    assert examples == encode_orders(entry.example for entry in entries(SHIPPED))
    verdicts = save(west, orders=examples, confirm=True).json()["verdicts"]
    assert [verdict["order"] for verdict in verdicts] == examples


def test_each_order_that_cannot_be_read_is_named_and_none_is_saved(game, west):
    faults = {
        "no kind of order": {"order": "fly"},
        "Name its kind": {"army": "IA-1"},
        "needs province": {"order": "move-army", "army": "IA-1"},
        "no field “comander”": {"order": "invasion-orders", "province": 5, "comander": "WEST-1"},
        "Expected `int`": MOVE | {"province": "3"},
        "cannot be the army": MOVE | {"army": "<b>"},
        "cannot be the level": {"order": "gift", "level": 6, "kingdom": "EAST"},
    }
    problem = save(west, orders=[MOVE, *faults.values()]).json()
    for place, (words, detail) in enumerate(zip(faults, problem["details"], strict=True), 1):
        assert detail.startswith(f"orders[{place}]: ")
        assert words in detail
    assert saved(game) == []


def test_text_is_read_as_people_type_it_and_says_what_it_passed_over(game, west):
    answer = save(west, text="\ufeffDear GM,\r\n\r\nia1  (M)ove to (P)rovince 3\r\n").json()
    assert answer["notes"] == ["Line 1: Passed over (greeting)."]
    assert saved(game) == [MARCH]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{MARCH}\nWEST-1 Juggle", "Line 2: "),
        (f"Turn: 4\n{MARCH}", "headed turn 4"),
        (f"{MARCH}\n" * 20_000, "256 KB"),
    ],
    ids=["a stray line", "another turn", "too long"],
)
def test_text_that_is_in_doubt_is_refused_whole(game, west, text, words):
    answer = save(west, text=text)
    assert (answer.json()["code"], saved(game)) == ("unreadable", [])
    assert words in answer.text


def test_a_sheet_must_be_given_in_just_one_form(game, west):
    write(game, "WEST", MARCH)
    for sheet in ({}, {"orders": [], "text": ""}):
        assert "either" in save(west, revision=1, **sheet).json()["message"]
    assert saved(game) == [MARCH]


def test_a_sheet_holds_five_hundred_declarations(west):
    raids = [{"order": "intent-to-raid", "province": number} for number in range(501)]
    assert "at most 500" in save(west, orders=raids).json()["message"]
    assert save(west, orders=raids[1:]).status_code == 200


def test_exile_is_confirmed_once(game, west):
    exile = [{"order": "go-into-exile"}]
    assert save(west, orders=exile).json()["code"] == "unconfirmed"
    assert save(west, orders=exile, confirm=True).status_code == 200
    assert save(west, revision=1, orders=[*exile, MOVE]).status_code == 200


def test_ready_is_set_and_not_toggled(west):
    for ready in (True, True, False, False):
        assert west.put("ready/", turn=1, ready=ready).json()["ready"] is ready
        assert west.get().json()["turn"]["ready"] is ready
    assert west.put("ready/", turn=2, ready=True).status_code == 409


def test_ready_hands_in_the_standing_commands_that_the_sheet_showed(game, west):
    write(game, "WEST", "WEST-1 Actively Rule")
    sheet = OpenSheet(seat(game, "WEST"))
    sheet.working.standing = {key: entry.order for key, entry in sheet.working.entries.items()}
    sheet.save()
    run(game)
    assert west.get("sheet/").json()["text"] == "WEST-1 Actively Rule\n"
    west.put("ready/", turn=2, ready=True)
    assert saved(game) == ["WEST-1 Actively Rule"]


def test_a_subject_is_offered_only_what_it_can_do(west):
    (army,) = west.get("legal/?subject=ia-1").json()["commands"]
    assert army == {"subject": "IA-1", "given": {"army": "IA-1"}, "kinds": ["move-army"]}
    (king,) = west.get("legal/?subject=WEST-1").json()["commands"]
    assert "actively-rule" in king["kinds"]
    assert "assassinate" not in king["kinds"]  # not on turn 1
    assert "IA-1" in west.get("legal/?subject=EAST-1").json()["message"]


def test_the_choices_for_a_field_are_just_those_that_pass_the_check(game, west):
    def passes(province):
        checked = west.post("check/", orders=[MOVE | {"province": province}]).json()
        return checked["verdicts"][0]["refusal"] is None

    lands = map(int, west.get("scenario/").json()["lands"])
    assert values(west, "move-army", "province", army="IA-1") == list(filter(passes, lands)) != []


def test_an_invasion_is_declared_and_its_form_filled_from_the_choices(game, west):
    write(game, "EAST", "")
    targets = values(west, "intent-to-invade", "province")
    save(west, orders=[{"order": "intent-to-invade", "province": target} for target in targets])
    run(game)

    forms = [f for f in west.get("legal/").json()["forms"] if f["order"] == "invasion-orders"]
    filled = [
        form | {"armies": [army]}
        for form in forms
        for army in values(west, "invasion-orders", "armies", province=form["province"])
    ]
    assert filled
    for form in filled:
        assert west.post("check/", orders=[form]).json()["verdicts"][0]["refusal"] is None


def test_a_solo_game_is_started_at_a_level_and_length(soloist):
    chosen = {"level": "hard", "length": "short", "secret_standings": True}

    game = soloist.post("/games/", **chosen).json()

    assert chosen.items() <= game.items()
    assert chosen.items() <= soloist.get(f"/games/{game['id']}/table/").json().items()
    assert soloist.post("/games/", level="brutal").status_code == 400
