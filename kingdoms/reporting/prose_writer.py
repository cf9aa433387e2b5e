"""Writes names and sentences for one reader, as HTML or as plain text."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from django.urls import reverse
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import mark_safe

from battles.narration import tell_battle, wording
from battles.narration.wording import joined
from battles.templatetags.battle_story import battle_story
from battles.templatetags.troop_pictures import troop_picture
from engine.catalogue.placeholders import USUAL, Placeholder, Sort
from engine.events import Event
from engine.view import View
from engine.world.battle_record import BattleRecord
from engine.world.scenario import Scenario, TroopType
from engine.world.state.character import Person
from engine.world.terms import ArmyId, CharacterId, KingdomCode, ProvinceId, TroopClass, TroopTypeId
from engine.world.tuning import Tuning
from kingdoms.arms import beside_shield
from kingdoms.narration import render_prose
from kingdoms.reporting.blocks import Cell, Prose
from kingdoms.reporting.tellings import Teller, facts_of, in_plain_words
from kingdoms.voices.choosing import Speeches


@dataclass(frozen=True)
class ProseWriter:
    """A string from here is safe HTML, unless `plain` is set. Any other string is text."""

    scenario: Scenario
    reader: KingdomCode | None  # the chronicle has none
    game_id: int | None = None  # with one, names link to their dossiers
    plain: bool = False
    variant: int = 0
    army_names: Mapping[ArmyId, str] = field(default_factory=dict)  # of the reader's own
    people: Mapping[CharacterId, Person] = field(default_factory=dict)  # for what gives only an id
    speeches: Speeches = field(default_factory=dict)  # as rulers spoke in the report at hand

    @property
    def _values(self) -> dict[str, object]:
        return {
            "writer": self,
            "scenario": self.scenario,
            "calendar": self.scenario.tuning.calendar,  # no game's options change its structure
            "reader": self.reader,
            "game_id": self.game_id,
            "plain": self.plain,
            "variant": self.variant,
            "army_names": self.army_names,
        }

    def say(self, template: str, **values: object) -> str:
        return render_prose(f"kingdoms/{template}.html", self._values | values)

    def prose(self, passage: str, **values: object) -> Prose:
        return Prose(self.say(f"passages/{passage}", **values))

    def tell(self, event: Event, step: int = 0, **facts: object) -> str:
        """Each step gives the next of the event's variants. A battle in it is left to `battle`."""
        values = {"e": event, "variant": self.variant + step, **facts}
        usual = render_prose(f"events/{event.kind()}.html", self._values | values)
        if event.kind() not in self.scenario.tellings:
            return usual
        told = facts_of(event, self.scenario, self.reader)
        return self.retold(event.kind(), told, usual, step, event)

    def retold(
        self,
        kind: str,
        facts: Mapping[str, object],
        usual: str,
        step: int = 0,
        event: Event | None = None,
    ) -> str:
        """In the scenario's own telling, or else as `usual` has it."""
        teller = Teller(self.scenario, self.reader, kind, facts)
        if (text := teller.text(self.variant + step)) is None:
            return usual

        def show(name: str, placeholder: Placeholder, value: Any, opens: bool) -> str:
            if name == USUAL:
                return usual
            # Of a list, only the first may need a capital.
            return self.join(
                self._shown(name, placeholder, each, event, capital=opens and not place)
                for place, each in enumerate(
                    dict.fromkeys(value) if placeholder.several else [value]
                )
            )

        return self.join(teller.pieces(text, show), "")

    def _shown(
        self, name: str, placeholder: Placeholder, value: Any, event: Event | None, *, capital: bool
    ) -> str:
        match placeholder.sort:
            case Sort.PROVINCE:
                return self.province(value)
            case Sort.KINGDOM:
                return self.kingdom(value, capital=capital)
            case Sort.PERSON:
                return self.person(value)
            case Sort.ARMY | Sort.TROOPS | Sort.ACCOUNT:
                values = {"e": event, "name": name, "sort": placeholder.sort, "value": value}
                text = render_prose("events/parts/placeholder.html", self._values | values)
                text = wording.capital(text) if capital else text
                if not self.plain:
                    return mark_safe(text)
                return f"\n\n{text}" if name == "findings" and text else text
        text = in_plain_words(self.scenario.words, name, placeholder, value)
        return wording.capital(text) if capital else text

    def battle(self, record: BattleRecord, tuning: Tuning) -> str:
        if self.plain:
            return tell_battle(record, self.scenario, tuning, self.reader, in_full=True).text
        return battle_story(record, self.scenario, tuning, self.reader)

    def format(self, form: str, *parts: object, **named: object) -> str:
        return form.format(*parts, **named) if self.plain else format_html(form, *parts, **named)

    def join(self, parts: Iterable[str], between: str | None = None) -> str:
        """As a list in English, unless something is given to stand between the parts."""
        texts = [part if self.plain else conditional_escape(part) for part in parts if part]
        text = joined(texts) if between is None else between.join(texts)
        return text if self.plain else mark_safe(text)

    def province(self, province: ProvinceId) -> str:
        return self._named(self.scenario.lands[province].name, province, "province", province)

    def provinces(self, provinces: Iterable[ProvinceId]) -> str:
        return self.join(map(self.province, provinces))

    def kingdom(self, code: KingdomCode, *, capital: bool = False) -> str:
        name = self.scenario.power(code).name
        return self._named(wording.capital(name) if capital else name, "", "kingdom", code)

    def kingdoms(self, codes: Iterable[KingdomCode]) -> str:
        return self.join(map(self.kingdom, codes))

    def person(self, who: Person) -> str:
        return self._named(who.name, who.id, "character", who.id)

    def character(self, key: CharacterId) -> str:
        """By name if it is among `people`, and otherwise by its id."""
        if key in self.people:
            return self.person(self.people[key])
        return self._named(key, "", "character", key)

    def power(self, code: KingdomCode, *, arms: bool = False) -> Cell:
        """A kingdom in a table, where it sorts without its article."""
        name = self.scenario.power(code).name
        text = self.kingdom(code, capital=True)
        if arms and not self.plain:
            text = beside_shield(self.scenario, code, text)
        return Cell(text, name.removeprefix("the "))

    def troop_list(self, tally: Mapping[TroopTypeId, int]) -> str:
        """Troops in a table: "3 × Bossonian Archers, 1 × Gunderland Pikemen"."""
        types = self.scenario.troop_types
        return self.join(
            (
                self.pictured(types[key], f"{count} × {types[key].name}")
                for key, count in tally.items()
            ),
            ", ",
        )

    def pictured(self, kind: TroopType, words: str) -> str:
        """Words about a type of troop, after the picture of its class where pictures can be."""
        if self.plain:
            return words
        return _pictured(kind.troop_class, words)

    def _named(self, name: str, code: object, dossier: str, key: object) -> str:
        """A name with its code beside it, linked to its dossier where the page has a game."""
        if self.plain:
            return f"{name} ({code})" if code else name
        return _linked(self.game_id, name, code, dossier, key)


def people_in(*views: View) -> dict[CharacterId, Person]:
    """All whom a kingdom can name. An officer's id passes on, so the later View's name wins."""
    return {
        person.id: person
        for view in views
        for person in (
            *(seen.fact.person for seen in view.intel.characters.values()),
            *view.court.fallen,
            *(each.person for each in view.court.prisoners.values()),
            *(each.person for each in view.court.characters.values()),
        )
    }


@lru_cache(maxsize=4096, typed=True)  # typed, since a safe string equals the same text unmarked
def _pictured(troop_class: TroopClass, words: str) -> str:
    return format_html('<span class="pictured">{}{}</span>', troop_picture(troop_class), words)


@lru_cache(maxsize=8192)  # a report has hundreds, and reversing a URL is slow
def _linked(game_id: int | None, name: str, code: object, dossier: str, key: object) -> str:
    label = format_html('{} <span class="code">{}</span>', name, code) if code else name
    if game_id is None:
        return conditional_escape(label)
    url = reverse(f"kingdoms:{dossier}", args=[game_id, key])
    return format_html('<a class="name" href="{}">{}</a>', url, label)
