"""Errands that bring news of those whom we may attack, or who may attack us."""

from collections.abc import Iterator
from math import fsum
from typing import Any

from engine.orders.magic.spells import FarSight
from engine.orders.missions import intrigue as orders
from engine.rulers.court.enemies import Enemies
from engine.rulers.court.errand import Errand
from engine.rulers.draft import SheetDraft, adviser_of
from engine.rulers.situation import NEWS_HALF_LIFE
from engine.view.intel import Dated
from engine.world.amendments import amendable
from engine.world.terms import KingdomCode, ProvinceId
from engine.world.tuning.rules import OptionalRule

# Talents that it is worth to learn, of an enemy of whom nothing is known:
ARMIES = 220  # its strength, and where its armies stand
GARRISON = 170  # what holds a province that we are about to invade
GROUND = 130  # that province's terrain
TREASURY = 110  # its means and its allies
BORDER = 40  # what stands across a border, and what is being prepared there
RUMOURS = 10  # what travellers tell, for each neighbour that matters as much as an enemy

WATCHED = 2  # kingdoms at a time
LISTENERS = 2  # at most; each hears less that is new than the last
ECHO = 0.6  # what a further listener's news is worth, beside the one before
MOST_RUMOURS = 2.5  # the neighbours of whom one listener can hope to hear
GOSSIP = 3  # talents, for news of the rest of the world
# How much a neighbour matters beside an enemy, if it is:
COVETED = 0.75  # holding land that we want, or wanting ours
GREAT = 0.4  # any other great kingdom, which a spy who is caught would offend
MINOR = 0.3


@amendable
def interests(draft: SheetDraft, enemies: Enemies) -> dict[KingdomCode, float]:
    """How much news of each kingdom matters: 1 for one with which we are at war."""
    context, situation = draft.context, draft.situation
    holders = {context.owner(p) for p in (*context.realm.goals, *situation.lost_homes)}

    def interest(code: KingdomCode) -> float:
        if code in holders or situation.covets_our_land(code):
            return COVETED
        return GREAT if context.scenario.realms[code].playable else MINOR

    near = {code: interest(code) for code in situation.neighbours if code not in enemies.friends}
    return near | dict.fromkeys(enemies.at_war, 1.0)


@adviser_of(OptionalRule.INTRIGUE)
def listening(draft: SheetDraft, watched: dict[KingdomCode, float]) -> Iterator[Errand]:
    """World spying, which is safe, and worth the more the less we know of our neighbours."""
    strengths = draft.view.intel.strengths
    unknown = fsum(each * staleness(draft, strengths.get(code)) for code, each in watched.items())
    worth = GOSSIP + RUMOURS * min(MOST_RUMOURS, unknown)
    for rank in range(LISTENERS):
        yield Errand(orders.SpyOnWorld, worth * ECHO**rank, "Safe, and brings news of neighbours")


@adviser_of(OptionalRule.INTRIGUE)
def of_kingdoms(draft: SheetDraft, watched: dict[KingdomCode, float]) -> Iterator[Errand]:
    """The kingdoms that matter most and are least known come first."""
    intel, name = draft.view.intel, draft.context.name
    need = {c: each * staleness(draft, intel.strengths.get(c)) for c, each in watched.items()}
    for code in sorted(need, key=lambda each: -need[each])[:WATCHED]:
        reason = f"To count the armies of {name(code)}"
        yield Errand(orders.SpyOnArmies, ARMIES * need[code], reason, kingdom=code)
    need = {c: each * staleness(draft, intel.treasuries.get(c)) for c, each in watched.items()}
    for code in sorted(need, key=lambda each: -need[each])[:1]:
        reason = f"To learn the means and allies of {name(code)}"
        yield Errand(orders.SpyOnTreasury, TREASURY * need[code], reason, kingdom=code)


@adviser_of(OptionalRule.INTRIGUE)
def of_provinces(
    draft: SheetDraft, enemies: Enemies, watched: dict[KingdomCode, float]
) -> Iterator[Errand]:
    """Those that we are about to invade, and those across the borders that matter most."""
    context, intel = draft.context, draft.view.intel
    for province in dict.fromkeys((*draft.targets, *draft.declared)):
        if enemies.spares(province):
            continue
        place, aim = context.scenario.lands[province].name, ("garrison", province)
        count = GARRISON * staleness(draft, intel.forces.get(province), ahead=1)
        survey = GROUND * (province not in intel.surveys)
        reason = f"To count the defenders of {place}"
        yield Errand(FarSight, BORDER + count + survey, reason, aim=aim, province=province)
        if context.owner(province) in context.scenario.realms:
            yield Errand(orders.SpyOnGarrison, count, reason, aim=aim, province=province)
        reason = f"To find the best ground in {place}"
        yield Errand(orders.SpyOnTerrain, survey, reason, province=province)
    if any(FarSight.spell in who.spells for who in context.characters.values()):
        need = _across_the_border(draft, watched)
        for province in sorted(need, key=lambda each: -need[each])[:WATCHED]:
            worth, aim = BORDER * need[province], ("garrison", province)
            yield Errand(FarSight, worth, "To watch the border", aim=aim, province=province)


def _across_the_border(
    draft: SheetDraft, watched: dict[KingdomCode, float]
) -> dict[ProvinceId, float]:
    forces, owner = draft.view.intel.forces, draft.context.owner
    return {
        province: watched.get(owner(province), 0) * staleness(draft, forces.get(province))
        for foreign in draft.situation.frontier.values()
        for province in foreign
    }


def staleness(draft: SheetDraft, known: Dated[Any] | None, ahead: int = 0) -> float:
    """From 0 for last turn's news to 1 for none, as it will be so many turns ahead."""
    if known is None or known.turn < draft.view.last_peace:
        return 1
    trust: float = 0.5 ** ((draft.situation.turn + ahead - 1 - known.turn) / NEWS_HALF_LIFE)
    return 1 - trust
