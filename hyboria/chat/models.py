from django.db import models

from games.models import Game
from hyboria.outbound.origins import LONGEST_ADDRESS
from hyboria.outbound.queue import QueuedPost
from kingdoms.models import Chronicle


class ChatTrouble(models.TextChoices):
    GONE = "gone", "The webhook or its channel is gone, so nothing more is posted."
    FORBIDDEN = "forbidden", "The service forbids posts to this webhook, so no more are sent."
    REJECTED = "rejected", "The service refused the last post."
    BARRED = "barred", "This site’s host no longer allows posts to this service."
    SILENT = "silent", "The service did not take the last post in time, so it was given up."


class ChatChannel(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, related_name="chat_channel")
    # Whoever has it can post to the channel. It is erased once the service has disowned it.
    address = models.CharField(max_length=LONGEST_ADDRESS, blank=True)
    service = models.CharField(max_length=300)
    # The ids of the last line of the log, and the last page of the chronicle, that were queued.
    last_act = models.PositiveBigIntegerField()
    last_chronicle = models.PositiveBigIntegerField()
    posted_at = models.DateTimeField(null=True, blank=True)
    trouble = models.CharField(max_length=10, choices=ChatTrouble, blank=True)

    def __str__(self) -> str:
        return f"{self.service}, for {self.game}"

    @property
    def is_stopped(self) -> bool:
        return not self.address

    @property
    def overdue(self) -> int:
        """How many posts are waiting, if the service has failed to take the first of them."""
        waiting = self.posts.filter(due_at__isnull=False).order_by("pk")
        attempts = list(waiting.values_list("attempts", flat=True))
        return len(attempts) if attempts and attempts[0] > 1 else 0


class ChatPost(QueuedPost):
    channel = models.ForeignKey(ChatChannel, models.CASCADE, related_name="posts")
    text = models.TextField()
    # Its news follows the text. A turn that is taken back takes an unsent post with it.
    chronicle = models.ForeignKey(Chronicle, models.CASCADE, null=True, related_name="+")
    open_turn = models.PositiveSmallIntegerField(null=True)  # whose deadline it tells of, if any
    deadline = models.DateTimeField(null=True)
    is_last = models.BooleanField(default=False)  # it tells of the game's end

    def __str__(self) -> str:
        return self.text
