"""Making artefacts, handing them on, and how many one can bear."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from engine.events.court import ArtefactLost, ArtefactPassed
from engine.events.reasons import Reason
from engine.events.reasons.court import HeldCaptive
from engine.optional.forging.events import ArtefactForged, ForgingSpoilt, ForgingWentOn
from engine.optional.forging.fields import OwnArtefactNumber, RecipeNumber, artefact_of
from engine.optional.forging.reasons import BearsOneAlready, BearsTooMany, DoesNotBearIt
from engine.optional.hero_checks import (
    can_be_afforded,
    falls_short,
    is_no_officer,
    is_no_wanderer,
    outlays_exceed_the_treasury,
    partner_in,
    pay_outlay,
)
from engine.optional.hero_reasons import NeedsTwoCharacters
from engine.orders.missions.mission import Mission
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import OwnCharacterId
from engine.orders.sheet.order import CharacterCommand, Family
from engine.orders.sheet.turn_orders import TurnOrders
from engine.realm.play import Play
from engine.world.scenario import Artefact, Recipe, Scenario
from engine.world.state.character import Character, NamedCharacter
from engine.world.state.heroes import WorkInHand
from engine.world.state.kingdom import Account
from engine.world.terms import Ability, CharacterId, Talents, is_officer
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule


def recipe_of(scenario: Scenario, number: int) -> Recipe:
    return scenario.recipes[artefact_of(scenario, number).name]


def overburdened(
    tuning: Tuning, who: NamedCharacter, borne: Sequence[Artefact], artefact: Artefact
) -> Reason | None:
    """Why one who bears these cannot take up another."""
    if artefact in borne:
        return BearsOneAlready(who, artefact.name)
    most = tuning.forging.most_borne
    return BearsTooMany(who, most) if len(borne) >= most else None


def _cannot_bear(context: SheetContext, character: CharacterId, artefact: int) -> Reason | None:
    borne, wanted = context.characters[character].artefacts, artefact_of(context.scenario, artefact)
    return overburdened(context.tuning, context.named(character), borne, wanted)


def can_make_it(context: SheetContext, character: CharacterId, artefact: int) -> Reason | None:
    """Work that is begun can always be finished."""
    recipe, work = recipe_of(context.scenario, artefact), context.characters[character].work
    if work and work.artefact == recipe.name:
        return None
    return (
        falls_short(context, character, Ability.MAGIC, recipe.magic)
        or falls_short(context, character, recipe.ability or Ability.MAGIC, recipe.magic)
        or _cannot_bear(context, character, artefact)
    )


def when_it_is_done(context: SheetContext, order: "Forge") -> str | None:
    recipe, who = recipe_of(context.scenario, order.artefact), context.characters[order.character]
    begun = who.work and order.goes_on_with(context, who.work.artefact)
    turns = who.work.turns_left if who.work and begun else recipe.turns
    price = "" if begun else context.scenario.words.say(f"It costs {recipe.price:,} talents. ")
    last = context.view.today.turn + turns - 1
    return f"{price}It will be done as turn {last} ends, and {recipe.effect}."


class Forge(Mission, frozen=True, kw_only=True):
    """Make one of the world's artefacts, by several turns of work in a row.

    Its maker needs enough magic, and as much of the ability that it raises. The price is paid on
    the first turn. After that, give the same command or leave the line blank: any other command
    spoils the work, and so does capture. The maker bears what is made.
    """

    title = "Forge an artefact"
    family = Family.MAGIC
    rule = OptionalRule.FORGING
    abilities: ClassVar[tuple[Ability, ...]] = (Ability.MAGIC,)
    code = "F A {artefact}"
    words = "Forge Artefact {artefact}"
    artefact: RecipeNumber
    checks = (is_no_officer, is_no_wanderer, can_make_it, can_be_afforded)
    warnings = (outlays_exceed_the_treasury,)
    notes = (when_it_is_done,)

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        return f"Nobody can bear more than {tuning.forging.most_borne}, or two of a kind."

    def goes_on_with(self, context: SheetContext, artefact: str) -> bool:
        return artefact_of(context.scenario, self.artefact).name == artefact

    def outlay(self, context: SheetContext) -> Talents:
        work = context.characters[self.character].work
        if work and self.goes_on_with(context, work.artefact):
            return 0
        return recipe_of(context.scenario, self.artefact).price

    def roll(self, context: SheetContext, lent: int = 0, hidden: float = 0) -> float | None:
        return None


def bears_it(context: SheetContext, character: CharacterId, artefact: int) -> Reason | None:
    wanted = artefact_of(context.scenario, artefact)
    if wanted in context.characters[character].artefacts:
        return None
    return DoesNotBearIt(context.named(character), wanted.name)


def can_receive_it(
    context: SheetContext, character: CharacterId, artefact: int, recipient: CharacterId
) -> Reason | None:
    if recipient == character:
        return NeedsTwoCharacters(context.named(recipient))
    if context.characters[recipient].captor:
        return HeldCaptive(context.named(recipient))
    return is_no_wanderer(context, recipient) or _cannot_bear(context, recipient, artefact)


class GiveArtefact(Mission, frozen=True, kw_only=True):
    """Carry an artefact to another of your court, who bears it from the end of the turn.

    It takes the giver's turn, and not the recipient's.
    """

    title = "Give an artefact"
    family = Family.HEROISM
    rule = OptionalRule.FORGING
    abilities: ClassVar[tuple[Ability, ...]] = ()
    code = "G A {artefact} {recipient}"
    words = "Give Artefact {artefact} to {recipient}"
    artefact: OwnArtefactNumber
    recipient: OwnCharacterId
    checks = (bears_it, can_receive_it)

    def presumed_score(self, context: SheetContext, lent: int = 0) -> float:
        return 0

    def roll(self, context: SheetContext, lent: int = 0, hidden: float = 0) -> float | None:
        return None


def forge_artefacts(play: Play, turn_orders: TurnOrders) -> None:
    forges = play.world.forges
    _spoil_abandoned_work(play, turn_orders)
    paid: dict[CharacterId, Talents] = {}
    for given in turn_orders.of(Forge):
        smith, recipe = given.actor.id, recipe_of(play.scenario, given.order.artefact)
        if smith not in forges:
            if not pay_outlay(play, given, Account.FORGING, recipe.price):
                continue
            forges[smith] = WorkInHand(artefact=recipe.name, turns_left=recipe.turns)
            paid[smith] = recipe.price
        given.done()
    for key in sorted(forges):
        # A hero who has wandered off loses the turn, and not the work.
        if (who := play.world.character(key)) and key not in play.flags.away:
            _work(play, who, paid.get(key, 0))


def _spoil_abandoned_work(play: Play, turn_orders: TurnOrders) -> None:
    forges = play.world.forges
    commands = {each.order.character: each.order for each in turn_orders.peek(CharacterCommand)}
    for key, work in sorted(forges.items()):
        smith, command = play.world.character(key), commands.get(key)
        goes_on = command is None or (
            isinstance(command, Forge)
            and recipe_of(play.scenario, command.artefact).name == work.artefact
        )
        if smith and goes_on and not smith.captivity:
            continue
        del forges[key]
        if smith:
            play.tell(smith.kingdom, ForgingSpoilt(who=smith.person, artefact=work.artefact))


def _work(play: Play, smith: Character, paid: Talents) -> None:
    work = play.world.forges.pop(smith.id)
    if left := work.turns_left - 1:
        play.world.forges[smith.id] = replace(work, turns_left=left)
        told = ForgingWentOn(
            who=smith.person, artefact=work.artefact, turns_left=left, talents=paid
        )
        play.tell(smith.kingdom, told)
    else:
        smith.artefacts.append(play.scenario.recipes[work.artefact].artefact)
        play.tell(smith.kingdom, ArtefactForged(who=smith.person, artefact=work.artefact))


def give_artefacts(play: Play, turn_orders: TurnOrders) -> None:
    for given in turn_orders.of(GiveArtefact):
        giver, artefact = given.actor, artefact_of(play.scenario, given.order.artefact)
        taker = partner_in(play, given, given.order.recipient)
        if taker is None:
            continue
        if artefact not in giver.artefacts:
            given.fail(DoesNotBearIt(giver.named, artefact.name))
        elif reason := overburdened(play.tuning, taker.named, taker.artefacts, artefact):
            given.fail(reason)
        else:
            giver.artefacts.remove(artefact)
            _hand_over(play, artefact, giver, taker)
            given.done()


def _hand_over(play: Play, artefact: Artefact, giver: Character, taker: Character) -> None:
    taker.artefacts.append(artefact)
    passed = ArtefactPassed(artefact=artefact.name, bearer=giver.person, to=taker.person)
    play.tell(giver.kingdom, passed)


def share_out_artefacts(play: Play) -> None:
    """Whoever has won or inherited more than can be borne keeps the oldest."""
    for bearer in play.world.characters():
        won, bearer.artefacts = bearer.artefacts, []
        for artefact in won:
            if not overburdened(play.tuning, bearer.named, bearer.artefacts, artefact):
                bearer.artefacts.append(artefact)
            elif heir := _fittest_bearer(play, bearer, artefact):
                _hand_over(play, artefact, bearer, heir)
            else:
                lost = ArtefactLost(artefact=artefact.name, bearer=bearer.person)
                play.tell(bearer.kingdom, lost)


def _fittest_bearer(play: Play, bearer: Character, artefact: Artefact) -> Character | None:
    """Never an officer, since the choice would tell of hidden abilities."""
    able = (
        who
        for who in play.world.courts[bearer.kingdom].values()
        if not (who.captivity or who.wanderer or is_officer(who.id) or bearer.captivity)
        if not overburdened(play.tuning, who.named, who.artefacts, artefact)
    )
    return max(able, key=lambda who: who.rating(artefact.ability or Ability.MAGIC), default=None)
