"""Names with no code, link or markup, for headlines and gists."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, get_type_hints

from battles.narration.wording import capital, joined
from engine.catalogue.placeholders import Placeholder, Sort
from engine.events import Event
from engine.world.scenario import Scenario
from engine.world.state.character import Person
from engine.world.terms import KingdomCode, ProvinceId, Term
from kingdoms.narration import talents
from kingdoms.reporting.tellings import Teller, facts_of, in_plain_words

MOST_NAMED = 3


def numbered(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def a_few(names: Iterable[str]) -> str:
    """Each once, and no more than fit a line: "Khemi, Luxur and 4 more"."""
    once = list(dict.fromkeys(names))
    if len(once) > MOST_NAMED:
        once[MOST_NAMED - 1 :] = [f"{len(once) - MOST_NAMED + 1} more"]
    return joined(once)


@dataclass(frozen=True)
class BareNames:
    scenario: Scenario

    def province(self, province: ProvinceId) -> str:
        return self.scenario.lands[province].name

    def provinces(self, provinces: Iterable[ProvinceId]) -> str:
        return a_few(map(self.province, provinces))

    def kingdom(self, code: KingdomCode) -> str:
        return self.scenario.power(code).name

    def kingdoms(self, codes: Iterable[KingdomCode]) -> str:
        return a_few(map(self.kingdom, codes))

    def fields_of(self, event: Event) -> dict[str, object]:
        hints = _hints(type(event))
        fields = {
            name: self._field(name, hints[name], getattr(event, name))
            for name in event.__struct_fields__
        }
        # A power may be named for its one province: not "Pathenia lost to Pathenia".
        namesakes = (
            n for n in fields if hints[n] is KingdomCode and fields[n] == fields.get("province")
        )
        return fields | dict.fromkeys(namesakes, "its own rulers")

    def own_headline(self, event: Event, reader: KingdomCode) -> str | None:
        """The one that the scenario's tellings give, if they give any."""
        if event.kind() not in self.scenario.tellings:
            return None
        teller = Teller(self.scenario, reader, event.kind(), facts_of(event, self.scenario, reader))
        text = teller.headline()
        return text and "".join(teller.pieces(text, self._placeholder))

    def _placeholder(self, name: str, placeholder: Placeholder, value: Any, opens: bool) -> str:
        def one(each: Any) -> str:
            match placeholder.sort:
                case Sort.PROVINCE:
                    return self.province(each)
                case Sort.KINGDOM:
                    return self.kingdom(each)
                case Sort.PERSON | Sort.TROOPS:
                    return str(self._field("", None, each))
                case Sort.ACCOUNT:  # too long for a headline
                    return ""
            return in_plain_words(self.scenario.words, name, placeholder, each)

        text = a_few(map(one, value if placeholder.several else [value]))
        return capital(text) if opens else text

    def _field(self, name: str, hint: object, value: Any) -> object:
        if hint is ProvinceId:
            return self.province(value)
        if hint is KingdomCode:
            return self.kingdom(value)
        if name == "kingdoms":
            return self.kingdoms(value)
        if name in ("cost", "plunder", "talents"):
            return talents(value)
        if isinstance(value, Person):
            return value.name
        if isinstance(value, dict):  # troops, by type
            return numbered(sum(value.values()), "troop")
        return value.label if isinstance(value, Term) else value


@cache
def _hints(kind: type[Event]) -> dict[str, Any]:
    return get_type_hints(kind)
