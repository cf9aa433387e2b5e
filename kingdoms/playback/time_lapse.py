"""A whole game as frames, one to a turn, from its owners and its public chronicle."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from django.urls import reverse
from msgspec import Struct, to_builtins

from battles.narration.wording import capital, counted, joined
from engine.events import Event
from engine.events.conquest import ConquestProclaimed
from engine.events.realm import EmpireProclaimed, Omen
from engine.events.rebellion import KingdomFell, KingdomRestored
from engine.world.scenario import Scenario
from engine.world.state.vassals import Overlords
from engine.world.terms import KingdomCode
from games.models import Game
from games.wording import say
from kingdoms.atlas.known import bonds_changed
from kingdoms.playback.history import (
    Ownership,
    TurnOfHistory,
    history_of,
    names_in,
    owners_by_turn,
    public_overlay,
)
from kingdoms.reporting.maps import whole_map
from kingdoms.storage import chronicle_of, scenario_of

LARGEST = 8  # realms that are listed
HEADLINES = 2  # to a caption


class RealmSize(Struct, frozen=True):
    kingdom: KingdomCode
    name: str
    provinces: int


class LapseFrame(Struct, frozen=True, omit_defaults=True):
    date: str
    owners: Ownership  # those that changed; at the start, all
    colours: dict[KingdomCode, int]  # likewise
    caption: str
    largest: tuple[RealmSize, ...]
    overlords: dict[KingdomCode, KingdomCode] = {}
    homage: bool = False  # some kingdom has another overlord, or none


def lapse_context(game: Game) -> dict[str, Any]:
    """For the pages that play a game's turns so far. It holds public facts only."""
    history, scenario = history_of(game), scenario_of(game)
    frames = time_lapse_of(game, history)
    return {
        "data": {
            "frames": to_builtins(frames),
            "names": names_in(scenario, history),
            "labels": reverse("kingdoms:turn_labels", args=[game.pk, 0]),
        },
        "final": frames[-1],
        "last": len(frames) - 1,
        "scenario": scenario,
        "realms": {each.kingdom: each.name for frame in frames for each in frame.largest},
        "map": whole_map(game, public_overlay(game, len(frames) - 1), bare=True),
    }


def time_lapse_of(game: Game, history: list[TurnOfHistory]) -> list[LapseFrame]:
    scenario, chronicle = scenario_of(game), chronicle_of(game)
    bonds = [
        [text for _, text in bonds_changed(scenario, before.overlords, after.overlords)]
        for before, after in pairwise([history[0], *history])
    ]
    return [
        LapseFrame(
            date=turn.date,
            owners=turn.owners,
            colours=turn.colours,
            caption=_caption(scenario, chronicle.get(number, ()), len(turn.owners), bonds[number])
            if number
            else "The world as the game begins.",
            largest=_largest(scenario, owners, turn.overlords),
            overlords=turn.overlords,
            homage=bool(bonds[number]),
        )
        for number, (turn, owners) in enumerate(zip(history, owners_by_turn(history), strict=True))
    ]


def _largest(scenario: Scenario, owners: Ownership, overlords: Overlords) -> tuple[RealmSize, ...]:
    """A vassal's land counts as its overlord's."""
    held = Counter(
        overlords.get(owner, owner) for owner in owners.values() if owner in scenario.realms
    )
    return tuple(
        RealmSize(code, capital(scenario.power(code).name), provinces)
        for code, provinces in sorted(held.items(), key=lambda each: (-each[1], each[0]))[:LARGEST]
    )


def _caption(scenario: Scenario, events: Sequence[Event], taken: int, bonds: Sequence[str]) -> str:
    news = [*bonds, *(line for _, line in sorted(_headlines(scenario, events)))][:HEADLINES]
    if more := len(bonds[HEADLINES:]):
        news.append(f"{counted(more, 'other changes,others change')} allegiance.")
    if taken:
        news.append(f"{counted(taken, 'province changes,provinces change')} hands.")
    return " ".join(map(capital, news)) or "No border moves."


def _headlines(scenario: Scenario, events: Sequence[Event]) -> Iterator[tuple[int, str]]:
    """Each with its rank: the lowest is told first."""

    def name(code: KingdomCode) -> str:
        return scenario.power(code).name

    if empires := [name(each.kingdom) for each in events if isinstance(each, EmpireProclaimed)]:
        yield 0, f"{'Empires rise' if empires[1:] else 'An empire rises'} in {joined(empires)}."
    fallen = {event.kingdom for event in events if isinstance(event, KingdomFell)}
    for event in events:
        match event:
            case KingdomFell(kingdom=kingdom, by=by):
                yield (
                    1 if scenario.realms[kingdom].playable else 4,
                    (f"The fall of {name(kingdom)}, to {name(by)}."),
                )
            case KingdomRestored(kingdom=kingdom):
                yield 2, f"The return of {name(kingdom)}."
            case ConquestProclaimed(capital=True) if event.loser not in fallen:
                yield (
                    3,
                    f"{say('The capital')} of {name(event.loser)} falls to {name(event.winner)}.",
                )
            case Omen():
                yield 2, say("An omen of the ice.")
