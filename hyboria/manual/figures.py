"""Numbers from the tuning, written so that a sentence reads well.

{{ tuning:war.army_limit }}                30
{{ tuning:realm.harvest|percent }}         80%
{{ tuning:building.growth|thousands }}     2,000
{{ tuning:calendar.war_seasons|range }}    4 to 8
{{ tuning:court.rumours.1 }}               6
{{ tuning:court.rumours }}                 3 and 6
{{ tuning:court.eloquence|ratings }}       1 for NONE, 1 for POOR, … and 2 for SUPERIOR
"""

from collections.abc import Callable, Sequence

from engine.world.terms import Rating
from engine.world.tuning import Tuning


class ManualError(ValueError):
    """A chapter asks for something that does not exist."""


def figure(tuning: Tuning, request: str) -> str:
    path, *filters = (part.strip() for part in request.split("|"))
    if strays := set(filters) - {*WRITERS, *JOINERS}:
        raise ManualError(f"“{request}” has an unknown filter: {', '.join(sorted(strays))}.")
    if isinstance(value := looked_up(tuning, path), str):
        return value
    write = next((WRITERS[name] for name in filters if name in WRITERS), _plain)
    join = next((JOINERS[name] for name in filters if name in JOINERS), listed)
    return join([write(number) for number in _numbers(value, path)])


def listed(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def looked_up(tuning: Tuning, path: str) -> object:
    value: object = tuning
    try:
        for name in path.split("."):
            value = value[int(name)] if isinstance(value, tuple) else getattr(value, name)
    except (AttributeError, IndexError, ValueError):
        raise ManualError(f"The tuning has no {path}.") from None
    return value


def _numbers(value: object, path: str) -> tuple[float, ...]:
    numbers = value if isinstance(value, tuple) else (value,)
    if not all(isinstance(number, int | float) for number in numbers):
        raise ManualError(f"The tuning’s {path} is not a number.")
    return numbers


def _plain(number: float) -> str:
    return f"{number:,g}"


def _percent(share: float) -> str:
    return f"{share * 100:g}%"


def _thousands(number: float) -> str:
    return f"{round(1000 * number):,}"


WRITERS = {"percent": _percent, "thousands": _thousands}


def _by_rating(figures: Sequence[str]) -> str:
    """The last figure is SUPERIOR's, so that a list may leave out NONE."""
    ratings = [rating for rating in Rating if rating <= Rating.SUPERIOR][-len(figures) :]
    return listed([f"{n} for {rating.name}" for n, rating in zip(figures, ratings, strict=True)])


def _range(figures: Sequence[str]) -> str:
    return " to ".join(dict.fromkeys(figures))


JOINERS: dict[str, Callable[[Sequence[str]], str]] = {"range": _range, "ratings": _by_rating}
