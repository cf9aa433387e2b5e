"""What allies who share their intelligence pass on to each other."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from engine.view.intel import FAME, Dated, Intel, merged
from engine.view.sources import ViewSource
from engine.world.terms import KingdomCode, kingdom_of

Facts = dict[Any, Dated[Any]]  # one part of an Intel


def hear_from_ally(source: ViewSource, intel: Intel, ally: KingdomCode, theirs: Intel) -> None:
    """Add to a kingdom's newly learnt Intel what an ally has lately seen for itself.

    Each fact keeps its date. What the ally knows of this kingdom, it keeps to itself.
    """
    reader, provinces = source.code, source.world.provinces
    oldest = source.world.turn - source.tuning.bargains.shared_news
    name = source.scenario.realms[ally].name

    def news(known: Facts, told: Facts) -> Iterator[tuple[Any, Any]]:
        for key, each in told.items():
            first_hand = each.ally is None and each.source != FAME
            fresher = key not in known or known[key].turn < each.turn
            if first_hand and each.turn >= oldest and fresher:
                yield key, Dated(each.fact, each.turn, f"shared by {name}", ally)

    for province, seen in news(intel.forces, theirs.forces):
        if provinces[province].owner != reader:
            foreign = tuple(force for force in seen.fact.forces if force.kingdom != reader)
            intel.forces[province] = replace(seen, fact=replace(seen.fact, forces=foreign))
    for key, seen in news(intel.characters, theirs.characters):
        if kingdom_of(key) != reader:
            fact = merged(intel.characters.get(key), seen.fact)
            intel.characters[key] = replace(seen, fact=fact)
    for province, seen in news(intel.surveys, theirs.surveys):
        if provinces[province].owner != reader:
            intel.surveys[province] = seen
    for part in ("plans", "treasuries", "strengths", "alliances"):
        known = getattr(intel, part)
        known |= {
            key: seen
            for key, seen in news(known, getattr(theirs, part))
            if seen.fact.kingdom != reader
        }
