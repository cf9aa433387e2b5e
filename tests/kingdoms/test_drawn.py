import subprocess
import sys
from hashlib import sha256
from random import Random

from kingdoms.drawn import Ring, drawn

# Four processes write over each other in a small ring; none may read a text that was not put.
SCRAMBLE = """
import os
from random import Random
from kingdoms.drawn import Ring, drawn

ring, children = Ring(room=20_000, slots=16), []
for seed in range(4):
    if child := os.fork():
        children.append(child)
        continue
    drawn("map", seed, lambda: f"by child {seed}")
    dice, found, wrong = Random(seed), 0, 0
    for _ in range(20_000):
        number = dice.randrange(30)
        key, text = bytes([number]) * 32, f"{number}’" * 20 * number
        if (kept := ring.get(key)) is None:
            ring.put(key, text)
        else:
            found, wrong = found + 1, wrong + (kept != text)
    os._exit(bool(wrong or not found))
print([os.waitpid(child, 0)[1] for child in children])
print([drawn("map", seed, lambda: "by the parent") for seed in (0, 3, 4)])
"""


def key(number):
    return sha256(str(number).encode()).digest()


def test_a_thing_is_drawn_once_for_the_same_kind_and_sources():
    assert drawn("map", (1, "WEST"), lambda: "<p>First’s</p>") == "<p>First’s</p>"
    assert drawn("map", (1, "WEST"), lambda: "again").__html__() == "<p>First’s</p>"
    assert drawn("map", (1, "EAST"), lambda: "east") == "east"
    assert drawn("line", (1, "WEST"), lambda: "") == ""
    assert drawn("line", (1, "WEST"), lambda: "again") == ""


def test_a_full_ring_forgets_its_oldest_and_never_gives_another_text():
    ring, dice = Ring(room=2_000, slots=64), Random(1)
    texts = {}
    for number in range(300):
        texts[number] = "é" * dice.randrange(200)
        ring.put(key(number), texts[number])
        kept = {old: text for old in texts if (text := ring.get(key(old))) is not None}
        assert number in kept
        assert kept.items() <= texts.items()
    assert len(kept) > 3
    assert min(kept) > 200


def test_a_text_too_long_for_the_ring_pushes_nothing_out():
    ring = Ring(room=100, slots=8)
    ring.put(key(1), "short")
    ring.put(key(2), "long" * 25)
    assert (ring.get(key(1)), ring.get(key(2))) == ("short", None)


def test_processes_of_one_parent_share_what_they_draw_and_spoil_none_of_it():
    done = subprocess.run([sys.executable, "-c", SCRAMBLE], capture_output=True, encoding="utf-8")
    assert done.stdout.splitlines() == [
        "[0, 0, 0, 0]",
        "['by child 0', 'by child 3', 'by the parent']",
    ], done.stderr
