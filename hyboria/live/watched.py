"""What a live page watches, by topic: the columns whose change may alter what its reader sees.

A reader learns when any of these changes, so list only what that reader may know. Each must stay
cheap late in a large game, since all are read at every poll.
"""

from typing import Any

from django.db.models import Exists, F, Func, IntegerField, Q, QuerySet, TextField, Value
from django.db.models.expressions import Combinable
from django.db.models.functions import Cast, JSONArray

from games.letters.models import Block, Letter, Writer
from games.models import Act, Candidate, Game, HandIn, Notice, Seat, Tenure, Turn, User
from games.votes.models import Ballot, VoteState
from hyboria.chat.models import ChatChannel, ChatPost
from orders.models import Sheet

Rows = QuerySet[Any, Any]

UNPLAYED = (Turn.State.OPEN, Turn.State.CLOSED)
COUNT = Func(F("pk"), function="COUNT", output_field=IntegerField())
READ = Func(F("read_at"), function="COUNT", output_field=IntegerField())
NEWEST = Func(F("pk"), function="MAX", output_field=IntegerField())
# Any other option is changed by an act, which the log shows.
GAME_COLUMNS = ("status", "name", "listed", "invitation", "starts_at", "dormant")
SEAT_COLUMNS = ("pk", "player", "team", "away", "fallen", "in_lobby", "on_offer")


def in_a_game(game: int, reader: int) -> list[Rows]:
    turn = Turn.objects.filter(game=game, state__in=UNPLAYED)
    # Those who may read an announcement get a notice of it.
    log = Act.objects.filter(game=game).exclude(kind=Act.Kind.ANNOUNCEMENT)
    return [
        _rows("turn", turn, "number", "opened_at"),
        _rows("clock", turn, "state", "deadline", "awaits_post_since", "take_back_asked"),
        _rows("game", Game.objects.filter(pk=game), *GAME_COLUMNS),
        _rows("game", log, NEWEST),
        # An anonymous game tells only the two concerned that its organiser has changed.
        _rows("game", Game.objects.filter(pk=game, organiser=reader), "pk"),
        *_chat_channel(game, reader),
        _rows("players", Seat.objects.filter(game=game), *SEAT_COLUMNS),
        _rows("players", Candidate.objects.filter(game=game), COUNT, NEWEST),
        # The game's page says who has begun a sheet and who is ready, but not when they saved.
        _rows("players", HandIn.objects.filter(turn__in=turn), "seat", "ready"),
        _rows("team", _team_mates_sheets(game, reader).filter(turn__in=turn), "pk", "revision"),
        _rows("votes", _open_ballots(game, reader), "pk", "agreed"),
        *_letters(game, reader),
        _notices(reader),
    ]


def across_games(reader: int) -> list[Rows]:
    seats = Seat.objects.filter(player=reader)
    turns = Turn.objects.filter(game__seats__player=reader, state__in=UNPLAYED)
    ready = HandIn.objects.filter(seat__player=reader, turn__in=turns, ready=True)
    return [
        _rows("games", seats, *SEAT_COLUMNS, "game__status", "game__name", "game__starts_at"),
        _rows("games", turns, "game", "number", "deadline"),
        _rows("games", ready, "pk"),
        _rows("games", Candidate.objects.filter(player=reader), "pk", "game__status"),
        _rows("games", Game.objects.filter(organiser=reader), "pk", "status"),
        _rows("games", Game.objects.filter(gms=reader), "pk", "status"),
        _notices(reader),
    ]


def _notices(reader: int) -> Rows:
    return _rows("notices", Notice.objects.filter(user=reader), READ, NEWEST)


def _team_mates_sheets(game: int, reader: int) -> QuerySet[Sheet]:
    own = Seat.objects.filter(game=game, player=reader, abdicated=False)
    mates = Seat.objects.filter(game=game, team__in=own.values("team")).exclude(player=reader)
    return Sheet.objects.filter(kingdom__in=mates.values("kingdom"))


def _chat_channel(game: int, reader: int) -> list[Rows]:
    staff = Exists(User.objects.filter(pk=reader, is_staff=True))
    channel = ChatChannel.objects.filter(Q(game__organiser=reader) | staff, game=game)
    failing = ChatPost.objects.filter(channel__in=channel, due_at__isnull=False, attempts__gt=1)
    return [_rows("game", channel, "posted_at", "trouble"), _rows("game", failing, COUNT)]


def _open_ballots(game: int, reader: int) -> QuerySet[Ballot]:
    seated = Exists(Seat.objects.filter(game=game, player=reader))
    return Ballot.objects.filter(seated, vote__game=game, vote__state=VoteState.OPEN)


def _letters(game: int, reader: int) -> list[Rows]:
    own = Tenure.objects.filter(seat__game=game, player=reader, ended_at=None)
    blocked = Block.objects.filter(blocker__in=own).values("blocked")
    heeded = Tenure.objects.filter(seat__game=game).exclude(pk__in=blocked)
    board = Letter.objects.filter(Exists(own), recipient=None, sender__in=heeded, struck=False)
    return [
        _rows("letters", Letter.objects.filter(recipient__in=own), READ, NEWEST),
        _rows("letters", Letter.objects.filter(sender__in=own), NEWEST),
        _rows("letters", board, COUNT, NEWEST),
        _rows("letters", Writer.objects.filter(tenure__in=own), "board_read_to", "silenced"),
    ]


def _rows(topic: str, rows: QuerySet[Any], *columns: str | Combinable) -> Rows:
    """Each row as its topic and one text, so that all kinds fit in one query."""
    return rows.order_by().values_list(Value(topic), Cast(JSONArray(*columns), TextField()))
