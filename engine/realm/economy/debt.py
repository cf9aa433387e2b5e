"""A kingdom that cannot pay loses its mercenaries, and after them its own troops."""

from engine.events.realm import MercenariesLeft, TroopsDeserted
from engine.realm.play import Play
from engine.world.army_facts import tally
from engine.world.state.kingdom import Kingdom
from engine.world.troops import discharge, troops_of


def suffer_debts(play: Play) -> None:
    """Once all revenue is in, tribute included. Troops in exile serve for nothing."""
    for kingdom in play.world.kingdoms.values():
        if kingdom.treasury < 0 and not kingdom.exiled:
            _suffer_debt(play, kingdom)


def _suffer_debt(play: Play, kingdom: Kingdom) -> None:
    troops = troops_of(play.world, kingdom)
    hired = [troop for troop in troops if play.scenario.troop_types[troop.type].mercenary]
    if hired:
        discharge(play.world, kingdom, hired)
        play.tell(kingdom.code, MercenariesLeft(troops=tally(hired)))
    elif troops and _began_in_debt(kingdom):
        count = max(1, round(len(troops) * play.tuning.realm.desertion))
        deserters = play.dice("desertion", kingdom.code).shuffled(troops)[:count]
        discharge(play.world, kingdom, deserters)
        play.tell(kingdom.code, TroopsDeserted(troops=tally(deserters)))


def _began_in_debt(kingdom: Kingdom) -> bool:
    return kingdom.treasury - sum(entry.amount for entry in kingdom.ledger) < 0
