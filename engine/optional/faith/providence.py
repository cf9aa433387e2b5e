"""The god's blessings and wrath, which fall by chance and by faith."""

from engine.optional.faith.events import GodFrowned, GodSmiled
from engine.optional.windfalls import enlist, share_of_treasury
from engine.realm.play import Play
from engine.world.army_facts import tally
from engine.world.dice import Dice
from engine.world.state.kingdom import Account
from engine.world.terms import KingdomCode
from engine.world.troops import discharge, troops_of


def visit(play: Play, code: KingdomCode, dice: Dice) -> None:
    """Those whom the priests named on the last turn draw the god's eye."""
    numbers, notices = play.tuning.faith, play.world.temple
    faith = play.world.devotions[code].faith
    blessing = numbers.blessing_chance * faith
    blessing += numbers.singled_out * (code in (notices.holiest, notices.second))
    wrath = numbers.wrath_chance * max(0, 1 - faith / numbers.wrath_below)
    wrath += numbers.singled_out * (code in (notices.least, notices.banned))
    if dice.chance(wrath):
        _smite(play, code, dice)
    elif dice.chance(blessing):
        _bless(play, code, dice)


def _bless(play: Play, code: KingdomCode, dice: Dice) -> None:
    numbers = play.tuning.faith
    if dice.chance(1 / 2) and not play.world.kingdoms[code].exiled:
        play.tell(code, GodSmiled(troops=enlist(play, code, numbers.blessing_troops)))
    else:
        talents = dice.between(*numbers.blessing_talents)
        play.book(code, Account.TEMPLE, talents)
        play.tell(code, GodSmiled(talents=talents))


def _smite(play: Play, code: KingdomCode, dice: Dice) -> None:
    numbers, kingdom = play.tuning.faith, play.world.kingdoms[code]
    talents = share_of_treasury(play, code, numbers.wrath_share)
    if dice.chance(1 / 2) and talents:
        play.book(code, Account.TEMPLE, -talents)
        play.tell(code, GodFrowned(talents=talents))
    elif lost := dice.shuffled(troops_of(play.world, kingdom))[: numbers.wrath_troops]:
        discharge(play.world, kingdom, lost)
        play.tell(code, GodFrowned(troops=tally(lost)))
