"""The order for each great spell. A sheet has one slot for them all."""

from collections.abc import Hashable
from typing import ClassVar

from engine.events.reasons import Reason
from engine.optional.black_magic.reasons import (
    CastleBeyondMagic,
    NoUnwillingVassal,
    NoWallsToGrind,
    NoYokeToBreak,
    SpellNotFound,
    TooLittleBlood,
)
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import ForeignKingdomCode, ForeignProvinceId
from engine.orders.sheet.order import Checks, Declaration, Family, WarningChecks
from engine.orders.sheet.team_checks import not_a_team_mate, not_a_team_mates_land
from engine.orders.war.forms import InvasionOrders
from engine.world.great_spells import GreatSpell
from engine.world.state.coven import Coven
from engine.world.terms import KingdomCode, ProvinceId
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule


def coven_of(context: SheetContext) -> Coven:
    return context.view.coven or Coven()


def blood_for(context: SheetContext, spell: GreatSpell) -> int:
    return context.tuning.black_magic.blood_for(spell, coven_of(context).screens)


def besieged(context: SheetContext) -> list[KingdomCode]:
    """The kingdoms whose main castles our armies attack on this turn."""
    attacked = [form.province for form in context.given(InvasionOrders) if form.force]
    attacked += [each.province for each in context.view.wars.battles.values() if each.attacking]
    realms, moved = context.scenario.realms, context.view.capitals
    owners = {province: context.owner(province) for province in attacked}
    return [
        owner
        for province, owner in owners.items()
        if owner in realms and province == moved.get(owner, realms[owner].capital)
    ]


def is_held(context: SheetContext, spell: GreatSpell) -> Reason | None:
    return None if spell in coven_of(context).spells else SpellNotFound(spell)


def can_cast(spell: GreatSpell) -> Checks:
    def has_the_spell_and_the_blood(context: SheetContext) -> Reason | None:
        needed, held = blood_for(context, spell), coven_of(context).blood
        short = TooLittleBlood(spell, needed, held) if held < needed else None
        return is_held(context, spell) or short

    return (has_the_spell_and_the_blood,)


def what_it_takes(context: SheetContext, order: "GreatCasting") -> str:
    coven = coven_of(context)
    chance = context.tuning.black_magic.chance(coven.mages)
    return (
        f"It takes {blood_for(context, order.great_spell)} of your {coven.blood} adder blood, and "
        f"your mages get it right {chance:.0%} of the time."
    )


def castle_is_low(context: SheetContext) -> Reason | None:
    highest = context.tuning.black_magic.fortification
    low = context.view.castles.get(context.view.capital, highest) < highest
    return None if low else CastleBeyondMagic(highest)


def has_walls(context: SheetContext, province: ProvinceId) -> Reason | None:
    held = context.owner(province) in context.scenario.realms
    return None if held and context.view.castles.get(province, 0) > 1 else NoWallsToGrind(province)


def is_held_by_force(context: SheetContext, kingdom: KingdomCode) -> Reason | None:
    bond = context.view.fealties.get(kingdom)
    return None if bond and not bond.willing else NoUnwillingVassal(kingdom)


def bears_a_yoke(context: SheetContext) -> Reason | None:
    overlord = context.view.overlord
    return not_a_team_mate(context, overlord) if overlord else NoYokeToBreak()


def besieges_them(context: SheetContext, kingdom: KingdomCode) -> str | None:
    if kingdom in besieged(context):
        return None
    return f"You attack no main castle of {context.name(kingdom)} this turn, so it would be wasted."


def besieges_anyone(context: SheetContext) -> str | None:
    return (
        None if besieged(context) else "You attack no main castle this turn, so it would be wasted."
    )


class GreatCasting(Declaration, frozen=True, kw_only=True):
    family = Family.BLACK_MAGIC
    rule = OptionalRule.BLACK_MAGIC
    great_spell: ClassVar[GreatSpell]
    needs: ClassVar[OptionalRule | None] = None  # without this rule too, it is never found
    offensive: ClassVar[bool] = False  # the victim's mages may deflect it
    notes: ClassVar[WarningChecks] = (what_it_takes,)

    @classmethod
    def effect(cls, tuning: Tuning) -> str:
        """The figures of what it does, if it has any."""
        return ""

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        row = tuning.black_magic.spells[cls.great_spell]
        needs = f"It is found from magic level {row.level}, and takes {row.blood} adder blood."
        return f"{cls.effect(tuning)} {needs} {'It can be deflected.' * cls.offensive}"

    @property
    def slot(self) -> Hashable:
        return "great spell"


class CastingOnKingdom(GreatCasting, frozen=True, kw_only=True):
    kingdom: ForeignKingdomCode
    checks: ClassVar[Checks] = (not_a_team_mate,)


class CastScreen(GreatCasting, frozen=True, kw_only=True):
    """No invader can enter your main castle this turn, and a set piece that waits there is off.

    It stops no raid, and no invader who casts Backdoor.
    """

    title = "Cast Screen"
    great_spell = GreatSpell.SCREEN
    code = words = "Cast Screen"
    checks = can_cast(great_spell)

    @classmethod
    def effect(cls, tuning: Tuning) -> str:
        return f"Each one takes {tuning.black_magic.screen_blood} more adder blood than your last."


class CastGoldenAss(GreatCasting, frozen=True, kw_only=True):
    """Conjure money into your treasury, before this turn's upkeep falls due."""

    title = "Cast Golden Ass"
    great_spell = GreatSpell.GOLDEN_ASS
    code = words = "Cast Golden Ass"
    checks = can_cast(great_spell)

    @classmethod
    def effect(cls, tuning: Tuning) -> str:
        return f"It brings {tuning.black_magic.golden_ass} talents, and one for each magic level."


class CastBanquet(GreatCasting, frozen=True, kw_only=True):
    """Feast the priests, so that they speak well of you."""

    title = "Cast Banquet"
    great_spell = GreatSpell.BANQUET
    needs = OptionalRule.FAITH
    code = words = "Cast Banquet"
    checks = can_cast(great_spell)

    @classmethod
    def effect(cls, tuning: Tuning) -> str:
        return f"Your faith rises by {tuning.black_magic.banquet}."


class CastFortification(GreatCasting, frozen=True, kw_only=True):
    """Raise your main castle by one class, after the turn's fighting."""

    title = "Cast Fortification"
    great_spell = GreatSpell.FORTIFICATION
    needs = OptionalRule.CASTLES
    code = words = "Cast Fortification"
    checks = (*can_cast(great_spell), castle_is_low)

    @classmethod
    def effect(cls, tuning: Tuning) -> str:
        return f"It builds no higher than class {tuning.black_magic.fortification}."


class CastWrath(CastingOnKingdom, frozen=True, kw_only=True):
    """Turn the god against another kingdom."""

    title = "Cast Wrath"
    great_spell = GreatSpell.WRATH
    needs = OptionalRule.FAITH
    offensive = True
    code = words = "Cast Wrath on {kingdom}"
    checks = can_cast(great_spell)

    @classmethod
    def effect(cls, tuning: Tuning) -> str:
        return f"Its faith falls by {tuning.black_magic.wrath}."


class CastPoison(CastingOnKingdom, frozen=True, kw_only=True):
    """Kill the monarch of a vassal that you hold by force, and scatter its following.

    The heir reigns, and is your vassal still. It does not work on one that submitted.
    """

    title = "Cast Poison"
    great_spell = GreatSpell.POISON
    needs = OptionalRule.VASSALS
    offensive = True
    code = words = "Cast Poison on {kingdom}"
    checks = (*can_cast(great_spell), is_held_by_force)


class CastSledge(GreatCasting, frozen=True, kw_only=True):
    """Break free of your overlord at the end of the turn. No other vassal comes with you.

    If a rebellion has freed you by then, the spell is kept.
    """

    title = "Cast Sledge"
    great_spell = GreatSpell.SLEDGE
    needs = OptionalRule.VASSALS
    code = words = "Cast Sledge"
    checks = (*can_cast(great_spell), bears_a_yoke)

    @classmethod
    def effect(cls, tuning: Tuning) -> str:
        faith = tuning.black_magic.sledge
        return f"You gain {faith} faith, and your overlord loses as much." * tuning.rules.faith


class CastBackdoor(CastingOnKingdom, frozen=True, kw_only=True):
    """Let your armies through any Screen that a kingdom casts this turn.

    It is spent even if there is no Screen.
    """

    title = "Cast Backdoor"
    great_spell = GreatSpell.BACKDOOR
    code = words = "Cast Backdoor on {kingdom}"
    checks = can_cast(great_spell)
    warnings = (besieges_them,)


class CastCharisma(CastingOnKingdom, frozen=True, kw_only=True):
    """Lure troops from another kingdom's largest army, after the turn's fighting.

    They muster at your capital, armed as your own.
    """

    title = "Cast Charisma"
    great_spell = GreatSpell.CHARISMA
    offensive = True
    code = words = "Cast Charisma on {kingdom}"
    checks = can_cast(great_spell)

    @classmethod
    def effect(cls, tuning: Tuning) -> str:
        return f"Up to {tuning.black_magic.charisma} come."


class CastMagicRaid(CastingOnKingdom, frozen=True, kw_only=True):
    """Draw money out of another kingdom's treasury, and into yours."""

    title = "Cast Magic Raid"
    great_spell = GreatSpell.MAGIC_RAID
    offensive = True
    code = words = "Cast Magic Raid on {kingdom}"
    checks = can_cast(great_spell)

    @classmethod
    def effect(cls, tuning: Tuning) -> str:
        return f"It takes {tuning.black_magic.magic_raid:.0%}."


class CastPillage(GreatCasting, frozen=True, kw_only=True):
    """Sack the first kingdom that your armies make a vassal this turn, and kill its monarch.

    The kingdom lives on under the heir. If you subjugate nobody, the spell is spent for nothing.
    """

    title = "Cast Pillage"
    great_spell = GreatSpell.PILLAGE
    needs = OptionalRule.VASSALS
    code = words = "Cast Pillage"
    checks = can_cast(great_spell)
    warnings = (besieges_anyone,)

    @classmethod
    def effect(cls, tuning: Tuning) -> str:
        slaves = ", and all its slaves" * tuning.rules.booty
        return f"You take {tuning.black_magic.pillage:.0%} of its treasury{slaves}."


class CastGrinder(GreatCasting, frozen=True, kw_only=True):
    """Shake a foreign castle down by one class, after the turn's fighting."""

    title = "Cast Grinder"
    great_spell = GreatSpell.GRINDER
    needs = OptionalRule.CASTLES
    offensive = True
    code = words = "Cast Grinder on {province}"
    province: ForeignProvinceId
    checks = (*can_cast(great_spell), has_walls, not_a_team_mates_land)


class CastNaught(CastingOnKingdom, frozen=True, kw_only=True):
    """Make the god forget another kingdom: its faith falls to nothing."""

    title = "Cast Naught"
    great_spell = GreatSpell.NAUGHT
    needs = OptionalRule.FAITH
    offensive = True
    code = words = "Cast Naught on {kingdom}"
    checks = can_cast(great_spell)


CASTINGS: tuple[type[GreatCasting], ...] = (
    CastScreen,
    CastGoldenAss,
    CastBanquet,
    CastFortification,
    CastWrath,
    CastPoison,
    CastSledge,
    CastBackdoor,
    CastCharisma,
    CastMagicRaid,
    CastPillage,
    CastGrinder,
    CastNaught,
)
