"""Undoing what keyboards, word processors and the paper sheet do to a line."""

import re
from collections.abc import Iterator
from unicodedata import category, normalize

QUOTATION = r'(?<!\\)"(?:[^"\\]|\\.)*+"'
_QUOTATIONS = re.compile(f"({QUOTATION})")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("‘’‚‛′`´", "'")
    | dict.fromkeys("•·◦▪●", "*")
)
_BRACKETS = re.compile(rf"{QUOTATION}|\((?P<inside>(?:[^()]|\([^()]*\))*)\)(?P<tail>[a-z]*)")
_ONE_VALUE = re.compile(
    r"(?i:(?:province|seazone|type|troop)? ?#? ?\d+|[a-z]|[a-z]{2,4} ?- ?(?:\d+|cha|adj))|[A-Z]{4}"
)
_TRAILING_COMMENT = re.compile(rf"{QUOTATION}|(?P<comment> (?:#(?! ?\d)|//).*)")
EMPTY_BOX = re.compile(r"\([ _]*\)|(?<![\w)])_{3,}(?![\w(])")
FILLED_BOX = re.compile(r"\((?=[^()]*_)[ _]*[^ _()][^()]*\)")


def tidy(line: str) -> str:
    """Plain quotes, dashes and spaces. What stands in straight quotation marks is left alone."""
    pieces = _QUOTATIONS.split(_TERMINAL_COLOUR.sub("", line))
    pieces[::2] = map(_plain, pieces[::2])
    return "".join(pieces).strip()


def _plain(text: str) -> str:
    if not text.isascii():
        text = normalize("NFKC", text.translate(_PLAIN))
        text = "".join(each for each in text if category(each) != "Cf")  # such as a stray BOM
    return re.sub(r"\s+", " ", text)


def without_comment(line: str) -> str:
    return _TRAILING_COMMENT.sub(lambda found: "" if found["comment"] else found[0], line)


def unbracketed(line: str) -> Iterator[tuple[str, bool]]:
    """The ways to take a line's parentheses, likeliest first, and whether a value was dropped.

    They may be the paper's boxes, a code beside a name, or a remark.
    """
    usual = open_boxes(line)
    yield usual, False
    if (whole := open_boxes(line, remarks=True)) != usual:
        yield whole, False
    if (bare := open_boxes(line, values=False)) != usual:
        yield bare, True


def open_boxes(line: str, *, values: bool = True, remarks: bool = False) -> str:
    def opened(found: re.Match[str]) -> str:
        if found["inside"] is None:
            return found[0]
        inside, tail = found["inside"].replace("_", " ").strip(), found["tail"]
        if found["inside"] == "s" and line[: found.start()][-1:].isalpha():  # "troop(s)"
            return f" {tail}"
        if tail and inside.isalpha() and len(inside) <= 4:
            return f" {inside} " if len(inside) == 4 else f" {inside}{tail} "  # (TOMB)alku
        is_box = "_" in found["inside"]
        kept = is_box or (values if _ONE_VALUE.fullmatch(inside) else remarks)
        return f" {inside if kept else ''} {tail}"

    return _BRACKETS.sub(opened, line).strip()
