"""Playing an exported game again from its seed and its orders. No database is used."""

from collections.abc import Iterator
from enum import StrEnum

import msgspec
from msgspec import Struct

from engine.notation.report_loading import load_events
from engine.turn import RULES_RELEASES, RULES_VERSION, Played, begin, play_turn
from engine.view import View, see_all
from engine.world.state.ending import Placing
from engine.world.state.world import World
from engine.world.terms import KingdomCode
from games.models import Act
from games.models.game import hash_of_seed
from hyboria.export.contents import (
    MISFITS,
    OpenedExport,
    report_in,
    submissions_in,
    view_in,
    world_in,
)
from hyboria.export.differences import differences
from hyboria.export.reading import brief
from hyboria.export.records import TurnRecord


class ReplayResult(StrEnum):
    SAME = "same"
    EDITED = "edited"
    TAKEN_BACK = "taken-back"
    OTHER_RULES = "other-rules"
    DIFFERS = "differs"


class TurnCheck(Struct, frozen=True):
    turn: int  # 0 is the founding of the world
    verdict: ReplayResult
    text: str
    details: list[str] = []
    release: str | None = None  # one that can replay a turn played under other rules


class Differs(Exception):
    def __init__(self, text: str, details: list[str] | None = None) -> None:
        self.text, self.details = text, details or []


def replay(contents: OpenedExport) -> Iterator[TurnCheck]:
    """What is found, turn by turn. It stops at the first difference."""
    game = _Replay(contents)
    try:
        yield from game.findings()
    except Differs as difference:
        yield TurnCheck(game.number, ReplayResult.DIFFERS, difference.text, difference.details)
    except MISFITS as error:
        yield TurnCheck(
            game.number, ReplayResult.DIFFERS, "The rules cannot play it.", [brief(error)]
        )


class _Replay:
    def __init__(self, contents: OpenedExport) -> None:
        self.contents, self.scenario, self.tuning = contents, contents.scenario, contents.tuning
        self.number = 0
        self.last: Played | None = None  # None after a turn that could not be replayed

    def findings(self) -> Iterator[TurnCheck]:
        yield self._founding()
        for turn in self.contents.turns:
            self.number, world = turn.number, world_in(turn.world)
            yield from self._interventions(world)
            yield self._turn(turn, world)
        self.number = self.contents.last_turn
        if self.contents.world.ending:
            self._require_same(
                "The final world", self.last and self.last.world, self.contents.world
            )
        else:
            yield from self._interventions(self.contents.world)
        if self.contents.finished:
            self._check_standings()

    def _founding(self) -> TurnCheck:
        game, turns = self.contents.game, self.contents.turns
        if hash_of_seed(game.seed) != game.seed_hash:
            raise Differs("The seed does not match the hash that was published.")
        if turns and turns[0].rules_version != RULES_VERSION:
            return self._under_other_rules(turns[0])
        self.last = begin(self.scenario, self.tuning, game.seed, self.contents.world.teams)
        self._check_reports(self.last)
        return TurnCheck(
            0, ReplayResult.SAME, "The seed matches its hash, and gives the same first reports."
        )

    def _interventions(self, world: World) -> Iterator[TurnCheck]:
        """What the GM did while this turn was open. A change that is not in the log is a fault."""
        acts = [act for act in self.contents.acts if act.turn == self.number]
        for act in acts:
            if act.kind == Act.Kind.TAKE_BACK:
                yield TurnCheck(self.number, ReplayResult.TAKEN_BACK, act.text)
        logged = [f"In the log: {act.secret}" for act in acts if act.kind == Act.Kind.EDIT]
        changes = differences(self.last.world, world) if self.last else []
        if changes and not logged:
            raise Differs("The world was changed before it, and no edit is in the log.", changes)
        if logged:
            undone = ", to no lasting effect" if self.last and not changes else ""
            text = f"The GM edited the world before it{undone}."
            yield TurnCheck(self.number, ReplayResult.EDITED, text, logged + changes)

    def _turn(self, turn: TurnRecord, world: World) -> TurnCheck:
        if turn.rules_version != RULES_VERSION:
            return self._under_other_rules(turn)
        sheets, seed = submissions_in(turn.sheets), self.contents.game.seed
        played = play_turn(self.scenario, self.tuning, seed, world, self._views(world), sheets)
        digest = played.world.digest()
        if digest != turn.digest:
            # A release may store or hash the same world differently, so the worlds decide.
            self._require_same("The world after it", played.world, self._world_after(turn))
        self._check_reports(played)
        chronicle = load_events(msgspec.json.decode(turn.chronicle))
        self._require_same("Its page of the chronicle", played.chronicle, chronicle)
        self.last = played
        return TurnCheck(self.number, ReplayResult.SAME, f"The same: {digest[:16]}")

    def _under_other_rules(self, turn: TurnRecord) -> TurnCheck:
        self.last = None
        text = (
            f"Not replayed: it was played under version {turn.rules_version} of the rules, "
            f"and these are version {RULES_VERSION}."
        )
        release = RULES_RELEASES.get(turn.rules_version)
        text += f" Release {release} can replay it." if release else ""
        return TurnCheck(self.number, ReplayResult.OTHER_RULES, text, release=release)

    def _views(self, world: World) -> dict[KingdomCode, View]:
        """As on record. A minor kingdom's old reports are not kept, so its View is worked out."""
        views = self.last.views if self.last else {}
        if self.last is None or self.last.world != world:
            views = see_all(world, self.scenario, self.tuning, views, {})
        for code in views:
            key = (self.number - 1, code)
            if amended := self.contents.amendments.get(key):
                views[code] = view_in(amended)
            elif report := self.contents.reports.get(key):
                views[code] = report_in(report).view
        return views

    def _world_after(self, turn: TurnRecord) -> World:
        later = self.contents.turns[turn.number :]
        return world_in(later[0].world) if later else self.contents.world

    def _check_reports(self, played: Played) -> None:
        for code in map(KingdomCode, self.contents.seats):
            kept = self.contents.reports[self.number, code]
            name = self.scenario.realms[code].name
            self._require_same(f"The report of {name}", played.reports[code], report_in(kept))

    def _check_standings(self) -> None:
        """If the GM ended the game, the standings are the ratings in the last reports."""
        kept = [
            Placing(
                kingdom=KingdomCode(each.kingdom),
                rating=each.rating,
                provinces=each.provinces,
                crowned=each.crowned,
            )
            for each in self.contents.game.standings
        ]
        if ending := self.contents.world.ending:
            self._require_same("The table of standings", list(ending.standings), kept)
            places = [each.place for each in self.contents.game.standings]
            self._require_same("The order of places", list(range(1, len(kept) + 1)), places)
        else:
            views = self._views(self.contents.world)
            ratings = {each.kingdom: views[each.kingdom].standing.rating for each in kept}
            claimed = {each.kingdom: each.rating for each in kept}
            self._require_same("The table of standings", ratings, claimed)

    def _require_same(self, what: str, replayed: object, kept: object) -> None:
        if replayed is not None and replayed != kept and (found := differences(replayed, kept)):
            raise Differs(f"{what} is not as replayed (replayed → on record).", found)
