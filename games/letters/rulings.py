"""A GM's ruling on a reported letter."""

from django.db import transaction

from games import log, news
from games.letters.models import Complaint, Letter, Writer
from games.locking import lock_current_turn
from games.models import Act, User
from games.notices import tell


@transaction.atomic
def rule_on(complaint: Complaint, gm: User, *, struck: bool, silenced: bool, settled: bool) -> None:
    """Whatever changes is logged. Whose letter it was is among the game's secrets."""
    letter, sender = complaint.letter, complaint.letter.sender
    game = sender.seat.game
    turn = lock_current_turn(game)

    def record(deed: str) -> None:
        log.record(turn, gm, Act.Kind.RULING, f"The GM has {deed}.", str(letter))

    copies = Letter.objects.filter(sender=sender, seal=letter.seal)
    if copies.exclude(struck=struck).update(struck=struck):
        record("struck out a reported letter" if struck else "restored a letter")

    writer, _ = Writer.objects.get_or_create(tenure=sender)
    if writer.silenced != silenced:
        writer.silenced = silenced
        writer.save(update_fields=["silenced"])
        record("barred a player from writing letters" if silenced else "let a player write again")
        tell([sender.player_id], game, news.WritingBarred() if silenced else news.WritingAllowed())

    if Complaint.objects.filter(pk=complaint.pk).exclude(settled=settled).update(settled=settled):
        record(f"{'settled' if settled else 'reopened'} a complaint about a letter")
        if settled:
            tell([complaint.complainant.player_id], game, news.ComplaintSettled())
