"""The forms that edit one row of a game's world."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, ClassVar

from django import forms
from django.core.exceptions import ValidationError

from engine.realm.play import Play
from engine.world.great_spells import GreatSpell
from engine.world.ranks import Rank
from engine.world.scenario import Scenario, TroopType
from engine.world.state.buildings import LARGEST
from engine.world.state.temple import HonoraryTitle
from engine.world.terms import ArmyId, ArmyKind, KingdomCode, Spell, kingdom_of
from engine.world.tuning.rules import OptionalRule
from games.refusal import Refusal
from hyboria.console import world_names
from hyboria.console.world_names import Choices
from kingdoms.models import Army
from kingdoms.storage import scenario_of, tuning_of
from kingdoms.storage.world import load_world
from turns.world_editing.edit import WorldEdit, propose_edit
from turns.world_editing.optional_state import (
    MOST,
    NUMBERS,
    amend_kingdom,
    amend_province,
    kingdom_values,
    province_values,
)
from turns.world_editing.side_effects import UNNUMBERED

LONGEST_NAME = 100
MOST_OF_A_TYPE = 999  # the rules' own limit is far lower, and is put to the whole army
MOST_MONEY = 10**9
PROVINCES_RULES = (
    OptionalRule.BUILDING,
    OptionalRule.CASTLES,
    OptionalRule.UNDER_DARK,
    OptionalRule.DRAGON,
)
KINGDOMS_RULES = (
    OptionalRule.VASSALS,
    OptionalRule.BOUNTIES,
    *(number.rule for number in NUMBERS.values()),
)


class RowForm(forms.ModelForm[Any]):
    """A valid form holds the turn's lock, and an `edit` that is ready to apply."""

    turn = forms.IntegerField(widget=forms.HiddenInput, label="")

    lifted: ClassVar[tuple[str, ...]] = ()  # keys of the row's JSON that have fields of their own
    edit: WorldEdit

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.game, self.scenario = self.instance.game, scenario_of(self.instance.game)
        self.stored: dict[str, Any] = self.initial["rest"]
        self.initial["turn"] = self.game.current_turn().number
        self.initial["rest"] = {k: v for k, v in self.stored.items() if k not in self.lifted}
        self.initial.update({key: self.stored[key] for key in self.lifted})
        if name := self.fields.get("name"):
            self.fields["name"] = forms.CharField(
                required=name.required,
                max_length=max(LONGEST_NAME, len(self.instance.name)),
                widget=forms.TextInput({"class": "vTextField"}),
            )
        self.fields["rest"].required = False
        self.fields["rest"].help_text = "JSON. Change its values, and keep its keys."
        self.optional = self.optional_values(self.instance)
        self.initial.update(self.optional)
        self.prepare()

    @staticmethod
    def optional_values(row: Any) -> dict[str, Any]:
        """What the game's optional rules keep of a row, by the name of its field."""
        return {}

    def amend(self, play: Play) -> None:
        """Put into the world those of them that have been changed."""

    def optional_changes(self) -> dict[str, Any]:
        changed = (name for name in self.optional if name in self.changed_data)
        return {name: self.cleaned_data[name] for name in changed}

    def tick(self, name: str, label: str, help_text: str = "") -> None:
        self.fields[name] = forms.BooleanField(label=label, required=False, help_text=help_text)

    def count(self, name: str, label: str, most: int, help_text: str = "") -> None:
        self.fields[name] = forms.IntegerField(
            label=label, min_value=0, max_value=most, help_text=help_text
        )

    def prepare(self) -> None:
        """Fit the fields to this row."""

    def pick(
        self, name: str, choices: Choices, *, kind: Any = str, blank: str = "", **options: Any
    ) -> None:
        self.fields[name] = forms.TypedChoiceField(
            choices=[("", blank), *choices] if blank else choices,
            coerce=kind,
            required=not blank,
            **options,
        )

    def pick_several(self, name: str, choices: Choices, **options: Any) -> None:
        """Those that are ticked come first, since a long list scrolls."""
        choices = sorted(choices, key=lambda choice: choice[0] not in self.initial[name])
        ticks = forms.CheckboxSelectMultiple({"class": "console-ticks"})
        self.fields[name] = forms.MultipleChoiceField(
            choices=choices, required=False, widget=ticks, **options
        )

    def clean_rest(self) -> Any:
        rest, shown = self.cleaned_data["rest"] or {}, self.initial["rest"]
        if not isinstance(rest, dict) or rest.keys() != shown.keys():
            raise ValidationError(f"Keep exactly these keys: {', '.join(shown) or 'none'}.")
        return rest

    def full_clean(self) -> None:
        super().full_clean()
        if self.is_bound and not self.errors:
            self.complete_row()
            try:
                self.edit = propose_edit(self.instance, self.cleaned_data["turn"], self.amend)
            except Refusal as refusal:
                self.add_error(None, str(refusal))

    def complete_row(self) -> None:
        """Put into the row whatever has a field but no column."""
        changed = {key: self.cleaned_data[key] for key in self.lifted if key in self.changed_data}
        self.instance.rest = self.stored | self.cleaned_data["rest"] | changed

    def details(self) -> str:
        """What was changed, for the log."""
        changes = []
        for name in self.changed_data:
            old, new = self.initial[name], self.cleaned_data[name]
            if name == "rest":
                changes += [f"{key} {old[key]} → {new[key]}" for key in old if old[key] != new[key]]
            else:
                label = self[name].label
                changes.append(f"{label} {self._told(name, old)} → {self._told(name, new)}")
        return f"{self.instance}: {'; '.join(changes)}"

    def _told(self, name: str, value: Any) -> str:
        labels = world_names.labels_of(self.fields[name])
        values = value if isinstance(value, list) else ["" if value is None else value]
        return ", ".join(labels.get(str(each), str(each)) for each in values) or "none"


class KingdomForm(RowForm):
    lifted = ("allies", "sworn", "suitors", "correspondents")

    def prepare(self) -> None:
        row, scenario = self.instance, self.scenario
        others = world_names.kingdoms(scenario, but=row.code)
        self.pick("capital", world_names.places(self.game, row.code), kind=int)
        self.pick("monarch", world_names.court(self.game, row.code))
        self.pick_several("allies", others, help_text="An alliance begins or ends for both sides.")
        self.pick_several("sworn", others, label="Sworn not to invade")
        self.pick_several("suitors", others, label="Offered it an alliance last turn")
        self.pick_several("correspondents", others, label="May exchange letters with")
        self._prepare_optional(others)

    @staticmethod
    def optional_values(row: Any) -> dict[str, Any]:
        tuning = tuning_of(row.game)
        if not any(map(tuning.rules.allow, KINGDOMS_RULES)):
            return {}
        return kingdom_values(load_world(row.game), tuning, row.code)

    def _prepare_optional(self, others: Choices) -> None:
        if "overlord" in self.optional:
            as_stormed = "Its own vassals go with it. One that is freed leaves alone, as a Chief."
            self.pick("overlord", others, blank="Nobody", help_text=as_stormed)
            self.count("following", "Following", MOST, "Only a vassal has one.")
        if "rank" in self.optional:
            self.pick("rank", [(r.value, r.label) for r in Rank if r is not Rank.HIGH_KING])
        for name, number in NUMBERS.items():
            if name in self.optional:
                self.count(name, number.label, number.most)
        if "banned" in self.optional:
            self.pick("honorary_title", [(title.value, title.label) for title in HonoraryTitle])
            only_one = (
                "Only one is under it at a time, and whoever is freed is pardoned for any robbery. "
                "The priests judge afresh as the turn ends."
            )
            self.tick("banned", "Under the ban", only_one)
        if "great_spells" in self.optional:
            self.pick_several("great_spells", [(spell.value, spell.label) for spell in GreatSpell])
        if "bounty" in self.optional:
            self.count("bounty", "Bounty on its monarch", MOST_MONEY)

    def amend(self, play: Play) -> None:
        amend_kingdom(play, self.instance.code, self.optional_changes())


class ProvinceForm(RowForm):
    def prepare(self) -> None:
        as_conquered = (
            "It changes hands as in a conquest: its ruler and troops leave, a battle that waits "
            "there is called off, and a kingdom in exile is restored."
        )
        self.pick("owner", world_names.powers(self.scenario), help_text=as_conquered)
        self.pick("ruler", world_names.court(self.game, self.instance.owner), blank="Nobody")
        if "size" in self.optional:
            self.count("size", "Size of settlement", LARGEST, "0 is none, 1 a town, 5 a huge city.")
            self.count("ruin", "Size of ruin", LARGEST, "0 is none.")
            for name in ("fort", "ruined_fort", "road"):
                self.tick(name, name.replace("_", " ").capitalize())
        if "castle" in self.optional:
            self.count(
                "castle", "Class of castle", tuning_of(self.game).castles.highest, "0 is none."
            )
        if "tunnel" in self.optional:
            self.tick("tunnel", "Tunnel", "It opens this cavern to every army.")
        if "dragon" in self.optional:
            self.tick("dragon", "The dragon came down here", "It marks the map, and does no harm.")
            self.count("hoard", "Dragon’s hoard", MOST_MONEY, "The same on every province’s page.")
            away = "0 is never. For some turns after a slaying, no dragon can be hired."
            self.count("slain_on", "Dragon last slain on turn", MOST, away)

    @staticmethod
    def optional_values(row: Any) -> dict[str, Any]:
        tuning = tuning_of(row.game)
        if not any(map(tuning.rules.allow, PROVINCES_RULES)):
            return {}
        return province_values(load_world(row.game), scenario_of(row.game), tuning, row.number)

    def amend(self, play: Play) -> None:
        amend_province(play, self.instance.number, self.optional_changes())


class CharacterForm(RowForm):
    lifted = ("spells", "captivity")

    def prepare(self) -> None:
        kingdom, captivity = kingdom_of(self.instance.code), self.stored["captivity"]
        self.initial["captivity"] = captivity["captor"] if captivity else ""
        places = world_names.places(self.game, kingdom)
        self.pick("province", places, kind=int, help_text="One who is with an army is where it is.")
        self.pick("army", world_names.armies(self.game, kingdom), blank="No army")
        self.pick_several("spells", sorted((spell.value, spell.label.title()) for spell in Spell))
        captors = world_names.powers(self.scenario, but=kingdom)
        self.pick("captivity", captors, blank="Nobody", label="Captive of")

    def complete_row(self) -> None:
        super().complete_row()
        if "captivity" in self.changed_data:
            captor, since = self.cleaned_data["captivity"], self.initial["turn"] - 1
            self.instance.rest["captivity"] = {"captor": captor, "since": since} if captor else None


def troop_fields(army: Army, scenario: Scenario) -> dict[str, TroopType]:
    """By the name of its field, each type that an army has or that its kingdom could give it."""
    realm = scenario.realms.get(KingdomCode(army.kingdom))
    naval = ArmyKind.of(ArmyId(army.code)).is_naval
    types = scenario.troop_types
    standard = (key for key, kind in types.items() if key == kind.troop_class.value)
    own: Iterable[Any] = realm.troop_types if realm else standard
    fitting = (key for key in own if naval or not types[key].troop_class.is_naval)
    return {f"troops-{key}": types[key] for key in (*(t[1] for t in army.troops), *fitting)}


class ArmyForm(RowForm):
    def prepare(self) -> None:
        row = self.instance
        self.pick("province", world_names.places(self.game, row.kingdom), kind=int)
        self.types = troop_fields(row, self.scenario)
        counts = Counter(kind for _, kind, *_ in row.troops)
        for name, kind in self.types.items():
            self.initial[name] = counts[kind.id]
            self.fields[name] = forms.IntegerField(
                label=kind.name, min_value=0, max_value=MOST_OF_A_TYPE
            )

    def complete_row(self) -> None:
        """Troops that stay keep their ids and their experience."""
        super().complete_row()
        wanted = Counter({kind.id: self.cleaned_data[name] for name, kind in self.types.items()})
        kept = []
        for troop in self.instance.troops:
            if wanted[troop[1]]:
                wanted[troop[1]] -= 1
                kept.append(troop)
        self.instance.troops = kept + [[UNNUMBERED, kind, 0] for kind in wanted.elements()]
