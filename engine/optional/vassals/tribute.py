"""What vassals pay their overlords. Neither payment runs a treasury into debt."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.events.forces import TroopsRaised
from engine.realm.play import Play
from engine.view import View
from engine.world.state.kingdom import Account, Kingdom
from engine.world.state.vassals import Fealty
from engine.world.terms import Talents
from engine.world.troops import troops_of
from engine.world.tuning import Tuning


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


def own_tribute(view: View, tuning: Tuning) -> Talents:
    """What a vassal will owe on the open turn, if it keeps the troops that it has."""
    fealty = view.fealties.get(view.kingdom)
    return tribute_due(tuning, fealty, len(view.forces.troops())) if fealty else 0


def tribute_expected(view: View) -> Talents:
    """What an overlord's vassals last paid."""
    return sum(each.tribute for each in view.fealties.values() if each.overlord == view.kingdom)


def tribute_due(tuning: Tuning, fealty: Fealty, troops: int) -> Talents:
    return round(tuning.vassals.tribute * troops * (fealty.following + 1))
