"""Skill ratings, by openskill, from the ranked games in which people played against people.

No rating is stored. All are worked out from the finished games, in the order in which they ended,
so none can be counted twice or outlive its game.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from django.db.models import QuerySet, Sum
from openskill.models import PlackettLuce, PlackettLuceRating

from games.models import Game
from hyboria.profiles.participation import Participation, participations_in
from kingdoms.page_cache import cached

FIRST_RATING = 1000
PROVISIONAL_GAMES = 5  # a rating from fewer is a rough guess
MODEL = PlackettLuce()
SCALE = FIRST_RATING / MODEL.mu

Side = list[Participation]


@dataclass
class Skill:
    rating: int = FIRST_RATING
    changes: dict[int, int] = field(default_factory=dict)  # by game

    @property
    def games(self) -> int:
        return len(self.changes)

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


def skill_of(player_id: int) -> Skill:
    games = Game.objects.filter(status=Game.Status.FINISHED, ranked=True, solo=False)
    skills = cached("skills", _sources(games), lambda: rate(participations_in(games)))
    return skills.get(player_id, Skill())


def _sources(games: QuerySet[Game]) -> list[object]:
    """Nothing in a finished game changes but its accounts, which may be deleted or merged."""
    counted = games.annotate(people=Sum("seats__tenures__player")).order_by("pk")
    return list(counted.values_list("pk", "finished_at", "people"))


def rate(participations: Iterable[Participation]) -> dict[int, Skill]:
    """By player. A deleted account is nobody in particular, and so a newcomer in each game."""
    ratings: dict[int | None, PlackettLuceRating] = {}
    skills: dict[int, Skill] = defaultdict(Skill)
    for game_id, in_game in groupby(participations, key=lambda each: each.game.pk):
        sides, ranks = _ranked_sides(list(in_game))
        if not sides:
            continue
        # openskill adds up a team, so the computer's places in a smaller one are filled.
        size = max(map(len, sides))
        before = [
            [ratings.get(each.player_id) or MODEL.rating() for each in side]
            + [MODEL.rating() for _ in range(size - len(side))]
            for side in sides
        ]
        for side, after in zip(sides, MODEL.rate(before, ranks=ranks), strict=True):
            for each, rating in zip(side, after, strict=False):
                if each.player_id:
                    ratings[each.player_id] = rating
                    skill, shown = skills[each.player_id], round(rating.mu * SCALE)
                    skill.changes[game_id], skill.rating = shown - skill.rating, shown
    return dict(skills)


def _ranked_sides(in_game: Sequence[Participation]) -> tuple[list[Side], list[float]]:
    """None, unless people opposed each other. Deserters come last, so leaving saves no rating."""
    firsts: dict[object, Participation] = {}
    for each in in_game:
        if each.owns_result:
            firsts.setdefault(each.player_id or each.seat.kingdom, each)
    if len({each.seat.team or each.seat.kingdom for each in firsts.values()}) < 2:
        return [], []
    stayed: dict[int, Side] = defaultdict(list)
    for each in firsts.values():
        if not each.deserted:
            stayed[each.place].append(each)
    if not stayed:
        return [], []
    deserters = [[each] for each in firsts.values() if each.deserted]
    sides = [stayed[place] for place in sorted(stayed)] + deserters
    return sides, [min(index, len(stayed)) for index in range(len(sides))]
