"""Which games the benchmark plays: few, since strategies share them and share their baselines."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice, pairwise
from math import ceil

from benchmarks.strategies.catalogue import DONOR, FAITHFUL, FAITHLESS, FED, IDLE, MIXED
from benchmarks.strategies.playing import IDLE_TURNS, Matchup, ScriptSeat
from engine.rulers.levels import Level
from engine.world.dice import Dice
from engine.world.scenario import Scenario
from engine.world.terms import KingdomCode

WORD, OFFERS, LEVELS = "word", "offers", "levels"
PARTS = (*MIXED, FED, IDLE, WORD, OFFERS, LEVELS)
PAIRS = 60  # of kingdoms, for a verdict on a strategy
SCRIPTED_SHARE = 3  # one throne in so many
PROMOTED_SHARE = 4


@dataclass(frozen=True)
class BenchmarkPlan:
    scenario: Scenario
    parts: Collection[str] = PARTS
    seed: str = "trial"
    pairs: int | None = None  # by default `PAIRS`, and for the levels each kingdom once
    turns: int | None = None
    thrones: int | None = None  # that scripts hold in one game

    @property
    def kingdoms(self) -> list[KingdomCode]:
        return sorted(code for code, realm in self.scenario.realms.items() if realm.playable)

    def matchups(self) -> list[Matchup]:
        """Every game to play, with its baseline."""
        games = [*self._mixed(), *self._fed(), *self._word(), *self._promotions(), *self._idle()]
        probed = [self._ruled(seed) for seed in self._seeds()] if OFFERS in self.parts else []
        return list(dict.fromkeys((*probed, *map(self.baseline, games), *games)))

    def baseline(self, matchup: Matchup) -> Matchup:
        """The game on the same seed in which the computer holds every throne, at one level."""
        if matchup.promoted:
            return matchup._replace(promoted=())
        return self._ruled(matchup.seed)

    def _ruled(self, seed: str) -> Matchup:
        only_idle = set(self.parts) - {LEVELS} == {IDLE}
        turns = self._idle_turns if only_idle else self.turns
        return Matchup(seed, turns=turns, probed=OFFERS in self.parts)

    @property
    def _idle_turns(self) -> int:
        return min(IDLE_TURNS, self.turns or IDLE_TURNS)

    @property
    def _thrones(self) -> int:
        return self.thrones or max(1, len(self.kingdoms) // SCRIPTED_SHARE)

    def _suited(self, strategy: str) -> list[KingdomCode]:
        realms = self.scenario.realms
        return [
            c for c in self.kingdoms if strategy not in MIXED or MIXED[strategy].suits(realms[c])
        ]

    def _seeds(self) -> list[str]:
        """Enough that no strategy need take the same kingdom on the same seed twice."""
        fewest = min(len(self._suited(part)) or len(self.kingdoms) for part in self.parts)
        return [f"{self.seed}-{n}" for n in range(1, ceil((self.pairs or PAIRS) / fewest) + 1)]

    def _drawn(self, strategy: str) -> dict[str, list[KingdomCode]]:
        """The kingdoms that a strategy takes on each seed. Each has its turn before any has two."""
        seeds, pairs = self._seeds(), self.pairs or PAIRS
        order = cycle(Dice(self.seed, strategy).shuffled(self._suited(strategy)))
        return {
            seed: list(islice(order, len(range(number, pairs, len(seeds)))))
            for number, seed in enumerate(seeds)
        }

    def _mixed(self) -> Iterator[Matchup]:
        drawn = {name: self._drawn(name) for name in MIXED if name in self.parts}
        for seed in self._seeds():
            seats = [ScriptSeat(code, name) for name in drawn for code in drawn[name][seed]]
            for group in _seated(Dice(seed, "seats").shuffled(seats), self._thrones):
                yield Matchup(seed, group, self.turns)

    def _alone(self, strategy: str, thrones: int) -> Iterator[Matchup]:
        """Games in which every script plays this strategy. They fill one seed before the next."""
        order = Dice(self.seed, strategy).shuffled(self.kingdoms)
        left = self.pairs or PAIRS
        for seed in self._seeds():
            seats = [ScriptSeat(code, strategy) for code in order[:left]]
            left -= len(seats)
            for group in _seated(seats, max(1, thrones)):
                yield Matchup(seed, group, self.turns)

    def _idle(self) -> Iterator[Matchup]:
        """Half as many to a game, or they would have each other for neighbours."""
        for game in self._alone(IDLE, self._thrones // 2) if IDLE in self.parts else ():
            yield game._replace(turns=self._idle_turns)

    def _word(self) -> Iterator[Matchup]:
        for game in self._alone(FAITHFUL, self._thrones) if WORD in self.parts else ():
            yield game
            yield faithless_twin(game)

    def _fed(self) -> Iterator[Matchup]:
        """Each donor is drawn from the larger half of the kingdoms that are left."""
        thrones = min(self._thrones, len(self.kingdoms)) // 2
        for game in self._alone(FED, thrones) if FED in self.parts else ():
            fed = [seat.kingdom for seat in game.seats]
            rest = [code for code in self.kingdoms if code not in fed]
            rest.sort(key=lambda code: -len(self.scenario.homelands[code]))
            donors = Dice(game.seed, DONOR, *fed).shuffled(rest[: max(len(fed), len(rest) // 2)])
            seats = (
                seat
                for code, donor in zip(fed, donors, strict=False)
                for seat in (ScriptSeat(code, FED, donor), ScriptSeat(donor, DONOR, code))
            )
            yield game._replace(seats=tuple(seats))

    def _promotions(self) -> Iterator[Matchup]:
        if LEVELS not in self.parts:
            return
        players = len(self.kingdoms)
        quarter = max(1, players // PROMOTED_SHARE)
        for lower, higher in pairwise(Level):
            for start in range(0, self.pairs or players, quarter):
                lap, first = divmod(start, players)
                seed = f"{self.seed}-{lap + 1}"
                group = Dice(seed, LEVELS).shuffled(self.kingdoms)[first : first + quarter]
                promoted = tuple((code, higher) for code in group)
                yield Matchup(seed, turns=self.turns, level=lower, promoted=promoted)


def faithless_twin(game: Matchup) -> Matchup:
    return game._replace(seats=tuple(seat._replace(strategy=FAITHLESS) for seat in game.seats))


def _seated(seats: Sequence[ScriptSeat], thrones: int) -> list[tuple[ScriptSeat, ...]]:
    """Share the seats evenly among games of about so many, with no kingdom twice in one."""
    games: list[dict[KingdomCode, ScriptSeat]] = [{} for _ in range(round(len(seats) / thrones))]
    for seat in seats:
        if all(seat.kingdom in game for game in games):
            games.append({})
        min((game for game in games if seat.kingdom not in game), key=len)[seat.kingdom] = seat
    return [tuple(game.values()) for game in games]
