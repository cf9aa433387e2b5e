"""Players' profiles."""

from datetime import date
from typing import Annotated

from django.utils import timezone
from msgspec import Meta, Struct
from rest_framework.request import Request

from games.access import games_in_sight
from hyboria.api.endpoint import Endpoint, operation
from hyboria.api.paging import Page, Paging, paged
from hyboria.profiles.profile import PastGame, player_or_404, profile_of


class ProfileGame(Struct, kw_only=True):
    id: Annotated[int | None, Meta(description="Null, like its name, if you may not see it.")]
    name: str | None
    finished_on: date
    solo: bool
    ranked: bool
    kingdom: str
    kingdom_name: str
    team: Annotated[str, Meta(description="Blank if the game had none.")]
    place: Annotated[int, Meta(description="In a team game, the team's.")]
    rating: int
    by_notoriety: Annotated[bool, Meta(description="Its rating is notoriety, and has no par.")]
    first_turn: int
    turns: int
    turns_handed_in: int
    deserted: bool
    skill_change: int | None


class PlayerProfile(Struct, kw_only=True):
    username: str
    skill: Annotated[int | None, Meta(description="Null until their first rated game.")]
    provisional: bool
    rated_games: int
    share: Annotated[int | None, Meta(description="In per cent. Null for a newcomer.")]
    turns_handed_in: int
    turns_due: int
    shared_games: Annotated[int, Meta(description="Finished, and not solo.")]
    wins: int
    games: Page[ProfileGame]


class OneProfile(Endpoint):
    @operation("getProfile")
    def get(self, request: Request, name: str, query: Paging) -> PlayerProfile:
        """A player's skill, share of turns handed in, and finished games, the latest first."""
        profile = profile_of(player_or_404(name), games_in_sight(request.user, []))
        return PlayerProfile(
            username=profile.username,
            skill=profile.skill.rating if profile.skill.games else None,
            provisional=profile.skill.provisional,
            rated_games=profile.skill.games,
            share=profile.share.percent,
            turns_handed_in=profile.share.handed_in,
            turns_due=profile.share.due,
            shared_games=profile.shared_games,
            wins=profile.wins,
            games=paged(request, query, profile.games, lambda shown: map(_describe, shown)),
        )


def _describe(past: PastGame) -> ProfileGame:
    part = past.part
    return ProfileGame(
        id=past.game.pk if past.game else None,
        name=past.game.name if past.game else None,
        finished_on=timezone.localdate(part.game.finished_at),
        solo=part.game.solo,
        ranked=part.game.ranked,
        kingdom=part.seat.kingdom,
        kingdom_name=part.seat.kingdom_name,
        team=past.team,
        place=part.place,
        rating=part.rating,
        by_notoriety=past.by_notoriety,
        first_turn=part.first_turn,
        turns=part.turns,
        turns_handed_in=part.handed_in,
        deserted=part.deserted,
        skill_change=past.skill_change,
    )
