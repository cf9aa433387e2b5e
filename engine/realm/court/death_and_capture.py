"""Death, capture, release and wounds, each with all that follows from it.

The caller tells how a death or a capture came about. A fate that comes too late, to one who is
already dead or taken, changes nothing.
"""

from engine.events.captivity import (
    CaptiveFreed,
    CaptiveHeld,
    Freedom,
    PrisonerDied,
    PrisonerGone,
    PrisonerTaken,
)
from engine.events.court import ArtefactLost, ArtefactPassed, SeatVacant
from engine.realm.court.succession import pass_the_throne, replace_officer
from engine.realm.court.wanderer import cheats_death
from engine.realm.play import Play
from engine.world.state.character import Captivity, Character
from engine.world.terms import KingdomCode, Talents, chancellor_of, is_officer


def lives(play: Play, character: Character) -> bool:
    """Whether a character is alive. By identity, since a dead officer's id passes to another."""
    return play.world.character(character.id) is character


def at_large(play: Play, character: Character) -> bool:
    """Whether a character is alive and no captive."""
    return lives(play, character) and not character.captivity


def wound(play: Play, character: Character, wounds: int = 1) -> None:
    if wounds:
        character.wounds += wounds
        character.wounded_on = play.date.turn


def kill(
    play: Play,
    character: Character,
    *,
    by: Character | None = None,
    killer: KingdomCode | None = None,
    natural: bool = False,
) -> None:
    """`killer` is the power whose troops or spells did it, if no one character did."""
    if not lives(play, character):
        return
    kingdom = play.world.kingdoms[character.kingdom]
    del play.world.courts[kingdom.code][character.id]
    if character.captivity:
        play.tell(character.captivity.captor, PrisonerDied(who=character.person))
    if is_officer(character.id):
        replace_officer(play, character)
    if kingdom.monarch == character.id:
        pass_the_throne(play, character, natural=natural)
        killer = by.kingdom if by else killer
        if killer in play.world.kingdoms and killer != kingdom.code:
            play.flags.regicides.append((killer, kingdom.code))
    _vacate(play, character)
    at_home = natural and not character.captivity
    _pass_artefacts(play, character, play.world.character(kingdom.monarch) if at_home else by)
    character.leave_army()
    character.captivity = None
    if character.wanderer:
        cheats_death(play, character, natural=natural)
    elif not is_officer(character.id):
        kingdom.roll.fallen.append(character)


def capture(
    play: Play, character: Character, captor: KingdomCode, *, by: Character | None = None
) -> None:
    """Take a character prisoner.

    A captive keeps any throne or province. An officer is ransomed as the turn ends.

    A non-unified area has no capital, and keeps its captive in a province of its own.
    """
    if not at_large(play, character) or captor == character.kingdom:
        return
    character.leave_army()
    character.captivity = Captivity(captor=captor, since=play.date.turn)
    if captor in play.world.kingdoms:
        character.province = play.world.kingdoms[captor].capital
    elif play.world.provinces[character.province].owner != captor:
        held = [province.id for province in play.provinces_of(captor)]
        character.province = min(held, default=character.province)
    if by:
        _pass_artefacts(play, character, by)
    if not is_officer(character.id):
        who, prison, demand = character.person, character.province, character.captivity.demand
        play.tell(
            character.kingdom, CaptiveHeld(who=who, captor=captor, prison=prison, demand=demand)
        )
        play.tell(captor, PrisonerTaken(who=who, calling=character.calling, prison=prison))


def release(
    play: Play, character: Character, how: Freedom = Freedom.UNBARRED, ransom: Talents = 0
) -> None:
    """Bring a captive home to the capital, and tell both courts."""
    if not character.captivity:
        return
    who, captor = character.person, character.captivity.captor
    character.captivity = None
    character.province = play.world.kingdoms[character.kingdom].capital
    play.tell(character.kingdom, CaptiveFreed(who=who, captor=captor, how=how, ransom=ransom))
    play.tell(captor, PrisonerGone(who=who, how=how, ransom=ransom, on_the_road=bool(ransom)))


def _vacate(play: Play, late: Character) -> None:
    if late.id == chancellor_of(late.kingdom):
        return
    for province in play.provinces_of(late.kingdom):
        if province.ruler == late.id:
            province.ruler = None
            play.tell(late.kingdom, SeatVacant(late=late.person, province=province.id))


def _pass_artefacts(play: Play, bearer: Character, taker: Character | None) -> None:
    artefacts, bearer.artefacts = bearer.artefacts, []
    for artefact in artefacts:
        if taker and lives(play, taker):
            taker.artefacts.append(artefact)
            passed = ArtefactPassed(artefact=artefact.name, bearer=bearer.person, to=taker.person)
            play.tell(taker.kingdom, passed)
            if taker.kingdom == bearer.kingdom:
                continue
        play.tell(bearer.kingdom, ArtefactLost(artefact=artefact.name, bearer=bearer.person))
