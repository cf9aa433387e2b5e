"""What an edit says of itself."""

from typing import NamedTuple


class EditResult(NamedTuple):
    label: str  # finishes "Undo …"
    said: str = ""
