"""The troops of a new world: each people's own types, in armies of equal cost."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean, median_low

from engine.scenarios.file_formats import ArmyEntry, TroopEntry
from engine.scenarios.making.plan import WorldPlan
from engine.world.scenario import Realm, Scenario, TroopType
from engine.world.terms import ArmyStatus, ProvinceId, TroopClass
from engine.world.tuning import Tuning

MINORS_ARMIES = (9,)  # what each would cost to raise, in troops of the world's usual price
WEAK_GARRISON = 3  # troops
WILD_GARRISON = 4  # what it would cost to raise, in troops of the world's usual price


def troop_list(types: Sequence[TroopType], boats: str | None) -> tuple[TroopEntry, ...]:
    """Every people can build ships, and none must, since any may start on a coast or far inland.

    `boats` names the ships of a people that has none of its own. With None it goes without.
    """
    entries = []
    for kind in types:
        fields = {name: getattr(kind, name) for name in TroopEntry.__struct_fields__}
        if kind.troop_class.is_naval:
            fields["least"] = 0
        entries.append(TroopEntry(**fields))
    if boats and not any(each.troop_class.is_naval and not each.imperial for each in entries):
        entries.append(TroopEntry(name=boats, troop_class=TroopClass.LIGHT_SHIPS, greatest=30))
    return tuple(entries)


def usual_price(lender: Scenario, plan: WorldPlan) -> int:
    """Of the lender's types of troop. For the crown, of the troops that its kingdoms start with."""
    if plan.for_the_crown:
        first = Counter[TroopType]()
        for people in lender.realms.values():
            first.update(troop_mix([lender.troop_types[e] for e in people.troop_types], people))
        return round(fmean([kind.price for kind in first], list(first.values())))
    raised = (kind for kind in lender.troop_types.values() if kind.id not in lender.summoned_types)
    return median_low(kind.price for kind in raised if _is_ordinary(kind))


def troop_mix(types: Sequence[TroopType], people: Realm) -> dict[TroopType, int]:
    """A people's ordinary land troops, by how many of each it starts with in its own world."""
    held: Counter[str] = Counter()
    for army in people.armies:
        held.update(army.troops)
    ordinary = list(filter(_is_ordinary, types))
    return {kind: held[kind.id] for kind in ordinary if held[kind.id]} or dict.fromkeys(ordinary, 1)


def first_armies(
    mix: dict[TroopType, int],
    homeland: Sequence[ProvinceId],
    price: int,
    plan: WorldPlan,
    tuning: Tuning,
    *,
    playable: bool,
) -> tuple[ArmyEntry, ...]:
    raised: Counter[str] = Counter()

    def muster(size: int) -> dict[str, int]:
        troops, left = Counter[str](), size * price
        while troops.total() < min(tuning.war.army_limit, 2 * size):
            kind = min(mix, key=lambda each: (raised[each.name] + 0.5) / mix[each])
            if troops and left < kind.price / 2:
                break
            troops[kind.name] += 1
            raised[kind.name] += 1
            left -= kind.price
        return dict(troops)

    sizes = (plan.armies if playable else MINORS_ARMIES)[: tuning.war.fewest_armies]
    return (
        *(
            ArmyEntry(
                id=f"IA-{number}",
                province=homeland[number - 1],
                status=ArmyStatus.DEFENSIVE if number > 1 else ArmyStatus.ACTIVE,
                troops=muster(size),
            )
            for number, size in enumerate(sizes, 1)
        ),
        *(
            ArmyEntry(
                id=f"PA-{each}", troops=muster(plan.garrison if place else plan.capitals_garrison)
            )
            for place, each in enumerate(homeland)
        ),
    )


def weak_garrisons(types: Sequence[TroopType], wild: Sequence[ProvinceId]) -> tuple[ArmyEntry, ...]:
    cheapest = min(filter(_is_ordinary, types), key=lambda kind: kind.price)
    return tuple(ArmyEntry(id=f"PA-{e}", troops={cheapest.name: WEAK_GARRISON}) for e in wild)


def garrisons_by_cost(
    types: Sequence[TroopType], wild: Sequence[ProvinceId], price: int
) -> tuple[ArmyEntry, ...]:
    kind = min(filter(_is_ordinary, types), key=lambda each: abs(each.price - price))
    troops = {kind.name: max(1, min(2 * WILD_GARRISON, round(WILD_GARRISON * price / kind.price)))}
    return tuple(ArmyEntry(id=f"PA-{each}", troops=troops) for each in wild)


def _is_ordinary(kind: TroopType) -> bool:
    return not (kind.troop_class.is_naval or kind.mercenary or kind.imperial)
