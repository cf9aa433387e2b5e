"""What a profile shows. Of a game that is still running it never names or counts a seat."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import Http404

from games.models import Game, User
from games.reliability import TurnShare, share_of
from games.teams import team_name
from hyboria.profiles.participation import Participation, participations_in
from hyboria.profiles.skill import Skill, skill_of
from kingdoms.storage.setting import games_with_ranks


@dataclass(frozen=True)
class PastGame:
    part: Participation
    game: Game | None  # None if the reader may not see it
    skill_change: int | None
    by_notoriety: bool  # which is then its rating

    @property
    def team(self) -> str:
        return team_name(self.part.seat.team) if self.part.seat.team else ""


@dataclass(frozen=True)
class ProfileFacts:
    username: str
    skill: Skill
    share: TurnShare
    games: list[PastGame]  # the latest first; a row for each kingdom ruled

    @property
    def shared_games(self) -> int:
        return len({each.part.game.pk for each in self.games if not each.part.game.solo})

    @property
    def wins(self) -> int:
        return sum(each.part.won for each in self.games if not each.part.game.solo)


def player_or_404(name: str) -> User:
    player = User.named(name)
    if player is None or not player.has_profile:
        raise Http404("No player has that name.")
    return player


def profile_of(player: User, visible: QuerySet[Game]) -> ProfileFacts:
    """For a reader who may see the `visible` games. An unranked solo game is only practice."""
    games = Game.objects.filter(
        status=Game.Status.FINISHED, pk__in=player.tenures.values("seat__game")
    ).exclude(solo=True, ranked=False)
    readable = set(visible.filter(pk__in=games.values("pk")).values_list("pk", flat=True))
    skill = skill_of(player.pk)
    with_ranks = games_with_ranks(games)
    changes, past = dict(skill.changes), []
    for part in participations_in(games, player.pk):
        change = changes.pop(part.game.pk, None) if part.owns_result else None
        shown = part.game if part.game.pk in readable else None
        past.append(PastGame(part, shown, change, part.game.pk in with_ranks))
    return ProfileFacts(player.username, skill, share_of(player), past[::-1])
