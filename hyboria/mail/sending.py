"""Sending the mail that is due. Any number of rounds may do so at once."""

import logging
import re
from datetime import timedelta
from email.utils import parseaddr
from smtplib import SMTPDataError, SMTPRecipientsRefused
from time import monotonic

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone

from games.clock import witnessed_now
from games.models import Notice
from hyboria.mail.composing import notice_mail, outgoing_mail
from hyboria.mail.errors import logging_errors
from hyboria.mail.models import Outgoing, Subscription
from hyboria.mail.reminders import is_overtaken
from kingdoms.storage.setting import in_words_of

logger = logging.getLogger(__name__)

FIRST_RETRY = timedelta(minutes=3)  # longer than a send can take, so that it serves as a lease
LONGEST_WAIT = timedelta(hours=1)
GIVE_UP_AFTER = timedelta(days=3)
SECONDS_A_ROUND = 20
Row = Notice | Outgoing

# By its status code (RFC 3463) or, since many servers give none or a vague one, by its words.
_NO_SUCH_MAILBOX = re.compile(
    r"(?<![\d.])5\.1\.(?:[1236]|10)(?![\d.])|no such (?:user|mailbox|recipient|address)"
    r"|(?:unknown|invalid) (?:user|mailbox|recipient)|no mailbox|unroute?able address"
    r"|(?:user|mailbox|recipient|account)\b.{0,80}(?:unknown|not found|not exist|n't exist)"
)
# Many servers hold back their refusal of the sender until a recipient is named.
_OUR_FAULT = re.compile(r"(?<![\d.])5\.1\.[78](?![\d.])|sender|\bfrom\b|authenticat|relaying")


class ServerDownError(Exception):
    """The mail server takes nothing at present, so the rest of the queue need not try."""


def send_due() -> None:
    now, began = timezone.now(), monotonic()
    answers = Outgoing.objects.filter(mail_due_at__lte=now).order_by("mail_due_at", "pk")
    notices = Notice.objects.filter(mail_due_at__lte=now).order_by("mail_due_at", "pk")
    if not settings.HYBORIA_MAIL:  # or the day that mail is set up, years of it would go out
        for queue in (answers, notices):
            if queue.exists():
                queue.update(mail_due_at=None)
        return
    rows: list[Row] = [*answers[:100], *notices.select_related("user", "game")[:500]]
    for row in rows:
        if monotonic() - began > SECONDS_A_ROUND:
            return
        if _claim(row):
            with logging_errors(f"send {row._meta.label} {row.pk}"):
                try:
                    _send(row)
                except ServerDownError as error:
                    logger.warning("No mail can be sent: %s. It will be tried again.", error)
                    return


def _claim(row: Row) -> bool:
    """Put the row off until its next attempt. Of several rounds, just one succeeds."""
    wait = min(FIRST_RETRY * 2 ** min(row.mail_attempts, 10), LONGEST_WAIT)
    unclaimed = type(row).objects.filter(pk=row.pk, mail_due_at=row.mail_due_at)
    attempts = row.mail_attempts + 1
    return bool(unclaimed.update(mail_due_at=timezone.now() + wait, mail_attempts=attempts))


def _send(row: Row) -> None:
    stored = type(row).objects.filter(pk=row.pk)
    message = _compose(row)
    if message is None:
        stored.update(mail_due_at=None)
        return
    try:
        message.send()
    except (SMTPRecipientsRefused, SMTPDataError) as error:
        logger.warning("The mail server refused %s %s: %s", row._meta.label, row.pk, error)
        if _is_final(error):
            stored.update(mail_due_at=None)
    except OSError as error:  # SMTP's own errors among them
        raise ServerDownError(error) from error
    else:
        stored.update(mail_due_at=None, mailed_at=timezone.now())


def _compose(row: Row) -> EmailMessage | None:
    """None if it should not go after all."""
    if witnessed_now() - row.created_at > GIVE_UP_AFTER:
        return None
    if isinstance(row, Outgoing):
        return outgoing_mail(row)
    wishes = Subscription.of(row.user)
    if not wishes.address or row.kind in wishes.muted or is_overtaken(row):
        return None
    with in_words_of(row.game):
        return notice_mail(row, wishes.address)


def _is_final(error: SMTPRecipientsRefused | SMTPDataError) -> bool:
    """Only "no such mailbox" is. Other refusals may pass, or be the host's to mend."""
    if isinstance(error, SMTPDataError):
        return False
    ours = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].lower()
    for recipient, (code, said) in error.recipients.items():
        why = said.decode(errors="replace").lower().replace(recipient.lower(), "")
        if code < 500 or ours in why or _OUR_FAULT.search(why) or not _NO_SUCH_MAILBOX.search(why):
            return False
    return True
