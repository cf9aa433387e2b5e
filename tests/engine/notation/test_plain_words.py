"""Orders in a player's own words, and the hints for those that cannot be read."""

import pytest

from engine.notation.parsing import parse
from engine.scenarios import default_scenario


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("move IA-1 to 1", "IA-1 Move to Province 1"),
        ("march IA-1 from 3 to Akif", 'IA-1 Move to Province "Akif"'),
        ("IA-1 to Akif", 'IA-1 Move to Province "Akif"'),
        ("raise 5 type 2 troops", "5 Troops type 2 Raised"),
        ("send KOTH-4 on an adventure", "KOTH-4 Adventure"),
        ("IA-3 change status", "Change Status IA-3"),
        ("activate IA-3", "Change Status IA-3 to Active"),
        ("assign KOTH-3 to IA-2", "KOTH-3 Join IA-2"),
        ("put troops 1-4 in IA-2", "1-4 Join IA-2"),
        ("move KOTH-3 to 5", "KOTH-3 Move to Province 5"),
        ("make KOTH-2 ruler of 5", "KOTH-2 Rule Province 5"),
        ("send KOTH-9 to spy on the court of TURA", "KOTH-9 Spy Court of TURA"),
        ("raise 5 x type 2", "5 Troops type 2 Raised"),
        ("raise type 2 × 5", "5 Troops type 2 Raised"),
        ("hire three type 8", "3 Troops type 8 Raised"),
        ("recruit 5x Kothic Spears", '5 Troops type "Kothic Spears" Raised'),
        ("KOTH-13 cast Black Death", "Black Death Spell for KOTH-13"),
        ("KOTH-2 break alliance TURA/SHEM", "KOTH-2 Break Alliance between TURA and SHEM"),
        ("KOTH-5 cast long life on herself", "KOTH-5 Cast Long Life on KOTH-5"),
        ("invade 112", "Intent to Invade 112"),
        ("raid 112", "Intent to Raid 112"),
        ("ally with TURA", "Intent to Ally TURA"),
        ("cancel raid 1 on 112", "Raid 1 on 112: Cancel"),
        ("KOTH-10 CSK", "KOTH-10 Counterspy Kingdom"),
    ],
)
def test_a_plain_order_is_read(typed, meant):
    reading = parse(typed)
    assert (str(reading), reading.unreadable) == (f"{meant}\n", [])


@pytest.mark.parametrize(
    ("typed", "hint", "never"),
    [
        ("KOTH-10 kidnap TURA-1", "Say which province", "Rescue"),
        ("cancel intent to invade 112", "leave it out", "Intent"),
        ("do not raid 112", "leave it out", "Intent"),
        ("stop tribute to TURA", "leave it out", "Tribute"),
        ("demand tribute from TURA", "Ask <kingdom> for a Good gift", "Tribute"),
        ("end alliance with TURA", "Intent to Break Alliance with TURA", "Intent to Ally"),
        ("an alliance with TURA", "Intent to Ally TURA", "Break"),
        ("do not ambush in 5", "“No Ambush in 5”", "“Ambush"),
        ("Invasion #1: Cancel", "“Invasion of <province>: Cancel”", "Intent"),
        ("IA-1 status to active please now", "", "Change Status"),
        ("raise more of type 2", "Raised", "Raid"),
        ("dismiss 3 troops of type 2", "", "Raised"),
        ("refuse alliance with TURA", "", "Intent to Ally"),
        ("reject peace with TURA", "", "Negotiate"),
        ("avoid ambush", "", "Ambush"),
        ("Raise 2-3 troops of type 2", "<count> Troops", "type 3"),
        ("2x Intent to Raid Akif", "Intent to Raid <province>", "Raid 2"),
        ("make peace with TURA", "Negotiate Peace", "Status"),
        ("KOTH-3 leave IA-1", "", "Join"),
        ("KOTH-3", "KOTH-3 (no orders)", "Adventure"),
    ],
)
def test_a_hint_never_proposes_the_opposite(typed, hint, never):
    (line,) = parse(typed).unreadable
    assert hint in line.problem
    assert never not in line.problem


def test_no_phrasing_takes_a_word_from_a_name():
    world = default_scenario()
    lines = [f"KOTH-1 Bless {land.name}" for land in world.lands.values()]
    lines += [f"Raise 2 {kind.name}" for kind in world.troop_types.values()]
    lines += [f"Intent to Ally {realm.name}" for realm in world.realms.values()]
    lines += [f"{who.name} Adventure" for realm in world.realms.values() for who in realm.court]
    assert [line for line in lines if len(parse(line).parsed_orders) != 1] == []
