"""From a reason to its sentence.

A fact is shown by its declared type:

    {province}              ProvinceId        Khemi (142)
    {kingdom}               KingdomCode       the Border Kingdom
    {who}                   NamedCharacter    Akhirom (SHEM-1)
    {who.name}              NamedCharacter    Akhirom
    {troop_type}            TroopTypeId       Bossonian Archers
    {spell}                 an enum           Far Sight
    {demand}                Rating            GOOD
    {price:,}               a number          1,200
    {troops:troop|troops}   a number          the first word for 1, and else the second
    {armies: or }           a tuple           IA-1 or IA-2

A number or a code that may name nothing, as in a refused order, is a plain `int` or `str`.
"""

from enum import EnumType
from functools import cache
from string import Formatter
from typing import Any, get_args, get_type_hints

from engine.events.reasons import AnyReason, Reason
from engine.world.scenario import Scenario
from engine.world.terms import ArmyKind, KingdomCode, ProvinceId, Rating, TroopTypeId


def sentence(reason: AnyReason | None, scenario: Scenario) -> str:
    """Empty, if there is no reason."""
    if reason is None:
        return ""
    kind: type = type(reason)
    facts = {
        name: _shown(getattr(reason, name), hint, scenario)
        for name, hint in _fact_types(kind).items()
    }
    calendar, rules = scenario.tuning.calendar, scenario.tuning.rules
    words = calendar.say(
        (not calendar.peace and reason.without_peace)
        or (not rules.intrigue and reason.without_intrigue)
        or reason.words
    )
    text = _FactFormatter().vformat(scenario.words.say(words), (), facts)
    return text[:1].upper() + text[1:]


class _FactFormatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, list):
            return format_spec.join(value)
        one, bar, several = format_spec.partition("|")
        if bar:
            return one if value == 1 else several
        return format(value, format_spec)


def _shown(value: Any, hint: Any, scenario: Scenario) -> Any:
    if hint is ProvinceId:
        return scenario.place(value)
    if hint is KingdomCode:
        return scenario.power(value).name
    if hint is TroopTypeId:
        return scenario.troop_types[value].name
    if hint is ArmyKind:
        return scenario.words.say(f"{'an' if value.is_imperial else 'a'} {value.label}")
    if isinstance(value, Reason):
        return sentence(value, scenario)
    if isinstance(value, tuple):
        return [str(_shown(each, get_args(hint)[0], scenario)) for each in value]
    if hint is Rating:
        return value.name
    return value.label if isinstance(hint, EnumType) else value


@cache
def _fact_types(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {name: hints[name] for name in kind.__struct_fields__}
