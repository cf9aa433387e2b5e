"""Keeping a game's log."""

from games.models import Act, Turn, User


def record(turn: Turn, actor: User | None, kind: Act.Kind, text: str, secret: str = "") -> None:
    """`text` must be fit for any player to read. With no actor, the server did it."""
    Act.objects.create(
        game_id=turn.game_id, turn=turn.number, actor=actor, kind=kind, text=text, secret=secret
    )
