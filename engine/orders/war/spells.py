"""The strategic spells, each prepared by declaration for an army's next campaign."""

from collections.abc import Collection, Hashable, Iterable
from typing import ClassVar

from engine.events.reasons import Reason
from engine.events.reasons.magic import MustBeWithAnArmy, WasWithNoArmy
from engine.orders.forces.declarations import serves_with
from engine.orders.sheet.checks import is_free, knows
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import OwnCharacterId
from engine.orders.sheet.order import CheckStage, Declaration, Family
from engine.orders.sheet.turn_orders import TurnOrders
from engine.realm.play import Play
from engine.world.scenario import TroopType
from engine.world.terms import STRATEGIC_SPELLS, ArmyId, CharacterId, Rating, Spell

WEATHER = (Spell.RAINS, Spell.SUNBANE)
FEW_RIDERS_AND_BOWS = 1 / 3  # of an army, below which rain is likely to hurt its enemy more
FEW_IN_ARMOUR = 1 / 4  # and below which the sun is


def with_an_army(context: SheetContext, character: CharacterId) -> Reason | None:
    if serves_with(context, character):
        return None
    return MustBeWithAnArmy(context.named(character))


def knows_the_spell(context: SheetContext, order: "PrepareSpell") -> Reason | None:
    return knows(order.spell)(context, order.character)


def replaces_another(context: SheetContext, order: "PrepareSpell") -> str | None:
    prepared = context.characters[order.character].prepared
    if prepared and prepared is not order.spell:
        return f"{context.who(order.character)} will let go of {prepared.label} to prepare this."
    return None


class PrepareSpell(Declaration, frozen=True, kw_only=True):
    family = Family.MAGIC
    stage = CheckStage.AFTERTHOUGHT
    spell: ClassVar[Spell]
    character: OwnCharacterId
    checks = (knows_the_spell, with_an_army)
    warnings = (is_free, replaces_another)

    @property
    def slot(self) -> Hashable:
        return "strategic spell", self.character


class PrepareBlackDeath(PrepareSpell, frozen=True, kw_only=True):
    """Ready a plague for the next invader that the caster's army defends against.

    It kills a great part of the invading troops before battle is joined. It never serves an
    attack, and can be cast only a few times in a life.
    """

    title = "Prepare Black Death"
    code = "B D S {character}"
    words = "Black Death Spell for {character}"
    spell = Spell.BLACK_DEATH


class PrepareForceMarch(PrepareSpell, frozen=True, kw_only=True):
    """Speed the caster's army in its next campaign, to win the choice of ground and of battle."""

    title = "Prepare Force March"
    code = "F M S {character}"
    words = "Force March Spell for {character}"
    spell = Spell.FORCE_MARCH


class PrepareFarSight(PrepareSpell, frozen=True, kw_only=True):
    """Count the enemy exactly in the caster's next campaign, however they hide."""

    title = "Prepare Far Sight"
    code = "F S S {character}"
    words = "Far Sight Spell for {character}"
    spell = Spell.FAR_SIGHT


class PrepareRains(PrepareSpell, frozen=True, kw_only=True):
    """Drench the caster's next campaign. Both sides' mounts are slowed and their bows spoilt."""

    title = "Prepare Rains"
    code = "R S {character}"
    words = "Rains Spell for {character}"
    spell = Spell.RAINS


class PrepareSunbane(PrepareSpell, frozen=True, kw_only=True):
    """Scorch the caster's next campaign, to wear down both sides' armoured troops or end Rains."""

    title = "Prepare Sunbane"
    code = "S S {character}"
    words = "Sunbane Spell for {character}"
    spell = Spell.SUNBANE


def suits(spell: Spell, troops: Iterable[TroopType]) -> bool:
    """Whether a strategic spell is likely to help these troops. Weather falls on both sides."""
    kinds = list(troops)
    if spell is Spell.RAINS:
        spoilt = sum(kind.troop_class.is_mounted or kind.troop_class.is_archer for kind in kinds)
        return spoilt < FEW_RIDERS_AND_BOWS * len(kinds)
    if spell is Spell.SUNBANE:
        return sum(kind.armour >= Rating.GOOD for kind in kinds) < FEW_IN_ARMOUR * len(kinds)
    return True


def spell_to_prepare(
    context: SheetContext, armies: Collection[ArmyId]
) -> tuple[CharacterId, Spell] | None:
    """An idle caster with these invaders, and a spell that would add to those prepared."""
    company = [who for who in context.characters.values() if who.spells and not who.captor]
    company = [who for who in company if serves_with(context, who.id) in armies]
    ordered = {each.character: each.spell for each in context.given(PrepareSpell)}
    ready = {who.id: ordered.get(who.id, who.prepared) for who in company}
    useless = {Spell.BLACK_DEATH, *ready.values()}
    if not useless.isdisjoint(WEATHER):
        useless.update(WEATHER)
    types = context.scenario.troop_types
    troops = [types[troop.type] for army in armies for troop in context.armies[army].troops]
    options = (
        (who.id, spell)
        for who in company
        if not ready[who.id]
        for spell in who.spells
        if spell in STRATEGIC_SPELLS and spell not in useless and suits(spell, troops)
    )
    return next(options, None)


def prepare_spells(play: Play, turn_orders: TurnOrders) -> None:
    for given in turn_orders.of(PrepareSpell):
        if given.actor.army:
            given.actor.prepared = given.order.spell
            given.done()
        else:
            given.fail(WasWithNoArmy(given.actor.named))
