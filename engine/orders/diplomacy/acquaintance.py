"""Which courts a kingdom knows, and so may bargain with."""

from engine.orders.sheet.context import SheetContext
from engine.world.terms import KingdomCode, kingdom_of


def known_courts(context: SheetContext) -> list[KingdomCode]:
    """The player kingdoms, which all the world knows, and any other that has crossed its path."""
    view, realms = context.view, context.scenario.realms
    relations, intel = view.relations, view.intel
    known = {
        *(code for code, realm in realms.items() if realm.playable),
        *intel.monarchs,  # every neighbour and ally that it has ever had
        *(*intel.treasuries, *intel.strengths, *intel.alliances, *intel.wrongs),
        *map(kingdom_of, (*intel.characters, *view.court.prisoners)),
        *(who.captor for who in context.characters.values()),
        *(*context.friends, *relations.sworn, *relations.bound),
        *(*relations.suitors, *relations.courted),
        *view.dealings.records,
    }
    return [code for code in realms if code in known and code != view.kingdom]
