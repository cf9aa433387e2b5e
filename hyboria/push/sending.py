"""Queueing each notice for its reader's devices, and making a push of it (RFC 8030)."""

from collections import defaultdict
from datetime import datetime, timedelta
from math import ceil

import msgspec
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.models import Notice
from games.news import NoticeKind, load_news
from hyboria.mail.reminders import is_overtaken
from hyboria.outbound.guard import APPLE, ServiceKind, check_address
from hyboria.outbound.posting import ServiceAnswer
from hyboria.outbound.queue import Courier, Payload, PostOutcome
from hyboria.push import keys
from hyboria.push.devices import is_signed_in
from hyboria.push.models import Device, QueuedPush
from hyboria.push.wording import PUSHED_KINDS, words_for

# How long a push is worth delivering, to a phone that is switched off.
LIFE, QUICK_GAME_LIFE, TEST_LIFE = timedelta(days=3), timedelta(hours=1), timedelta(minutes=5)
NOTICES_A_ROUND = 500
# Of these only a game's latest matters, so a new report takes away the last turn's reminder.
TOPICS = {NoticeKind.REPORT: "turn", NoticeKind.REMINDER: "turn", NoticeKind.DEADLINE: "deadline"}


def queue_notices() -> None:
    waiting = Notice.objects.filter(awaits_push=True).select_related("game").order_by("pk")
    notices = list(waiting[:NOTICES_A_ROUND])
    if not notices:
        return
    with transaction.atomic():
        devices = defaultdict(list)
        for device in Device.objects.filter(user__in={notice.user_id for notice in notices}):
            devices[device.user_id].append(device)
        pushes = [
            QueuedPush(device=device, notice=each, topic=_topic(each), expires_at=_expiry(each))
            for each in notices
            for device in devices[each.user_id]
            if _wants(device, each)
        ]
        QueuedPush.objects.bulk_create(pushes, ignore_conflicts=True)
        Notice.objects.filter(pk__in=[each.pk for each in notices]).update(awaits_push=False)


def queue_test(device: Device) -> None:
    device.pushes.create(topic="test", expires_at=timezone.now() + TEST_LIFE)


def _wants(device: Device, notice: Notice) -> bool:
    is_solo = notice.game is not None and notice.game.solo
    return notice.kind in PUSHED_KINDS and notice.kind not in device.muted and not is_solo


def _topic(notice: Notice) -> str:
    topic = TOPICS.get(NoticeKind(notice.kind))
    return f"{topic}-{notice.game_id}" if topic and notice.game_id else f"notice-{notice.pk}"


def _expiry(notice: Notice) -> datetime:
    if deadline := _reminded_of(notice):
        return deadline
    return notice.created_at + (QUICK_GAME_LIFE if notice.game and notice.game.is_quick else LIFE)


def _reminded_of(notice: Notice) -> datetime | None:
    due = load_news(notice.facts).due if notice.kind == NoticeKind.REMINDER else None
    return due.at if due else None


def _compose(push: QueuedPush) -> Payload | None:
    device, notice = push.device, push.notice
    if not is_signed_in(device):
        Device.objects.filter(pk=device.pk).delete()
        return None
    if device.pushes.filter(topic=push.topic, pk__gt=push.pk).exists():
        return None
    if notice and (notice.read_at or not _wants(device, notice) or _is_stale(notice)):
        return None
    message = msgspec.json.encode(words_for(notice, push.topic))
    body = keys.encrypt(message, bytes(device.public_key), bytes(device.auth_secret))
    return Payload(body, _headers(push))


def _is_stale(notice: Notice) -> bool:
    """A reminder is, once the orders are in, the game is paused or the deadline has moved."""
    game, deadline = notice.game, _reminded_of(notice)
    if game is None or deadline is None:
        return False
    return game.is_paused or is_overtaken(notice) or game.current_turn().deadline != deadline


def _headers(push: QueuedPush) -> dict[str, str]:
    to, notice = check_address(push.device.endpoint, ServiceKind.PUSH), push.notice
    # Only "high" wakes a dozing phone at once.
    is_urgent = (
        notice is None
        or notice.kind == NoticeKind.REMINDER
        or (notice.game is not None and notice.game.is_quick)
    )
    headers = {
        "Authorization": keys.authorization(to.address.origin),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(max(1, ceil((push.expires_at - timezone.now()).total_seconds()))),
        "Urgency": "high" if is_urgent else "normal",
    }
    if to.service != APPLE:  # which is reported to refuse pushes for their topics
        # The service can read it, so it must not show who plays in one game.
        hidden = salted_hmac("hyboria.push.topic", f"{push.device_id} {push.topic}")
        headers["Topic"] = keys.base64url(hidden.digest()[:18])
    return headers


def _note_outcome(push: QueuedPush, outcome: PostOutcome, answer: ServiceAnswer | None) -> None:
    device = Device.objects.filter(pk=push.device_id)
    never_tried = outcome is PostOutcome.GIVEN_UP and push.attempts == 1
    if outcome is PostOutcome.GONE:
        device.delete()
    elif outcome is not PostOutcome.DROPPED and not never_tried:
        device.update(tried_at=timezone.now(), last_outcome=outcome)


PUSH_COURIER = Courier(
    kind=ServiceKind.PUSH,
    gather=queue_notices,
    rows=lambda: QueuedPush.objects.select_related("device"),
    address=lambda push: push.device.endpoint,
    compose=_compose,
    finished=_note_outcome,
)
