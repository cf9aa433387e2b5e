"""The forms that edit one row of a game's world."""

import re
from collections import Counter
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from games.refusal import Refusal
from kingdoms.scenarios.faults import suggestion
from kingdoms.storage import scenario_of
from turns.editing import Edit, propose_edit
from turns.settling import UNNUMBERED

CODES = ("owner", "ruler", "monarch", "army")
MOST_TROOPS = 500  # in one army


class RowForm(forms.ModelForm[Any]):
    """A valid form holds the turn's lock, and an `edit` that is ready to apply."""

    turn = forms.IntegerField(widget=forms.HiddenInput, label="")

    edit: Edit

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["turn"] = self.instance.game.current_turn().number
        if "name" in self.fields:
            self.fields["name"].widget = forms.TextInput({"class": "vTextField"})
        if "rest" in self.fields:
            self.fields["rest"].required = False
            self.fields["rest"].help_text = "JSON. Change its values, and keep its keys."

    def clean_rest(self) -> Any:
        rest, stored = self.cleaned_data["rest"] or {}, self.initial["rest"]
        if not isinstance(rest, dict) or rest.keys() != stored.keys():
            raise ValidationError(f"Keep exactly these keys: {', '.join(stored) or 'none'}.")
        return rest

    def clean(self) -> dict[str, Any]:
        for name in CODES:
            if name in self.cleaned_data:
                self.cleaned_data[name] = self.cleaned_data[name].upper()
        return self.cleaned_data

    def full_clean(self) -> None:
        super().full_clean()
        if self.is_bound and not self.errors:
            try:
                self.edit = propose_edit(self.instance, self.cleaned_data["turn"])
            except Refusal as refusal:
                self.add_error(None, str(refusal))

    def details(self) -> str:
        """What was changed, for the log."""
        changes = []
        for name in self.changed_data:
            old, new = self.initial[name], self.cleaned_data[name]
            if name == "rest":
                changes += [f"{key} {old[key]} → {new[key]}" for key in old if old[key] != new[key]]
            elif name == "troops":
                changes.append(f"troops {old} → {self.data[name]}".replace("\r", ""))
            else:
                changes.append(f"{name} {old!r} → {new!r}")
        return f"{self.instance}: {'; '.join(changes)}".replace("\n", ", ")


class ArmyForm(RowForm):
    troops = forms.CharField(required=False, widget=forms.Textarea({"rows": 8}))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.serving: list[list[Any]] = self.initial["troops"]
        counts = Counter(kind for _, kind, *_ in self.serving)
        self.initial["troops"] = "\n".join(f"{count} {kind}" for kind, count in counts.items())
        self.scenario = scenario_of(self.instance.game)
        realm = self.scenario.realms.get(self.instance.kingdom)
        self.kinds = realm.troop_types if realm else tuple(self.scenario.troop_types)
        own = f" This kingdom’s types are {', '.join(self.kinds)}." if realm else ""
        self.fields["troops"].help_text = f"A number and a type on each line.{own}"

    def clean_troops(self) -> list[list[Any]]:
        """Troops that stay keep their ids and their experience."""
        wanted = self._counts(self.cleaned_data["troops"])
        if wanted.total() > MOST_TROOPS:
            raise ValidationError(f"An army can be given at most {MOST_TROOPS} troops.")
        kept = []
        for troop in self.serving:
            if wanted[troop[1]]:
                wanted[troop[1]] -= 1
                kept.append(troop)
        return kept + [[UNNUMBERED, kind, 0] for kind in wanted.elements()]

    def _counts(self, text: str) -> Counter[str]:
        counts: Counter[str] = Counter()
        for line in filter(None, map(str.strip, re.split(r"[\n,]", text))):
            match = re.fullmatch(r"(\d{1,6})\s+(.+)", line)
            if match is None:
                raise ValidationError(f"Write a number and then a type, not “{line}”.")
            kind = "-".join(match[2].lower().split())
            if kind not in self.scenario.troop_types:
                raise ValidationError(f"There is no type “{kind}”. {suggestion(kind, self.kinds)}")
            counts[kind] += int(match[1])
        return counts
