from random import Random

import pytest

from engine.notation.canonical import read_order
from engine.orders.sheet.review import fault
from engine.world.state.battle_plan import BattlePlan
from engine.world.terms import Terrain
from orders.page.field_marks import closing_up, faults_on_the_field
from orders.writing import OpenSheet
from tests.support.battlefield import fight, foe, host
from tests.support.games import seat
from tests.support.sheets import come_to_battle
from tests.support.tunings import TUNING


def test_troops_are_shown_to_close_up_to_where_the_engine_puts_them():
    width = len(TUNING.battle.columns(Terrain.OPEN))
    for seed in range(20):
        places = [*range(1, 13), *[None] * (4 * width - 12)]
        Random(seed).shuffle(places)
        grid = tuple(tuple(places[n * width :][:width]) for n in range(4))
        ours = host("12 pikemen", plan=BattlePlan(lines=grid))
        record = fight(ours, foe("8 archers"), Terrain.OPEN).record
        files, moves = record.rounds[0].positions[0].files, closing_up(grid)
        for index, troop in enumerate(places):
            depth, column = moves.get(divmod(index, width), divmod(index, width))
            assert troop is None or files[column][depth] == troop


@pytest.fixture
def marked(game):
    come_to_battle(game)
    context = OpenSheet(seat(game, "WEST")).context()
    battle = context.view.wars.battles[5]
    width = len(context.tuning.battle.columns(battle.terrain))

    def marked(clauses):
        form = read_order(f"Battle in 5: {clauses.replace('CHIEF', battle.commander)}")
        grid = [[*line, *[None] * width][:width] for line in (*form.lines, (), ())]
        faults = faults_on_the_field(context, form, grid, fault(context, form))
        return [(each.tone, sorted(each.cells), sorted(each.troops)) for each in faults]

    return marked, width


def test_each_fault_is_marked_at_the_places_that_it_concerns(marked):
    marked, width = marked
    front = [(0, column) for column in range(width)]
    full = " ".join(str(n + 1) for n in range(width))
    assert marked(f"Lines {full}") == []
    assert marked("Lines 1 2") == [("warning", front[2:], [])]
    assert marked("Lines - / 1") == [("error", front, [])]
    assert marked("Lines 1 2 1") == [("error", [(0, 0), (0, 2)], [1])]
    assert marked("Lines 1; Assign CHIEF to 2") == [("error", [], [2])]
    assert marked(f"Lines {full} / {width + 1}; Assign CHIEF to 2") == [("warning", [(0, 1)], [])]
    posted = "Lines 1 2; Assign CHIEF to 2; Posts Archery Commander CHIEF"
    assert marked(posted) == [("error", [(0, 1)], [2])]
    [(tone, cells, _)] = marked(f"Lines {full}; Disengage Centre")
    assert tone == "warning" and {depth for depth, _ in cells} == {1} and len(cells) < width
