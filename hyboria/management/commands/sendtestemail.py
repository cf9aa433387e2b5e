from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.core.management.commands import sendtestemail


class Command(sendtestemail.Command):
    help = "Send a test message, to see that mail is set up."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.HYBORIA_MAIL:
            raise CommandError("This site sends no mail, so nothing was sent. Set EMAIL_URL.")
        if not options["email"]:
            raise CommandError("Nothing was sent. Give an address to send the message to.")
        try:
            super().handle(*args, **options)
        except OSError as error:  # SMTP's own errors among them
            raise CommandError(
                f"The message was not sent: {error}. Check EMAIL_URL and HYBORIA_MAIL_FROM."
            ) from error
        self.stdout.write("The mail server has taken the message. See that it arrives.")
