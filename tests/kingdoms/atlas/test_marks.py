import re
from pathlib import Path

from kingdoms.atlas import MarkKind

PICTURES = Path(__file__).parents[3] / "static" / "js" / "atlas-pictures.js"


def test_every_kind_of_mark_has_a_picture_and_a_meaning_of_its_own():
    rows = re.findall(r'^    (\w+): \["(.+?)", (.*)\],$', PICTURES.read_text("utf-8"), re.MULTILINE)
    kinds, meanings, pictures = map(set, zip(*rows, strict=True))
    assert kinds == set(MarkKind)
    assert len(meanings) == len(pictures) == len(kinds)
