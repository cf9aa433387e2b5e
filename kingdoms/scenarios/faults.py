"""What is wrong with a scenario folder, and where."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from kingdoms.rules.text import nearest

LONGEST_LIST = 30  # choices worth printing in a message


@dataclass(frozen=True)
class Fault:
    file: str  # relative to the folder: "kingdoms/SHEM.toml"
    field: str  # "court[Akhirom].age", "line 12", or empty for the whole file
    problem: str

    def __str__(self) -> str:
        return ": ".join(part for part in (self.file, self.field, self.problem) if part)


class ScenarioError(Exception):
    """A scenario that cannot be played, with every fault that was found in it."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(faults)
        super().__init__(self.faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


@dataclass(frozen=True)
class Spot:
    """A place in the folder at which faults are noted. All the spots of a folder share one list."""

    faults: list[Fault]
    file: str = ""
    field: str = ""

    def in_file(self, file: str) -> "Spot":
        return Spot(self.faults, file)

    def __truediv__(self, name: str) -> "Spot":
        return replace(self, field=f"{self.field}.{name}" if self.field else name)

    def item(self, label: object) -> "Spot":
        return replace(self, field=f"{self.field}[{label}]")

    def fault(self, problem: str) -> None:
        self.faults.append(Fault(self.file, self.field, problem))


def suggestion(written: str, choices: Iterable[str]) -> str:
    """The nearest choice to something mistyped, or else all of them if they are few."""
    known = {choice.casefold(): choice for choice in choices}
    if near := nearest(written, known.values(), likeness=70):
        return f'Did you mean "{near}"?'
    if len(known) > LONGEST_LIST:
        return "Check its spelling, or add it."
    return f"Choose from: {', '.join(known.values())}." if known else "Remove it."
