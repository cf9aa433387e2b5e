import secrets
from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models import User

PREFIX = "hyb_"  # so that a token is recognised where it should not be
USE_NOTED_EVERY = timedelta(minutes=5)


def digest_of(secret: str) -> str:
    """A secret of 256 random bits needs no salt and no slow hash."""
    return sha256(secret.encode()).hexdigest()


class Token(models.Model):
    """A player's key to the API. Only its hash is kept."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4)  # of the secret, to tell tokens apart
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(cls, user: User, name: str) -> str:
        """Make a token and return its secret, which cannot be had again."""
        secret = PREFIX + secrets.token_hex(32)
        cls.objects.create(user=user, name=name, digest=digest_of(secret), ending=secret[-4:])
        return secret

    def note_use(self) -> None:
        now = timezone.now()
        if self.used_at is None or now - self.used_at > USE_NOTED_EVERY:
            Token.objects.filter(pk=self.pk).update(used_at=now)
