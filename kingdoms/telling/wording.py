"""Numbers and lists in English."""

from collections.abc import Sequence

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"
_PLACES = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth"
)


def spelt(number: int) -> str:
    words = _NUMBERS.split()
    return words[number] if number < len(words) else str(number)


def troops(count: int) -> str:
    return f"{spelt(count)} troop{'' if count == 1 else 's'}"


def nth(number: int) -> str:
    """In figures: "21st"."""
    teen = number % 100 in (11, 12, 13)
    return f"{number}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def place(number: int) -> str:
    """In words: "ninth"."""
    words = _PLACES.split()
    return words[number - 1] if number <= len(words) else nth(number)


def joined(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def capital(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]
