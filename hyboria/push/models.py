from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models import Notice
from hyboria.outbound.origins import LONGEST_ADDRESS
from hyboria.outbound.queue import PostOutcome, QueuedPost


class Device(models.Model):
    """A browser's push subscription. It lasts as long as the session in which it was made."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    session_key = models.CharField(max_length=40, db_index=True)
    name = models.CharField(max_length=40)  # in the site's own words: "Firefox on Android"
    endpoint = models.CharField(max_length=LONGEST_ADDRESS, unique=True)
    public_key = models.BinaryField()  # RFC 8291's p256dh
    auth_secret = models.BinaryField()
    muted = models.JSONField(default=list, blank=True)  # kinds of notice
    created_at = models.DateTimeField(default=timezone.now)
    tried_at = models.DateTimeField(null=True, blank=True)
    last_outcome = models.CharField(max_length=10, choices=PostOutcome, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class QueuedPush(QueuedPost):
    """One notice for one device. With no notice, it is a test."""

    device = models.ForeignKey(Device, models.CASCADE, related_name="pushes")
    notice = models.ForeignKey(Notice, models.CASCADE, null=True, related_name="pushes")
    topic = models.CharField(max_length=40)  # a later push on the same topic replaces it

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "notice"], name="one_push_each")]

    def __str__(self) -> str:
        return f"Push {self.pk} on {self.topic}"
