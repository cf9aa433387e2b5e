"""A sheet of legal orders chosen by chance: a yardstick for the ruler, and a test of the rules."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict

from engine.catalogue.orders import kinds_in_play
from engine.combat import Leader, propose_plan
from engine.orders.diplomacy.abdication import GoIntoExile
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.kinds import Kind, Noun
from engine.orders.sheet.order import (
    ArmyCommand,
    CharacterCommand,
    CheckStage,
    Order,
    TroopCommand,
    WarForm,
)
from engine.orders.war.forms import BattleOrders, DefenceOrders
from engine.orders.war.forms.attack import Attack
from engine.rulers.draft import Role, SheetDraft
from engine.world.dice import Dice

TRIES = 8  # for each line
DECLARING = 0.3  # the chance that a kind of declaration is tried
NEARBY = 0.85  # the chance that a province named is ours or next to ours
NAMES = ("The Black Legion", "Crom's Own", 'The "Dogs"', "Þórr; 1st: <b>", "")


def random_sheet(context: SheetContext, dice: Dice, *, may_abdicate: bool = False) -> list[Order]:
    """Orders of every kind, war forms included, none of which the checks refuse."""
    gambler = _RandomPlayer(SheetDraft(context, Role.RULER), dice)
    in_play = kinds_in_play(context.tuning).values()
    kinds = [kind for kind in in_play if may_abdicate or kind is not GoIntoExile]
    for stage in CheckStage:
        of_the_stage = dice.shuffled(kind for kind in kinds if kind.stage is stage)
        if stage is CheckStage.COMMAND:
            gambler.command(of_the_stage)
            continue
        for kind in of_the_stage:
            if issubclass(kind, WarForm):
                gambler.fill_in(kind)
            elif dice.chance(DECLARING):
                gambler.attempt(kind, {}, TRIES)
    return [advice.order for advice in gambler.draft.final_advice()]


class _RandomPlayer:
    def __init__(self, draft: SheetDraft, dice: Dice) -> None:
        self.draft, self.context, self.dice = draft, draft.context, dice
        lands, view = draft.context.scenario.lands, draft.view
        prisons = (who.province for who in self.context.characters.values())
        self.nearby = [*view.provinces, *prisons]
        self.nearby += [near for held in view.provinces for near in lands[held].neighbours]

    def command(self, kinds: list[type[Order]]) -> None:
        """Half the armies stay where they are, or none would ever be free to attack."""
        context, dice = self.context, self.dice
        armies = [key for key, force in context.armies.items() if force.kind.is_imperial]
        lines: list[tuple[type[Order], str, list[Any]]] = [
            (CharacterCommand, "character", list(context.characters)),
            (ArmyCommand, "army", [army for army in armies if dice.chance(0.5)]),
            (TroopCommand, "troop", list(range(1, len(context.view.forces.pool) + 1))),
        ]
        for base, field, subjects in lines:
            fitting = [kind for kind in kinds if issubclass(kind, base)]
            for subject in subjects:
                for _ in range(TRIES):
                    if self.attempt(dice.pick(fitting), {field: subject}, 2):
                        break

    def fill_in(self, kind: type[WarForm]) -> None:
        for blank in kind.blanks(self.context):
            if kind is DefenceOrders and not self.dice.chance(DECLARING):
                continue
            heading = {
                name: value for name, value in asdict(blank).items() if name not in kind.clauses
            }
            for start in (*self._starts(blank), {}):
                if self.attempt(kind, heading | start, TRIES):
                    break

    def _starts(self, blank: WarForm) -> Iterator[dict[str, Any]]:
        """The clauses that blind chance would hardly ever get right."""
        context, dice = self.context, self.dice
        if isinstance(blank, Attack) and dice.chance(0.9):
            border = context.scenario.lands[blank.target].neighbours
            near = dice.shuffled(key for key, f in context.armies.items() if f.province in border)
            for first, army in enumerate(near):
                if "army" in blank.clauses:
                    yield {"army": army, "cancel": False}
                else:
                    yield {"armies": tuple(near[first : first + 2]), "cancel": False}
                    yield {"armies": (army,), "cancel": False}
        elif isinstance(blank, BattleOrders) and dice.chance(0.8):
            battle = context.view.wars.battles[blank.province]
            present = (
                context.characters[key] for key in battle.characters if key in context.characters
            )
            plan = propose_plan(
                [context.scenario.troop_types[troop.type] for troop in battle.troops],
                [Leader(who.id, who.presumed, who.spells) for who in present],
                battle.terrain,
                context.tuning,
                dice,
                skill=0,
            )
            yield {name: getattr(plan, name) for name in ("lines", "places", "posts", "spells")}

    def attempt(self, kind: type[Order], fixed: dict[str, Any], tries: int) -> bool:
        """Optional clauses grow rarer with each try, so that the last is likely to pass."""
        for left in reversed(range(tries)):
            drawn = {
                name: self._draw(field)
                for name, field in kind.fields().items()
                if name not in fixed
                and (name not in kind.clauses or self.dice.chance(0.7 * left / tries))
            }
            if all(options for options in drawn.values()):
                values = {name: options[0] for name, options in drawn.items()}
                if self.draft.offer(kind(**fixed, **values), "By chance"):
                    return True
        return False

    def _draw(self, field: Kind[Any]) -> list[Any]:
        """One of a field's values, in a list that is empty if it has none."""
        dice = self.dice
        if field.noun in (Noun.LIST, Noun.PAIR):
            parts = [self._draw(part) for part in field.parts]
            return [tuple(part[0] for part in parts)] if all(parts) else []
        options = list(NAMES if field.noun is Noun.TEXT else field.options(self.context))
        if field.noun is Noun.PROVINCE and dice.chance(NEARBY):
            options = [p for p in self.nearby if not field.fault(self.context, p)] or options
        elif field.noun is Noun.NUMBER:
            options = options[: dice.between(1, 8)]
        return [dice.pick(options)] if options else []
