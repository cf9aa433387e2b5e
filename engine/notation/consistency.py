"""Checking that the names and remarks on a line match the order that it gives."""

import re
from collections.abc import Iterator
from typing import Any

from engine.events.reasons.wording import sentence
from engine.notation.brackets import is_description
from engine.notation.name_lookup import NameLookup, UnboundError
from engine.notation.parsed import Caption, Clause, IdleSubject, ParsedOrder
from engine.orders.diplomacy.pledges import values_in
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import IMPERIAL_ARMY, OWN_CHARACTER
from engine.orders.sheet.kinds import Kind, Noun
from engine.orders.sheet.order import Order, WarForm
from engine.orders.war.forms.invasion import InvasionOrders
from engine.orders.war.forms.raid import RaidOrders
from engine.orders.war.intents import IntentToInvade, IntentToRaid
from engine.world.terms import kingdom_of

_NAMED = (Noun.PROVINCE, Noun.KINGDOM, Noun.CHARACTER, Noun.TROOP_TYPE)
_BEFORE_A_NAME = re.compile(r"(?:(?:in|at|to|of|on|the|i\.?e\.?|aka) )+", re.IGNORECASE)
_FORM_OF: dict[type[Order], type[WarForm]] = {
    IntentToInvade: InvasionOrders,
    IntentToRaid: RaidOrders,
}


def check_caption(lookup: NameLookup, caption: Caption) -> list[str]:
    """Check a name written beside a code. Returns notes, or raises `UnboundError`."""
    if caption.value in lookup.fitting(caption.noun, caption.name):
        return []
    fits = lookup.resembling(caption.noun, caption.name)
    coded = lookup.label(caption.noun, caption.value)
    if fits and caption.value not in fits:
        raise _contradiction(lookup.label(caption.noun, fits[0]), coded)
    if not fits and caption.name.split()[-1].islower():  # a word, and not an unknown name
        raise UnboundError(f"“{caption.name}” is not the name of {coded}. Take it out.")
    return [f"“{caption.name} {caption.value}” is read as {coded}."]


def check_remark(
    lookup: NameLookup, remark: str, parsed: ParsedOrder, values: dict[str, Any]
) -> bool:
    """Whether a remark names something in the order. Raises `UnboundError` if it names another."""
    name = remark.partition(",")[0] if is_description(remark) else _BEFORE_A_NAME.sub("", remark, 1)
    kinds = parsed.kind.fields()
    held = [each for field, value in values.items() for each in _nouns(kinds[field], value)]
    near_by = [each for noun, value in held for each in _related(lookup.context, noun, value)]
    fits = [(noun, each) for noun in _NAMED for each in lookup.resembling(noun, name)]
    fits = fits or [(Noun.PROVINCE, each) for each in lookup.mentioned(Noun.PROVINCE, name)]
    if any(each in held or each in near_by for each in fits):
        return True
    for noun, named in fits:
        if coded := [value for other, value in held if other is noun]:
            raise _contradiction(lookup.label(noun, named), lookup.label(noun, coded[-1]))
    places = [value for noun, value in held if noun is Noun.PROVINCE]
    if places and (realms := [named for noun, named in fits if noun is Noun.KINGDOM]):
        labels = lookup.label(Noun.KINGDOM, realms[0]), lookup.label(Noun.PROVINCE, places[0])
        raise _contradiction(*labels)
    return False


def check_belonging(lookup: NameLookup, clause: Clause, province: Any) -> None:
    """Raises `UnboundError` if a line above the clause names another province than its form's."""
    if clause.after and set(lookup.mentioned(Noun.PROVINCE, clause.after.text)) - {province}:
        raise UnboundError(
            f"This may belong to another form, begun on line {clause.after.line}. Mend that line."
        )


def check_order(context: SheetContext, parsed: ParsedOrder, values: dict[str, Any]) -> None:
    """Raises `UnboundError` if the order would not do what its words ask."""
    army = context.armies.get(values["army"]) if parsed.status else None
    if army and army.status is parsed.status:
        raise UnboundError(
            f"{army.id} is {army.status.label} already, and needs no order to stay so. "
            "Take this line out."
        )
    if parsed.terse and (form := _FORM_OF.get(parsed.kind)):
        for blank in form.blanks(context):
            if getattr(blank, "province", None) == values["province"]:
                raise UnboundError(
                    f"This attack is prepared already. To make it, fill in its form, “{blank}”. "
                    f"To prepare another, write “{parsed.kind(**values)}”."
                )


def check_idle(context: SheetContext, subject: IdleSubject, who: Any) -> None:
    """Raises `UnboundError` unless whoever has no orders is ours, and is where the line says."""
    kind = OWN_CHARACTER if subject.noun is Noun.CHARACTER else IMPERIAL_ARMY
    if fault := kind.fault(context, who):
        raise UnboundError(sentence(fault, context.scenario))
    if subject.army and context.characters[who].army != subject.army:
        raise UnboundError(
            f"{context.who(who)} is not with {subject.army}. Write “{who} Join {subject.army}”, or "
            f"“{who} (no orders)”."
        )


def _contradiction(named: str, coded: str) -> UnboundError:
    return UnboundError(f"The name says {named}, but the code says {coded}. Keep one.")


def _nouns(kind: Kind[Any], value: Any) -> list[tuple[Noun, Any]]:
    nouns = [(part.noun, each) for part, each in kind.simple_values(value)]
    pledges = [each for noun, each in nouns if noun is Noun.PLEDGE]
    return nouns + [(part.noun, v) for pledge in pledges for _, part, v in values_in(pledge)]


def _related(context: SheetContext, noun: Noun, value: Any) -> Iterator[tuple[Noun, Any]]:
    """A province may be glossed by its owner, and a character by their kingdom."""
    if noun is Noun.PROVINCE and value in context.scenario.lands:
        yield Noun.KINGDOM, context.owner(value)
    elif noun is Noun.CHARACTER and value not in context.characters:
        yield Noun.KINGDOM, kingdom_of(value)
