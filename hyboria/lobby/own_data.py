"""All that the site holds of one person, for them to download. Fields are chosen by name."""

from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.letters.models import Letter
from games.mail.models import Subscription
from games.models import Tenure, User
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
        "reigns": [_reign(tenure) for tenure in user.tenures.select_related("seat__game")],
        "waiting_for": list(user.candidacies.values("game", "wishes")),
        "games_run": list(user.games_run.values("id", "name")),
        "acts_as_gm": list(user.acts.values("game", "turn", "at", "text")),
        "notes": list(user.notes.values("game", "dossier", "key", "text", "saved_at")),
        "mail": Subscription.objects.filter(user=user).values("confirmed", "muted").first(),
        "api_tokens": list(user.api_tokens.values("name", "created_at", "used_at")),
        "notices": list(user.notices.values("game", "created_at", "kind", "text")),
    }


def _reign(tenure: Tenure) -> dict[str, Any]:
    seat = tenure.seat
    sheets = Sheet.objects.filter(
        turn__game=seat.game, kingdom=seat.kingdom, turn__number__gte=tenure.first_turn
    )
    if tenure.last_turn is not None:
        # The sheet of the turn on which they left has passed to their heir.
        sheets = sheets.filter(turn__number__lt=tenure.last_turn)
    return {
        "game": seat.game_id,
        "game_name": seat.game.name,
        "kingdom": seat.kingdom,
        "first_turn": tenure.first_turn,
        "last_turn": tenure.last_turn,
        "ending": tenure.ending,
        "missed_turns": tenure.missed_turns,
        "orders": dict(sheets.order_by("turn__number").values_list("turn__number", "orders")),
        "letters_sent": [_letter(each) for each in _letters(sender=tenure)],
        "letters_received": [_letter(each) for each in _letters(recipient=tenure, struck=False)],
        "complaints": list(tenure.complaints.values("made_at", "reason")),
    }


def _letters(**which: object) -> QuerySet[Letter]:
    letters = Letter.objects.filter(**which).select_related("sender__seat", "recipient__seat")
    return letters.defer("enclosure").order_by("pk")


def _letter(letter: Letter) -> dict[str, Any]:
    """Between kingdoms, not people: the game may be anonymous."""
    return {
        "from": letter.sender.seat.kingdom,
        "to": letter.recipient.seat.kingdom if letter.recipient else "the herald's board",
        "turn": letter.turn,
        "sent_at": letter.sent_at,
        "text": letter.text,
        "enclosure": letter.enclosure_title,
    }
