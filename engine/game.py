"""A whole game in memory, played with written orders. docs/library.md is its manual."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, Self

from engine.advisers import rule
from engine.notation.binding import Binding, bind
from engine.notation.decoding import NotOrdersError
from engine.notation.parsing import parse
from engine.notation.report_data import report_data
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import Order
from engine.realm.teams import team_standings
from engine.rulers.levels import Level
from engine.scenarios import NameOrFolder, ScenarioError, open_scenario
from engine.turn import Played, Submission, begin, complete_sheets, placings_so_far, play_turn
from engine.world.scenario import Scenario
from engine.world.state.ending import Placing
from engine.world.state.world import World
from engine.world.terms import KingdomCode
from engine.world.tuning import Tuning


@dataclass(frozen=True)
class ResolvedTurn:
    """One turn: the world as it stood, what was ordered, and what came of it."""

    before: World
    sheets: Mapping[KingdomCode, Submission]
    played: Played


class Game:
    """The same world, seed and orders give the same game here, in `simulate` and on the site."""

    def __init__(
        self,
        world: NameOrFolder | Scenario = "hyboria",
        seed: str | int | None = None,
        *,
        level: str = Level.NORMAL,
        levels: Mapping[str, str] | None = None,
        tuning: Tuning | None = None,
        teams: Sequence[Sequence[str]] = (),
    ) -> None:
        """`world` is a world's name or a scenario folder. The seed is 1 unless given.

        The computer rules at `level`, except in the kingdoms that `levels` names. Each of `teams`
        is a list of kingdoms that are allied for good and win together.
        """
        try:
            self.scenario = world if isinstance(world, Scenario) else open_scenario(world)
        except ScenarioError as error:
            raise ValueError(str(error)) from error
        self.seed = "1" if seed is None else str(seed)
        self.tuning = tuning or self.scenario.tuning
        if not isinstance(levels, Mapping | None):
            raise TypeError(
                self.scenario.words.say(
                    "Give each level under its kingdom's code: levels={code: level}."
                )
            )
        self.levels = dict.fromkeys(self.scenario.realms, Level.named(level))
        self.levels |= {self._known(key): Level.named(its) for key, its in (levels or {}).items()}
        if any(isinstance(team, str) for team in teams):
            raise TypeError("Give each team as a list of codes: teams=[[code, code], [code]].")
        sides = [[self._playable(kingdom) for kingdom in team] for team in teams]
        self._latest = begin(self.scenario, self.tuning, self.seed, sides)

    def __repr__(self) -> str:
        stage = "over" if self.over else f"turn {self.turn}"
        return f"<Game of {self.scenario.name}, seed {self.seed!r}, {stage}>"

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        """A turn replaces the game's state and never changes it, so two games can share it."""
        return copy(self)

    @property
    def kingdoms(self) -> list[str]:
        """The codes of the kingdoms that can be played."""
        return sorted(code for code, realm in self.scenario.realms.items() if realm.playable)

    @property
    def turn(self) -> int:
        """The number of the open turn, from 1."""
        return self._latest.world.turn

    @property
    def over(self) -> bool:
        return self._latest.world.ending is not None

    def report(self, kingdom: str) -> dict[str, Any]:
        """A kingdom's latest report, as the API's `reports/{turn}/` gives it."""
        return report_data(self._latest.reports[self._playable(kingdom)], self.scenario)

    def complete(self, kingdom: str, sheet: str = "") -> str:
        """These orders and all that the kingdom's computer ruler would add, one to a line."""
        self._check_not_over()
        code = self._playable(kingdom)
        given = self._read({code: sheet})[code]
        idle = [subject for line in given.lines for subject in line.idle]
        added = rule(self.context(code), given.orders, idle, self.levels[code])
        return "".join(f"{order}\n" for order in (*given.orders, *added))

    def play(self, sheets: Mapping[str, str] | None = None) -> None:
        """Play the open turn. The computer rules each kingdom that is left out, or has fallen.

        Raises `ValueError`, naming every line that cannot be read, and then changes nothing.
        """
        self._check_not_over()
        if not isinstance(sheets, Mapping | None):
            raise TypeError(
                self.scenario.words.say(
                    "Give each sheet under its kingdom's code: play({code: sheet})."
                )
            )
        texts: dict[KingdomCode, str] = {}
        for kingdom, text in (sheets or {}).items():
            if (code := self._playable(kingdom)) in texts:
                raise ValueError(f"{code} has two sheets; give it one.")
            texts[code] = text
        self.resolve(self.sheets({code: each.orders for code, each in self._read(texts).items()}))

    def standings(self) -> list[tuple[str, int]]:
        """Each playable kingdom's code and rating, the best first."""
        return [(placing.kingdom, placing.rating) for placing in self._placings()]

    def team_standings(self) -> list[tuple[list[str], float]]:
        """Each team's kingdoms and the mean of their ratings, the best first."""
        table = team_standings(self._latest.world.teams, self._placings())
        return [(list(team.kingdoms), team.rating) for team in table]

    # The rest serves simulations, which work with the engine's own types instead of text.

    def context(self, kingdom: KingdomCode) -> SheetContext:
        """What any kingdom knows, as a computer ruler is given it."""
        return SheetContext(self._latest.reports[kingdom].view, self.scenario, self.tuning)

    def sheets(
        self, orders: Mapping[KingdomCode, Iterable[Order]] | None = None
    ) -> dict[KingdomCode, Submission]:
        """A sheet for every kingdom: these orders, and the computer rulers' for the rest."""
        given = {code: Submission(orders=tuple(each)) for code, each in (orders or {}).items()}
        views = self._latest.views
        return complete_sheets(self.scenario, self.tuning, views, given, levels=self.levels)

    def resolve(self, sheets: Mapping[KingdomCode, Submission]) -> ResolvedTurn:
        """Play the open turn from exactly these sheets."""
        self._check_not_over()
        before, views = self._latest.world, self._latest.views
        self._latest = play_turn(self.scenario, self.tuning, self.seed, before, views, sheets)
        return ResolvedTurn(before, sheets, self._latest)

    def _placings(self) -> Sequence[Placing]:
        ending = self._latest.world.ending
        return ending.standings if ending else placings_so_far(self.scenario, self._latest.views)

    def _check_not_over(self) -> None:
        if self.over:
            raise ValueError(f"The game is over: turn {self.turn - 1} was its last.")

    def _known(self, kingdom: str) -> KingdomCode:
        code = KingdomCode(str(kingdom).strip().upper())
        if code not in self.scenario.realms:
            raise self._no_such(kingdom, self.scenario.words.say("is no kingdom's code"))
        return code

    def _playable(self, kingdom: str) -> KingdomCode:
        code = self._known(kingdom)
        if not self.scenario.realms[code].playable:
            raise self._no_such(kingdom, "is the computer's")
        return code

    def _no_such(self, kingdom: str, fault: str) -> ValueError:
        return ValueError(f"{kingdom!r} {fault}. Choose from: {', '.join(self.kingdoms)}.")

    def _read(self, texts: Mapping[KingdomCode, str]) -> dict[KingdomCode, Binding]:
        bindings, faults = {}, []
        for code, text in texts.items():
            if not isinstance(text, str):
                raise TypeError(f"The sheet of {code} must be text, not {type(text).__name__}.")
            try:
                binding = bind(self.context(code), parse(text))
            except NotOrdersError as error:
                faults.append(f"{code}: {error}")
                continue
            bindings[code] = binding
            faults += [f"{code}: {doubt}" for doubt in binding.doubts]
            faults += [
                f"{code}, line {line.number}: “{line.text}”: {line.problem}"
                for line in binding.unreadable
            ]
        if faults:
            raise ValueError("\n".join(["These orders cannot be read:", *faults]))
        return bindings
