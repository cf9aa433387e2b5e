"""The commands that cast spells."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Annotated, ClassVar

from engine.events.reasons import Reason
from engine.events.reasons.magic import NotNewlyDead, NotOnOneself, OnlyInPeaceYears
from engine.orders.attempt import freedom, none_succeeds
from engine.orders.missions.intrigue import not_our_prisoner
from engine.orders.missions.mission import Mission, province_is_no_friend, target_is_placed
from engine.orders.missions.whereabouts import doubts_about, presence
from engine.orders.sheet.checks import knows
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import (
    CHARACTER,
    AnyKingdomCode,
    AnyProvinceId,
    ForeignCharacterId,
    OwnCharacterId,
)
from engine.orders.sheet.order import Check, Family, Order, WarningCheck, WarningChecks
from engine.orders.sheet.team_checks import not_a_team_mates_land, serves_no_team_mate
from engine.realm.court.skill import chance
from engine.realm.court.spell_roll import spell_chance
from engine.view.skill import presumed_rating
from engine.world.terms import (
    Ability,
    CharacterId,
    Climate,
    KingdomCode,
    ProvinceId,
    Rating,
    Spell,
    kingdom_of,
)
from engine.world.tuning import Tuning

# 1 where a weather spell helps, -1 where it harms.
WEATHER = {
    Spell.RAINS: {Climate.DRY: 1, Climate.WET: -1},
    Spell.SUNBANE: {Climate.COLD: 1, Climate.DRY: -1},
}


def in_peace_years(context: SheetContext) -> Reason | None:
    return None if context.long_spells_allowed else OnlyInPeaceYears()


def suits_the_land(spell: Spell) -> WarningCheck:
    def weather_is_as_meant(context: SheetContext, province: ProvinceId) -> str | None:
        land = context.scenario.lands[province]
        effect = 0 if land.sea else WEATHER[spell].get(land.climate, 0)
        if effect < 0:
            return province_is_no_friend(context, province)
        if effect > 0:
            return helps_a_friend(context, province)
        kind = "open water" if land.sea else land.climate.label
        return (
            f"{context.place(province)} is {kind}, where {spell.label} seldom makes a difference."
        )

    return weather_is_as_meant


def spares_the_team(spell: Spell) -> Check:
    def weather_is_welcome(context: SheetContext, province: ProvinceId) -> Reason | None:
        """Only where it is sure to help, since the terrain that might suffer can be secret."""
        land = context.scenario.lands[province]
        helps = not land.sea and WEATHER[spell].get(land.climate, 0) > 0
        return None if helps else not_a_team_mates_land(context, province)

    return weather_is_welcome


def helps_a_friend(context: SheetContext, province: ProvinceId) -> str | None:
    if context.is_friendly(province):
        return None
    return f"{context.place(province)} is neither yours nor an ally's, and this will enrich it."


def not_cast_there_twice(context: SheetContext, order: "ProvinceSpell") -> str | None:
    for other in context.given(type(order)):
        if other.province == order.province and other.character != order.character:
            return (
                f"{context.who(other.character)} casts the same spell on that province, "
                "and only the stronger will count."
            )
    return None


class Casting(Mission, frozen=True, kw_only=True):
    family = Family.MAGIC
    abilities: ClassVar[tuple[Ability, ...]] = (Ability.MAGIC,)
    spell: ClassVar[Spell]

    def roll(self, context: SheetContext, lent: int = 0, hidden: float = 0) -> float | None:
        magic = presumed_rating(context.characters[self.character], Ability.MAGIC)
        return spell_chance(context.tuning, magic)

    def unknowns(self, context: SheetContext) -> Iterator[str]:
        yield from super().unknowns(context)
        if not self.dangerous:
            yield "The odds suppose that no enemy dispels the caster's magic."


class ProvinceSpell(Casting, frozen=True, kw_only=True):
    """A spell on a province. `provinces.py` casts all of these, and gives each its effect."""

    province: AnyProvinceId
    warnings: ClassVar[WarningChecks] = (not_cast_there_twice,)

    def opening(self, context: SheetContext) -> float:
        """Rains and Sunbane undo each other."""
        here = (other for other in context.given(ProvinceSpell) if other.province == self.province)
        return none_succeeds(context, [o for o in here if {o.spell, self.spell} == WEATHER.keys()])


class Bless(ProvinceSpell, frozen=True, kw_only=True):
    """Raise the wealth and levy of any province or seazone for a turn, and its loyalty.

    It is cast from anywhere, and does far more in peace years.
    """

    title = "Bless"
    code = "B {province}"
    words = "Bless {province}"
    spell = Spell.BLESS
    help_without = {"calendar.peace": {", and does far more in peace years": ""}}
    checks = (knows(spell),)
    warnings = (helps_a_friend,)


class Curse(ProvinceSpell, frozen=True, kw_only=True):
    """Lower the wealth and levy of any province or seazone for a turn, and its loyalty.

    It is cast from anywhere, and its owner does not learn by whom.
    """

    title = "Curse"
    code = "C {province}"
    words = "Curse {province}"
    spell = Spell.CURSE
    checks = (knows(spell), not_a_team_mates_land)
    warnings = (province_is_no_friend,)


class CastRains(ProvinceSpell, frozen=True, kw_only=True):
    """Bring storms on a province: a boon to dry land, and ruin to wet land, marsh and river."""

    title = "Cast Rains"
    code = "C R {province}"
    words = "Cast Rains on {province}"
    spell = Spell.RAINS
    checks = (knows(spell), spares_the_team(spell))
    warnings = (suits_the_land(spell),)


class CastSunbane(ProvinceSpell, frozen=True, kw_only=True):
    """Bring heat on a province: a boon to cold land, and ruin to dry. It cancels Rains."""

    title = "Cast Sunbane"
    code = "C S {province}"
    words = "Cast Sunbane on {province}"
    spell = Spell.SUNBANE
    checks = (knows(spell), spares_the_team(spell))
    warnings = (suits_the_land(spell),)


def will_stay_to_enjoy_it(context: SheetContext, target: CharacterId) -> str | None:
    if context.characters[target].wanderer:
        return f"{context.who(target)} will soon leave you, and take the gift along."
    return None


class CastLongLife(Casting, frozen=True, kw_only=True):
    """Slow the ageing of one of your characters for good, and perhaps give back some years.

    Only in peace years, and only a few times in the caster's life. The caster may be the target.
    """

    title = "Cast Long Life"
    code = "C L L {target}"
    words = "Cast Long Life on {target}"
    spell = Spell.LONG_LIFE
    help_without = {"calendar.peace": {"in peace years, and only ": ""}}
    target: OwnCharacterId
    checks = (knows(spell), in_peace_years)
    warnings = (will_stay_to_enjoy_it,)

    def opening(self, context: SheetContext) -> float:
        return 1 if self.target == self.character else freedom(context, self.target)

    def tends(self, wizard: CharacterId) -> bool:
        return wizard == self.target


def _not_newly_dead(context: SheetContext, character: CharacterId) -> Reason | None:
    if any(person.id == character for person in context.view.court.fallen):
        return None
    return NotNewlyDead(context.named(character))


FALLEN = replace(
    CHARACTER,
    options=lambda context: (person.id for person in context.view.court.fallen),
    fault=_not_newly_dead,
)


class CastReincarnation(Casting, frozen=True, kw_only=True):
    """Bring back one of your characters who died on the last turn, at the same age.

    Only a few times in the caster's life. Posts, artefacts and used-up spells do not return, and
    an officer who has been replaced cannot be called back.
    """

    title = "Cast Reincarnation"
    code = "C R S {target}"
    words = "Cast Reincarnation Spell on {target}"
    spell = Spell.REINCARNATION
    target: Annotated[CharacterId, FALLEN]
    checks = (knows(spell),)

    def opening(self, context: SheetContext) -> float:
        """Casters try in turn, until one succeeds."""
        ahead = takewhile(lambda other: other != self, context.given(CastReincarnation))
        return none_succeeds(context, [other for other in ahead if other.target == self.target])


class FarSight(Casting, frozen=True, kw_only=True):
    """See into any province, in safety: its exact forces, characters, terrain and trade.

    The seer also overhears any attack that its owner is preparing next to it.
    """

    title = "Far Sight"
    code = "F S {province}"
    words = "Far Sight into {province}"
    spell = Spell.FAR_SIGHT
    province: AnyProvinceId
    checks = (knows(spell),)


class Prophesy(Casting, frozen=True, kw_only=True):
    spell = Spell.PROPHECY
    help_without = {"calendar.peace": {"Only in peace years.": ""}}
    checks = (knows(spell), in_peace_years)


class ProphesyWorld(Prophesy, frozen=True, kw_only=True):
    """Foretell the next peace, the coming of the Ice Age and the deaths of monarchs.

    Only in peace years. What is foretold is true, and a greater prophet sees more sharply.
    """

    title = "Prophesy for the world"
    help_without = {"calendar.peace": {"the next peace, ": "", "Only in peace years.": ""}}
    code = "P W"
    words = "Prophesy World"


class ProphesyKingdom(Prophesy, frozen=True, kw_only=True):
    """Foretell who will come to a kingdom's court, and when age will take those who are there.

    Only in peace years. The kingdom may be your own. A greater prophet sees more.
    """

    title = "Prophesy for a kingdom"
    code = "P K {kingdom}"
    words = "Prophesy Kingdom {kingdom}"
    kingdom: AnyKingdomCode


def not_on_oneself(
    context: SheetContext, character: CharacterId, target: CharacterId
) -> Reason | None:
    if character == target:
        return NotOnOneself()
    return None


def target_is_an_envoy(context: SheetContext, target: CharacterId) -> str | None:
    command = context.command_to(target)
    asked = getattr(command, "abilities", ())
    if isinstance(command, Order) and (
        command.family is Family.DIPLOMACY or Ability.DIPLOMACY in asked
    ):
        return None
    return f"{context.who(target)} has no command that asks for diplomacy, so the spell is wasted."


def eloquence(tuning: Tuning, magic: int) -> int:
    """The points of diplomacy that a caster lends."""
    return tuning.court.eloquence[min(Rating.SUPERIOR, magic)]


class CastDiplomacy(Casting, frozen=True, kw_only=True):
    """Raise the diplomacy of another of your characters for this turn."""

    title = "Cast Diplomacy"
    code = "C D {target}"
    words = "Cast Diplomacy on {target}"
    spell = Spell.DIPLOMACY
    target: OwnCharacterId
    checks = (knows(spell), not_on_oneself)
    warnings = (target_is_an_envoy,)

    def opening(self, context: SheetContext) -> float:
        return freedom(context, self.target)

    def lends(self, context: SheetContext, envoy: CharacterId) -> int:
        if envoy != self.target:
            return 0
        magic = presumed_rating(context.characters[self.character], Ability.MAGIC)
        return eloquence(context.tuning, magic)


def dispel_difficulty(tuning: Tuning, magic: int) -> int:
    """Each step of the target's magic above GOOD makes it a point harder."""
    return tuning.court.dangerous + magic - Rating.GOOD


def target_has_magic(context: SheetContext, target: CharacterId) -> str | None:
    known = context.view.intel.characters.get(target)
    if known and known.fact.abilities and not (known.fact.abilities.magic or known.fact.spells):
        return f"{context.who(target)} was reported to have no magic."
    return None


class Dispel(Casting, frozen=True, kw_only=True):
    """Stop a foreign character from working any magic this turn. Dangerous.

    The caster must go to the province where the target begins the turn. It asks for magic and
    intrigue, and the target's own magic resists.
    """

    title = "Dispel Magic"
    code = "P {province} D {target}"
    words = "Province {province} to Dispel {target}"
    spell = Spell.DISPEL
    abilities = (Ability.MAGIC, Ability.MAGIC, Ability.INTRIGUE)
    dangerous = abroad = True
    target: ForeignCharacterId
    province: AnyProvinceId
    checks = (knows(spell), serves_no_team_mate, not_our_prisoner)
    warnings = (target_is_placed, target_has_magic)

    def roll(self, context: SheetContext, lent: int = 0, hidden: float = 0) -> float | None:
        known = context.view.intel.characters.get(self.target)
        magic = known.fact.abilities.magic if known and known.fact.abilities else Rating.GOOD
        return chance(
            self.presumed_score(context), dispel_difficulty(context.tuning, magic) + hidden
        )

    def opening(self, context: SheetContext) -> float:
        known = context.view.intel.characters.get(self.target)
        spellless = known is not None and known.fact.spells == ()
        return 0 if spellless else presence(context, self.target, self.province)

    def host(self, context: SheetContext) -> KingdomCode | None:
        return kingdom_of(self.target)

    def unknowns(self, context: SheetContext) -> Iterator[str]:
        yield from super().unknowns(context)
        yield from doubts_about(context, self.target)
