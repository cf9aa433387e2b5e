"""Printing and parsing are inverses for every kind of order, and nothing breaks the parser."""

import random
import re
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.catalogue.orders import order_kinds
from engine.notation.binding import bind
from engine.notation.canonical import read_order
from engine.notation.grammar import vocabulary
from engine.notation.parsed import Name, ParsedOrder, Rest, TroopRange
from engine.notation.parsing import parse
from engine.orders.diplomacy.pledges import PLEDGE_FIELDS
from engine.orders.sheet.kinds import Noun

KINDS = list(order_kinds().values())
NUMBERS = st.integers(1, 400)
KINGDOMS = st.sampled_from(["TURA", "KOTH", "WEST", "HILL"])
PLACES = st.sampled_from(["1", "27", "CHA", "ADJ"])
CODES = {
    Noun.KINGDOM: KINGDOMS,
    Noun.CHARACTER: st.builds("{}-{}".format, KINGDOMS, PLACES),
    Noun.ARMY: st.builds("{}-{}".format, st.sampled_from(["IA", "IN", "PA", "SN"]), NUMBERS),
    Noun.FLAG: st.booleans(),
    Noun.TEXT: st.text(max_size=12),
}
NAMES = st.sampled_from(["Bêlit", "Juma's Kingdom", "Curse of the Raid"]).map(Name)
OPEN = dict.fromkeys((Noun.CHARACTER, Noun.KINGDOM, Noun.PROVINCE, Noun.TROOP_TYPE), NAMES)
OPEN[Noun.TROOP] = st.just(Rest()) | st.builds(TroopRange, NUMBERS, NUMBERS)
seeded = settings(max_examples=8, derandomize=True, deadline=None, database=None)


def values(kind, codes):
    if kind.noun is Noun.LIST:
        return st.lists(values(kind.parts[0], codes), min_size=1, max_size=3).map(tuple)
    if kind.noun is Noun.PAIR:
        return st.tuples(*(values(part, codes) for part in kind.parts))
    if kind.noun is Noun.PLEDGE:
        return st.one_of(
            st.builds(pledge, *(values(each, codes) for each in parts.values()))
            for pledge, parts in PLEDGE_FIELDS.items()
        )
    if kind.noun is Noun.CHOICE:
        return st.sampled_from([value for _, value in kind.spellings])
    some = codes.get(kind.noun, NUMBERS)
    return some | st.none() if kind.pattern.endswith("|-") else some


def fields(kind, codes=CODES):
    return st.fixed_dictionaries({n: values(each, codes) for n, each in kind.fields().items()})


def only_order(text):
    (line,) = parse(text).lines
    assert len(line.parsed_orders) == 1, (text, line.sense, line.problem)
    return line.parsed_orders[0].kind(**line.parsed_orders[0].values)


@pytest.mark.parametrize("kind", KINDS)
@seeded
@given(data=st.data())
def test_an_order_reads_back_in_words_in_code_and_with_open_names(kind, data):
    order = kind(**data.draw(fields(kind)))
    assert only_order(str(order)) == read_order(str(order)) == order

    texts = {name: each.write(getattr(order, name)) for name, each in kind.fields().items()}
    words, code = ((kind.lead + form).format_map(texts) for form in (kind.words, kind.code))
    coded = code + str(order).removeprefix(words)
    if kind.confirm:
        assert f"write it in full: “{order}”" in parse(coded).lines[0].problem
    else:
        assert only_order(coded) == order
    if all(each.noun is not Noun.TEXT for each in kind.fields().values()):
        assert only_order(str(order).lower()) == only_order(str(order).upper()) == order

    parsed = ParsedOrder(kind, data.draw(fields(kind, CODES | OPEN)))
    assert str(parse(str(parsed))) == f"{parsed}\n"


def test_no_two_kinds_share_a_form():
    def shapes(kind):
        nouns = {name: f"<{each.noun}>" for name, each in kind.fields().items()}
        return {(kind.lead + form).format_map(nouns).lower() for form in (kind.words, kind.code)}

    assert [pair for pair in combinations(KINDS, 2) if shapes(pair[0]) & shapes(pair[1])] == []


def test_a_jumble_is_accounted_for_line_by_line_and_what_is_read_reads_back(table):
    dice, context = random.Random(7), table.context("WEST")
    marks = [*'()[]"_-:;,/#>\\.?²٣é\t', "WEST-1", "in1", "IA-2", "Khemi", "Rest", "3", "1-9", "- -"]
    pieces = [*vocabulary(), *"ABCDEFIJMPRST" * 4, *marks * 8]
    for _ in range(150):
        lines = [dice.choice(["Battle in 5", "Invasion of 5", "Hello"])]
        lines += [" ".join(dice.choices(pieces, k=dice.randint(1, 5))) for _ in range(6)]
        reading = parse("\n".join(lines))
        bound = bind(context, reading).lines
        notes = " ".join(note for line in bound for note in line.notes)
        joined = re.findall(r"Lines (\d+) to (\d+) are read as one", notes)
        accounted = [line.number for line in bound]
        accounted += [n for first, last in joined for n in range(int(first) + 1, int(last) + 1)]
        assert sorted(accounted) == [n for n, line in enumerate(lines, 1) if line.strip()]
        assert all(line.problem for line in reading.unreadable)
        assert str(parse(str(reading))) == str(reading), lines


@pytest.mark.parametrize("kind", KINDS)
@settings(seeded, max_examples=3)
@given(data=st.data())
def test_an_order_below_a_war_form_is_no_part_of_the_form(kind, data):
    order = kind(**data.draw(fields(kind)))
    for heading in ("Battle in 5", "Invasion of 5: Armies IA-1", "Raid 1 on 5", "Defence of 5"):
        form = read_order(heading)
        assert str(parse(f"{form}\n{order}")) == f"{form}\n{order}\n"
