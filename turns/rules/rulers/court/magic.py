"""Errands for spell casters."""

from collections.abc import Iterator

from kingdoms.rules.economy.yields import base_wealth
from kingdoms.rules.terms import Rating, Spell, is_officer
from orders.rules.magic import spells
from turns.rules.rulers.court.captives import worth_of
from turns.rules.rulers.court.errand import Errand
from turns.rules.rulers.draft import Draft

EFFECT = 0.2  # the part of a province's yield that a middling caster adds or takes away
CALM = 12  # talents that it is worth to soothe a restless province
SPITE = 0.5  # what an enemy's loss is worth, beside as much gain of our own
AGEING = 40  # years, from which a life is worth lengthening
WEATHER = {spells.CastRains: "Rain", spells.CastSunbane: "Sun"}


def seasons_worth(draft: Draft) -> float:
    """What a change in a province's yield for this turn comes to, in war seasons of its tax."""
    numbers = draft.desk.tuning
    peace = (numbers.realm.peace_tax + numbers.realm.peace_harvest) * numbers.court.peace_output
    return peace if draft.view.today.peace else 1


def boons(draft: Draft) -> Iterator[Errand]:
    known, lands, gain = _known(draft), draft.desk.scenario.lands, EFFECT * seasons_worth(draft)
    holdings = sorted((draft.view.provinces[p] for p in draft.outlook.land), key=lambda h: -h.tax)
    if Spell.BLESS in known:
        restless = [held for held in holdings if held.loyalty <= Rating.POOR]
        for held in restless[:2]:
            reason = f"To calm {lands[held.id].name}"
            yield Errand(spells.Bless, held.tax * gain + CALM, reason, province=held.id)
        for held in [each for each in holdings if each not in restless][:3]:
            reason = f"To enrich {lands[held.id].name}"
            yield Errand(spells.Bless, held.tax * gain, reason, province=held.id)
    for kind, weather in WEATHER.items():
        thirsty = (h for h in holdings if spells.WEATHER[kind.spell].get(lands[h.id].climate) == 1)
        if kind.spell in known and (best := next(thirsty, None)):
            reason = f"{weather} is what {lands[best.id].name} lacks"
            yield Errand(kind, best.tax * gain * 1.3, reason, province=best.id)


def banes(draft: Draft) -> Iterator[Errand]:
    """On our lost provinces, to stir them up, or else on the worst enemy's richest."""
    desk, outlook, known = draft.desk, draft.outlook, _known(draft)
    if not outlook.foes or known.isdisjoint((Spell.CURSE, Spell.RAINS, Spell.SUNBANE)):
        return
    foe, lands = outlook.foes[0], desk.scenario.lands
    theirs = [p for p in desk.scenario.homelands[foe] if desk.owner(p) == foe]
    theirs.sort(key=lambda province: -lands[province].wealth)
    lost = [province for province in outlook.lost_homes if not desk.is_friendly(province)]
    harm = EFFECT * seasons_worth(draft) * SPITE
    if lost:
        yield Errand(spells.Curse, 2 * CALM, "Its people may rise for us", province=lost[0])
    for province in theirs[:1]:
        worth = base_wealth(desk.scenario, desk.tuning, province) * harm
        yield Errand(spells.Curse, worth, f"To weaken {desk.name(foe)}", province=province)
    for kind, weather in WEATHER.items():
        frail = (p for p in theirs if spells.WEATHER[kind.spell].get(lands[p].climate) == -1)
        if target := next(frail, None):
            worth = base_wealth(desk.scenario, desk.tuning, target) * harm * 1.3
            yield Errand(kind, worth, f"{weather} would ruin an enemy's harvest", province=target)


def great_works(draft: Draft) -> Iterator[Errand]:
    """The spells of life, and prophecy."""
    view, known = draft.view, _known(draft)
    for person in view.court.fallen:
        if not is_officer(person.id):
            reason = f"Only this turn can {person.name} be called back"
            yield Errand(spells.CastReincarnation, 400, reason, target=person.id)
    if not view.today.peace:
        return
    elders = [
        who
        for who in draft.desk.characters.values()
        if who.age >= AGEING and not (who.wanderer or who.captor or is_officer(who.id))
    ]
    if Spell.LONG_LIFE in known and elders:
        dearest = max(elders, key=lambda who: worth_of(draft, who))
        reason = f"We can ill afford to lose {dearest.name}"
        yield Errand(spells.CastLongLife, worth_of(draft, dearest) / 2, reason, target=dearest.id)
    if not draft.sovereign:
        # Only a player can act on a prophecy, since it is told and not kept in the View.
        yield Errand(spells.ProphesyWorld, 100, "To learn how long the coming war will last")


def _known(draft: Draft) -> set[Spell]:
    return {spell for who in draft.desk.characters.values() for spell in who.spells}
