"""The forms for province defence, raids and invasions."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar, cast

from msgspec.structs import replace

from engine.optional.booty.raiding import TakeSlaves
from engine.orders.forces.releasing import fit_for_service
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import CheckStage, WarForm
from engine.orders.sheet.review import fault, fault_in_words, warnings
from engine.orders.war.forms import DefenceOrders, InvasionOrders, RaidOrders
from engine.world.army_facts import garrison_id
from engine.world.terms import ArmyId, ArmyKind, TroopTypeId
from orders.page.form_values import required, typed_of
from orders.page.lines import LineRemark, SheetLine
from orders.page.widgets import Option, Widget, sentence
from orders.working_sheet import Typed

F = TypeVar("F", bound=WarForm)
Tick = tuple[str, str, bool]  # the written value, its label, and whether it is ticked


@dataclass
class FormLine(SheetLine, Generic[F]):
    blank: F

    @property
    def kind(self) -> type[F]:
        return type(self.blank)

    @property
    def form(self) -> F:
        return cast("F", self.entry.order or self.blank)

    @property
    def context(self) -> SheetContext:
        return self.checker.context_at(CheckStage.FORM)

    @property
    def given(self) -> dict[str, Any]:
        return {name: getattr(self.blank, name) for name in required(self.kind)}

    @cached_property
    def typed(self) -> Typed:
        return typed_of(self.form)

    @property
    def place(self) -> str:
        return self.context.place(self.given["province"])

    def allows(self, base: F, **changes: Any) -> bool:
        return not fault(self.context, replace(base, **changes))

    def menu(self, name: str, label: str, base: F, none: str = "") -> Widget:
        """A field's values that are legal on `base`, and the one it has, legal or not."""
        field, chosen = self.kind.fields()[name], getattr(self.form, name)
        options = [
            ("", none) if value is None else (field.write(value), self._label(name, value))
            for value in field.options(self.context)
            if value == chosen or (none if value is None else self.allows(base, **{name: value}))
        ]
        return Widget(name, label, "menu", "" if chosen is None else field.write(chosen), options)

    def flag(self, name: str, label: str) -> Widget:
        return Widget(name, label, "flag", "on" if getattr(self.form, name) else "")

    def _label(self, name: str, value: Any) -> str:
        own = getattr(value, "label", None)
        return sentence(own or self.kind.fields()[name].label(self.context, value))


@dataclass
class DefenceLine(FormLine[DefenceOrders]):
    template = "defence"

    @property
    def name(self) -> str:
        return f"Defence of {self.place}"

    @property
    def garrison(self) -> int:
        army = self.context.armies.get(garrison_id(self.context.scenario, self.blank.province))
        return len(army.troops) if army else 0

    @cached_property
    def widgets(self) -> list[Widget]:
        unset = "" if self.blank.terrain else "No preference"
        return [
            self.menu("terrain", "Terrain", self.blank, unset),
            self.menu("battle", "Battle", self.blank),
            self.flag("ambush", "Ambush"),
            self.flag("hidden", "Hidden movement"),
            self.flag("decline", "Decline battle"),
        ]

    def basis(self) -> str:
        return ""


A = TypeVar("A", RaidOrders, InvasionOrders)


@dataclass
class AttackLine(FormLine[A]):
    has_help = True

    @property
    def name(self) -> str:
        return f"{self.kind.title} {'on' if self.kind is RaidOrders else 'of'} {self.place}"

    @property
    def idle(self) -> str:
        return "" if self.is_written else "is blank, which calls it off"

    @cached_property
    def notes(self) -> list[LineRemark]:
        if self.is_written:
            return SheetLine(self.checker, self.key).notes
        return [LineRemark("warning", text) for text in warnings(self.checker.context, self.blank)]

    @property
    def intelligence(self) -> str:
        context, province = self.context, self.blank.province
        held = f"Held by {context.name(context.owner(province))}."
        if not (seen := context.view.intel.forces.get(province)):
            return f"{held} You have no word of its defenders."
        troops = sum(sum(force.troops.values()) for force in seen.fact.forces)
        return f"{held} On turn {seen.turn} it had {troops or 'no'} troop{'s' * (troops != 1)}."

    def commander(self, base: A) -> Widget:
        """With no army chosen there is nobody to choose from."""
        menu = self.menu("commander", "Commander", base, "Not named")
        options = (each for each in menu.options if base.force or each[0] in ("", menu.text))
        return menu.offering(map(self._with_command, options))

    def _with_command(self, option: Option) -> Option:
        value, label = option
        who = next((who for who in self.context.characters.values() if who.id == value), None)
        if who and who.abilities:
            return value, f"{label}: {who.abilities.command.name.lower()} command"
        return option


@dataclass
class RaidLine(AttackLine[RaidOrders]):
    template = "raid"

    @cached_property
    def widgets(self) -> list[Widget]:
        sent = replace(self.blank, army=self.form.army)
        return [
            self.menu("army", "Army", self.blank, "None"),
            self.commander(sent),
            self.menu("battle", "If caught, fight by", self.blank),
            *self._booty(),
            self.flag("trade_routes", "Strike at the trade routes"),
            self.flag("cancel", "Call the raid off"),
        ]

    @property
    def slaving(self) -> TakeSlaves:
        """The order that makes it a raid for slaves."""
        return TakeSlaves(province=self.blank.province)

    @property
    def stands_for(self) -> list[str]:
        """If that order is refused it has a line of its own, which says why."""
        entries = self.checker.sheet.working.entries
        if self.slaving in self.checker.verdict.refused:
            return []
        return [key for key, entry in entries.items() if entry.order == self.slaving]

    @property
    def booty(self) -> str:
        return "slaves" if self.slaving in self.checker.sheet.working.orders else "gold"

    def _booty(self) -> list[Widget]:
        options = [("gold", "Gold"), ("slaves", "Slaves")]
        menu = Widget("booty", "Raid for", "menu", self.booty, options)
        return [menu] if self.context.tuning.rules.booty else []

    def basis(self) -> object:
        return super().basis(), self.booty


@dataclass
class InvasionLine(AttackLine[InvasionOrders]):
    template = "invasion"

    @cached_property
    def able(self) -> list[ArmyId]:
        """The imperial armies that could lead, then the provincial ones that could go with them."""
        armies = self.context.armies
        imperial = [army for army in armies if ArmyKind.of(army).is_imperial]
        leading = [army for army in imperial if self.allows(self.blank, armies=(army,))]
        others = (army for army in armies if army not in imperial)
        return leading + [a for a in others if self.allows(self.blank, armies=(*leading, a))]

    def armies(self) -> list[Tick]:
        label, sent = self.kind.fields()["armies"].parts[0].label, self.form.armies
        offered = dict.fromkeys([*self.able, *sent])
        return [(army, label(self.context, army), army in sent) for army in offered]

    def left_behind(self) -> Iterable[str]:
        """Why each other imperial army cannot go."""
        for army, force in self.context.armies.items():
            if force.kind.is_imperial and army not in self.able and army not in self.form.armies:
                yield fault_in_words(self.context, replace(self.blank, armies=(army,)))

    @cached_property
    def widgets(self) -> list[Widget]:
        return [
            self.commander(replace(self.blank, armies=self.form.armies)),
            self.menu("battle", "Battle", self.blank),
            self.menu("terrain", "Make for", self.blank, "No terrain in particular"),
            self.flag("hidden", "Hidden movement"),
            self.flag("decline", "Decline battle"),
        ]

    def patrols(self) -> list[Widget]:
        context, write = self.context, self.kind.fields()["patrols"].parts[0].write
        marching: Counter[TroopTypeId] = Counter()
        for army in self.form.armies:
            marching += fit_for_service(context, army) if army in context.armies else Counter()
        sent = {number: count for count, number in self.form.patrols}
        menus = []
        for number, key in enumerate(context.realm.troop_types, 1):
            if most := min(max(marching[key], sent.get(number, 0)), context.tuning.war.army_limit):
                options = [
                    ("", "None"),
                    *((write((n + 1, number)), str(n + 1)) for n in range(most)),
                ]
                text = write((sent[number], number)) if number in sent else ""
                label = context.troop_type(number).name
                menus.append(Widget("patrols", label, "menu", text, options, suffix=str(number)))
        return menus
