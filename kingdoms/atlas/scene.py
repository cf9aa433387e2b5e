"""A scenario, its shapes and one overlay, with the look-ups that drawing them needs."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from engine.world.scenario import Scenario
from engine.world.terms import KingdomCode, ProvinceId
from kingdoms.atlas.chart import Chart
from kingdoms.atlas.colours import colour_kingdoms
from kingdoms.atlas.overlay import ArmyMark, Overlay


class Scene:
    def __init__(self, scenario: Scenario, chart: Chart, overlay: Overlay) -> None:
        self.scenario = scenario
        self.overlay = overlay
        self.chart = chart
        self.owners = overlay.all_owners(scenario)
        self.seats = overlay.seats(scenario)
        self.changed = frozenset(change.province for change in overlay.changes)
        self.dry = [province for province, land in scenario.lands.items() if not land.sea]

    @cached_property
    def colours(self) -> dict[KingdomCode, int]:
        overlay = self.overlay
        return colour_kingdoms(self.scenario, self.owners, overlay.overlords, overlay.hues)

    @cached_property
    def armies(self) -> dict[ProvinceId, list[ArmyMark]]:
        armies = defaultdict(list)
        for army in self.overlay.armies:
            armies[army.province].append(army)
        return dict(armies)

    def by_owner(self, provinces: Iterable[ProvinceId]) -> dict[KingdomCode, list[ProvinceId]]:
        held = defaultdict(list)
        for province in provinces:
            held[self.owners[province]].append(province)
        return dict(held)

    def dominions(
        self, held: Mapping[KingdomCode, Sequence[ProvinceId]]
    ) -> dict[KingdomCode, list[ProvinceId]]:
        """Of this land, each overlord's own together with its vassals'."""
        overlords, lands = self.overlay.overlords, defaultdict[KingdomCode, list[ProvinceId]](list)
        for code, provinces in held.items():
            if (head := overlords.get(code, code)) in overlords.values() and head in self.colours:
                lands[head] += provinces
        return dict(lands)

    def rank(self, code: KingdomCode) -> str:
        """ "major" for a playable kingdom, "minor" for any other, "area" for no kingdom."""
        realm = self.scenario.realms.get(code)
        return "area" if realm is None else "major" if realm.playable else "minor"
