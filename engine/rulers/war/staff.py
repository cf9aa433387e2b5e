"""The adviser who keeps generals, champions and war wizards with the armies."""

from engine.orders.forces.declarations import serves_with
from engine.orders.forces.joining import Join
from engine.orders.war import spells
from engine.orders.war.forms import InvasionOrders
from engine.rulers.draft import Role, SheetDraft
from engine.view.court import Courtier
from engine.view.forces import Force
from engine.view.skill import presumed_rating
from engine.world.terms import (
    BATTLE_SPELLS,
    Ability,
    ArmyStatus,
    Calling,
    CharacterId,
    Rating,
    Spell,
    chancellor_of,
)

WORTH_A_GENERAL = 5  # troops
USES = {  # the best first
    Spell.BLACK_DEATH: "A plague for the next invader",
    Spell.FORCE_MARCH: "To win the choice of ground",
    Spell.RAINS: "We have few horses and bows to spoil",
    Spell.SUNBANE: "Our troops are lightly armoured",
    Spell.FAR_SIGHT: "To count the enemy before the battle",
}
PREPARATIONS = {
    kind.spell: kind
    for kind in (
        spells.PrepareBlackDeath,
        spells.PrepareForceMarch,
        spells.PrepareRains,
        spells.PrepareSunbane,
        spells.PrepareFarSight,
    )
}


def staff(draft: SheetDraft, force: Force, *, invading: bool) -> None:
    """Find a force its leaders. A caretaker sends nobody to war."""
    context = draft.context
    if draft.role is not Role.CARETAKER:
        wanted = _spells_wanted(draft, force, invading=invading)
        sees_to = draft.situation.sees_to
        if sees_to("general", force.id) or any(
            w.army == force.id for w in context.characters.values()
        ):
            _find_a_general(draft, force)
        at_war = invading or (draft.situation.aggressors and not force.kind.is_naval)
        if at_war and sees_to("wizard", force.id):
            _find_a_wizard(draft, force, wanted)
        if invading and sees_to("champion", force.id):
            _find_a_champion(draft, force)


def commander_for(draft: SheetDraft, forces: list[Force]) -> CharacterId | None:
    """The ablest who goes with an invasion. If nobody does, a poor general is better than none."""
    context, armies = draft.context, [force.id for force in forces]
    company = [
        who
        for who in context.characters.values()
        if not who.captor and serves_with(context, who.id) in armies
        if who.id in draft.busy or not draft.sovereign
    ]
    if company:
        return max(company, key=_command).id
    if draft.role is Role.CARETAKER or not draft.situation.sees_to("general", armies[0]):
        return None
    best = max(_candidates(draft, forces[0]), key=_command, default=None)
    if best is None or (draft.sovereign and not _command(best)):
        return None
    _take(draft, best, forces[0], f"The best general free to lead {armies[0]}")
    return best.id if serves_with(context, best.id) in armies else None


def ready_the_casters(draft: SheetDraft) -> None:
    """Whoever marches with an invasion prepares any spell that would help it."""
    for form in draft.context.given(InvasionOrders):
        while form.force and draft.situation.sees_to("wizard", form.force[0]):
            if not (found := spells.spell_to_prepare(draft.context, form.force)):
                break
            caster, spell = found
            if not draft.offer(PREPARATIONS[spell](character=caster), USES[spell]):
                break


def staff_the_rest(draft: SheetDraft) -> None:
    """Find leaders for the imperial forces that have none, in war seasons only.

    In peace years no army fights, and its leaders are of more use elsewhere.
    """
    if draft.view.today.peace:
        return
    context = draft.context
    led = {serves_with(context, key) for key in context.characters if key in draft.busy}
    for force in sorted(context.armies.values(), key=lambda f: (f.kind.is_naval, -len(f.troops))):
        idle = force.id not in led and force.id not in context.in_battle
        if idle and force.kind.is_imperial and len(force.troops) >= WORTH_A_GENERAL:
            staff(draft, force, invading=False)


def _command(who: Courtier) -> int:
    return presumed_rating(who, Ability.COMMAND)


def _candidates(draft: SheetDraft, force: Force) -> list[Courtier]:
    """Those with the force already come first, and so win ties."""
    present = (who for who in draft.context.characters.values() if who.army == force.id)
    staying = [who for who in present if who.id not in draft.busy and not who.captor]
    return staying + [who for who in draft.free_courtiers() if who.army != force.id]


def _take(draft: SheetDraft, who: Courtier, force: Force, reason: str) -> None:
    if who.army != force.id:
        draft.offer(Join(character=who.id, army=force.id), reason)
    draft.engage(who.id)


def _find_a_general(draft: SheetDraft, force: Force) -> None:
    context = draft.context

    def merit(who: Courtier) -> float:
        needed_at_home = who.id in (draft.view.court.monarch, chancellor_of(draft.view.kingdom))
        return _command(who) - 1.5 * needed_at_home + 0.6 * (who.army == force.id)

    placed = (w for w in context.characters.values() if w.id in draft.busy and not w.captor)
    led = max((_command(w) for w in placed if serves_with(context, w.id) == force.id), default=0)
    best = max(_candidates(draft, force), key=merit, default=None)
    if best and merit(best) >= Rating.ADEQUATE and _command(best) > led:
        _take(draft, best, force, f"The best general free to lead {force.id}")


def _find_a_champion(draft: SheetDraft, force: Force) -> None:
    heroes = [who for who in _candidates(draft, force) if who.calling is Calling.HERO]
    if best := max(heroes, key=lambda who: presumed_rating(who, Ability.HEROISM), default=None):
        _take(draft, best, force, "A hero puts heart into the troops")


def _find_a_wizard(draft: SheetDraft, force: Force, wanted: list[Spell]) -> None:
    def merit(who: Courtier) -> int:
        useful = sum(spell in BATTLE_SPELLS or spell in wanted for spell in who.spells)
        return min(3, useful) * presumed_rating(who, Ability.MAGIC)

    casters = (who for who in _candidates(draft, force) if who.spells)
    best = max(casters, key=merit, default=None)
    if best is None or merit(best) < Rating.ADEQUATE:
        return
    _take(draft, best, force, "Knows the magic of war")
    spell = next((spell for spell in wanted if spell in best.spells), None)
    if spell and best.prepared is not spell and (draft.sovereign or not best.prepared):
        draft.offer(PREPARATIONS[spell](character=best.id), USES[spell])


def _spells_wanted(draft: SheetDraft, force: Force, *, invading: bool) -> list[Spell]:
    """The strategic spells that would help, the best first."""
    ours = [draft.context.scenario.troop_types[troop.type] for troop in force.troops]
    on_guard = not invading and force.status is ArmyStatus.DEFENSIVE
    return [s for s in USES if spells.suits(s, ours) and (on_guard or s is not Spell.BLACK_DEATH)]
