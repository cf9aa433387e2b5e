"""The heroic commands: adventure, rescue and protection."""

from collections.abc import Iterable
from math import fsum

from engine.events.reasons import Reason
from engine.events.reasons.missions import HeldElsewhere, NoAdventures
from engine.orders.attempt import is_ransomed
from engine.orders.missions.mission import Mission, has_some
from engine.orders.sheet.checks import is_a_captive
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import AnyProvinceId, OwnCharacterId, OwnProvinceId
from engine.orders.sheet.order import Family
from engine.realm.court.skill import chance
from engine.view.skill import presumed_score
from engine.world.scenario import Quest
from engine.world.terms import Ability, CharacterId, KingdomCode, ProvinceId, Rating, Spell, Talents
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule

DOOR_BREAKERS = (Spell.STRENGTH, Spell.OPEN_HAND)


def quest_weights(tuning: Tuning, at_home: Iterable[bool]) -> dict[int, int]:
    """How likely each adventure is to befall a character, given which lie in the kingdom's land."""
    return dict(enumerate(tuning.court.nearby_adventure if near else 1 for near in at_home))


def quest_difficulty(tuning: Tuning, quest: Quest) -> float:
    return tuning.court.dangerous + tuning.court.danger_step * (quest.danger - Rating.GOOD)


def rescue_difficulty(tuning: Tuning, *, oneself: bool, breaks_doors: bool) -> int:
    numbers = tuning.court
    return numbers.dangerous + numbers.own_chains * oneself - numbers.door_breaking * breaks_doors


def there_are_adventures(context: SheetContext) -> Reason | None:
    return None if context.scenario.adventures else NoAdventures()


class Adventure(Mission, frozen=True, kw_only=True):
    """Go in search of treasure, lore and glory, wherever the road leads. Dangerous.

    It asks for heroism and personal combat, and each adventure for one thing more. This is the
    only way in which a character's abilities ever grow.
    """

    title = "Adventure"
    family = Family.HEROISM
    rule = OptionalRule.ADVENTURES
    code = "A"
    words = "Adventure"
    abilities = (Ability.HEROISM, Ability.COMBAT)
    dangerous = abroad = True
    tempts_heroes = True
    checks = (there_are_adventures,)

    @classmethod
    def price(cls, tuning: Tuning) -> Talents:
        return tuning.court.adventure_price

    def roll(self, context: SheetContext, lent: int = 0, hidden: float = 0) -> float | None:
        held = context.view.provinces.keys()
        at_home = (not held.isdisjoint(quest.provinces) for quest in context.scenario.adventures)
        weights = quest_weights(context.tuning, at_home)
        who = context.characters[self.character]
        scores = {
            each: presumed_score(context.tuning, who, *self.abilities, each, lent=lent)
            for each in Ability
        }
        wins = fsum(
            weight * chance(scores[quest.tests], quest_difficulty(context.tuning, quest))
            for quest, weight in zip(context.scenario.adventures, weights.values(), strict=True)
        )
        return wins / sum(weights.values()) if weights else None


def is_the_prison(
    context: SheetContext, province: ProvinceId, captive: CharacterId
) -> Reason | None:
    prison = context.characters[captive].province
    if province == prison:
        return None
    return HeldElsewhere(context.named(captive), prison)


class Rescue(Mission, frozen=True, kw_only=True):
    """Break one of your characters out of a foreign prison. Dangerous.

    It asks for heroism, personal combat and intrigue; Strength or the Open Hand helps with the
    doors. A captive may try to rescue himself or herself, at worse odds. Anyone rescued by another
    carries out this turn's orders.
    """

    title = "Rescue"
    family = Family.HEROISM
    code = "P {province} R {captive}"
    words = "Province {province} to Rescue {captive}"
    abilities = (Ability.HEROISM, Ability.COMBAT, Ability.INTRIGUE)
    dangerous = abroad = True
    captive: OwnCharacterId
    province: AnyProvinceId
    checks = (is_a_captive, is_the_prison)

    def roll(self, context: SheetContext, lent: int = 0, hidden: float = 0) -> float | None:
        spells = context.characters[self.character].spells
        difficulty = rescue_difficulty(
            context.tuning,
            oneself=self.captive == self.character,
            breaks_doors=any(spell in spells for spell in DOOR_BREAKERS),
        )
        return chance(self.presumed_score(context), difficulty + hidden)

    def host(self, context: SheetContext) -> KingdomCode | None:
        return context.characters[self.captive].captor

    def obedience(self, context: SheetContext) -> float:
        return 1 if self.captive == self.character else super().obedience(context)

    def opening(self, context: SheetContext) -> float:
        return 0 if is_ransomed(context, self.captive) else 1

    def rescues(self, captive: CharacterId) -> bool:
        return captive == self.captive


def can_fight(context: SheetContext, character: CharacterId) -> str | None:
    return has_some(context, character, Ability.COMBAT)


def has_someone_to_guard(
    context: SheetContext, character: CharacterId, province: ProvinceId
) -> str | None:
    others = (each for each in context.characters.values() if each.id != character)
    if province == context.view.capital or any(each.province == province for each in others):
        return None
    return f"None of your other characters begins this turn in {context.place(province)}."


class Protect(Mission, frozen=True, kw_only=True):
    """Go to one of your provinces and guard your other characters there.

    It asks for personal combat, intrigue and heroism, and stands against assassins, kidnappers
    and Dispel Magic. At the capital it also guards your prisoners against rescue.
    """

    help_without = {"rules.intrigue": {"assassins, kidnappers and ": ""}}
    title = "Protect a province"
    family = Family.HEROISM
    code = "P P {province}"
    words = "Protect Province {province}"
    abilities = (Ability.COMBAT, Ability.INTRIGUE, Ability.HEROISM)
    province: OwnProvinceId
    warnings = (can_fight, has_someone_to_guard)

    def roll(self, context: SheetContext, lent: int = 0, hidden: float = 0) -> float | None:
        return None
