"""Passages of a chapter that only some worlds have.

{{ if calendar.peace }}In peace years … {{ else }}On every turn … {{ end }}
{{ if not rules.intrigue }} … {{ end }}
{{ if rules.bounties or rules.dragon }} … {{ end }}
{{ if realm.domination_kingdoms = 1 }} … {{ end }}

A condition is a path in the tuning, or `wanderer`. A mark on a line of its own takes the line with
it, so a passage may be some rows of a table or a whole section. One passage may hold another.
A page that is also read in the repository hides its marks as comments: <!-- if rules.faith -->.
"""

import re

from engine.world.tuning import Tuning
from hyboria.manual.figures import ManualError, looked_up

_HIDDEN = re.compile(r"<!-- (if [^>]*|else|end) -->")
_ON_ITS_OWN = re.compile(r"^(\{\{ (?:if [^}]*|else|end) \}\})\n", re.MULTILINE)
_PLAIN = r"((?:(?!\{\{ (?:if |else |end )).)*)"
_INNERMOST = re.compile(
    r"\{\{ if (not )?([\w.]+(?: or [\w.]+)*)(?: = (\d+))? \}\}"
    rf"{_PLAIN}(?:\{{\{{ else \}}\}}{_PLAIN})?\{{\{{ end \}}\}}",
    re.DOTALL,
)
_STRAY = re.compile(r"\{\{ (?:if |else |end )[^}]*\}\}")


def as_it_applies(source: str, tuning: Tuning, *, wanderer: bool = True) -> str:
    """Raises `ManualError`."""

    def chosen(found: re.Match[str]) -> str:
        negated, path, wanted, then, otherwise = found.groups("")
        paths = path.split(" or ")
        values = [wanderer if each == "wanderer" else looked_up(tuning, each) for each in paths]
        holds = int(wanted) in values if wanted else any(values)
        return otherwise if holds == bool(negated) else then

    source = _HIDDEN.sub(r"{{ \1 }}", source)
    source, count = _ON_ITS_OWN.sub(r"\1", source), 1
    while count:
        source, count = _INNERMOST.subn(chosen, source)
    if stray := _STRAY.search(source):
        raise ManualError(f"“{stray[0]}” is no part of a whole if … end.")
    return tuning.calendar.say(source)
