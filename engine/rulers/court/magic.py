"""Errands for spell casters."""

from collections.abc import Iterator

from engine.orders.magic import spells
from engine.realm.economy.yields import base_wealth
from engine.rulers.court.captives import worth_of
from engine.rulers.court.enemies import Enemies
from engine.rulers.court.errand import Errand
from engine.rulers.draft import SheetDraft
from engine.view.court import Courtier
from engine.world.scenario import Measure
from engine.world.terms import Rating, Spell, is_officer

EFFECT = 0.2  # the part of a province's yield that a middling caster adds or takes away
CALM = 12  # talents that it is worth to soothe a restless province
SPITE = 0.5  # what an enemy's loss is worth, beside as much gain of our own
AGEING = 40  # years, from which a life is worth lengthening
FRAILTY = 0.5  # the chance that such a one will die in a peace, if no prophet has spoken
FORESIGHT = 80  # talents that it is worth to know how long a war must be paid for
WEATHER = {spells.CastRains: "Rain", spells.CastSunbane: "Sun"}


def seasons_worth(draft: SheetDraft) -> float:
    """What a change in a province's yield for this turn comes to, in war seasons of its tax."""
    numbers = draft.context.tuning
    peace = (numbers.realm.peace_tax + numbers.realm.peace_harvest) * numbers.court.peace_output
    return peace if draft.view.today.peace else 1


def helpful_spells(draft: SheetDraft) -> Iterator[Errand]:
    """Errands to cast spells on our own provinces."""
    known, lands, gain = _known(draft), draft.context.scenario.lands, EFFECT * seasons_worth(draft)
    holdings = sorted((draft.view.provinces[p] for p in draft.situation.land), key=lambda h: -h.tax)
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


def harmful_spells(draft: SheetDraft, enemies: Enemies) -> Iterator[Errand]:
    """Errands to cast spells on enemy provinces.

    On our lost provinces, to stir them up, or else on the worst enemy's richest.
    """
    context, situation, known = draft.context, draft.situation, _known(draft)
    foes = [code for code in (*enemies.at_war, *situation.foes) if code not in enemies.friends]
    if not foes or known.isdisjoint((Spell.CURSE, Spell.RAINS, Spell.SUNBANE)):
        return
    foe, lands = foes[0], context.scenario.lands
    theirs = [p for p in context.scenario.homelands[foe] if context.owner(p) == foe]
    theirs = [province for province in theirs if not enemies.spares(province)]
    theirs.sort(key=lambda province: -lands[province].wealth)
    lost = [province for province in situation.lost_homes if not enemies.spares(province)]
    harm = EFFECT * seasons_worth(draft) * SPITE
    if lost:
        yield Errand(spells.Curse, 2 * CALM, "Its people may rise for us", province=lost[0])
    for province in theirs[:1]:
        worth = base_wealth(context.scenario, context.tuning, province) * harm
        yield Errand(spells.Curse, worth, f"To weaken {context.name(foe)}", province=province)
    for kind, weather in WEATHER.items():
        frail = (p for p in theirs if spells.WEATHER[kind.spell].get(lands[p].climate) == -1)
        if target := next(frail, None):
            worth = base_wealth(context.scenario, context.tuning, target) * harm * 1.3
            yield Errand(kind, worth, f"{weather} would ruin an enemy's harvest", province=target)


def life_and_prophecy_spells(draft: SheetDraft) -> Iterator[Errand]:
    """The spells of life, and prophecy."""
    view, known = draft.view, _known(draft)
    for person in view.court.fallen:
        if not is_officer(person.id):
            reason = f"Only this turn can {person.name} be called back"
            yield Errand(spells.CastReincarnation, 400, reason, target=person.id)
    if view.today.peace:
        yield Errand(spells.ProphesyWorld, FORESIGHT, "To learn how long the coming war will last")
        if Spell.LONG_LIFE in known:
            yield from _against_old_age(draft)
    elif draft.context.long_spells_allowed and Spell.LONG_LIFE in known:
        yield from _against_the_years(draft)


def _against_the_years(draft: SheetDraft) -> Iterator[Errand]:
    """With no peace years to bury a court, only the very old are worth a spell."""
    tuning = draft.context.tuning
    years_left = tuning.calendar.years_in(max(0, tuning.calendar.ice_age[1] - draft.situation.turn))
    usual_end = sum(tuning.court.lifespan) / 2
    for who in _elders(draft):
        if who.age + years_left > usual_end:
            reason = f"We can ill afford to lose {who.name}"
            worth = worth_of(draft, who) * FRAILTY
            yield Errand(spells.CastLongLife, worth, reason, target=who.id)


def _elders(draft: SheetDraft) -> list[Courtier]:
    return [
        who
        for who in draft.context.characters.values()
        if who.age >= AGEING and not (who.wanderer or who.captor or is_officer(who.id))
    ]


def _against_old_age(draft: SheetDraft) -> Iterator[Errand]:
    """Long Life can be cast but a few times, and a prophet can tell who will need it."""
    view, elders = draft.view, _elders(draft)
    dooms = view.intel.dooms
    doomed = [w for w in elders if w.id in dooms and dooms[w.id].fact.turn == view.today.turn]

    if dearest := max(doomed or elders, key=lambda who: worth_of(draft, who), default=None):
        worth, reason = worth_of(draft, dearest), f"We can ill afford to lose {dearest.name}"
        if doomed:
            reason = f"It is foretold that {dearest.name} will not outlive this peace"
        risk = 1 if doomed else FRAILTY
        yield Errand(spells.CastLongLife, worth * risk, reason, target=dearest.id)
    worth_knowing = FORESIGHT * (0.8 + 2 * draft.situation.cares_for(Measure.COURT))
    reason = "To learn who will next need Long Life"
    yield Errand(spells.ProphesyKingdom, worth_knowing, reason, kingdom=view.kingdom)


def _known(draft: SheetDraft) -> set[Spell]:
    return {spell for who in draft.context.characters.values() for spell in who.spells}
