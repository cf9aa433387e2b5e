"""Finding the earlier messages that a reply quotes."""

import re
from collections.abc import Sequence

_MARKED = re.compile(r"\s*(?:>|on .{4,200} wrote:\s*$)", re.IGNORECASE)
_FROM_HERE = re.compile(r"\s*-+ ?original message ?-+\s*$", re.IGNORECASE)


def quoted_lines(lines: Sequence[str]) -> set[int]:
    """The indexes of the lines that are quoted, or that introduce a quotation."""
    start = next((at for at, line in enumerate(lines) if _FROM_HERE.match(line)), len(lines))
    return {at for at, line in enumerate(lines) if at >= start or _MARKED.match(line)}
