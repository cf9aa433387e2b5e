from django.conf import settings
from django.db import models
from django.utils import timezone


class SentForm(models.Model):
    """A submission that has been acted on, or is being. Its key is a hash of all that was sent."""

    key = models.CharField(max_length=64, primary_key=True)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    series = models.CharField(max_length=64, blank=True)  # a hash of its writer and its address
    finished = models.BooleanField(default=False)
    # Encrypted with a key that only the same submission can supply, since it may hold a secret.
    answer = models.BinaryField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["sent_at"], condition=models.Q(answer__isnull=False), name="kept")
        ]

    def __str__(self) -> str:
        return f"A form sent at {self.sent_at}"


class UnsentForm(models.Model):
    """What was typed into a form that could not be acted on, kept for its writer."""

    writer = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    key = models.CharField(max_length=64, unique=True)  # as a `SentForm`'s
    kept_at = models.DateTimeField(default=timezone.now, db_index=True)
    contents = models.BinaryField()  # a `Contents` as JSON, which may hold any character
    offered = models.BooleanField(default=False)  # its writer has seen it since

    def __str__(self) -> str:
        return f"A form kept at {self.kept_at}"
