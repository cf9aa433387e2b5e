"""How an optional rule changes a usual one, which need know nothing of it.

    @amendable
    def odds_wanted(draft: SheetDraft) -> float: ...

    @odds_wanted.amended_by(OptionalRule.CROWN)
    def race(usual: float, draft: SheetDraft) -> float:
        return usual * RACING

An amendment is given the result so far and then the same arguments. It counts only in a game that
has its rule, so the first argument must be something with the game's `rules`.
"""

from collections.abc import Callable
from functools import update_wrapper
from typing import Concatenate, Generic, ParamSpec, Protocol, TypeVar

from engine.world.tuning.rules import OptionalRule, RuleSwitches


class HasRules(Protocol):
    @property
    def rules(self) -> RuleSwitches: ...


G = TypeVar("G", bound=HasRules)
P = ParamSpec("P")
T = TypeVar("T")
_PLACES = {rule: place for place, rule in enumerate(OptionalRule)}


class Amendable(Generic[G, P, T]):
    """A function of the usual rules, with what each optional rule does to it."""

    def __init__(self, usual: Callable[Concatenate[G, P], T]) -> None:
        update_wrapper(self, usual)
        self._usual = usual
        self._replacements: list[tuple[OptionalRule, Callable[Concatenate[G, P], T]]] = []
        self._amendments: list[tuple[OptionalRule, Callable[Concatenate[T, G, P], T]]] = []

    def __call__(self, game: G, /, *args: P.args, **named: P.kwargs) -> T:
        allow, first = game.rules.allow, self._usual
        for rule, replacement in self._replacements:
            if allow(rule):
                first = replacement
        result = first(game, *args, **named)
        for rule, amendment in self._amendments:
            if allow(rule):
                result = amendment(result, game, *args, **named)
        return result

    def amended_by(self, rule: OptionalRule) -> Callable[[Callable[Concatenate[T, G, P], T]], None]:
        """Amendments apply in the order of `OptionalRule`, however their modules were imported."""

        def add(amendment: Callable[Concatenate[T, G, P], T]) -> None:
            self._amendments.append((rule, amendment))
            self._amendments.sort(key=lambda each: _PLACES[each[0]])

        return add

    def replaced_by(self, rule: OptionalRule) -> Callable[[Callable[Concatenate[G, P], T]], None]:
        """For a rule that has no use for the usual result. Only one may replace a function."""

        def add(replacement: Callable[Concatenate[G, P], T]) -> None:
            if self._replacements:
                raise TypeError(f"{self._usual.__name__} is already replaced")
            self._replacements.append((rule, replacement))

        return add


def amendable(usual: Callable[Concatenate[G, P], T]) -> Amendable[G, P, T]:
    """Marks a function that packages of `engine/optional/` amend or replace."""
    return Amendable(usual)
