"""Reads a scenario's files however an editor saved them."""

import json
import re
import tomllib
import unicodedata
from pathlib import Path

from kingdoms.rules.text import NotTextError, decode
from kingdoms.scenarios.faults import Spot

LARGEST_FILE = 5_000_000  # bytes

_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")


def read_text(path: Path, spot: Spot) -> str | None:
    try:
        if path.stat().st_size > LARGEST_FILE:
            spot.fault(f"The file is too large. Keep it under {LARGEST_FILE // 1_000_000} MB.")
            return None
        return decode(path.read_bytes())
    except FileNotFoundError:
        spot.fault("The file is missing. Every scenario needs one.")
    except OSError as error:
        spot.fault(f"The file cannot be read: {error.strerror}.")
    except NotTextError:
        spot.fault("The file is not text in a known encoding. Save it as UTF-8.")
    return None


def read_data(path: Path, spot: Spot) -> object | None:
    """The contents of a TOML or JSON file; None, and a fault, if it cannot be parsed."""
    text = read_text(path, spot)
    if text is None:
        return None
    text = unicodedata.normalize("NFC", re.sub(r"\r+\n|\r", "\n", text))
    try:
        data: object = json.loads(text) if path.suffix == ".json" else tomllib.loads(text)
    except json.JSONDecodeError as error:
        _note_syntax(spot, text, error.lineno, f"This is not valid JSON: {error.msg}.")
    except tomllib.TOMLDecodeError as error:
        position = _POSITION.search(str(error))
        line = int(position[1]) if position and position[1] else text.rstrip().count("\n") + 1
        _note_syntax(spot, text, line, f"This is not valid TOML: {_POSITION.sub('', str(error))}.")
    except (RecursionError, ValueError):
        spot.fault("The file holds a number too long, or lists nested too deeply, to be read.")
    else:
        if data is None:
            spot.fault("The file holds nothing but null. Write a table of fields.")
        return data
    return None


def _note_syntax(spot: Spot, text: str, line: int, problem: str) -> None:
    written = text.split("\n")[line - 1].strip(" \t")
    if re.search(r"[=\[,:]\s*[“”‘’]|^[“”]", written):
        problem += ' Use straight quotes ("), not curly ones.'
    elif odd := re.search(r"[\xa0\u200b\u202f\ufeff\x00-\x08\x1a]", written):
        problem += f" Remove the invisible character U+{ord(odd[0]):04X}."
    elif re.fullmatch(r"[\w-]+\s*=\s*[A-Za-z][\w -]*", written):
        problem += " Put words in quotes, and write true and false in lower case."
    if written:
        problem += f" The line reads: {written[:80]}"
    (spot / f"line {line}").fault(problem)
