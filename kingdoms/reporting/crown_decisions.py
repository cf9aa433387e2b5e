"""What needs deciding under the rules of a contest for the crown."""

from collections.abc import Iterator

from battles.narration.wording import joined
from engine.optional.crown.claims import claims_of
from engine.optional.ranks.requirements import Asked, Requirement, ranks_ahead
from kingdoms.reporting.ambition_tables import lacks
from kingdoms.reporting.context import ReportContext
from kingdoms.reporting.lordship import terms_of_rebellion
from kingdoms.reporting.matter import Matter

NEAR = 0.8  # of all that a claim asks: a rival who has so much is worth a warning


def crown_matters(context: ReportContext) -> Iterator[Matter]:
    for source in (_rebellion, _promotion, _castle, _pretender, _gift, _spell):
        yield from source(context)


def _rebellion(context: ReportContext) -> Iterator[Matter]:
    view = context.view
    if view.overlord and view.overlord not in view.team_mates:
        new = context.last is not None and context.last.overlord != view.overlord
        values = {"new": new, **terms_of_rebellion(view, context.tuning)}
        yield Matter("rebellion", 3.6 if new else 2, "Rebel", "declarations", values)


def _promotion(context: ReportContext) -> Iterator[Matter]:
    for rank, needs in list(ranks_ahead(context.view, context.tuning).items())[:1]:
        unmet = [each for each in needs if not each.met]
        if all(each.asked is not Asked.VASSALS or each.needs - each.has == 1 for each in unmet):
            values: dict[str, object] = {"rank": rank.label, "lacking": joined(lacks(needs))}
            yield Matter("promotion", 1.9, "Give orders", "declarations", values)


def _castle(context: ReportContext) -> Iterator[Matter]:
    view, tuning = context.view, context.tuning
    if not (now := view.castles.get(view.capital)) or now >= tuning.castles.highest:
        return
    cost = tuning.castles.cost_of(now + 1)
    if cost <= view.treasury.talents and (len(view.vassals) > now or not tuning.rules.vassals):
        place = f"province-{view.capital}"
        yield Matter("castle", 1.5, "Raise it", place, {"cost": cost, "next": now + 1})


def _pretender(context: ReportContext) -> Iterator[Matter]:
    view, scenario = context.view, context.writer.scenario
    ours = (view.kingdom, *view.team_mates, *view.overlords)
    for code in scenario.realms if context.tuning.rules.crown else ():
        claims = () if code in ours else claims_of(view, scenario, context.tuning, code).values()
        if near := [needs for needs in claims if all(map(_is_near, needs)) and lacks(needs)]:
            values: dict[str, object] = {"rival": code, "lacking": joined(lacks(near[0]))}
            yield Matter(
                "pretender", 3, "Show me", f"province-{scenario.realms[code].capital}", values
            )


def _gift(context: ReportContext) -> Iterator[Matter]:
    view = context.view
    if view.devotion:
        banned = view.temple.banned == view.kingdom
        expected = context.tuning.faith.gift_for(1, view.devotion.greatest_gift)
        values: dict[str, object] = {"banned": banned, "expected": expected}
        yield Matter("temple-gift", 2.4 if banned else 1, "Donate", "declarations", values)


def _spell(context: ReportContext) -> Iterator[Matter]:
    coven, numbers = context.view.coven, context.tuning.black_magic
    if coven is None:
        return
    ready = [s.label for s in coven.spells if numbers.blood_for(s, coven.screens) <= coven.blood]
    if ready:
        spells = " or ".join(filter(None, (", ".join(ready[:-1]), ready[-1])))
        yield Matter("great-spell", 1.4, "Cast one", "declarations", {"spells": spells})


def _is_near(need: Requirement) -> bool:
    return need.has >= NEAR * need.needs
