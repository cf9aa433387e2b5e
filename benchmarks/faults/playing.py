"""Players who write their sheets on the page, and send again whatever gets no answer."""

import re
import time
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial
from pathlib import Path
from random import Random
from threading import Event, Semaphore
from typing import NamedTuple, TypeVar
from urllib.parse import unquote
from uuid import uuid4

import requests
from django.utils import timezone

from benchmarks.faults.ledger import HeldVote, Ledger, SentSheet
from benchmarks.faults.offers import bargaining, is_between_players
from benchmarks.faults.phones import PlayersPhone
from benchmarks.faults.waiting import StalledError, from_database, until
from engine.advisers import rule
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import Order
from engine.scenarios import HYBORIA
from engine.world.terms import KingdomCode
from games.models import Game, Turn, User
from games.motions import MotionKind
from games.votes.counting import electorate_of
from games.votes.rules import MOST_PROPOSALS
from kingdoms.storage import scenario_of, tuning_of, view_of
from orders.working_sheet import home_of
from tests.support.http_player import HttpPlayer, SaveAnswer, session_of
from tests.support.outbound import ServiceStandIn
from tests.support.processes import ROOT
from turns.starting import start_game

T = TypeVar("T")


class PlayedMap(NamedTuple):
    scenario: Path
    kingdoms: tuple[KingdomCode, KingdomCode]  # neighbours, so that each knows the other's court


SMALL_MAP = PlayedMap(
    ROOT / "tests" / "scenarios" / "marches", (KingdomCode("WEST"), KingdomCode("EAST"))
)
FULL_MAP = PlayedMap(HYBORIA, (KingdomCode("AQUI"), KingdomCode("NEME")))
GAME_LENGTH = 20  # turns
MOST_ORDERS = 4  # on a sheet, each a save of its own
BY_DEADLINE = 1 / 3  # of turns; the others run when all are ready
TURNS_BETWEEN_VOTES = GAME_LENGTH // MOST_PROPOSALS


@dataclass
class Request:
    is_save: bool
    failed: bool = False


@dataclass
class SharedState:
    """What all the games share, and what can be seen of them from outside."""

    url: str
    played_map: PlayedMap
    push_service: ServiceStandIn
    turns_allowed: Semaphore = field(default_factory=lambda: Semaphore(0))
    closing: Event = field(default_factory=Event)
    under_way: dict[int, Request] = field(default_factory=dict)  # by game
    turns_seen_run: list[float] = field(default_factory=list)  # the seconds that each took to run
    save_seconds: deque[float] = field(default_factory=lambda: deque([0.05], maxlen=20))
    outcomes: list[str] = field(default_factory=list)  # of every save, and every failed request

    def saves_under_way(self) -> list[Request]:
        return [each for each in list(self.under_way.values()) if each.is_save]

    def tally(self) -> Counter[str]:
        return Counter(self.outcomes.copy())


class PlayedGame:
    """One game and its players."""

    def __init__(self, shared: SharedState, seed: str) -> None:
        scenario, kingdoms = shared.played_map
        users = {code: User.objects.create(username=f"{code}-{uuid4().hex}") for code in kingdoms}
        self.game = start_game(
            f"Game {seed}"[:100],
            {str(code): user for code, user in users.items()},
            scenario=scenario,
            seed=seed,
            run_when_ready=True,
            ice_age_earliest=GAME_LENGTH,
            ice_age_latest=GAME_LENGTH,
        )
        sessions = {code: session_of(user) for code, user in users.items()}
        self.players = {
            code: HttpPlayer(shared.url, self.game.pk, sessions[code]) for code in users
        }
        self.phones = {
            code: PlayersPhone(shared.push_service, users[code], sessions[code]) for code in users
        }
        self.shared, self.dice, self.ledger = shared, Random(seed), Ledger(self.game.pk)

    def play(self) -> None:
        """Play as many turns as are allowed. Raises `StalledError`."""
        over = Game.objects.filter(pk=self.game.pk, status=Game.Status.FINISHED)
        while not from_database(over.exists):
            self.shared.turns_allowed.acquire()
            if self.shared.closing.is_set():
                return
            self._play_turn(len(self.ledger.turns) + 1)

    def _play_turn(self, number: int) -> None:
        advice = from_database(self._advice)
        sheets = {code: SentSheet() for code in advice}
        self.ledger.turns.append(sheets)
        for code in sheets:
            self._ask(self.players[code].open_sheet, is_save=False)
        if number % TURNS_BETWEEN_VOTES == 1:
            self._vote_on_a_pause(number)
        edits = [*self._some_of(advice), *self._bargaining(advice)]
        self.dice.shuffle(edits)
        by_deadline = self.dice.random() < BY_DEADLINE or not sheets
        in_time = self.dice.randint(len(edits) // 2, len(edits)) if by_deadline else len(edits)
        for code, order in edits[:in_time]:
            self._write(code, order, sheets[code])
        if by_deadline:
            self._set_deadline(number, timedelta(seconds=self.dice.uniform(0, 0.3)))
            for code, order in edits[in_time:]:
                self._write(code, order, sheets[code])
        else:
            for code, sheet in sheets.items():
                self._save(partial(self.players[code].save, {"do": "ready"}))
                sheet.ready = True
        self._await_turn(number)

    def _advice(self) -> dict[KingdomCode, list[Order]]:
        """What the computer would order, for each player who still reigns."""
        views = {code: view_of(self.game, code) for code in self.players}
        setting = scenario_of(self.game), tuning_of(self.game)
        return {
            code: list(
                {home_of(order): order for order in rule(SheetContext(view, *setting))}.values()
            )
            for code, view in views.items()
            if not view.standing.abandoned
        }

    def _some_of(
        self, advice: Mapping[KingdomCode, list[Order]]
    ) -> Iterator[tuple[KingdomCode, Order]]:
        for code, advised in advice.items():
            orders = [each for each in advised if not is_between_players(each, self.players)]
            count = min(len(orders), self.dice.randint(1, MOST_ORDERS))
            yield from ((code, order) for order in self.dice.sample(orders, count))

    def _bargaining(self, reigning: Collection[KingdomCode]) -> Iterator[tuple[KingdomCode, Order]]:
        for code in reigning:
            view = from_database(partial(view_of, self.game, code))
            yield from ((code, order) for order in bargaining(view, reigning, self.dice))

    def _vote_on_a_pause(self, number: int) -> None:
        """If it carries, a second vote ends the pause."""
        if len(from_database(partial(electorate_of, self.game.pk))) < len(self.players):
            return
        one, other = self.dice.sample(list(self.players), 2)
        agreed = self.dice.choice([True, False])
        self._hold(HeldVote(number, MotionKind.PAUSE, one, other, agreed))
        if agreed:
            self._hold(HeldVote(number, MotionKind.RESUME, other, one, agreed=True))

    def _hold(self, vote: HeldVote) -> None:
        """A proposal that is sent again is refused, on a page that shows the first one."""
        motion = {"turn": vote.turn, "motion": vote.motion}
        propose = partial(self.players[vote.proposer].post, "votes/", motion)
        page, _ = self._ask(propose, is_save=True)
        if not (address := re.search(r"votes/\d+/", page.text)):
            raise StalledError(f"A proposal in game {self.game.pk} opened no vote.")
        ballot = {"answer": "yes" if vote.agreed else "no"}
        self._ask(partial(self.players[vote.voter].post, address[0], ballot), is_save=True)
        self.ledger.votes.append(vote)

    def _write(self, code: KingdomCode, order: Order, sheet: SentSheet) -> None:
        outcome = self._save(partial(self.players[code].write, order))
        if outcome == "acknowledged":
            sheet.orders.append(order)
        elif outcome == "in doubt" and sheet.in_doubt is None:
            sheet.in_doubt = order

    def _save(self, edit: Callable[[str], SaveAnswer]) -> str:
        send = partial(edit, uuid4().hex)
        saved, sent_again = self._ask(send, is_save=True)
        if saved.unsaved not in ("", "late", "refused"):
            raise StalledError(f"A save in game {self.game.pk} was refused: {saved.message}")
        outcome = (
            "acknowledged" if not saved.unsaved else "in doubt" if sent_again else saved.unsaved
        )
        self.shared.outcomes.append(outcome)
        return outcome

    def _ask(self, send: Callable[[], T], *, is_save: bool) -> tuple[T, bool]:
        """The answer, and whether the request had to be sent again."""
        failures = 0

        def attempt() -> tuple[T, bool] | None:
            nonlocal failures
            request = self.shared.under_way[self.game.pk] = Request(is_save)
            began = time.monotonic()
            try:
                answer = send()
            except requests.RequestException as error:
                request.failed, failures = True, failures + 1
                self.shared.outcomes.append(_what_was_said(error))
                return None
            finally:
                del self.shared.under_way[self.game.pk]
            if is_save:
                self.shared.save_seconds.append(time.monotonic() - began)
            return answer, failures > 0

        return until(attempt, f"an answer to a player of game {self.game.pk}", interval=0.5)

    def _set_deadline(self, number: int, ahead: timedelta) -> None:
        turn = self.game.turns.filter(number=number)
        from_database(lambda: turn.update(deadline=timezone.now() + ahead))

    def _await_turn(self, number: int) -> None:
        done = self.game.turns.filter(number=number, state=Turn.State.DONE)
        seconds = partial(from_database, done.values_list("seconds", flat=True).first)
        self.shared.turns_seen_run.append(until(seconds, f"turn {number} of game {self.game.pk}"))


def _what_was_said(error: requests.RequestException) -> str:
    if not isinstance(error, requests.HTTPError) or error.response is None:
        return "no answer"
    if outage := error.response.headers.get("Hyboria-Outage"):
        return f"told “{unquote(outage)}”"
    return f"error {error.response.status_code}"
