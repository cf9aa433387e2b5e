"""The sandbox's form: two armies, the ground and the kind of battle."""

from typing import Any

from django import forms

from battles.army_text import LONGEST_TEXT, read_army
from battles.narration.wording import capital
from engine.combat.trial import Contender, Trial, TrialError
from engine.world.battle_posts import may_cast
from engine.world.scenario import Scenario
from engine.world.terms import BATTLE_SPELLS, BattleType, LossAcceptance, Rating, Spell, Terrain
from engine.world.tuning import Tuning
from games.wording import say_lazily

SIDES = ("attacker", "defender")
_COMMANDERS = [("", "None")] + [
    (str(rating.value), rating.name.capitalize())
    for rating in Rating
    if Rating.NONE < rating < Rating.PEERLESS
]
_ACCEPTANCES = [(each.value, f"{each.label.title()} ({each.share:.0%})") for each in LossAcceptance]
_SPELLS = [("", "None"), *((spell.value, spell.label) for spell in BATTLE_SPELLS)]


class SandboxForm(forms.Form):
    """Only the armies are required, so a link may give no more than those."""

    kind = forms.ChoiceField(
        label="Kind of battle",
        choices=[
            (each.value, capital(each.label))
            for each in (BattleType.SET_PIECE, BattleType.OPEN_FIELD)
        ],
        required=False,
        help_text="At sea it is always open field.",
    )
    replay = forms.IntegerField(min_value=1, max_value=10**9, required=False)

    trial: Trial

    def __init__(self, data: Any, scenario: Scenario, tuning: Tuning, **options: Any) -> None:
        super().__init__(data, **options)
        self.scenario, self.tuning = scenario, tuning
        self.fields["terrain"] = forms.ChoiceField(
            choices=[(e.value, f"{capital(e.label)} ({e})") for e in tuning.rules.terrains],
            required=False,
            help_text="In a fort, the defender holds the walls.",
        )
        for side in SIDES:
            self.fields[side] = forms.CharField(
                label="Troops",
                max_length=LONGEST_TEXT,
                widget=forms.Textarea({"rows": 3, "spellcheck": "false"}),
                help_text=say_lazily(
                    "Numbers and types, or a kingdom’s name for its greatest army."
                ),
                error_messages={"required": "Give this side some troops, such as 10 archers."},
            )
            for name, label, choices in (
                ("commander", "Commander", _COMMANDERS),
                ("losses", "Loss acceptance", _ACCEPTANCES),
                ("spell", "Battle spell", _SPELLS),
            ):
                field = forms.ChoiceField(label=label, choices=choices, required=False)
                self.fields[f"{side}_{name}"] = field

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        terrain = Terrain(given.get("terrain") or Terrain.OPEN)
        open_field = given.get("kind") == BattleType.OPEN_FIELD or terrain.is_ocean
        attacker, defender = (self._contender(side, terrain, open_field) for side in SIDES)
        if attacker and defender:
            try:
                self.trial = Trial(
                    attacker, defender, terrain, self.scenario, self.tuning, open_field
                )
            except TrialError as error:
                self.add_error("terrain", str(error))
        return given

    def _contender(self, side: str, terrain: Terrain, open_field: bool) -> Contender | None:
        given = self.cleaned_data
        spell = Spell(given[f"{side}_spell"]) if given.get(f"{side}_spell") else None
        if spell and open_field:
            self.add_error(f"{side}_spell", "Battle magic needs a set piece on land.")
        elif spell and not may_cast(self.tuning.battle, spell, (), terrain):
            self.add_error(f"{side}_spell", f"{spell.label} needs hills, mountains or a fort.")
        if side not in given:
            return None
        try:
            troops = read_army(given[side], self.scenario)
        except TrialError as error:
            self.add_error(side, str(error))
            return None
        commander = Rating(int(given.get(f"{side}_commander") or 0))
        losses = LossAcceptance(given.get(f"{side}_losses") or LossAcceptance.STANDARD)
        return Contender(troops, commander, losses, spell)
