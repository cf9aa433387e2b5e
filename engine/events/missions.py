"""Adventures, rescues, assassinations and other missions, as each side hears of them."""

from collections.abc import Iterable

from engine.events import Chapter, Event, Urgency
from engine.world.bout import Bout, Fate
from engine.world.facts import CharacterSeen, Fact, Wrong
from engine.world.state.character import Person
from engine.world.terms import Ability, KingdomCode, ProvinceId, Spell, Talents, Term, kingdom_of


class IntruderAim(Term):
    """What an intruder came to do."""

    SPYING = "spying"
    UNREST = "unrest"
    RESCUE = "rescue"
    DISPEL = "dispel"
    KIDNAP = "kidnap"
    MURDER = "murder"

    @property
    def gravity(self) -> int:
        return {IntruderAim.MURDER: 3, IntruderAim.KIDNAP: 3, IntruderAim.UNREST: 2}.get(self, 1)


def _met(bout: Bout, side: int) -> Iterable[Fact]:
    if person := bout.parties[side].person:
        yield CharacterSeen(person=person, dead=bout.fate_of(side) is Fate.SLAIN)


class AgentDiscovered(Event, frozen=True, kw_only=True):
    """One of ours was found out. In the bout, the intruder is side 0."""

    chapter = Chapter.INTELLIGENCE
    urgency = Urgency.PRESSING
    source = "spies"

    who: Person
    errand: IntruderAim
    province: ProvinceId
    bout: Bout
    traced: bool

    def reveals(self) -> Iterable[Fact]:
        return _met(self.bout, 1)


class IntruderMet(Event, frozen=True, kw_only=True):
    """We found out one of theirs. In the bout, the intruder is side 0, and masked unless traced."""

    chapter = Chapter.INTELLIGENCE
    urgency = Urgency.NOTABLE
    source = "guards"

    errand: IntruderAim
    province: ProvinceId
    bout: Bout
    intruder: Person | None = None
    target: Person | None = None

    def reveals(self) -> Iterable[Fact]:
        yield from _met(self.bout, 0)
        if self.intruder:
            sender = kingdom_of(self.intruder.id)
            yield Wrong(kingdom=sender, gravity=self.errand.gravity, plot=True)


class TargetSlain(Event, frozen=True, kw_only=True):
    chapter = Chapter.INTELLIGENCE
    urgency = Urgency.NOTABLE
    source = "spies"

    who: Person
    target: Person
    province: ProvinceId
    traced: bool

    def reveals(self) -> Iterable[Fact]:
        yield CharacterSeen(person=self.target, dead=True)


class CourtierMurdered(Event, frozen=True, kw_only=True):
    chapter = Chapter.COURT
    urgency = Urgency.GRAVE

    who: Person
    province: ProvinceId
    sender: KingdomCode | None = None

    def reveals(self) -> Iterable[Fact]:
        if self.sender:
            yield Wrong(kingdom=self.sender, gravity=IntruderAim.MURDER.gravity, plot=True)


class TargetSeized(Event, frozen=True, kw_only=True):
    chapter = Chapter.INTELLIGENCE
    urgency = Urgency.NOTABLE

    who: Person
    target: Person
    province: ProvinceId


class CourtierKidnapped(Event, frozen=True, kw_only=True):
    chapter = Chapter.COURT
    urgency = Urgency.GRAVE

    who: Person
    province: ProvinceId
    sender: KingdomCode

    def reveals(self) -> Iterable[Fact]:
        yield Wrong(kingdom=self.sender, gravity=IntruderAim.KIDNAP.gravity, plot=True)


class PrisonBroken(Event, frozen=True, kw_only=True):
    chapter = Chapter.COURT
    urgency = Urgency.NOTABLE

    who: Person
    captive: Person
    province: ProvinceId


class UnrestSown(Event, frozen=True, kw_only=True):
    chapter = Chapter.INTELLIGENCE

    who: Person
    province: ProvinceId
    riots: bool


class UnrestSpread(Event, frozen=True, kw_only=True):
    chapter = Chapter.REALM
    urgency = Urgency.NOTABLE

    province: ProvinceId
    riots: bool


class HeroWandered(Event, frozen=True, kw_only=True):
    chapter = Chapter.COURT

    who: Person


class AdventureWon(Event, frozen=True, kw_only=True):
    chapter = Chapter.COURT
    urgency = Urgency.NOTABLE

    who: Person
    adventure: int  # its place in the scenario's list
    province: ProvinceId
    talents: Talents = 0
    grown: tuple[Ability, ...] = ()
    spell: Spell | None = None
    artefact: bool = False  # the adventure's own
    on_the_road: bool = False  # the talents have yet to reach the treasury


class AdventureSurvived(Event, frozen=True, kw_only=True):
    chapter = Chapter.COURT

    who: Person
    adventure: int
    province: ProvinceId
    bout: Bout | None = None  # the adventurer is side 0


class AdventurerSlain(Event, frozen=True, kw_only=True):
    chapter = Chapter.COURT
    urgency = Urgency.PRESSING

    who: Person
    adventure: int
    province: ProvinceId
    bout: Bout
