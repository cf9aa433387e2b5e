"""The form for a player's note in a dossier."""

from hashlib import sha256
from typing import Any

from django import forms
from django.db import transaction

from games.letters.forms import ProseField
from games.models import Seat
from kingdoms.models import Note
from kingdoms.models.notes import LONGEST_NOTE

CHANGED = (
    "This note has been changed in another window; what is saved there is shown below. "
    "Save again to replace it with what you have typed here."
)


def _stamp(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


class NoteForm(forms.Form):
    text = ProseField(
        label="Your notes",
        required=False,
        max_length=LONGEST_NOTE,
        widget=forms.Textarea({"rows": 6}),
        help_text="No other player can read them.",
        error_messages={
            "max_length": f"A note holds {LONGEST_NOTE:,} characters, and this has "
            "%(show_value)d. Shorten it and save again."
        },
    )
    stamp = forms.CharField(widget=forms.HiddenInput, required=False)  # of the text it replaces

    def __init__(self, seat: Seat, dossier: str, key: str, data: dict[str, str] | None) -> None:
        self.where: dict[str, Any] = {
            "game": seat.game,
            "author": seat.player,
            "dossier": dossier,
            "key": key,
        }
        self.saved = Note.objects.filter(**self.where).values_list("text", flat=True).first() or ""
        self.overtaken = False
        super().__init__(data, initial={"text": self.saved, "stamp": _stamp(self.saved)})

    def clean(self) -> None:
        text = self.cleaned_data.get("text", self.saved)
        if self.cleaned_data.get("stamp") != _stamp(self.saved) and text != self.saved:
            self.overtaken = True
            self.data = {**self.data, "stamp": _stamp(self.saved)}
            self.add_error("text", CHANGED)

    @transaction.atomic
    def save(self) -> None:
        if text := self.cleaned_data["text"]:
            Note.objects.update_or_create(**self.where, defaults={"text": text})
        else:
            Note.objects.filter(**self.where).delete()
