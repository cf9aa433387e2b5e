"""Every error is one shape of JSON: a code for the program, and a message for its author."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.forms import Form
from django.http import Http404
from msgspec import Struct
from rest_framework import exceptions
from rest_framework.response import Response

from games.accounts.limits import LimitReachedError
from games.locking import TurnNotOpen
from games.refusal import Refusal
from orders.sheets import StaleSheet


class Problem(Struct):
    """Why a request was refused. Nothing has been changed."""

    code: str
    message: str
    details: list[str] = []


class InvalidRequestError(Exception):
    def __init__(self, message: str, details: Sequence[str] = (), code: str = "invalid") -> None:
        super().__init__(message)
        self.problem = Problem(code, message, list(details))


class StaleError(Exception):
    """The request would overwrite something that its sender has not read."""


def require_valid(form: Form) -> dict[str, Any]:
    """A page's form judges what the API is sent, so that both keep the same limits."""
    if not form.is_valid():
        faults = [f"{name}: {fault}" for name, found in form.errors.items() for fault in found]
        raise InvalidRequestError("The body is not as expected.", faults)
    return form.cleaned_data


def answer(error: Exception, context: dict[str, Any]) -> Response | None:
    """None for a fault of the server's own, which Django then logs."""
    match error:
        case InvalidRequestError():
            return Response(error.problem, 400)
        case TooManyFieldsSent():
            return _problem(400, "invalid", "The query has too many parameters.")
        case exceptions.AuthenticationFailed():
            return _problem(401, "unauthenticated", str(error), {"WWW-Authenticate": "Bearer"})
        case Http404():
            return _problem(404, "not-found", str(error))
        case exceptions.MethodNotAllowed():
            allowed = ", ".join(context["view"].allowed_methods)
            return _problem(405, "method-not-allowed", f"This address takes only {allowed}.")
        case StaleSheet():
            advice = "Read it again, and save with its new revision."
            return _problem(409, "stale", f"The sheet has changed since you read it. {advice}")
        case StaleError():
            return _problem(409, "stale", str(error))
        case LimitReachedError():
            return _too_many(str(error), error.limit.seconds)
        case Refusal():
            code = "turn-not-open" if isinstance(error, TurnNotOpen) else "refused"
            return _problem(409, code, str(error).replace("Reload the page", "Ask again"))
        case RequestDataTooBig():
            return _problem(413, "too-large", "The request is far larger than any sheet.")
        case exceptions.Throttled():
            wait = error.wait or 1
            return _too_many(f"Too many requests. Try again in {wait} s.", wait)
    return None


def _too_many(message: str, seconds: int) -> Response:
    return _problem(429, "too-many-requests", message, {"Retry-After": str(seconds)})


def _problem(
    status: int, code: str, message: str, headers: dict[str, str] | None = None
) -> Response:
    return Response(Problem(code, message), status, headers=headers)
