"""Guards round every request: the content security policy, and no NUL in an address."""

from collections.abc import Callable
from urllib.parse import unquote

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from msgspec.structs import asdict

from hyboria.api.errors import Problem

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = "; ".join(
    [
        "default-src 'self'",
        "script-src 'self'",
        # Maps and charts carry their colours and sizes in style attributes.
        "style-src 'self' 'unsafe-inline'",
        "img-src 'self' data:",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    ]
)


def content_security_policy(get_response: Handler) -> Handler:
    """A page runs only scripts that the site serves as files."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


def refuse_nul(get_response: Handler) -> Handler:
    """Neither PostgreSQL nor a file's name can hold NUL, so such an address finds nothing."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" not in request.path + unquote(request.META.get("QUERY_STRING", "")):
            return get_response(request)
        message = "The address holds a NUL character (%00). Remove it."
        if request.path.startswith("/api/"):
            return JsonResponse(asdict(Problem("invalid", message)), status=400)
        raise BadRequest(message)

    return middleware
