"""The share of their turns that a person hands in, and the least that a game may ask for."""

from dataclasses import dataclass
from functools import reduce
from operator import or_

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import Game, HandIn, Tenure, Turn, User

LATEST_TURNS = 100  # that count, so that an old lapse can be lived down
FEWEST_TURNS = 3  # that make a record


@dataclass(frozen=True)
class TurnShare:
    handed_in: int
    due: int

    @property
    def percent(self) -> int | None:
        """Rounded down, so that 100 means all. None for a newcomer."""
        return 100 * self.handed_in // self.due if self.due >= FEWEST_TURNS else None


def share_of(player: User) -> TurnShare:
    """Of the latest turns that they either handed in or were charged with missing.

    An anonymous game counts only once it is over: a figure that moved when one of its kingdoms
    missed a turn would name that kingdom's player.
    """
    tenures = player.tenures.filter(
        Q(seat__game__anonymous=False) | Q(seat__game__status=Game.Status.FINISHED),
        seat__game__solo=False,
    )
    handed_in = _handed_in(tenures)
    missed = (
        Q(game=game, number__in=numbers)
        for game, numbers in tenures.exclude(missed_turns=[])
        .order_by("-pk")
        .values_list("seat__game", "missed_turns")[:LATEST_TURNS]
    )
    latest = list(
        Turn.objects.filter(game__in=tenures.values("seat__game"), ran_at__isnull=False)
        .annotate(handed_in=handed_in)
        .filter(reduce(or_, missed, Q(handed_in=True)))
        .order_by("-ran_at", "-pk")
        .values_list("handed_in", flat=True)[:LATEST_TURNS]
    )
    return TurnShare(sum(latest), len(latest))


def _handed_in(tenures: QuerySet[Tenure]) -> Exists:
    """Whether the outer turn has a sheet from these reigns. A last turn's is the heir's."""
    number = OuterRef(OuterRef("number"))
    reigning = tenures.filter(
        Q(last_turn=None) | Q(last_turn__gt=number), first_turn__lte=number, seat=OuterRef("seat")
    )
    return Exists(HandIn.objects.filter(Exists(reigning), turn=OuterRef("pk")))


def bar_by_share(game: Game, player: User) -> str | None:
    """Why this person's share keeps them out of a game, if it does.

    An invitation waives nothing, since any player can pass one on. Those who have been let in to
    the draw or a seat are not asked again, and nor is whoever set the terms.
    """
    if not game.least_share or player.pk == game.organiser_id:
        return None
    share = share_of(player)
    if share.percent is None or share.percent >= game.least_share or _is_admitted(game, player):
        return None
    return (
        f"This game is for players who hand in at least {game.least_share}% of their turns. "
        f"You handed in {share.handed_in} of your last {share.due}, which is {share.percent}%. "
        "Turns that you hand in to other games with people will raise it."
    )


def _is_admitted(game: Game, player: User) -> bool:
    in_draw = game.is_forming and game.candidates.filter(player=player).exists()
    return in_draw or player.tenures.filter(seat__game=game).exists()
