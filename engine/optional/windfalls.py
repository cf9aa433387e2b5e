"""Money and troops that gods, dragons, raiders and spells give or take."""

from engine.realm.play import Play
from engine.world.army_facts import tally
from engine.world.terms import KingdomCode, Talents, TroopTypeId
from engine.world.troops import recruit


def share_of_treasury(play: Play, power: KingdomCode, share: float) -> Talents:
    """Nothing, of a kingdom in debt or a non-unified area."""
    kingdom = play.world.kingdoms.get(power)
    return int(share * max(0, kingdom.treasury)) if kingdom else 0


def enlist(play: Play, code: KingdomCode, count: int) -> dict[TroopTypeId, int]:
    """Muster free troops at the capital, of the kingdom's first type of plain soldiery."""
    kinds = [play.scenario.troop_types[key] for key in play.scenario.realms[code].troop_types]
    kind = min(kinds, key=lambda each: (each.troop_class.is_naval, each.imperial, each.mercenary))
    troops = recruit(play.world, code, kind.id, count)
    play.world.kingdoms[code].pool += troops
    return tally(troops)
