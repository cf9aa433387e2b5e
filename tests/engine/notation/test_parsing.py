import re
import textwrap
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from engine.notation.decoding import MOST_BYTES, NotOrdersError
from engine.notation.parsed import Header
from engine.notation.parsing import TOO_TANGLED, parse

LETTER = """Dear keeper,
Orders for Koth in game 7, turn 12
Authentication: 01234567890
> KOTH-2 Adventure
Bêlit – bless “Khorshemish”
KOTH-3 (no orders)

Regards,
Strabonus
"""


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("koth 9 join ia1", "KOTH-9 Join IA-1"),
        ("in1\tm p 330", "IN-1 Move to Province 330"),
        ("\x1b[32mKOTH-1 A\x1b[0m", "KOTH-1 Adventure"),
        ("KOTH-1 NP tura", "KOTH-1 Negotiate Peace with TURA"),
        ("I Command Ilga KOTH-2 to (_S)py__(__C__)ourt (_TURA_)n", "KOTH-2 Spy Court of TURA"),
        ("KOTH-1 Counterspy Cuort (as before)", "KOTH-1 Counterspy Court"),
        ("Ilga (KOTH-5) casts Bless on Akif (14)", "KOTH-5 Bless 14"),
        ("KOTH-1 assassinate TURA-3 in province 9", "KOTH-1 Province 9 to Assassinate TURA-3"),
        ("Intent to invade the Black River", 'Intent to Invade "Black River"'),
        ("Intent to ally Uttara Kuru", 'Intent to Ally "Uttara Kuru"'),
        ("2. Raise 5 Kothic Spears", '5 Troops type "Kothic Spears" Raised'),
        ("1, 5 – 7 join IA-1", "1 Join IA-1\n5-7 Join IA-1"),
        ("KOTH-1 A R; KOTH-2 A", "KOTH-1 Actively Rule\nKOTH-2 Adventure"),
        ("KOTH-1 C R 12", "KOTH-1 Cast Rains on 12"),
        ("KOTH-1 C R KOTH-2", "KOTH-1 Cast Reincarnation Spell on KOTH-2"),
        ("Disband type 2 from IA-1", "Troops type 2 Disbanded from IA-1"),
        ("Raid #2 on Province 40: Cancel.", "Raid 2 on 40: Cancel"),
        ("Address Requests 1)___ 2)_TURA__ or (__) Privacy Option", "Address Request TURA"),
        (
            "Address Requests 1)_TURA_ 2)_SHEM_ or ( ) Privacy Option",
            "Address Request TURA\nAddress Request SHEM",
        ),
        ("Address Requests 1)____ 2)____ or (_X_) Privacy Option", "Privacy Option"),
        (
            "Battle in 5\n[2] [ ] [1]\nArmy commander: 2\nIlga casts fear, firewall",
            "Battle in 5: Lines 2 - 1; Posts Army Commander 2; "
            'Spells "Ilga" casts Fear, "Ilga" casts Firewall',
        ),
    ],
)
def test_what_people_type_is_read(typed, meant):
    reading = parse(typed)
    assert (str(reading), reading.unreadable) == (f"{meant}\n", [])


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("KOTH-1 C R Akif", "This could mean"),
        ("KOTH-1 C D 12", "Cast Diplomacy"),
        ("C S 12", "Change Status"),
        ("12", "A number alone"),
        ("Goor Gift to TURA", "“Goor” could be"),
        ("Good Gift from TURA", "can only be given"),
        ("Bless 14", "“<character> Bless 14”"),
        ("KOTH-1 do not adventure", "leave it out"),
        ("KOTH-1 Guard Monarch", "Did you mean"),
        ("KOTH-1 M (12)", "“(12)” may change"),
        ("Invde 32", "“Intent to Invade 32”"),
        ("Invasion #1: Cancel", "Invasion of <province>"),
        ("Attack Akif!", "not an order"),
        ("Ambush", "war form"),
        ("Authentication: 12345", "eleven digits"),
    ],
)
def test_what_is_doubtful_is_not_guessed(typed, advice):
    (line,) = parse(typed).unreadable
    assert advice in line.problem
    assert line.parsed_orders == []


def test_clauses_under_an_unreadable_heading_do_not_fall_to_the_form_before():
    reading = parse("Invasion of 5\nArmies IA-1\nInvasion of\nCancel")
    assert str(reading) == "Invasion of 5: Armies IA-1\n"
    assert [line.number for line in reading.unreadable] == [3, 4]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_letter_reads_alike_however_it_was_saved(encoding):
    reading = parse(LETTER.replace("\n", "\r\n").encode(encoding))
    assert str(reading) == '"Bêlit" Bless "Khorshemish"\n'
    assert reading.header == Header("01234567890", 7, "Koth", 12)
    senses = "greeting header header quoted order no-orders signature signature"
    assert [line.sense for line in reading.lines] == senses.split()


@pytest.mark.parametrize(
    "data",
    [b"x" * (MOST_BYTES + 1), b"PK\x03\x04", b"a\n" * 3001, b">\n" * 10_001],
    ids=["big", "zip", "lines", "quoted"],
)
def test_what_is_no_turn_is_refused_whole(data):
    with pytest.raises(NotOrdersError):
        parse(data)


def test_a_full_sheet_in_loose_words_is_within_the_allowance():
    text = "intend to raid Upper Zamboula\n" * 500 + "Tuta Nzinga kidnap Ninus from Akif\n" * 100
    reading = parse(text)
    assert (len(reading.parsed_orders), reading.unreadable) == (600, [])


def test_past_the_allowance_only_exact_words_are_read():
    tangle = ", ".join(["Aa Bb Cc Dd Ee Ff"] * 39) + " a r p k c s m j (1) (x y)\n"
    rest = "koth 2 a r\nE\nAuthentication: 01234567890\n# a remark\nKOTH-3 Adventure  # again"
    reading = parse(f"koth 1 a r\n{tangle * 100}{rest}")
    assert str(reading) == "KOTH-1 Actively Rule\nKOTH-3 Adventure\n"
    given_back = [(line.text, line.problem) for line in reading.unreadable[-2:]]
    assert given_back == [("koth 2 a r", TOO_TANGLED), ("E", TOO_TANGLED)]
    assert reading.header.authentication == "01234567890"


def test_the_manual_s_examples_are_read():
    manual = (Path(__file__).parents[3] / "docs" / "written-orders.md").read_text("utf-8")
    reading = parse(textwrap.dedent("\n".join(re.findall(r"(?m)^    .*", manual))))
    assert (len(reading.parsed_orders), reading.unreadable) == (24, [])


def test_the_command_prints_what_it_can_and_names_the_rest(tmp_path, capsys):
    (tmp_path / "turn.txt").write_text("koth-1 a r\nInvde 32\n")
    with pytest.raises(CommandError, match="1 line could not be read"):
        call_command("orders", "parse", str(tmp_path / "turn.txt"))
    printed = capsys.readouterr()
    assert printed.out == "KOTH-1 Actively Rule\n"
    assert printed.err.startswith("line 2: cannot read “Invde 32”")


def test_the_command_says_when_a_file_is_empty(tmp_path, capsys):
    (tmp_path / "turn.txt").touch()
    call_command("orders", "parse", str(tmp_path / "turn.txt"))
    assert tuple(capsys.readouterr()) == ("", "The text holds no orders.\n")
