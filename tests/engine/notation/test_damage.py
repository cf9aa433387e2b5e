"""Sheets of the computer rulers, damaged as people and mail programs damage them."""

import random
import textwrap
from functools import cache
from string import ascii_lowercase

import pytest

from engine import Game
from engine.notation.binding import bind
from engine.notation.parsed import LineKind
from engine.notation.parsing import parse
from engine.notation.printing import form_lines
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import WarForm
from engine.scenarios import default_scenario
from tests.support.players import played_turns
from tests.support.tunings import TUNING

TURNS, SHEETS = 7, 40
HEADINGS = ["War", "Declaratons", "Invde Tor", "Diplomacy:", "My Plans", "== Raids ==", "Misc"]
BAD_CLAUSES = ["Battle: SP", "Comander: tbd?", "Terrain: lava", "Losses: some", "Zork Csts Fer"]
OPENINGS = [
    "On Sat, 2 Jan 2027 at 09:14, Hyboria <gm@hyboria.test> wrote:",
    "-----Original Message-----\nFrom: Hyboria <gm@hyboria.test>\nSent: Monday\nTo: me",
    "________________________________\nVon: Hyboria <gm@hyboria.test>\nGesendet: Montag\nAn: mich",
]


def lines_of(order):
    return form_lines(order) if isinstance(order, WarForm) else [str(order)]


@cache
def sheets():
    """Those with the most in their war forms, each with its kingdom's SheetContext."""
    scenario, tuning, found, views = default_scenario(), TUNING, [], {}
    for step in played_turns(Game(scenario, "damage", tuning=tuning), TURNS):
        found += [
            (views[code], list(step.sheets[code].orders)) for code in views if code in step.sheets
        ]
        views = step.played.views
    found.sort(key=lambda each: -sum(len(lines_of(order)) - 1 for order in each[1]))
    return [(SheetContext(view, scenario, tuning), orders) for view, orders in found[:SHEETS]]


def written(orders, dice):
    """Each line with its order. A form is on one line or on several."""
    spread = dice.random() < 0.5
    return [(text, o) for o in orders for text in (lines_of(o) if spread else [str(o)])]


def read(context, lines):
    return bind(context, parse("\n".join(lines)))


def facts(order):
    """What an order says, in the smallest parts that could be lost."""
    return {(order.slot, " ".join(line.split())) for line in lines_of(order)}


def said(orders):
    return {fact for order in orders for fact in facts(order)}


def slip(text, dice):
    at = dice.choice([n for n, each in enumerate(text) if each.isalnum()])
    letter = dice.choice(ascii_lowercase)
    swapped = text[at + 1 : at + 2] + text[at] + text[at + 2 :]
    return text[:at] + dice.choice(
        [text[at + 1 :], letter + text[at + 1 :], letter + text[at:], swapped]
    )


def each_sheet(seed, rounds=1):
    dice = random.Random(seed)
    for context, orders in sheets() * rounds:
        yield context, orders, written(orders, dice), dice


def test_the_sheets_hold_every_kind_of_form_and_read_whole():
    kinds = {type(o) for _, orders in sheets() for o in orders if isinstance(o, WarForm)}
    assert {kind.kind() for kind in kinds} >= {"battle-orders", "invasion-orders", "raid-orders"}
    for context, orders, lines, _ in each_sheet("whole"):
        binding = read(context, [text for text, _ in lines])
        assert (binding.orders, binding.unreadable) == (orders, [])


@pytest.mark.parametrize("seed", range(2))
def test_a_slip_of_one_letter_is_mended_or_named_and_costs_no_other_line(seed):
    named = 0
    for context, orders, lines, dice in each_sheet(seed, rounds=5):
        forms = [n for n, (_, order) in enumerate(lines) if isinstance(order, WarForm)]
        at = dice.choice(dice.choice([forms, range(len(lines))]))
        clean, order = lines[at]
        damaged = slip(clean, dice)
        binding = read(context, [damaged if n == at else text for n, (text, _) in enumerate(lines)])
        flagged = {line.number - 1 for line in binding.unreadable}
        own = {n for n, (_, each) in enumerate(lines) if each == order}
        line = next(each for each in binding.lines if each.number == at + 1)

        assert set(orders) - {order} <= set(binding.orders), damaged
        assert flagged <= own, damaged
        if at in flagged:
            named += 1
            if at > min(own):  # only a heading takes its clauses with it
                assert flagged == {at}, (damaged, binding.unreadable)
                assert facts(order) - said(binding.orders) <= {(order.slot, clean.strip())}, damaged
        elif binding.orders != orders:
            # It is now another order in its own right, and says just what was typed.
            assert line.sense in (LineKind.ORDER, LineKind.CLAUSE), damaged
            assert is_read_as_typed(damaged, line), damaged
    assert named > SHEETS


def is_read_as_typed(text, line):
    understood = " ".join([*map(str, line.orders), *line.clauses]).lower()
    numbers = "".join(each if each.isdigit() else " " for each in text).split()
    return all(str(int(number)) in understood for number in numbers)


@pytest.mark.parametrize("stray", ["", *HEADINGS])
def test_a_heading_or_a_blank_line_costs_no_order(stray):
    for context, orders, lines, dice in each_sheet(stray):
        texts = [text for text, _ in lines]
        between = [n for n, text in enumerate(texts) if not text.startswith(" ")]
        # Inside a form, "Invde Tor" may head another, and the clauses below it are given back.
        at = dice.choice(between if "Tor" in stray else range(len(texts)))
        binding = read(context, [*texts[:at], "", stray, *texts[at:]])
        assert binding.orders == orders, texts[at]
        known = stray in ("", "Diplomacy:", "== Raids ==")
        assert [line.text for line in binding.unreadable] == [stray] * (not known)


@pytest.mark.parametrize("bad", BAD_CLAUSES)
def test_a_bad_clause_costs_no_other(bad):
    for context, orders, lines, dice in each_sheet(bad):
        texts = [text for text, _ in lines]
        at = dice.choice([n for n, (_, order) in enumerate(lines) if isinstance(order, WarForm)])
        clauses = texts[at].split("; ")
        clauses.insert(dice.randint(1, len(clauses)), bad)
        texts[at] = ("; " if ": " in texts[at] else "\n").join(clauses)
        binding = read(context, texts)
        assert binding.orders == orders, texts[at]
        assert [bad in line.text for line in binding.unreadable] == [True], texts[at]


@pytest.mark.parametrize("width", [40, 52, 65, 70, 72, 75, 76, 78])
def test_wrapped_lines_are_put_together_or_named(width):
    for context, orders, _, _ in each_sheet(width):
        pieces = [(text, order) for order in orders for text in textwrap.wrap(str(order), width)]
        binding = read(context, [text for text, _ in pieces])
        named = {pieces[line.number - 1][1] for line in binding.unreadable}
        assert set(orders) - named <= set(binding.orders), pieces
        assert {o.slot for o in binding.orders} <= {o.slot for o in orders}, pieces
        if width > 60:  # as narrow as any mail program goes
            assert (binding.orders, binding.unreadable) == (orders, [])


@pytest.mark.parametrize("opening", OPENINGS)
@pytest.mark.parametrize("mark", ["> ", ""])
def test_an_earlier_sheet_quoted_below_gives_no_order(opening, mark):
    for context, orders, lines, dice in each_sheet(opening):
        earlier = [mark + str(order) for order in dice.choice(sheets())[1]]
        binding = read(context, [*(text for text, _ in lines), "", opening, "", *earlier])
        assert (binding.orders, binding.unreadable) == (orders, [])
