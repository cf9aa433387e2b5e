"""Reads a scenario's files however an editor saved them, and writes new ones."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from stat import S_ISREG

from engine.scenarios.faults import FileSpot
from engine.scenarios.limits import LARGEST_FILE, MOST_FILES, FolderQuota, measure_json
from engine.world.text import NotTextError, decode

_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")


def listing(folder: Path, spot: FileSpot) -> list[Path]:
    """What a folder holds, but for hidden files. Nothing, if it is no folder."""
    paths = list(islice(folder.glob("[!.]*"), MOST_FILES + 1))
    if len(paths) > MOST_FILES:
        spot.stop(f"The folder holds over {MOST_FILES} files. Keep only the scenario's own in it.")
    return sorted(paths)


def find(folder: Path, name: str) -> Path:
    """A file in any letter case, so that a folder which works on Windows works everywhere."""
    exact = folder / name
    any_case = "".join(f"[{letter}{letter.upper()}]" for letter in name)
    return exact if exact.exists() else min(folder.glob(any_case), default=exact)


def write_folder(folder: Path, files: Mapping[str, str]) -> None:
    """Each text under its path within the folder."""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def read_text(path: Path, spot: FileSpot, quota: FolderQuota) -> str | None:
    try:
        status = path.stat()
        if not S_ISREG(status.st_mode):  # a pipe or a device may never end
            spot.fault("This is not a plain file. Put the file itself here.")
            return None
        if status.st_size > LARGEST_FILE:
            spot.fault(f"The file is too large. Keep it under {LARGEST_FILE // 1_000_000} MB.")
            return None
        quota.spend_bytes(status.st_size, spot)
        return decode(path.read_bytes())
    except FileNotFoundError:
        spot.fault("The file is missing. Every scenario needs one.")
    except OSError as error:
        spot.fault(f"The file cannot be read: {error.strerror}.")
    except NotTextError:
        spot.fault("The file is not text in a known encoding. Save it as UTF-8.")
    return None


def read_data(path: Path, spot: FileSpot, quota: FolderQuota) -> object | None:
    """The contents of a TOML or JSON file; None, and a fault, if it cannot be parsed."""
    text = read_text(path, spot, quota)
    if text is None:
        return None
    is_json = path.suffix.lower() == ".json"
    text = re.sub(r"\r(?<!\r\r)\r*+\n", "\n", text).replace("\r", "\n")
    if is_json:
        measure_json(text, spot)
    else:
        quota.spend_toml(text, spot)
    text = unicodedata.normalize("NFC", text)
    try:
        data: object = json.loads(text) if is_json else tomllib.loads(text)
    except json.JSONDecodeError as error:
        _note_syntax(spot, text, error.lineno, f"This is not valid JSON: {error.msg}.")
    except tomllib.TOMLDecodeError as error:
        position = _POSITION.search(str(error))
        line = int(position[1]) if position and position[1] else text.rstrip().count("\n") + 1
        _note_syntax(spot, text, line, f"This is not valid TOML: {_POSITION.sub('', str(error))}.")
    except ValueError:
        spot.fault("The file holds a number too long to be read. Shorten it.")
    else:
        if data is None:
            spot.fault("The file holds nothing but null. Write a table of fields.")
        return data
    return None


def _note_syntax(spot: FileSpot, text: str, line: int, problem: str) -> None:
    written = text.split("\n")[line - 1].strip(" \t")[:1000]
    if re.search(r"[=\[,:]\s*[“”‘’]|^[“”]", written):
        problem += ' Use straight quotes ("), not curly ones.'
    elif odd := re.search(r"[\xa0\u200b\u202f\ufeff\x00-\x08\x1a]", written):
        problem += f" Remove the invisible character U+{ord(odd[0]):04X}."
    elif re.fullmatch(r"[\w-]+\s*=\s*[A-Za-z][\w -]*", written):
        problem += " Put words in quotes, and write true and false in lower case."
    if written:
        problem += f" The line reads: {written[:80]}"
    (spot / f"line {line}").fault(problem)
