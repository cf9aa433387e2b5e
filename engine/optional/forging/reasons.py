"""Why an artefact cannot be made or handed on."""

from engine.events.reasons import Reason
from engine.world.state.character import NamedCharacter


class NoSuchArtefact(Reason, frozen=True):
    words = "There is no artefact {number}. Give its name."
    number: int


class CannotBeForged(Reason, frozen=True):
    words = "Nobody can make {artefact}; it is won only on an adventure."
    artefact: str


class NobodyBearsIt(Reason, frozen=True):
    words = "Nobody at your court bears {artefact}."
    artefact: str


class DoesNotBearIt(Reason, frozen=True):
    words = "{who} does not bear {artefact}."
    who: NamedCharacter
    artefact: str


class BearsOneAlready(Reason, frozen=True):
    words = "{who} bears {artefact} already, and a second would add nothing."
    who: NamedCharacter
    artefact: str


class BearsTooMany(Reason, frozen=True):
    words = "{who} bears {most} {most:artefact|artefacts}, which is the most. Give one away first."
    who: NamedCharacter
    most: int
