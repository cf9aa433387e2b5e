"""Handling one e-mail of orders: finding its sender's seat, saving the orders and replying."""

from dataclasses import dataclass
from datetime import timedelta
from email.utils import parseaddr

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.accounts.limits import Limit
from games.former_rulers import how_it_ended
from games.locking import lock_turn, mail_arrival, mail_arrived_at
from games.models import Notice, OrderCode, Tenure, Turn
from games.notices import notice_for
from games.refusal import Refusal
from hyboria.mail.answers import receipt
from hyboria.mail.composing import first_sentence, one_line
from hyboria.mail.contents import MailedText, open_message
from hyboria.mail.incoming import Incoming, read_message
from hyboria.mail.mailed_orders import deliver
from hyboria.mail.models import Arrival, Outgoing, Subscription
from hyboria.mail.receipts import receipt_key
from kingdoms.storage.setting import in_words_of

Outcome = Arrival.Outcome

GUESSING_PERIOD = timedelta(hours=1)
GUESSES_BY_ONE, GUESSES_BY_ALL = 5, 100
# A sender's address can be forged, and an auto-reply need not say that it is one.
ANSWERS = Limit("answers to one address", 20, timedelta(hours=1))
ANSWERS_TO_STRANGERS = Limit("answers to strangers", 50, timedelta(hours=1))

UNCHANGED = "Nothing was changed."
NO_CODE = (
    "The message has no authentication code. Add a line with the word “Authentication” and the "
    "eleven digits from the top of your command sheet, and send it again."
)
UNREAD = "A part of the message was not read: only plain text and HTML can be."
WRONG_CODE = (
    "That is not the authentication code of any open sheet. Each turn has its own: copy it from "
    "the top of your command sheet, and send the orders again."
)
BARRED = (
    "Too many wrong codes have been tried. Wait an hour, write from the address that you have "
    "confirmed on the site, or give your orders there."
)
AUTOMATIC = "This is an automatic message, and is not answered."


@dataclass(frozen=True)
class MessageResult:
    outcome: Arrival.Outcome
    text: str
    answer: bool = True
    known: bool = False  # the message had a true code


def receive(raw: bytes) -> MessageResult:
    """Act on a message, once however often it is seen, and queue the answer."""
    message = read_message(raw)
    if message.automatic or message.sender in _own_addresses():
        return MessageResult(Outcome.IGNORED, AUTOMATIC)
    contents = open_message(message)
    code = _code_of(message, contents)
    if message.bulk and not (contents.may_hold_orders and (code or _subscribers(message).exists())):
        return MessageResult(Outcome.IGNORED, AUTOMATIC)
    with transaction.atomic():
        sender_hash = salted_hmac("mail.sender", message.sender, algorithm="sha256").hexdigest()
        arrival, first = Arrival.objects.get_or_create(
            fingerprint=message.fingerprint, defaults={"sender_hash": sender_hash}
        )
        if not first:
            return MessageResult(Outcome.IGNORED, "This message has been received before.")
        result = _judge(message, contents, code, arrival)
        arrival.outcome = result.outcome
        arrival.save()
        _answer(message, result)
    return result


def _own_addresses() -> set[str]:
    own = (settings.DEFAULT_FROM_EMAIL, settings.HYBORIA_ORDERS_ADDRESS)
    return {parseaddr(address)[1].lower() for address in own if address}


def _code_of(message: Incoming, contents: MailedText) -> OrderCode | None:
    """What was typed comes before what was only quoted, which may be last turn's or an ally's."""
    codes = OrderCode.objects.filter(
        digits__in=contents.typed_codes + contents.labelled_codes, tenure__ended_at=None
    )
    related = codes.select_related("tenure__player", "tenure__seat__game", "turn")
    known = {code.digits: code for code in related}
    typed = [known[digits] for digits in contents.typed_codes if digits in known]
    quoted = [known[digits] for digits in contents.labelled_codes if digits in known]
    senders = _subscribers(message).values_list("user", flat=True)
    own = [code for code in quoted if code.tenure.player_id in senders]
    # Beside a mistyped code, one that is not the sender's own may be another player's.
    mistyped = set(contents.typed_codes) & set(contents.labelled_codes)
    return next(iter(typed + own + ([] if mistyped else quoted)), None)


def _subscribers(message: Incoming) -> QuerySet[Subscription]:
    return Subscription.objects.exclude(confirmed="").filter(confirmed=message.sender)


def _judge(
    message: Incoming, contents: MailedText, code: OrderCode | None, arrival: Arrival
) -> MessageResult:
    if not (contents.typed_codes or contents.labelled_codes):
        # Most such mail is spam, whose "sender" would only be troubled by an answer.
        meant = bool(contents.reading.parsed_orders) or _subscribers(message).exists()
        why = contents.problem or NO_CODE
        if contents.unread and not contents.problem:
            why += f" {UNREAD}"
        return MessageResult(Outcome.REFUSED, f"{UNCHANGED} {why}", answer=meant)
    player = code.tenure.player if code else None
    wishes = Subscription.of(player) if player and player.is_active else None
    trusted = bool(wishes and message.sender and wishes.address == message.sender)
    # A confirmed address is never barred, or a forger could lock a player out.
    if not trusted and _is_barred(arrival):
        return MessageResult(Outcome.REFUSED, f"{UNCHANGED} {BARRED}")
    if code is None and (reign := _ended_reign(contents)):
        with in_words_of(reign.seat.game):
            return MessageResult(Outcome.REFUSED, f"{UNCHANGED} {how_it_ended(reign)}", known=True)
    if code is None or wishes is None or code.tenure.seat.player_id != wishes.user.pk:
        return MessageResult(Outcome.WRONG_CODE, f"{UNCHANGED} {WRONG_CODE}")
    try:
        with transaction.atomic(), in_words_of(code.tenure.seat.game):
            return _take(contents, code, wishes, trusted=trusted)
    except Refusal as refusal:
        return MessageResult(Outcome.REFUSED, f"{UNCHANGED} {refusal}", known=True)


def _ended_reign(contents: MailedText) -> Tenure | None:
    """A code that was true until its ruler left the throne is no wrong guess."""
    codes = contents.typed_codes or contents.labelled_codes
    ended = Tenure.objects.filter(order_codes__digits__in=codes, player__is_active=True)
    return ended.exclude(ended_at=None).select_related("seat").first()


def _is_barred(arrival: Arrival) -> bool:
    since = timezone.now() - GUESSING_PERIOD
    wrong = Arrival.objects.filter(outcome=Outcome.WRONG_CODE, at__gte=since)
    own = wrong.filter(sender_hash=arrival.sender_hash)
    return own.count() >= GUESSES_BY_ONE or wrong.count() >= GUESSES_BY_ALL


def _take(
    contents: MailedText, code: OrderCode, wishes: Subscription, *, trusted: bool
) -> MessageResult:
    seat, now = code.tenure.seat, timezone.now()
    turn = lock_turn(seat.game_id, code.turn.number)
    if turn is None or turn.state != Turn.State.OPEN:
        raise Refusal(
            f"That code was for turn {code.turn.number}, which has closed. Each turn has its own, "
            "at the top of its command sheet."
        )
    if contents.problem:
        raise Refusal(contents.problem)
    arrived = mail_arrival() or timezone.now()  # a piped message arrives when it has the lock
    with mail_arrived_at(arrived):
        delivery = deliver(seat, turn.number, contents, arrived)
    answer = receipt(contents, delivery, trusted=trusted).text_in(wishes.user.zone_for(seat.game))
    if not (delivery.saved or delivery.overtaken):
        return MessageResult(Outcome.REFUSED, answer, known=True)
    # The player always hears of it, whoever sent the message.
    key = receipt_key(turn, delivery.sheet.revision) if delivery.saved else ""
    notice = notice_for(wishes.user.pk, seat.game, receipt(contents, delivery, trusted=True), key)
    notice.mail_due_at = None if trusted else now
    notice.save()
    if delivery.overtaken:
        return MessageResult(Outcome.REFUSED, answer, known=True)
    unwanted = trusted and delivery.sheet.ready and Notice.Kind.RECEIPT in wishes.muted
    return MessageResult(Outcome.SAVED, answer, answer=not unwanted, known=True)


def _answer(message: Incoming, result: MessageResult) -> None:
    if not (result.answer and message.sender and settings.HYBORIA_MAIL):
        return
    # Counted apart, so that forged mail cannot use up the answers to a player's true orders.
    if not ANSWERS.allows_key(f"{message.sender} {result.known}"):
        return
    if result.known or ANSWERS_TO_STRANGERS.allows_key("all"):
        # Our own words: a stranger's subject would be a way to send spam through us.
        Outgoing.objects.create(
            to=message.sender,
            subject=one_line(first_sentence(result.text)),
            text=f"{result.text}\n\n{settings.SITE_URL}/\n",
            in_reply_to=message.message_id,
        )
