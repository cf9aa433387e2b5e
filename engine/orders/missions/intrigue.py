"""The commands of intrigue: spying, counterspying, assassination, kidnapping and unrest."""

from collections.abc import Iterator
from typing import ClassVar

from engine.events.reasons import Reason
from engine.events.reasons.missions import NoStrikeOnTurnOne, UnderYourProtection
from engine.orders.attempt import none_succeeds
from engine.orders.missions.mission import (
    Mission,
    has_some,
    province_is_no_friend,
    target_is_no_friend,
    target_is_placed,
)
from engine.orders.missions.whereabouts import doubts_about, presence
from engine.orders.sheet.checks import not_in_debt
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import (
    AnyProvinceId,
    ForeignCharacterId,
    ForeignKingdomCode,
    ForeignProvinceId,
    OwnProvinceId,
)
from engine.orders.sheet.order import Checks, Family
from engine.orders.sheet.team_checks import (
    not_a_team_mate,
    not_a_team_mates_land,
    serves_no_team_mate,
)
from engine.realm.court.skill import chance
from engine.view.skill import presumed_score
from engine.world.terms import (
    PRESUMED,
    Abilities,
    Ability,
    CharacterId,
    KingdomCode,
    ProvinceId,
    Rating,
    Spell,
    Talents,
    kingdom_of,
)
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule


def can_pay_for_plots(context: SheetContext) -> Reason | None:
    return None if context.view.standing.exiled else not_in_debt(context)


class Infiltration(Mission, frozen=True, kw_only=True):
    family = Family.INTRIGUE
    rule = OptionalRule.INTRIGUE
    dangerous = abroad = True
    checks: ClassVar[Checks] = (can_pay_for_plots,)

    @classmethod
    def price(cls, tuning: Tuning) -> Talents:
        return tuning.court.spying_price

    def usual_guard(self, tuning: Tuning) -> float:
        return tuning.court.usual_watch


class KingdomSpying(Infiltration, frozen=True, kw_only=True):
    kingdom: ForeignKingdomCode
    checks = (not_a_team_mate,)

    def host(self, context: SheetContext) -> KingdomCode | None:
        return self.kingdom

    def usual_guard(self, tuning: Tuning) -> float:
        return tuning.court.usual_counterspy


class ProvinceSpying(Infiltration, frozen=True, kw_only=True):
    province: ForeignProvinceId
    checks = (not_a_team_mates_land,)

    def host(self, context: SheetContext) -> KingdomCode | None:
        return context.owner(self.province)


class SpyOnArmies(KingdomSpying, frozen=True, kw_only=True):
    """Estimate a kingdom's whole strength and find its imperial armies. Dangerous.

    It asks for intrigue and military command. A triumph brings exact counts, and the attacks that
    the kingdom is preparing.
    """

    title = "Spy on a kingdom's military"
    code = "S K M {kingdom}"
    words = "Spy Kingdom Military of {kingdom}"
    abilities = (Ability.INTRIGUE, Ability.COMMAND)


class SpyOnTreasury(KingdomSpying, frozen=True, kw_only=True):
    """Learn how a kingdom's treasury stands, and who its allies are. Dangerous.

    It asks for intrigue and rulership. A triumph also finds the trade routes through its land.
    """

    title = "Spy on a kingdom's treasury"
    code = "S K T {kingdom}"
    words = "Spy Kingdom Treasury of {kingdom}"
    abilities = (Ability.INTRIGUE, Ability.RULERSHIP)


class SpyOnCourt(KingdomSpying, frozen=True, kw_only=True):
    """Learn the names, abilities, spells and whereabouts of some of a court. Dangerous.

    It asks for intrigue and diplomacy. A triumph reports on the whole court. Even the two
    officers, whose abilities their own kingdom is not told, are seen as they are.
    """

    title = "Spy on a court"
    code = "S C {kingdom}"
    words = "Spy Court of {kingdom}"
    abilities = (Ability.INTRIGUE, Ability.DIPLOMACY)


class SpyOnGarrison(ProvinceSpying, frozen=True, kw_only=True):
    """Count the troops in a province, and learn who is with them. Dangerous.

    It asks for intrigue and military command. A triumph brings exact counts.
    """

    title = "Spy on a province's military"
    code = "S {province} M"
    words = "Spy {province} Military"
    abilities = (Ability.INTRIGUE, Ability.COMMAND)


def not_yet_surveyed(context: SheetContext, province: ProvinceId) -> str | None:
    if province in context.view.intel.surveys:
        return (
            f"You already know the terrain of {context.place(province)}; only its mood can change."
        )
    return None


class SpyOnTerrain(ProvinceSpying, frozen=True, kw_only=True):
    """Survey a province's terrain, its trade routes and its people's loyalty. Dangerous.

    It asks for intrigue, heroism and military command. A triumph surveys its neighbours too.
    """

    title = "Spy on a province's terrain"
    code = "S {province} T"
    words = "Spy {province} Terrain"
    abilities = (Ability.INTRIGUE, Ability.HEROISM, Ability.COMMAND)
    warnings = (not_yet_surveyed,)


class SpyOnWorld(Mission, frozen=True, kw_only=True):
    """Listen to travellers for news of armies, treasuries, alliances and courts anywhere.

    It asks for intrigue and diplomacy. It is the one safe kind of spying, and nothing guards
    against it. News of a neighbour is far likelier than news of any other kingdom.
    """

    title = "World spying"
    family = Family.INTRIGUE
    rule = OptionalRule.INTRIGUE
    code = "W S"
    words = "World Spying"
    abilities = (Ability.INTRIGUE, Ability.DIPLOMACY)

    def roll(self, context: SheetContext, lent: int = 0, hidden: float = 0) -> float | None:
        return chance(self.presumed_score(context, lent), context.tuning.court.world_spying)


def has_a_nose_for_it(context: SheetContext, character: CharacterId) -> str | None:
    return has_some(context, character, Ability.INTRIGUE)


class Counterspying(Mission, frozen=True, kw_only=True):
    family = Family.INTRIGUE
    rule = OptionalRule.INTRIGUE
    abilities = (Ability.INTRIGUE, Ability.COMBAT)
    warnings = (has_a_nose_for_it,)

    def roll(self, context: SheetContext, lent: int = 0, hidden: float = 0) -> float | None:
        return None


class CounterspyKingdom(Counterspying, frozen=True, kw_only=True):
    """Guard the secrets of your armies and treasury, and hinder other intruders a little.

    It asks for intrigue and personal combat.
    """

    title = "Counterspy the kingdom"
    code = "C K"
    words = "Counterspy Kingdom"


class CounterspyCourt(Counterspying, frozen=True, kw_only=True):
    """Guard your court against spies, and hinder other intruders a little.

    It asks for intrigue and personal combat.
    """

    title = "Counterspy the court"
    code = "C C"
    words = "Counterspy Court"


class CounterspyProvince(Counterspying, frozen=True, kw_only=True):
    """Guard one province against spies and agitators, and hinder other intruders a little.

    It asks for intrigue and personal combat.
    """

    title = "Counterspy a province"
    code = "C P {province}"
    words = "Counterspy Province {province}"
    province: OwnProvinceId


class FomentUnrest(Infiltration, frozen=True, kw_only=True):
    """Stir up a foreign province, to lower its loyalty and its yield. Dangerous.

    It asks for intrigue, diplomacy and rulership. A conquered province that grows disloyal enough
    may rebel.
    """

    title = "Foment unrest"
    code = "F U {province}"
    words = "Foment Unrest in {province}"
    abilities = (Ability.INTRIGUE, Ability.DIPLOMACY, Ability.RULERSHIP)
    province: ForeignProvinceId
    checks = (not_a_team_mates_land,)
    warnings = (province_is_no_friend,)

    @classmethod
    def price(cls, tuning: Tuning) -> Talents:
        return tuning.court.unrest_price

    def host(self, context: SheetContext) -> KingdomCode | None:
        return context.owner(self.province)


def not_on_turn_one(context: SheetContext) -> Reason | None:
    if context.view.today.turn == 1:
        return NoStrikeOnTurnOne()
    return None


def not_our_prisoner(context: SheetContext, target: CharacterId) -> Reason | None:
    if target in context.view.court.prisoners:
        return UnderYourProtection(context.named(target))
    return None


def strike_difficulty(tuning: Tuning, target: Abilities, *, monarch: bool) -> int:
    """Each step of the target's combat or intrigue above ADEQUATE makes it a point harder."""
    wariness = max(target.combat, target.intrigue) - Rating.ADEQUATE
    return tuning.court.dangerous + wariness + tuning.court.royal_guard * monarch


class Strike(Infiltration, frozen=True, kw_only=True):
    """A blow at one foreign character, who must have begun the turn in the province named."""

    target: ForeignCharacterId
    province: AnyProvinceId
    checks = (not_on_turn_one, serves_no_team_mate, not_our_prisoner)
    warnings = (target_is_placed, target_is_no_friend)

    def asks_for(self, *, sorcerer: bool) -> tuple[Ability, ...]:
        """Against one who has magic, magic takes the place of the third ability."""
        return (*self.abilities[:2], Ability.MAGIC) if sorcerer else self.abilities

    def edge(self, tuning: Tuning, *, mesmerist: bool) -> int:
        return 0

    def roll(self, context: SheetContext, lent: int = 0, hidden: float = 0) -> float | None:
        intel, who = context.view.intel, context.characters[self.character]
        known, throne = (
            intel.characters.get(self.target),
            intel.monarchs.get(kingdom_of(self.target)),
        )
        abilities = known.fact.abilities if known else None
        monarch = throne is not None and throne.fact.person.id == self.target
        asked = self.asks_for(sorcerer=bool(abilities and abilities.magic))
        ours = presumed_score(context.tuning, who, *asked)
        ours += self.edge(context.tuning, mesmerist=Spell.MESMERISM in who.spells)
        difficulty = strike_difficulty(context.tuning, abilities or PRESUMED, monarch=monarch)
        return chance(ours, difficulty + hidden)

    def usual_guard(self, tuning: Tuning) -> float:
        return tuning.court.usual_bodyguard

    def opening(self, context: SheetContext) -> float:
        """Of several who reach one target, an assassin comes first, and then the ablest."""

        def rank(order: Strike) -> tuple[bool, float | None, str]:
            return isinstance(order, Assassinate), order.roll(context), order.character

        ahead = [
            other
            for other in context.given(Strike)
            if (other.target, other.province) == (self.target, self.province)
            and rank(other) > rank(self)
        ]
        return presence(context, self.target, self.province) * none_succeeds(context, ahead)

    def host(self, context: SheetContext) -> KingdomCode | None:
        return kingdom_of(self.target)

    def unknowns(self, context: SheetContext) -> Iterator[str]:
        yield from super().unknowns(context)
        yield from doubts_about(context, self.target)


class Assassinate(Strike, frozen=True, kw_only=True):
    """Kill a foreign character. Dangerous, and not allowed on turn 1.

    Name the province where the target begins the turn. It asks for intrigue and personal combat,
    and for magic too against a target who has any.
    """

    title = "Assassinate"
    code = "P {province} A {target}"
    words = "Province {province} to Assassinate {target}"
    abilities = (Ability.INTRIGUE, Ability.COMBAT)

    @classmethod
    def price(cls, tuning: Tuning) -> Talents:
        return tuning.court.murder_price


class Kidnap(Strike, frozen=True, kw_only=True):
    """Seize a foreign character, to hold or to ransom. Dangerous, and not allowed on turn 1.

    Name the province where the target begins the turn. It asks for intrigue, personal combat and
    heroism, or magic against a target who has any. Mesmerism helps.
    """

    title = "Kidnap"
    code = "P {province} K {target}"
    words = "Province {province} to Kidnap {target}"
    abilities = (Ability.INTRIGUE, Ability.COMBAT, Ability.HEROISM)

    @classmethod
    def price(cls, tuning: Tuning) -> Talents:
        return tuning.court.kidnap_price

    def edge(self, tuning: Tuning, *, mesmerist: bool) -> int:
        return tuning.court.beguiling * mesmerist
