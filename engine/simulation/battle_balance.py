"""Balance targets for battles, and seeded series of set pieces that are measured against them."""

from collections.abc import Mapping
from statistics import fmean

from msgspec.structs import replace

from engine.combat import BattleResult, Host, fight_set_piece
from engine.realm.court.skill import chance, weigh
from engine.simulation.targets import Finding, Target
from engine.world.dice import Dice
from engine.world.scenario import Scenario
from engine.world.state.army import Troop
from engine.world.state.battle_plan import BattlePlan
from engine.world.state.character import Character
from engine.world.terms import (
    Abilities,
    Calling,
    CharacterId,
    Gender,
    KingdomCode,
    LossAcceptance,
    ProvinceId,
    Rating,
    Terrain,
    TroopClass,
    TroopId,
    TroopTypeId,
)
from engine.world.tuning import Tuning

Muster = Mapping[TroopClass, int]

CLOSE, CLEAR, PLAIN = 700, 250, 60  # battles in a series, by how narrow its target is
ATTACKER, DEFENDER = KingdomCode("WEST"), KingdomCode("EAST")
MIXED: Muster = {
    TroopClass.HEAVY_INFANTRY: 4,
    TroopClass.MEDIUM_INFANTRY: 4,
    TroopClass.ARCHERS: 4,
    TroopClass.LIGHT_CAVALRY: 2,
    TroopClass.HEAVY_CAVALRY: 2,
}
WELL = BattlePlan(lines=((13, 15, 1, 2, 3, 4, 16, 14), (9, 10, 5, 6, 7, 8, 11, 12)))
BADLY = BattlePlan(lines=((1, 9, 10, 13, 14, 11, 12, 2), (3, 5, 6, 15, 16, 7, 8, 4)))


def trial_findings(scenario: Scenario, tuning: Tuning) -> list[Finding]:
    """Fight the series and judge each target. It takes a few seconds, and needs no game."""
    field = _TrialGround(scenario, tuning)
    excellent = 100 * chance(weigh(tuning, [Rating.EXCELLENT]), tuning.court.dangerous)
    return [
        *_numbers(field),
        *_cavalry(field),
        *_generalship(field),
        *_resolve(field),
        Target("An EXCELLENT agent's odds, unguarded", 60, 73).judge(excellent),
    ]


class _TrialGround:
    def __init__(self, scenario: Scenario, tuning: Tuning) -> None:
        self.types, self.tuning = scenario.troop_types, tuning

    def series(
        self, attacker: Host, defender: Host, runs: int, terrain: Terrain = Terrain.OPEN
    ) -> list[BattleResult]:
        defender = replace(defender, kingdom=DEFENDER, holds_fort=True)
        dice = (Dice("trial", run) for run in range(runs))
        return [
            fight_set_piece(attacker, defender, terrain, self.types, self.tuning, d) for d in dice
        ]

    def wins(
        self, attacker: Host, defender: Host, runs: int, terrain: Terrain = Terrain.OPEN
    ) -> float:
        return _percent_won(self.series(attacker, defender, runs, terrain))


def _percent_won(results: list[BattleResult]) -> float:
    return 100 * fmean(result.attacker_won for result in results)


def _host(muster: Muster) -> Host:
    kinds = [TroopTypeId(each.value) for each, count in muster.items() for _ in range(count)]
    return Host(kingdom=ATTACKER, troops=[Troop(TroopId(n), k) for n, k in enumerate(kinds, 1)])


def _fewer(measure: str, points: int) -> Target:
    return Target(measure, least=points, unit=" points")


def _numbers(field: _TrialGround) -> list[Finding]:
    even = field.wins(_host(MIXED), _host(MIXED), CLOSE)
    larger, smaller = (_host({TroopClass.MEDIUM_INFANTRY: count}) for count in (15, 10))
    in_the_open, in_mountains, at_a_fort = (
        field.wins(larger, smaller, CLOSE, terrain)
        for terrain in (Terrain.OPEN, Terrain.MOUNTAINS, Terrain.FORT_B)
    )
    return [
        Target("Equal armies: the defender wins", 50, 60).judge(100 - even),
        Target("Three against two win in the open", least=80).judge(in_the_open),
        _fewer("They win less in mountains by", 5).judge(in_the_open - in_mountains),
        _fewer("They win less against a fort by", 5).judge(in_the_open - at_a_fort),
    ]


def _cavalry(field: _TrialGround) -> list[Finding]:
    knights, foot, pikes = (
        _host({each: 10})
        for each in (TroopClass.HEAVY_CAVALRY, TroopClass.MEDIUM_INFANTRY, TroopClass.PIKEMEN)
    )
    at_its_best = field.wins(knights, foot, PLAIN)
    against_pikes = field.wins(knights, pikes, PLAIN)
    in_forest = field.wins(knights, foot, PLAIN, Terrain.FOREST)
    return [
        _fewer("Heavy cavalry wins less against pikes by", 30).judge(at_its_best - against_pikes),
        _fewer("Heavy cavalry wins less in forest by", 30).judge(at_its_best - in_forest),
    ]


def _generalship(field: _TrialGround) -> list[Finding]:
    army = _host(MIXED)
    general = Character(
        id=CharacterId(f"{ATTACKER}-1"),
        name="The general",
        calling=Calling.GENERAL,
        gender=Gender.MALE,
        age=40,
        born=ProvinceId(1),
        province=ProvinceId(1),
        abilities=Abilities(command=Rating.SUPERIOR),
    )
    drawn_up = field.wins(replace(army, plan=WELL), replace(army, plan=BADLY), CLEAR)
    led = field.wins(replace(army, characters=[general]), army, CLEAR)
    return [
        Target("Well drawn up beats badly drawn up", least=65).judge(drawn_up),
        Target("A SUPERIOR commander beats none", least=60).judge(led),
    ]


def _resolve(field: _TrialGround) -> list[Finding]:
    stronger = _host({**MIXED, TroopClass.HEAVY_INFANTRY: 12})
    total, light = (
        field.series(replace(_host(MIXED), loss_acceptance=level), stronger, CLEAR)
        for level in (LossAcceptance.TOTAL, LossAcceptance.LIGHT)
    )

    def lost_in_defeat(results: list[BattleResult]) -> float:
        return fmean([len(each.attacker.lost) for each in results if not each.attacker_won] or [0])

    dearer = lost_in_defeat(total) / max(1, lost_in_defeat(light))
    more_wins = _percent_won(total) - _percent_won(light)
    return [
        Target("TOTAL losses win more than LIGHT by", least=5, unit=" points").judge(more_wins),
        Target("Their defeats cost more troops", least=2, unit=" times").judge(dearer),
    ]
