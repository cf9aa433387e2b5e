"""hyboria createsuperuser: Django's own command, which would let a lookalike name through."""

from django.contrib.auth.management.commands import createsuperuser
from django.core.exceptions import ValidationError

from games.models import User


class Command(createsuperuser.Command):
    help = "Make another host's account."

    def _validate_username(self, username: str, *args: str) -> str | None:
        fault: str | None = super()._validate_username(username, *args)  # type: ignore[misc]
        if not fault:
            try:
                User(username=User.normalize_username(username)).check_name()
            except ValidationError as error:
                return error.messages[0]
        return fault
