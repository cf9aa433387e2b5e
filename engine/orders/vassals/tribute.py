"""What vassals pay their overlords. Neither payment runs a treasury into debt."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.events.forces import TroopsRaised
from engine.realm.play import Play
from engine.realm.vassalage import tribute_due
from engine.world.state.kingdom import Account, Kingdom
from engine.world.state.vassals import Fealty
from engine.world.terms import Talents
from engine.world.troops import troops_of


def pay_tribute(play: Play) -> None:
    for vassal, fealty in _vassals(play):
        due = tribute_due(play.tuning, fealty, len(troops_of(play.world, vassal)))
        play.world.fealties[vassal.code] = replace(fealty, tribute=_pay(play, vassal, fealty, due))


def pay_recruiting_fees(play: Play) -> None:
    for vassal, fealty in _vassals(play):
        musters = (each for each in play.told[vassal.code] if isinstance(each, TroopsRaised))
        raised = sum(sum(muster.troops.values()) for muster in musters)
        _pay(play, vassal, fealty, raised * play.tuning.vassals.recruiting_fee)


def _vassals(play: Play) -> Iterator[tuple[Kingdom, Fealty]]:
    for code, kingdom in play.world.kingdoms.items():
        if fealty := play.world.fealties.get(code):
            yield kingdom, fealty


def _pay(play: Play, vassal: Kingdom, fealty: Fealty, due: Talents) -> Talents:
    paid = min(due, max(0, vassal.treasury))
    play.transfer(vassal.code, fealty.overlord, Account.VASSALAGE, paid)
    return paid
