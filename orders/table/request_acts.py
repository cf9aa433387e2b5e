"""What a province's panel lets a ruler ask of team-mates."""

from collections.abc import Iterator

from engine.orders.sheet.context import SheetContext
from engine.world.bargains import GiftPledge, KeepOutPledge, Pledge
from engine.world.terms import KingdomCode, ProvinceId, Rating
from orders.page.pledge_choices import by_name, wars_for


def requests_at(
    context: SheetContext, province: ProvinceId
) -> Iterator[tuple[str, KingdomCode, Pledge]]:
    """Each one's title, whom it asks, and for what: gold of its owner, or a deed of a neighbour."""
    owner, us = context.owner(province), context.view.kingdom
    if owner in context.team_mates:
        yield f"Ask {context.name(owner)} for gold", owner, GiftPledge(Rating.ADEQUATE)
    if context.is_friendly(province):
        return
    near = set(map(context.owner, context.scenario.lands[province].neighbours))
    for mate in by_name(context, context.team_mates):
        for war in wars_for(context, mate, us):
            if war.kingdom == owner:
                yield f"Ask {context.name(mate)} to attack {context.name(owner)}", mate, war
        if mate in near:
            keep_out = KeepOutPledge(province, context.tuning.bargains.usual)
            yield f"Ask {context.name(mate)} to keep out", mate, keep_out
