"""The great spells that are cast after the fighting."""

from msgspec.structs import replace

from engine.events.reasons.teams import IsATeamMate
from engine.optional.black_magic import spells
from engine.optional.black_magic.casting import castings, struck, worked
from engine.optional.faith.devotion import shift_faith
from engine.optional.vassals.allegiance import set_free
from engine.optional.vassals.events import RevoltProclaimed
from engine.optional.vassals.reasons import FreeAlready
from engine.optional.windfalls import enlist, share_of_treasury
from engine.orders.sheet.turn_orders import GivenOrder, TurnOrders
from engine.realm.court.death_and_capture import kill
from engine.realm.play import Play
from engine.world.state.kingdom import Account
from engine.world.state.temple import HIGHEST_FAITH
from engine.world.terms import KingdomCode
from engine.world.troops import discharge


def conjure_gold(play: Play, turn_orders: TurnOrders) -> None:
    for given in castings(play, turn_orders, spells.CastGoldenAss):
        talents = play.tuning.black_magic.golden_ass + play.world.covens[given.kingdom].level
        play.book(given.kingdom, Account.MAGES, talents)
        worked(play, given, talents)


def cast_great_spells(play: Play, turn_orders: TurnOrders) -> None:
    """All but Screen, Backdoor and the Golden Ass. A vassal is poisoned before it breaks free."""
    world, numbers = play.world, play.tuning.black_magic
    for pillage in castings(play, turn_orders, spells.CastPillage):
        _pillage(play, pillage)
    for poison in castings(play, turn_orders, spells.CastPoison):
        _poison(play, poison)
    for needless in turn_orders.of(spells.CastSledge):
        bond = world.fealties.get(needless.kingdom)
        if bond is None:
            needless.fail(FreeAlready())
        elif bond.overlord in world.team_mates(needless.kingdom):
            needless.fail(IsATeamMate(bond.overlord))
    for sledge in castings(play, turn_orders, spells.CastSledge):
        _sledge(play, sledge)
    for charisma in castings(play, turn_orders, spells.CastCharisma):
        _charisma(play, charisma)
    for raid in castings(play, turn_orders, spells.CastMagicRaid):
        if talents := share_of_treasury(play, raid.order.kingdom, numbers.magic_raid):
            play.transfer(raid.order.kingdom, raid.kingdom, Account.PLUNDER, talents)
            struck(play, raid, raid.order.kingdom, talents)
    for fortification in castings(play, turn_orders, spells.CastFortification):
        _fortify(play, fortification)
    for grinder in castings(play, turn_orders, spells.CastGrinder):
        _grind(play, grinder)
    for banquet in castings(play, turn_orders, spells.CastBanquet):
        worked(play, banquet, shift_faith(world, banquet.kingdom, numbers.banquet))
    # The caster is not told how much faith was lost, which would give away how much there was.
    for wrath in castings(play, turn_orders, spells.CastWrath):
        shift_faith(world, wrath.order.kingdom, -numbers.wrath)
        struck(play, wrath, wrath.order.kingdom)
    for naught in castings(play, turn_orders, spells.CastNaught):
        shift_faith(world, naught.order.kingdom, -HIGHEST_FAITH)
        struck(play, naught, naught.order.kingdom)


def _kill_the_monarch(play: Play, killer: KingdomCode, victim: KingdomCode) -> None:
    if monarch := play.world.character(play.world.kingdoms[victim].monarch):
        kill(play, monarch, killer=killer)


def _pillage(play: Play, given: GivenOrder[spells.CastPillage]) -> None:
    world, numbers, code = play.world, play.tuning.black_magic, given.kingdom
    victim = next((fallen for victor, fallen in play.flags.subjugations if victor == code), None)
    if victim is None:
        return
    talents = share_of_treasury(play, victim, numbers.pillage)
    play.transfer(victim, code, Account.PLUNDER, talents)
    if theirs := world.spoils.get(victim):
        world.spoils[code].slaves += theirs.slaves
        theirs.slaves = 0
    shift_faith(world, code, numbers.pillage_faith)
    struck(play, given, victim, talents)
    _kill_the_monarch(play, code, victim)


def _poison(play: Play, given: GivenOrder[spells.CastPoison]) -> None:
    victim = given.order.kingdom
    bond = play.world.fealties.get(victim)
    if bond and bond.overlord == given.kingdom and not bond.willing:
        play.world.fealties[victim] = replace(bond, following=0)
        struck(play, given, victim)
        _kill_the_monarch(play, given.kingdom, victim)


def _sledge(play: Play, given: GivenOrder[spells.CastSledge]) -> None:
    overlord = play.world.fealties[given.kingdom].overlord
    shift_faith(play.world, given.kingdom, play.tuning.black_magic.sledge)
    shift_faith(play.world, overlord, -play.tuning.black_magic.sledge)
    struck(play, given, overlord)
    set_free(play, given.kingdom)
    play.proclaim(RevoltProclaimed(rebel=given.kingdom, overlord=overlord, followers=()))


def _charisma(play: Play, given: GivenOrder[spells.CastCharisma]) -> None:
    """The greenest troops are the easiest to tempt."""
    victim = play.world.kingdoms[given.order.kingdom]
    armies = (a.troops for a in play.world.armies[victim.code].values() if not a.kind.is_naval)
    largest = max(armies, key=len, default=[])
    if lured := sorted(largest, key=lambda troop: troop.experience)[
        : play.tuning.black_magic.charisma
    ]:
        discharge(play.world, victim, lured)
        enlist(play, given.kingdom, len(lured))
        struck(play, given, victim.code, len(lured))


def _fortify(play: Play, given: GivenOrder[spells.CastFortification]) -> None:
    castles, capital = play.world.castles, play.world.kingdoms[given.kingdom].capital
    highest = min(play.tuning.black_magic.fortification, play.tuning.castles.highest)
    if castles.get(capital, highest) < highest:
        castles[capital] += 1
        worked(play, given, castles[capital])


def _grind(play: Play, given: GivenOrder[spells.CastGrinder]) -> None:
    """It spares a castle that the caster or a team-mate has taken on this turn."""
    world, province = play.world, given.order.province
    owner = world.provinces[province].owner
    if world.castles[province] > 1 and owner not in (
        given.kingdom,
        *world.team_mates(given.kingdom),
    ):
        world.castles[province] -= 1
        struck(play, given, owner, world.castles[province])
