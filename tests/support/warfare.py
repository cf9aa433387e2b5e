"""Wars on the small scenario, with the accidents of a campaign left out unless a test wants them.

war = Campaign().prepare(WEST="Intent to Invade 5").fight("Open Field", 5)
war.play(WEST="Invasion of 5: Armies IA-1; Battle Open Field")
"""

from msgspec.structs import replace

from engine.world.state.army import Army
from engine.world.terms import ArmyStatus, BattleChoice
from tests.support.tabletop import Tabletop
from tests.support.tunings import TUNING

FOOT, BOWS, KNIGHTS, OUTRIDERS, PIKES, SELLSWORDS, GALLEYS = range(1, 8)


def war_tuning(manoeuvre=None, scouting=None, raid=None, **numbers):
    """No patrol is late or caught, and two sides that want one kind of battle always get it."""
    usual = TUNING.war
    return replace(
        TUNING,
        war=replace(
            usual,
            manoeuvre=replace(usual.manoeuvre, **{"pull": (0.25, 0.25), **(manoeuvre or {})}),
            scouting=replace(usual.scouting, **{"late": 0, "skirmish": 0, **(scouting or {})}),
            raid=replace(usual.raid, **(raid or {})),
            **numbers,
        ),
    )


class Campaign(Tabletop):
    def __init__(self, seed="campaign", scenario=None, **numbers):
        super().__init__(seed, scenario, war_tuning(**numbers))
        self.seasons()

    def army(self, kingdom, army):
        return self.world.armies[kingdom][army]

    def muster(self, kingdom, army, counts=None, *, at=None, status="active"):
        """Give an army just these troops, and put it somewhere with its characters."""
        armies = self.world.armies[kingdom]
        force = armies.setdefault(army, Army(kingdom=kingdom, id=army, province=at))
        force.province, force.status = at or force.province, ArmyStatus(status)
        if counts is not None:
            force.troops = self.troops(kingdom, counts)
        for character in self.world.courts[kingdom].values():
            if character.army == army:
                character.province = force.province
        return force

    def empty(self, kingdom, *armies):
        for army in armies:
            self.army(kingdom, army).troops = []
        return self

    def prepare(self, **written):
        """Play the turn of preparation, and undo its levies so that the armies are as they were."""
        before = {(army.kingdom, army.id): list(army.troops) for army in self.world.all_armies()}
        self.play(**written)
        for army in self.world.all_armies():
            army.troops = before.get((army.kingdom, army.id), [])
        return self

    def fight(self, battle, *provinces):
        """Have these provinces' defenders seek one kind of battle."""
        choice = BattleChoice[battle.upper().replace(" ", "_")]
        for province in map(self.world.provinces.get, provinces):
            province.defence = replace(province.defence, battle=choice)
        return self

    def owner(self, province):
        return self.world.provinces[province].owner

    def events(self, kingdom, kind):
        return self.reports[kingdom].events_of(kind)

    def booked(self, kingdom, account):
        ledger = self.world.kingdoms[kingdom].ledger
        return sum(entry.amount for entry in ledger if entry.account is account)

    def notes(self, kingdom, text):
        """All the notes on a sheet that has no illegal order."""
        verdict = self.review(kingdom, text)
        assert not verdict.refused
        return " ".join(message for each in verdict.notes.values() for message in each)

    def cautions(self, kingdom, text):
        """All the warnings on a sheet that has no illegal order."""
        verdict = self.review(kingdom, text)
        assert not verdict.refused
        return " ".join(message for each in verdict.warnings.values() for message in each)


def on_the_eve(war=None, invaders=None, **more):
    """WEST's IA-1 has marched on Thornfield, and both sides are drawn up there."""
    war = war or Campaign()
    if invaders:
        war.muster("WEST", "IA-1", invaders)
    war.prepare(WEST="Intent to Invade 5").fight("Set Piece", 5)
    orders = "Invasion of 5: Armies IA-1; Commander WEST-2; Battle Set Piece\n"
    war.play(**{**more, "WEST": orders + more.get("WEST", "")})
    return war
