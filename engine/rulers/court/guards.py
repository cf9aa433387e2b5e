"""Errands that guard what an enemy's agents threaten."""

from collections import defaultdict
from collections.abc import Iterator

from engine.orders.missions import intrigue as orders
from engine.orders.missions.heroism import Protect
from engine.rulers.court.enemies import Enemies
from engine.rulers.court.errand import Errand
from engine.rulers.draft import Role, SheetDraft, adviser_of
from engine.world.terms import Rating, is_officer
from engine.world.tuning.rules import OptionalRule

# Talents that a guard saves, for each point of the most dangerous enemy's taste for intrigue:
WARD = 0.6  # for each courtier in the province
LEADER = 2  # and for each who is with an army there
SECRETS = 4  # the armies' numbers and plans
COURT = 2.5  # the courtiers' names and whereabouts
CONQUEST = 7  # a restless province whose old masters want it back
PRISONER = 25  # talents, for each prisoner kept from rescue
GRUDGE = 0.4  # how much a foe is feared while no war is on
ALARM = 2.5  # times the fear, when one of the court has just been killed or taken
POSTS = 2  # provinces guarded at a time


@adviser_of(OptionalRule.INTRIGUE)
def guard_errands(draft: SheetDraft, enemies: Enemies) -> Iterator[Errand]:
    if not draft.situation.land:
        return
    fear = _fear(draft, enemies)
    # A bodyguard may have to fight, which is more than a caretaker can ask of anyone.
    if draft.role is not Role.CARETAKER:
        yield from _bodyguards(draft, fear)
    if fear:
        yield Errand(orders.CounterspyCourt, COURT * fear, "Our enemies deal in daggers")
    if enemies.at_war:
        yield Errand(orders.CounterspyKingdom, SECRETS * fear, "To keep our armies' plans secret")
    yield from _against_agitators(draft, enemies)


def _fear(draft: SheetDraft, enemies: Enemies) -> float:
    realms, view = draft.context.scenario.realms, draft.view
    tastes = [
        realms[code].temperament.intrigue * (1 if code in enemies.at_war else GRUDGE)
        for code in (*enemies.at_war, *draft.situation.foes)
        if code not in enemies.friends
    ]
    slain = bool(view.court.fallen) and view.last_peace != view.today.turn - 1
    struck = slain or any(who.unpriced for who in view.court.characters.values())
    return max(tastes, default=0) * (ALARM if struck else 1)


def _bodyguards(draft: SheetDraft, fear: float) -> Iterator[Errand]:
    view = draft.view
    worths = defaultdict(float, {view.capital: float(PRISONER * len(view.court.prisoners))})
    for who in view.court.characters.values() if fear else ():
        if who.province in view.provinces and not (who.captor or is_officer(who.id)):
            worths[who.province] += fear * (LEADER if who.army else WARD)
    for province, worth in sorted(worths.items(), key=lambda pair: -pair[1])[:POSTS]:
        land = draft.context.scenario.lands[province]
        gaol = province == view.capital and view.court.prisoners
        reason = "To guard our prisoners" if gaol else f"To guard our people in {land.name}"
        if not land.sea:
            yield Errand(Protect, worth, reason, province=province)


def _against_agitators(draft: SheetDraft, enemies: Enemies) -> Iterator[Errand]:
    scenario = draft.context.scenario
    for province in draft.situation.land:
        home, held = scenario.lands[province].home, draft.view.provinces[province]
        wanted_back = home in scenario.realms and home not in enemies.friends
        if wanted_back and held.loyalty <= Rating.ADEQUATE:
            worth = CONQUEST * scenario.realms[home].temperament.intrigue / max(1, held.loyalty)
            reason = "Agitators could bring it to revolt"
            yield Errand(orders.CounterspyProvince, worth, reason, province=province)
