"""The turn's accounts: every kingdom collects its revenue and pays its troops."""

from collections import Counter, defaultdict

from engine.events.realm import TradeDisrupted
from engine.realm.economy.loyalty import drift_loyalty
from engine.realm.economy.upkeep import encampment, pay, upkeep_rate
from engine.realm.economy.yields import (
    SeasonsInTurn,
    caravan_dues,
    productivity,
    seasons_in_turn,
    tax,
)
from engine.realm.play import Play
from engine.world.state.kingdom import Account, Kingdom
from engine.world.state.province import Province
from engine.world.state.world import World
from engine.world.terms import ProvinceId


def collect_and_pay(play: Play) -> None:
    seasons = seasons_in_turn(play.tuning, play.date.season, play.years)
    for province in play.world.provinces.values():
        if province.owner in play.world.kingdoms:
            _collect(play, province, seasons)
        drift_loyalty(play, province)
    _trade(play, seasons)
    # Only an ally's troops on one's own land are counted, since only their number is known.
    guests: defaultdict[str, Counter[ProvinceId]] = defaultdict(Counter)
    for army in play.world.all_armies():
        host = play.world.kingdoms.get(play.world.provinces[army.province].owner)
        if host and army.kingdom in play.world.friends_of(host.code)[1:]:
            guests[host.code][army.province] += len(army.troops)
    for kingdom in play.world.kingdoms.values():
        # Those who follow a government into exile serve for nothing.
        if not kingdom.exiled:
            _pay_troops(play, kingdom, guests[kingdom.code], seasons)


def _collect(play: Play, province: Province, seasons: SeasonsInTurn) -> None:
    world, owner = play.world, province.owner
    fortune = play.flags.output.get(province.id, 1.0)
    province.productivity = round(100 * fortune * productivity(world, play.tuning.realm, province))
    due = fortune * tax(world, play.scenario, play.tuning, province)
    dues = fortune * play.tuning.realm.crown_dues * (province.id == world.kingdoms[owner].capital)
    play.book(owner, Account.TAX, round((due + dues) * seasons.tax), province=province.id)
    if not play.scenario.lands[province.id].sea:
        play.book(owner, Account.HARVEST, round(due * seasons.harvest), province=province.id)


def _trade(play: Play, seasons: SeasonsInTurn) -> None:
    taken = play.flags.caravans_taken
    earned: defaultdict[tuple[Account, ProvinceId], float] = defaultdict(float)
    for account, province, talents in caravan_dues(play.world, play.scenario, play.tuning, taken):
        earned[account, province] += talents
    for (account, province), talents in earned.items():
        owner = play.world.provinces[province].owner
        play.book(owner, account, round(talents * seasons.tax), province=province)
    for number, route in enumerate(play.scenario.routes):
        if raided := tuple(province for province in route.path if taken.get(province)):
            market = play.world.provinces[route.path[-1]].owner
            play.tell(market, TradeDisrupted(route=number, name=route.name, provinces=raided))


def quartered(world: World, kingdom: Kingdom) -> dict[ProvinceId, int]:
    """A kingdom's troops in each province. Those in no army count as at the capital."""
    troops = Counter({kingdom.capital: len(kingdom.pool) + len(kingdom.marching)})
    for army in world.armies[kingdom.code].values():
        troops[army.province] += len(army.troops)
    return dict(sorted((+troops).items()))


def _pay_troops(
    play: Play, kingdom: Kingdom, guests: Counter[ProvinceId], seasons: SeasonsInTurn
) -> None:
    waiting = [*kingdom.pool, *(march.troop for march in kingdom.marching)]
    upkeep: float = pay(play.scenario, waiting)
    for army in play.world.armies[kingdom.code].values():
        upkeep += pay(play.scenario, army.troops) * upkeep_rate(play.tuning, army.id, army.status)
    play.book(kingdom.code, Account.UPKEEP, -round(upkeep * seasons.upkeep))
    for province, own in quartered(play.world, kingdom).items():
        cost = encampment(play.tuning, own, guests[province])
        play.book(
            kingdom.code, Account.ENCAMPMENT, -round(cost * seasons.upkeep), province=province
        )
