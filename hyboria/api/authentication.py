"""Who is calling, and how often they may."""

from django.http import HttpRequest
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.throttling import UserRateThrottle

from games.models import User
from hyboria.api.models import Token, digest_of


class BearerToken(BaseAuthentication):  # type: ignore[misc]
    """The only way in. A session's cookie is not one, so no other site can forge a request."""

    def authenticate(self, request: HttpRequest) -> tuple[User, Token]:
        scheme, _, secret = request.headers.get("Authorization", "").strip().partition(" ")
        if scheme.lower() != "bearer":
            raise AuthenticationFailed(
                "Send the header “Authorization: Bearer” and your token. "
                "You can make one on your account page."
            )
        tokens = Token.objects.select_related("user").filter(user__is_active=True)
        token = tokens.filter(digest=digest_of(secret.strip())).first()
        if token is None:
            raise AuthenticationFailed(
                "This token is mistyped or has been revoked. Make another on your account page."
            )
        token.note_use()
        return token.user, token

    def authenticate_header(self, request: HttpRequest) -> str:
        return "Bearer"


class Requests(UserRateThrottle):  # type: ignore[misc]
    rate = "300/min"
