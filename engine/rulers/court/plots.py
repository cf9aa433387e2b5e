"""Plots that serve a war: striking an enemy's leaders, and stirring up its conquests."""

from collections.abc import Iterator

from engine.orders.magic.spells import Dispel
from engine.orders.missions import intrigue as orders
from engine.orders.missions.whereabouts import presence
from engine.rulers.court.enemies import Enemies
from engine.rulers.court.errand import Errand
from engine.rulers.draft import SheetDraft, adviser_of
from engine.world.facts import CharacterSeen
from engine.world.terms import (
    BATTLE_SPELLS,
    Calling,
    KingdomCode,
    ProvinceId,
    Rating,
    Spell,
    is_officer,
    kingdom_of,
)
from engine.world.tuning.rules import OptionalRule

ENEMIES = 2  # courts plotted against at a time
MARKS = 2  # people in each
LIKELY = 0.5  # the least chance of finding someone, for whom an agent is sent
USUAL_MENACE = {Calling.GENERAL: 3, Calling.WIZARD: 3, Calling.HERO: 2}  # if no spy has seen them
WAR_SPELLS = frozenset((*BATTLE_SPELLS, Spell.BLACK_DEATH))
# In talents:
LEADER = 110  # to be rid of a leader whom we are fighting, for each point of menace
RANSOM = 170  # what a captive usually fetches
SPELLS = 200  # to keep a wizard's magic out of this turn's battle
MARKS_FOUND = 150  # to learn who serves a court that we are fighting, and where they are
HOME_STIRRED = 260  # to stir up a home province that we have lost
CONQUEST_STIRRED = 150  # or another of an enemy's conquests

HELD = 0.5  # what it is worth to hold a leader until the ransom comes, beside killing one
UNREST_IN_PEACE = 1.6  # times its worth in a war season, since it then costs years of tax
SETTLED = 0.4  # what is left of its worth where the people are known to be content
AT_PEACE = 0.4  # what harm to an enemy is worth when no war is on
TASTE = 0.15  # how much keener each step of intrigue above GOOD makes a ruler


@adviser_of(OptionalRule.INTRIGUE)
def against_people(draft: SheetDraft, enemies: Enemies) -> Iterator[Errand]:
    """Generals and wizards first; and a spy at any court where we know of none."""
    courts = enemies.fair_game[:ENEMIES]
    marks = _marks(draft, courts) if courts else {}
    for code in courts:
        heat = keenness(draft) * (1 if code in enemies.at_war else AT_PEACE)
        if not any(map(_menace, marks[code])):
            reason = f"To find the generals and wizards of {draft.context.name(code)}"
            yield Errand(orders.SpyOnCourt, MARKS_FOUND * heat, reason, kingdom=code)
        for mark in sorted(marks[code], key=lambda each: -_menace(each))[:MARKS]:
            yield from _blows(mark, heat, fighting=code in enemies.in_the_field)


def _blows(mark: CharacterSeen, heat: float, *, fighting: bool) -> Iterator[Errand]:
    target, province, harm = mark.person.id, mark.province, LEADER * _menace(mark) * heat
    worth, reason = RANSOM + harm * HELD, "Would fetch a good ransom"
    yield Errand(orders.Kidnap, worth, reason, aim=target, target=target, province=province)
    if harm:
        reason = f"{mark.person.name} is too dangerous to meet in battle"
        yield Errand(orders.Assassinate, harm, reason, aim=target, target=target, province=province)
    if fighting and not WAR_SPELLS.isdisjoint(mark.spells or ()):
        reason = "To keep their magic out of the battle"
        yield Errand(Dispel, SPELLS, reason, aim=target, target=target, province=province)


def _menace(mark: CharacterSeen) -> int:
    """How much a character adds to an enemy's armies: 0 for none, 3 for an EXCELLENT general."""
    if mark.abilities is None:
        return USUAL_MENACE.get(mark.calling, 0) if mark.calling else 0
    magic = 0 if WAR_SPELLS.isdisjoint(mark.spells or ()) else mark.abilities.magic
    best = max(mark.abilities.command, magic, mark.abilities.heroism - 1)
    return best - 1 if best > Rating.ADEQUATE else 0


def _marks(draft: SheetDraft, courts: list[KingdomCode]) -> dict[KingdomCode, list[CharacterSeen]]:
    """Those who are likely to be where last seen. An officer would only be replaced."""
    marks: dict[KingdomCode, list[CharacterSeen]] = {code: [] for code in courts}
    view = draft.view
    for key, seen in view.intel.characters.items():
        mark, code = seen.fact, kingdom_of(key)
        if code not in marks or not mark.province or is_officer(key) or key in view.court.prisoners:
            continue
        # Years of peace bury many, and the news of it does not travel.
        if seen.turn >= view.last_peace and presence(draft.context, key, mark.province) >= LIKELY:
            marks[code].append(mark)
    return marks


@adviser_of(OptionalRule.INTRIGUE)
def against_provinces(draft: SheetDraft, enemies: Enemies) -> Iterator[Errand]:
    """Unrest in our lost homes, and in what our enemies have taken from others."""
    view, lands = draft.view, draft.context.scenario.lands
    zeal = keenness(draft) * (UNREST_IN_PEACE if view.today.peace else 1)
    worths = dict.fromkeys(draft.situation.lost_homes, float(HOME_STIRRED))
    if courts := enemies.fair_game[:ENEMIES]:
        for province, holder in view.conquered.items():
            if holder in courts and lands[province].home in draft.context.scenario.realms:
                heat = 1 if holder in enemies.at_war else AT_PEACE
                worths.setdefault(province, CONQUEST_STIRRED * heat)
    # A province that we are about to take would only be the harder to hold.
    taking = {*draft.targets, *draft.declared, *view.wars.invasions, *view.wars.battles}
    ripe = {
        province: worth * _ripeness(draft, province)
        for province, worth in worths.items()
        if not (lands[province].sea or province in taking or enemies.spares(province))
    }
    for province in sorted(ripe, key=lambda each: -ripe[each])[:MARKS]:
        ours = draft.situation.is_home(province)
        reason = "Its people may rise for us" if ours else "A rising there would hurt our enemy"
        yield Errand(orders.FomentUnrest, ripe[province] * zeal, reason, province=province)


def _ripeness(draft: SheetDraft, province: ProvinceId) -> float:
    survey = draft.view.intel.surveys.get(province)
    fresh = survey is not None and survey.turn >= draft.view.last_peace
    loyalty = survey.fact.loyalty if survey and fresh else None
    return SETTLED if loyalty is not None and loyalty > Rating.ADEQUATE else 1


def keenness(draft: SheetDraft) -> float:
    return 1 + TASTE * (draft.situation.temperament.intrigue - Rating.GOOD)
