"""Which forces stood ready for an attack when it was declared, and what events have left of them.

An attack that events have spoilt is called off for nothing. One that never had an army is not.
"""

from dataclasses import dataclass, field

from msgspec.structs import replace

from kingdoms.rules.paths import is_water
from kingdoms.rules.play import Play
from kingdoms.rules.state.army import Army
from kingdoms.rules.state.war import Preparation
from kingdoms.rules.terms import ArmyId, ArmyStatus, KingdomCode, ProvinceId
from orders.rules.forces.marching_orders import MoveArmy
from orders.rules.sheet.docket import Docket
from orders.rules.war.forms import InvasionOrders
from orders.rules.war.intents import IntentToInvade, IntentToRaid

Intent = tuple[KingdomCode, ProvinceId, bool]  # the last is true for a raid


@dataclass
class Musters:
    """For each intent, the forces that were in place, and whether each had the troops for it."""

    forces: dict[Intent, dict[ArmyId, bool]] = field(default_factory=dict)


def note_guest_armies(play: Play, docket: Docket) -> None:
    """Before diplomacy, which may end an alliance and send them home."""
    moving = {(given.kingdom, given.order.army) for given in docket.peek(MoveArmy)}
    for intent in _intents(docket):
        for army in _in_place(play, intent):
            guest = play.world.provinces[army.province].owner != army.kingdom
            if guest and (army.kingdom, army.id) not in moving:
                _note(play, intent, army)


def note_ready_armies(play: Play, docket: Docket) -> None:
    """After movement, and before any battle."""
    for intent in _intents(docket):
        for army in _in_place(play, intent):
            _note(play, intent, army)


def note_setbacks(play: Play, docket: Docket) -> None:
    """As the turn ends, mark each preparation that has lost a force."""
    wars, provinces = play.world.wars, play.world.provinces
    # A force that its own ruler has led away to a conquest was not lost to events.
    led_away = {
        (given.kingdom, army)
        for given in docket.peek(InvasionOrders)
        if provinces[given.order.province].owner == given.kingdom
        for army in given.order.force
    }
    wars.preparations = [_reviewed(play, prepared, led_away) for prepared in wars.preparations]


def _reviewed(
    play: Play, prepared: Preparation, led_away: set[tuple[KingdomCode, ArmyId]]
) -> Preparation:
    intent = prepared.kingdom, prepared.province, prepared.raid is not None
    noted = play.note(Musters).forces.get(intent, {})
    before = {army: fit for army, fit in noted.items() if (prepared.kingdom, army) not in led_away}
    now = {army.id: _in_strength(play, intent, army) for army in _in_place(play, intent)}
    pinned = {army for army in now if play.world.wars.engages(prepared.kingdom, army)}
    lost = any(army not in now or (strong and not now[army]) for army, strong in before.items())
    if not (lost or pinned):
        return prepared
    left = (army for army, strong in now.items() if strong and army not in pinned)
    return replace(prepared, forces_left=tuple(sorted(left)))


def _intents(docket: Docket) -> list[Intent]:
    invasions = [(each.kingdom, each.order.province, False) for each in docket.peek(IntentToInvade)]
    raids = [(each.kingdom, each.order.province, True) for each in docket.peek(IntentToRaid)]
    return invasions + raids


def _note(play: Play, intent: Intent, army: Army) -> None:
    play.note(Musters).forces.setdefault(intent, {})[army.id] = _in_strength(play, intent, army)


def _in_place(play: Play, intent: Intent) -> list[Army]:
    code, province, raid = intent
    land = play.scenario.lands[province]
    return [
        army
        for army in play.world.armies[code].values()
        if army.province in land.neighbours
        and army.status is ArmyStatus.ACTIVE
        and (raid or army.kind.is_imperial)
        and (is_water(play.scenario, province) if army.kind.is_naval else not land.sea)
    ]


def _in_strength(play: Play, intent: Intent, army: Army) -> bool:
    numbers, troops, (_, _, raid) = play.tuning.war, len(army.troops), intent
    if not raid:
        return troops >= numbers.invasion_least
    return troops > 0 and (troops <= numbers.raid.limit or not army.kind.is_imperial)
