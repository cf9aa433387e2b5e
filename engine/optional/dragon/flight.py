"""The dragon flies where the highest bidder sends it, and may meet its slayer there."""

from math import ceil

from msgspec.structs import replace

from engine.optional.dragon.bids import BidForDragon, BidForSlayer, hold_auction
from engine.optional.dragon.events import DragonFlew, DragonSlain, DragonSuffered, DragonWoke
from engine.optional.dragon.reasons import SlayerStoodIdle
from engine.optional.faith.devotion import shift_faith
from engine.optional.windfalls import share_of_treasury
from engine.orders.sheet.turn_orders import TurnOrders
from engine.realm.play import Play
from engine.world.army_facts import tally
from engine.world.state.dragon import DragonState
from engine.world.state.kingdom import Account, Kingdom
from engine.world.terms import KingdomCode, ProvinceId
from engine.world.troops import discharge


def loose_the_dragon(play: Play, turn_orders: TurnOrders) -> None:
    play.world.dragon = replace(play.world.dragon, seen_in=None)
    hirer = hold_auction(play, turn_orders, BidForDragon)
    guarded = hold_auction(play, turn_orders, BidForSlayer)
    if guarded:
        guarded.done(SlayerStoodIdle())
    if hirer:
        province = hirer.order.province
        owner = play.world.provinces[province].owner
        if guarded and guarded.kingdom == owner:
            guarded.done()
            _slay(play, owner, province)
        else:
            _fly(play, hirer.kingdom, owner, province)
    if play.date.turn + 1 == play.tuning.dragon.next_flight(play.world.dragon.slain_on):
        play.announce(DragonWoke())


def _slay(play: Play, code: KingdomCode, province: ProvinceId) -> None:
    """The next dragon finds what is left of the hoard."""
    numbers, hoard, turn = play.tuning.dragon, play.world.dragon.hoard, play.date.turn
    reward = int(numbers.reward * hoard)
    play.book(code, Account.DRAGON, reward)
    play.world.dragon = DragonState(hoard=hoard - reward, slain_on=turn, seen_in=province)
    returns = numbers.next_flight(turn)
    play.announce(DragonSlain(province=province, kingdom=code, talents=reward, returns=returns))


def _fly(play: Play, hirer: KingdomCode, owner: KingdomCode, province: ProvinceId) -> None:
    """It spares a province that has passed to its hirer's team-mate since the bid was made."""
    victim = play.world.kingdoms.get(owner)
    if owner in play.world.team_mates(hirer):
        return
    play.world.dragon = replace(play.world.dragon, seen_in=province)
    flew = DragonFlew(province=province, owner=owner, wild=victim is None)
    play.proclaim(flew)
    if hirer != owner:
        play.tell(hirer, flew)
    if victim:
        _burn(play, victim, province)


def _burn(play: Play, victim: Kingdom, province: ProvinceId) -> None:
    world, numbers, code = play.world, play.tuning.dragon, victim.code
    there = [t for a in world.armies[code].values() if a.province == province for t in a.troops]
    talents = slaves = 0
    if province == victim.capital:
        there += victim.pool
        talents = share_of_treasury(play, code, numbers.gold)
        play.book(code, Account.DRAGON, -talents)
        world.dragon = replace(world.dragon, hoard=world.dragon.hoard + talents)
        if spoils := world.spoils.get(code):
            slaves = int(numbers.slaves * spoils.slaves)
            spoils.slaves -= slaves
    burnt = play.dice("dragon").shuffled(there)[: ceil(numbers.troops * len(there))]
    discharge(world, victim, burnt)
    faith = -shift_faith(world, code, -numbers.faith)
    play.tell(
        code,
        DragonSuffered(
            province=province, troops=tally(burnt), talents=talents, slaves=slaves, faith=faith
        ),
    )
