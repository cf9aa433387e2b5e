"""The adviser who keeps generals, champions and war wizards with the armies."""

from engine.orders.forces.declarations import serves_with
from engine.orders.forces.joining import Join
from engine.orders.war import spells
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


def staff(draft: SheetDraft, force: Force, *, invading: bool) -> CharacterId | None:
    """Find a force its leaders, and return its commander. A caretaker sends nobody to war."""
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
    company = [
        who
        for who in context.characters.values()
        if not who.captor and serves_with(context, who.id) == force.id
        if who.id in draft.busy or not draft.sovereign
    ]
    return max(company, key=_command).id if company else None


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


def _find_a_wizard(draft: SheetDraft, force: Force, wanted: dict[Spell, str]) -> None:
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
        draft.offer(PREPARATIONS[spell](character=best.id), wanted[spell])


def _spells_wanted(draft: SheetDraft, force: Force, *, invading: bool) -> dict[Spell, str]:
    """The strategic spells that would help, the best first. Weather falls on both sides alike."""
    types = draft.context.scenario.troop_types
    ours = [types[troop.type] for troop in force.troops]
    spoilt_by_rain = sum(k.troop_class.is_mounted or k.troop_class.is_archer for k in ours)
    armoured = sum(kind.armour >= Rating.GOOD for kind in ours)
    wanted = {}
    if not invading and force.status is ArmyStatus.DEFENSIVE:
        wanted[Spell.BLACK_DEATH] = "A plague for the next invader"
    wanted[Spell.FORCE_MARCH] = "To win the choice of ground"
    if spoilt_by_rain * 3 < len(ours):
        wanted[Spell.RAINS] = "We have few horses and bows to spoil"
    if armoured * 4 < len(ours):
        wanted[Spell.SUNBANE] = "Our troops are lightly armoured"
    wanted[Spell.FAR_SIGHT] = "To count the enemy before the battle"
    return wanted
