"""Keeping a game's log."""

from games.models import Act, Game, Turn, User
from games.news import News
from games.time_words import Deadline


def record(
    during: Turn | Game,
    actor: User | None,
    kind: Act.Kind,
    text: str,
    secret: str = "",
    *,
    due: Deadline | None = None,
) -> None:
    """`text` must be fit for any player to read. With no actor, the server did it.

    What is done to a game that has no turn yet is logged under turn 0.
    """
    game_id, turn = (during.game_id, during.number) if isinstance(during, Turn) else (during.pk, 0)
    Act.objects.create(
        game_id=game_id,
        turn=turn,
        actor=actor,
        kind=kind,
        text=text,
        secret=secret,
        due_turn=due.turn if due else None,
        due_at=due.at if due else None,
    )


def record_news(during: Turn | Game, actor: User | None, kind: Act.Kind, news: News) -> None:
    """Log what the players are also told, in the same words."""
    record(during, actor, kind, news.without_deadline(), due=news.due)
