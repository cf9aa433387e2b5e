"""Keeping a game's log."""

from games.models import Act, Game, Turn, User


def record(
    during: Turn | Game, actor: User | None, kind: Act.Kind, text: str, secret: str = ""
) -> None:
    """`text` must be fit for any player to read. With no actor, the server did it.

    What is done to a game that has no turn yet is logged under turn 0.
    """
    game_id, turn = (during.game_id, during.number) if isinstance(during, Turn) else (during.pk, 0)
    Act.objects.create(game_id=game_id, turn=turn, actor=actor, kind=kind, text=text, secret=secret)
