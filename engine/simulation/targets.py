"""A target for one measure, and the verdict on a figure that is held against it."""

from math import inf

from msgspec import Struct

from engine.world.terms import Term


class TargetStatus(Term):
    MET = "met"
    MISSED = "missed"
    TOO_FEW = "too-few"  # turns or games, to judge by
    HARD_ONLY = "hard-only"  # the target is for hard rulers, and others played
    FULL_GAME_ONLY = "full-game-only"  # the target is for the full game, and the short was played


class Finding(Struct, frozen=True, kw_only=True):
    measure: str
    value: float | None
    unit: str
    target: str
    verdict: TargetStatus


class Target(Struct, frozen=True):
    measure: str
    least: float = -inf
    most: float = inf
    unit: str = "%"
    under: float = inf  # like `most`, but the figure itself is too much

    def judge(
        self, value: float | None, *, enough: bool = True, exempt: TargetStatus | None = None
    ) -> Finding:
        """`exempt` is the reason why this target does not apply to these games, if it does not."""
        if exempt:
            verdict = exempt
        elif value is None or not enough:
            verdict = TargetStatus.TOO_FEW
        elif self.least <= value <= self.most and value < self.under:
            verdict = TargetStatus.MET
        else:
            verdict = TargetStatus.MISSED
        shown = None if value is None else round(value, 2)
        return Finding(
            measure=self.measure, value=shown, unit=self.unit, target=str(self), verdict=verdict
        )

    def __str__(self) -> str:
        if self.under < inf:
            return f"under {self.under:g}{self.unit}"
        if self.least == -inf:
            return f"at most {self.most:g}{self.unit}"
        if self.most == inf:
            return f"at least {self.least:g}{self.unit}"
        return f"{self.least:g} to {self.most:g}{self.unit}"
