"""All that the site holds of one person, for them to download. Fields are chosen by name."""

from collections import defaultdict
from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.db.models import F, OuterRef, Prefetch, Q, Subquery
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.letters.models import Letter
from games.models import Tenure, User
from games.votes.models import Ballot, Vote
from hyboria.mail.models import Subscription
from kingdoms.notice_words import notice_text
from orders.models import Sheet

ACCOUNT = ("username", "email", "time_zone", "date_joined", "last_login", "is_guest", "is_staff")


@require_safe
@never_cache
@login_required
def download(request: HttpRequest) -> JsonResponse:
    data = data_of(cast(User, request.user))
    response = JsonResponse(data, json_dumps_params={"indent": 1, "ensure_ascii": False})
    response["Content-Disposition"] = 'attachment; filename="hyboria-account.json"'
    return response


def data_of(user: User) -> dict[str, Any]:
    return {
        "account": {name: getattr(user, name) for name in ACCOUNT},
        "holiday": {"first_day": user.holiday_first_day, "last_day": user.holiday_last_day},
        "reigns": _reigns(user),
        "waiting_for": list(user.candidacies.values("game", "wishes")),
        "games_organised": list(user.games_organised.values("id", "name")),
        "barred_from": list(user.barred_from.values("id", "name")),
        "games_run": list(user.games_run.values("id", "name")),
        "acts_as_gm": [
            {
                "game": act.game_id,
                "turn": act.turn,
                "at": act.at,
                "text": act.text_in(user.zone_for(act.game)),
            }
            for act in user.acts.select_related("game")
        ],
        "proposals": list(
            Vote.objects.filter(proposer__player=user).values(
                "game", "turn", "kind", "span", "reason", "proposed_at", "state"
            )
        ),
        "votes_cast": list(
            Ballot.objects.filter(voter__player=user).values(
                "agreed", game=F("vote__game"), turn=F("vote__turn"), kind=F("vote__kind")
            )
        ),
        "notes": list(user.notes.values("game", "dossier", "key", "text", "saved_at")),
        "mail": Subscription.objects.filter(user=user).values("confirmed", "muted").first(),
        "devices": list(user.devices.values("name", "created_at", "tried_at", "muted")),
        "api_tokens": list(user.api_tokens.values("name", "created_at", "used_at")),
        "notices": [
            {
                "game": each.game_id,
                "created_at": each.created_at,
                "kind": each.kind,
                "text": notice_text(each),
            }
            for each in user.notices.select_related("game__setting")
        ],
    }


def _reigns(user: User) -> list[dict[str, Any]]:
    letters = Letter.objects.select_related("sender__seat", "recipient__seat").defer("enclosure")
    tenures = user.tenures.select_related("seat__game").prefetch_related(
        Prefetch("letters_sent", letters.order_by("pk")),
        Prefetch("letters_received", letters.filter(struck=False).order_by("pk")),
        "complaints",
    )
    orders = _orders_by_tenure(user)
    return [_reign(tenure, orders[tenure.pk]) for tenure in tenures]


def _orders_by_tenure(user: User) -> dict[int, dict[int, Any]]:
    """The sheet of the turn on which they left has passed to their heir."""
    number = OuterRef("turn__number")
    reigning = user.tenures.filter(
        Q(last_turn=None) | Q(last_turn__gt=number),
        first_turn__lte=number,
        seat__game=OuterRef("turn__game"),
        seat__kingdom=OuterRef("kingdom"),
    )
    sheets = (
        Sheet.objects.filter(turn__game__in=user.tenures.values("seat__game"))
        .annotate(tenure=Subquery(reigning.values("pk")[:1]))
        .exclude(tenure=None)
        .order_by("turn__number")
    )
    found: dict[int, dict[int, Any]] = defaultdict(dict)
    for tenure, turn, orders in sheets.values_list("tenure", "turn__number", "orders"):
        found[tenure][turn] = orders
    return found


def _reign(tenure: Tenure, orders: dict[int, Any]) -> dict[str, Any]:
    seat = tenure.seat
    return {
        "game": seat.game_id,
        "game_name": seat.game.name,
        "kingdom": seat.kingdom,
        "first_turn": tenure.first_turn,
        "last_turn": tenure.last_turn,
        "ending": tenure.ending,
        "missed_turns": tenure.missed_turns,
        "orders": orders,
        "letters_sent": [_letter(each) for each in tenure.letters_sent.all()],
        "letters_received": [_letter(each) for each in tenure.letters_received.all()],
        "complaints": [
            {"made_at": each.made_at, "reason": each.reason} for each in tenure.complaints.all()
        ],
    }


def _letter(letter: Letter) -> dict[str, Any]:
    """Between kingdoms, not people: the game may be anonymous."""
    return {
        "from": letter.sender.seat.kingdom,
        "to": letter.recipient.seat.kingdom if letter.recipient else "the herald's board",
        "readers": letter.reader_codes,
        "turn": letter.turn,
        "sent_at": letter.sent_at,
        "text": letter.text,
        "enclosure": letter.enclosure_title,
    }
