from typing import Any
from uuid import uuid4

from django import forms

from games.letters.forms import ProseField
from games.letters.groups import LetterGroup
from games.letters.inbox import Addressee, Inbox
from games.letters.models import LONGEST_LETTER
from games.letters.writing import Enclosure
from games.models import Seat
from games.submissions.changes import Fact, StaleCheckForm
from hyboria.letters.enclosures import copy_enclosable, enclosables_of


class LetterForm(forms.Form):
    text = ProseField(
        label="Your letter",
        required=False,
        max_length=LONGEST_LETTER,
        widget=forms.Textarea({"rows": 7}),
    )
    enclose = forms.ChoiceField(
        label="Enclose a report or a dossier (optional)",
        required=False,
        help_text="A copy as it stands today, without your notes. It cannot be called back.",
        error_messages={
            "invalid_choice": "Your archives hold no such report or dossier. Choose another."
        },
    )
    seal = forms.UUIDField(required=False, initial=uuid4, widget=forms.HiddenInput)

    def __init__(self, seat: Seat, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.seat = seat
        choices = [("", "Nothing"), *enclosables_of(seat)]
        self.fields["enclose"].choices = choices  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data["text"] or self.cleaned_data["enclose"]):
            self.add_error("text", "Write something, or choose something to enclose.")

    def enclosure(self) -> Enclosure | None:
        key = self.cleaned_data.get("enclose")
        return copy_enclosable(self.seat, key) if key else None


class ThreadForm(StaleCheckForm, LetterForm):
    """A letter is for the person who ruled the kingdom when it was begun."""

    if_changed = "This was not sent."
    advice = "Your letter is kept here. Send it again only if it is fit for the new ruler."

    def __init__(self, inbox: Inbox, other: Addressee, data: Any, **options: Any) -> None:
        super().__init__(inbox.seat, data, **options)
        self.reader = ruler_as_fact(inbox, other) if isinstance(other, Seat) else {}
        if isinstance(other, LetterGroup):
            self.reader = _readers_as_fact(inbox, other)
            self.advice = "Your letter is kept here. See who will get it, and send it again."

    def facts(self) -> dict[str, Fact]:
        return self.reader


def _readers_as_fact(inbox: Inbox, group: LetterGroup) -> dict[str, Fact]:
    rulers = [inbox.rulers[seat.pk].pk for seat in inbox.readers_in(group)]
    return {"readers": Fact(rulers, "Its readers have changed since you opened this page.")}


def ruler_as_fact(inbox: Inbox, other: Seat) -> dict[str, Fact]:
    ruler = inbox.rulers.get(other.pk)
    news = f"{other.title} has changed hands since you opened this page."
    return {"ruler": Fact(ruler and ruler.pk, news)}
