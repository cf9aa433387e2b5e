"""Creatures come to an army, serve for a while, and leave."""

from collections.abc import Iterator
from typing import ClassVar

from engine.events.reasons import Reason
from engine.events.reasons.forces import ArmyGone
from engine.events.reasons.magic import CasterDispelled
from engine.optional.hero_checks import (
    can_be_afforded,
    falls_short,
    is_no_officer,
    outlays_exceed_the_treasury,
    pay_outlay,
)
from engine.optional.summoning.events import CreaturesCame, CreaturesLeft, SummonerMauled
from engine.optional.summoning.fields import CreatureNumber, creature_of
from engine.optional.summoning.reasons import (
    AlreadyHoldsCreatures,
    KindNotTaught,
    NoRoomForCreatures,
    NothingCame,
    NotItsGround,
    NotToAFleet,
)
from engine.orders.forces.releasing import fit_for_service
from engine.orders.missions.mission import Mission
from engine.orders.sheet.checks import army_not_in_battle
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import OwnArmyId
from engine.orders.sheet.order import Family
from engine.orders.sheet.turn_orders import GivenOrder, TurnOrders
from engine.orders.war.forms import RaidOrders
from engine.realm.armies import enlist
from engine.realm.court.death_and_capture import kill, wound
from engine.realm.court.spell_roll import spell_chance
from engine.realm.play import Play
from engine.view.skill import presumed_rating
from engine.world.army_facts import tally
from engine.world.scenario import Creature, CreatureKind, Land, Realm, Scenario
from engine.world.state.army import Army, Troop
from engine.world.state.heroes import SummonedBand
from engine.world.state.kingdom import Account
from engine.world.terms import Ability, ArmyId, CharacterId, Talents
from engine.world.troops import discharge, recruit, troops_of
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule


def is_taught(realm: Realm, creature: Creature) -> bool:
    return creature.kind in (realm.leanings.creatures or CreatureKind)


def can_be_had(tuning: Tuning, creature: Creature, land: Land) -> bool:
    share = sum(land.terrains.get(terrain, 0) for terrain in creature.ground)
    return not creature.ground or share >= tuning.summoning.own_ground


def stay_of(tuning: Tuning, creature: Creature) -> int:
    bound = creature.kind is CreatureKind.ELEMENTAL
    return tuning.summoning.bound_stay if bound else tuning.summoning.stay


def comers(tuning: Tuning, creature: Creature, serving: int) -> int:
    """How many troops would join an army of this size."""
    return max(0, min(creature.troops, tuning.war.army_limit - serving))


def offering(scenario: Scenario, creature: Creature, troops: int) -> Talents:
    return troops * scenario.troop_types[creature.troop_type].price


def holds_none(context: SheetContext, character: CharacterId) -> Reason | None:
    held = (band for band in context.view.summoned if band.summoner.id == character)
    band = next(held, None)
    return AlreadyHoldsCreatures(context.named(character), band.creature) if band else None


def people_are_taught(context: SheetContext, creature: int) -> Reason | None:
    called = creature_of(context.scenario, creature)
    return None if is_taught(context.realm, called) else KindNotTaught(called.kind.plural)


def magic_reaches(context: SheetContext, character: CharacterId, creature: int) -> Reason | None:
    needed = creature_of(context.scenario, creature).magic
    return falls_short(context, character, Ability.MAGIC, needed)


def can_take_creatures(context: SheetContext, army: ArmyId) -> Reason | None:
    force = context.armies[army]
    if force.kind.is_naval or context.scenario.lands[force.province].sea:
        return NotToAFleet(army)
    return NoRoomForCreatures(army) if len(force.troops) >= context.tuning.war.army_limit else None


def stands_on_its_ground(context: SheetContext, creature: int, army: ArmyId) -> Reason | None:
    called, province = creature_of(context.scenario, creature), context.armies[army].province
    if can_be_had(context.tuning, called, context.scenario.lands[province]):
        return None
    return NotItsGround(called.name, province, tuple(each.label for each in called.ground))


def _called_to(context: SheetContext, army: ArmyId) -> int:
    return sum(each.troops(context) for each in context.given(Summon) if each.army == army)


def crowds_the_army(context: SheetContext, army: ArmyId) -> str | None:
    room = context.tuning.war.army_limit - len(context.armies[army].troops)
    if _called_to(context, army) <= room:
        return None
    return f"{army} has room for only {room} more, so not all that are called to it can come."


def spoils_a_raid(context: SheetContext, army: ArmyId) -> str | None:
    raiding = any(army in form.force for form in context.given(RaidOrders))
    if not (raiding and context.armies[army].kind.is_imperial):
        return None
    limit = context.tuning.war.raid.limit
    if fit_for_service(context, army).total() + _called_to(context, army) <= limit:
        return None
    return f"If they come, {army} will have more than {limit} troops, and cannot make its raid."


def what_will_come(context: SheetContext, order: "Summon") -> str | None:
    called, tuning = creature_of(context.scenario, order.creature), context.tuning
    troops, last = order.troops(context), context.view.today.turn + stay_of(tuning, called) - 1
    said = context.scenario.words.say(
        f"{troops} {'troop' if troops == 1 else 'troops'} would come, for "
        f"{order.outlay(context):,} talents, and stay until turn {last} at the latest."
    )
    if called.kind is CreatureKind.MONSTER:
        said += f" Monsters turn on their summoner {tuning.summoning.turning:.0%} of the time."
    return said


class Summon(Mission, frozen=True, kw_only=True):
    """Call creatures to one of your armies, in time for this turn's battles.

    Your people must be taught their kind, the summoner must have enough magic, and the army must
    begin the turn on ground where they can be had. The call is made from anywhere, and a
    summoner who is with that army stays with it. The offering is paid only if they come. A
    summoner holds one band at a time.

    They leave after their first battle, but for elementals. Monsters may then turn on their
    summoner.
    """

    title = "Summon"
    family = Family.MAGIC
    rule = OptionalRule.SUMMONING
    abilities: ClassVar[tuple[Ability, ...]] = (Ability.MAGIC,)
    code = "S C {creature} {army}"
    words = "Summon Creature {creature} to {army}"
    creature: CreatureNumber
    army: OwnArmyId
    checks = (
        *(is_no_officer, holds_none, people_are_taught, magic_reaches),
        *(army_not_in_battle, can_take_creatures, stands_on_its_ground, can_be_afforded),
    )
    warnings = (outlays_exceed_the_treasury, crowds_the_army, spoils_a_raid)
    notes = (what_will_come,)

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        numbers = tuning.summoning
        return f"They serve for up to {numbers.stay} turns, and elementals {numbers.bound_stay}."

    def stays_with(self, army: ArmyId | None) -> bool:
        return army == self.army

    def troops(self, context: SheetContext) -> int:
        called = creature_of(context.scenario, self.creature)
        return comers(context.tuning, called, len(context.armies[self.army].troops))

    def outlay(self, context: SheetContext) -> Talents:
        called = creature_of(context.scenario, self.creature)
        return offering(context.scenario, called, self.troops(context))

    def roll(self, context: SheetContext, lent: int = 0, hidden: float = 0) -> float | None:
        magic = presumed_rating(context.characters[self.character], Ability.MAGIC)
        return spell_chance(context.tuning, magic)

    def unknowns(self, context: SheetContext) -> Iterator[str]:
        yield from super().unknowns(context)
        yield "The odds suppose that no enemy dispels the summoner's magic."


def summon_creatures(play: Play, turn_orders: TurnOrders) -> None:
    for given in turn_orders.of(Summon):
        caster, army = given.actor, play.world.armies[given.kingdom].get(given.order.army)
        chance = spell_chance(play.tuning, caster.rating(Ability.MAGIC))
        if army is None:
            given.fail(ArmyGone(given.order.army))
        elif caster.id in play.flags.dispelled:
            given.fail(CasterDispelled(caster.named))
        elif not play.dice("summoning", caster.id).chance(chance):
            given.fail(NothingCame(caster.named))
        else:
            _bind(play, given, army)


def _bind(play: Play, given: GivenOrder[Summon], army: Army) -> None:
    called, summoner = creature_of(play.scenario, given.order.creature), given.actor.person
    count = comers(play.tuning, called, len(army.troops))
    cost = offering(play.scenario, called, count)
    if not count:
        given.fail(NoRoomForCreatures(army.id))
    elif pay_outlay(play, given, Account.SUMMONING, cost):
        troops = recruit(play.world, given.kingdom, called.troop_type, count)
        enlist(play, army, troops)
        last = play.date.turn + stay_of(play.tuning, called) - 1
        ids = tuple(troop.id for troop in troops)
        play.world.summoned.append(
            SummonedBand(summoner=summoner, creature=called.name, troops=ids, last_turn=last)
        )
        came = CreaturesCame(
            who=summoner, troops=tally(troops), army=army.id, last_turn=last, talents=cost
        )
        play.tell(given.kingdom, came)
        given.done()


def dismiss_creatures(play: Play) -> None:
    """Those that have fought or served their time leave, unless they are drawn up for battle.

    Monsters that were disbanded have gone free too.
    """
    world, staying = play.world, []
    for band in world.summoned:
        kingdom, creature = world.kingdoms[band.kingdom], play.scenario.creatures[band.creature]
        troops = [troop for troop in troops_of(world, kingdom) if troop.id in band.troops]
        freed = [troop for troop in play.flags.disbanded[band.kingdom] if troop.id in band.troops]
        fought = creature.kind is not CreatureKind.ELEMENTAL and any(t.experience for t in troops)
        done = fought or play.date.turn >= band.last_turn
        if troops and done and not _awaits_battle(play, band):
            discharge(world, kingdom, troops)
            left = CreaturesLeft(who=band.summoner, troops=tally(troops), fought=fought)
            play.tell(band.kingdom, left)
            freed += troops
        elif troops:
            staying.append(band)
        if freed and creature.kind is CreatureKind.MONSTER:
            _turn_on_summoner(play, band, freed)
    world.summoned = staying


def _awaits_battle(play: Play, band: SummonedBand) -> bool:
    return any(
        play.world.wars.engages(band.kingdom, army.id)
        for army in play.world.armies[band.kingdom].values()
        if any(troop.id in band.troops for troop in army.troops)
    )


def _turn_on_summoner(play: Play, band: SummonedBand, troops: list[Troop]) -> None:
    """They cannot reach one who lies in a dungeon."""
    summoner, numbers = play.world.character(band.summoner.id), play.tuning.summoning
    dice = play.dice("monsters", band.summoner.id)
    if summoner is None or summoner.captivity or not dice.chance(numbers.turning):
        return
    slain = dice.chance(numbers.slain)
    play.tell(band.kingdom, SummonerMauled(who=summoner.person, troops=tally(troops), slain=slain))
    if slain:
        kill(play, summoner)
    else:
        wound(play, summoner, numbers.wounds)
