from django.conf import settings
from django.db import models


class SeatQuerySet(models.QuerySet["Seat"]):
    def held(self) -> "SeatQuerySet":
        return self.filter(player__isnull=False)

    def present(self) -> "SeatQuerySet":
        """Those held by someone who may yet answer: not on offer, nor a deactivated account's."""
        return self.filter(player__is_active=True, on_offer=False)

    def active(self) -> "SeatQuerySet":
        """The people who are still in the game, and count in a vote. Some may be away."""
        return self.present().filter(fallen=False)

    def awaited(self) -> "SeatQuerySet":
        """The seats whose sheets a turn waits for."""
        return self.active().filter(away=False)

    def free(self) -> "SeatQuerySet":
        """What a newcomer may take: a vacant one on the lobby's list, or one on offer.

        Until the game starts, a deactivated account's seat is as good as vacant.
        """
        forfeit = models.Q(player__is_active=False, game__started_at=None)
        vacant = models.Q(models.Q(player=None) | forfeit, in_lobby=True, fallen=False)
        return self.filter(vacant | models.Q(on_offer=True))


class Seat(models.Model):
    """A kingdom's place in a game, which a person may hold. With no player, the computer rules."""

    game = models.ForeignKey("Game", models.CASCADE, related_name="seats")
    kingdom = models.CharField(max_length=8)
    kingdom_name = models.CharField(max_length=100)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    team = models.PositiveSmallIntegerField(null=True, blank=True)  # from 1; the kingdom's for good
    away = models.BooleanField(default=False, help_text="Handed to the computer for a while.")
    away_until = models.PositiveSmallIntegerField(null=True, blank=True)  # the computer's last turn
    # Its player's holiday is under way. It is also `away`, unless they have taken this one back.
    on_holiday = models.BooleanField(default=False)
    fallen = models.BooleanField(default=False, help_text="The kingdom's last province is lost.")
    abdicated = models.BooleanField(default=False, help_text="It fell by its player's own order.")
    in_lobby = models.BooleanField(default=True, help_text="A newcomer may take it when vacant.")
    missed_in_a_row = models.PositiveSmallIntegerField(default=0)
    on_offer = models.BooleanField(default=False, help_text="A standby player may take it.")

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["game_id", "kingdom"]
        constraints = [
            models.UniqueConstraint(fields=["game", "kingdom"], name="one_seat_a_kingdom"),
            models.UniqueConstraint(fields=["game", "player"], name="one_seat_a_player"),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        """The kingdom's name as it begins a sentence or heads a row."""
        return self.kingdom_name[:1].upper() + self.kingdom_name[1:]

    def team_mates(self) -> SeatQuerySet:
        """The other kingdoms of its team, the computer's too. None, if it is in no team."""
        if self.team is None:
            return Seat.objects.none()
        return Seat.objects.filter(game_id=self.game_id, team=self.team).exclude(pk=self.pk)

    @property
    def handed_over(self) -> bool:
        """Away for a number of turns, and not just for its player's holiday."""
        return self.away and (self.away_until is not None or not self.on_holiday)

    @property
    def conquered(self) -> bool:
        return self.fallen and not self.abdicated


class Tenure(models.Model):
    """One person's time on one throne. Letters and missed turns belong to it, not to the seat."""

    class Ending(models.TextChoices):
        RESIGNED = "resigned"
        REPLACED = "replaced"
        MOVED = "moved", "Took another kingdom"
        CONQUERED = "conquered"

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="tenures")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="tenures"
    )
    first_turn = models.PositiveSmallIntegerField()
    last_turn = models.PositiveSmallIntegerField(null=True, blank=True)
    began_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    ending = models.CharField(max_length=10, choices=Ending, blank=True)
    missed_turns = models.JSONField(default=list, blank=True)  # their numbers

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.seat} from turn {self.first_turn}"


class Candidate(models.Model):
    """Someone who waits for a seat: in the draw before the start, and on standby after it."""

    game = models.ForeignKey("Game", models.CASCADE, related_name="candidates")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="candidacies")
    wishes = models.JSONField(default=list, blank=True)  # kingdom codes, dearest first

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["game", "player"], name="one_candidacy_a_player")
        ]

    def __str__(self) -> str:
        return f"A candidate for {self.game}"
