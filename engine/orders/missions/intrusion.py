"""A dangerous mission in another's land: the roll, and the fight if the intruder is found out."""

from dataclasses import dataclass
from functools import cached_property

from engine.events.missions import AgentDiscovered, IntruderAim, IntruderMet
from engine.events.reasons.missions import (
    DiscoveredAndSlain,
    DiscoveredAndTaken,
    DiscoveredButLived,
    DispelDidNotHold,
    IntruderFailure,
    LearntNothing,
    NobodyListened,
    NotNearEnough,
    StoppedByGaolers,
    TargetNeverAlone,
)
from engine.orders.missions.guards import Guard
from engine.orders.missions.mission import Mission
from engine.orders.missions.pending_harm import PendingHarm
from engine.orders.sheet.turn_orders import GivenOrder
from engine.realm.court.skill import Grade, contest
from engine.realm.personal_combat import Fighter, Purpose, fight, fighter, nameless, prowess
from engine.realm.play import Play
from engine.world.bout import Bout, Fate
from engine.world.dice import Dice
from engine.world.state.character import Character
from engine.world.terms import KingdomCode, ProvinceId

_SETBACKS: dict[IntruderAim, type[IntruderFailure]] = {
    IntruderAim.SPYING: LearntNothing,
    IntruderAim.UNREST: NobodyListened,
    IntruderAim.RESCUE: StoppedByGaolers,
    IntruderAim.DISPEL: DispelDidNotHold,
    IntruderAim.KIDNAP: TargetNeverAlone,
    IntruderAim.MURDER: NotNearEnough,
}
_ENDINGS: dict[Fate | None, type[IntruderFailure]] = {
    Fate.SLAIN: DiscoveredAndSlain,
    Fate.TAKEN: DiscoveredAndTaken,
}
_BLOODY = (IntruderAim.MURDER, IntruderAim.RESCUE)


@dataclass(kw_only=True)
class Intrusion:
    """One character's attempt at a dangerous mission, against the host kingdom's guards."""

    play: Play
    given: GivenOrder[Mission]
    errand: IntruderAim
    host: KingdomCode
    province: ProvinceId
    guard: Guard
    lead: float  # the intruder's score, less the mission's difficulty unguarded
    target: Character | None = None

    @cached_property
    def dice(self) -> Dice:
        return self.play.dice(self.errand, self.given.actor.id)

    @cached_property
    def margin(self) -> int:
        return contest(self.dice, self.lead, self.guard.difficulty)

    @property
    def grade(self) -> Grade:
        return Grade.of(self.margin, self.play.tuning)

    @property
    def succeeds(self) -> bool:
        return self.margin > 0

    @property
    def leaves_a_trail(self) -> bool:
        """Whether the host learns who sent an intruder who gets away."""
        traced = self.dice.split("trail").chance(self.play.tuning.court.traced)
        return traced and self.grade is not Grade.TRIUMPH

    def go_wrong(self, pending_harm: PendingHarm) -> Bout | None:
        """Fail the order, and fight it out if the intruder was discovered."""
        who = self.given.actor.named
        if self.grade is not Grade.DISCOVERED:
            self.given.fail(_SETBACKS[self.errand](who))
            return None
        bout = self._fight(pending_harm)
        fate = bout.fate_of(0)
        self.given.fail(_ENDINGS.get(fate, DiscoveredButLived)(who))
        self._tell(bout, traced=fate in _ENDINGS or self.leaves_a_trail)
        return bout

    def _fight(self, pending_harm: PendingHarm) -> Bout:
        intruder, champion = self.given.actor, self._champion()
        ours = fighter(
            intruder,
            self.play.tuning,
            Purpose.KILL if self.errand in _BLOODY else Purpose.REPEL,
            flees=not intruder.captivity,
            dispelled=intruder.id in self.play.flags.dispelled,
        )
        bout = fight(ours, self._foe(champion), self.play.tuning, self.dice.split("fight"))
        pending_harm.suffer(bout, 0, intruder, champion)
        if champion:
            pending_harm.suffer(bout, 1, champion, intruder)
            monarch = self.play.world.kingdoms[champion.kingdom].monarch
            if champion.id == monarch and bout.fate_of(1) is Fate.SLAIN:
                self.play.flags.untraced_regicides.append(intruder.kingdom)
        if bout.fate_of(0) is Fate.TAKEN:
            pending_harm.capture(intruder, self.host, champion, self.province)
        return bout

    def _champion(self) -> Character | None:
        """The best fighter at hand, unless the nameless guards are better."""
        tuning = self.play.tuning
        at_hand = [*self.guard.present, *filter(None, [self.target])]
        best = max(at_hand, key=lambda each: prowess(each, tuning), default=None)
        guards = nameless("", tuning.court.watchmen, tuning)
        return best if best and prowess(best, tuning) >= guards.prowess else None

    def _foe(self, champion: Character | None) -> Fighter:
        tuning, numbers = self.play.tuning, self.play.tuning.court
        deadly = numbers.assassin_slain if self.errand is IntruderAim.MURDER else numbers.spy_slain
        purpose = Purpose.KILL if self.dice.split("mercy").chance(deadly) else Purpose.CAPTURE
        helpers = [each for each in self.guard.present if each is not champion]
        if champion:
            dispelled = champion.id in self.play.flags.dispelled
            return fighter(champion, tuning, purpose, dispelled=dispelled, helpers=helpers)
        name = "the gaoler" if self.errand is IntruderAim.RESCUE else "the captain of the watch"
        return nameless(name, numbers.watchmen, tuning, purpose, helpers=helpers)

    def _tell(self, bout: Bout, *, traced: bool) -> None:
        who, errand, province = self.given.actor.person, self.errand, self.province
        self.play.tell(
            self.given.kingdom,
            AgentDiscovered(who=who, errand=errand, province=province, bout=bout, traced=traced),
        )
        self.play.tell(
            self.host,
            IntruderMet(
                errand=errand,
                province=province,
                bout=bout if traced else bout.masked(0, "the stranger"),
                intruder=who if traced else None,
                target=self.target.person if self.target else None,
            ),
        )
