"""What the atlas says of a province when it is picked."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TypedDict

from battles.narration.wording import capital, counted, terrains
from engine.world.scenario import Land, Scenario
from engine.world.state.vassals import Overlords, vassals_of
from engine.world.terms import KingdomCode, ProvinceId
from kingdoms.atlas.buildings import standing_there, work_there
from kingdoms.atlas.overlay import ArmyMark
from kingdoms.atlas.scene import Scene
from kingdoms.atlas.under_dark import way_facts

Facts = dict[str, str]  # by heading; an empty one is not shown
FIRST_HEADINGS = ("News", "Goal", "Forces", "Built", "Under way", "Homeland")


class Card(TypedDict):
    name: str
    owner: KingdomCode
    sea: bool
    heart: tuple[int, int]
    standing: str  # "Capital of Stygia"
    facts: Facts
    neighbours: tuple[ProvinceId, ...]


def geography_of(scenario: Scenario) -> dict[ProvinceId, Facts]:
    """Every heading of each card, with the facts that all know and that no turn changes."""
    return {
        province: {
            **dict.fromkeys(FIRST_HEADINGS, ""),
            "Terrain": capital(terrains(land, surveyed=False)),
            **dict(way_facts(scenario, land)),
            "Climate": land.climate.label.capitalize(),
            "Wealth": land.wealth.name.capitalize(),
            "Trade": "",
        }
        for province, land in scenario.lands.items()
    }


def cards(scene: Scene, geography: dict[ProvinceId, Facts]) -> dict[ProvinceId, Card]:
    facts = defaultdict[ProvinceId, Facts](dict)
    for province, heading, text in _facts(scene):
        facts[province][heading] = text
    return {
        province: {
            "name": land.name,
            "owner": scene.owners[province],
            "sea": land.sea,
            "heart": scene.chart.hearts[province][:2],
            "standing": _standing(scene, land),
            "facts": geography[province] | facts[province],
            "neighbours": land.neighbours,
        }
        for province, land in scene.scenario.lands.items()
    }


def _standing(scene: Scene, land: Land) -> str:
    owner = scene.owners[land.id]
    seat = scene.scenario.words.say("Capital")
    kind = seat if land.id in scene.seats else "Seazone" if land.sea else "Province"
    if castle := scene.overlay.castles.get(land.id):
        kind = f"{'Main castle' if land.id in scene.seats else 'Keep'} (class {castle})"
    mate = ", your team-mate" if owner in scene.overlay.team_mates else ""
    bond = lordship_of(scene.scenario, scene.overlay.overlords, owner, scene.overlay.kingdom)
    return f"{kind} of {scene.scenario.power(owner).name}{mate}{bond and ', '}{bond}"


def lordship_of(
    scenario: Scenario, overlords: Overlords, code: KingdomCode, reader: KingdomCode | None
) -> str:
    """Whom it serves or rules: "your vassal", "overlord of 3 vassals". Empty if neither."""
    if (overlord := overlords.get(code)) is not None:
        return "your vassal" if overlord == reader else f"vassal of {scenario.power(overlord).name}"
    vassals = vassals_of(overlords, code)
    if reader in vassals:
        return "your overlord"
    return f"overlord of {counted(len(vassals), 'vassal')}" if vassals else ""


def _facts(scene: Scene) -> Iterator[tuple[ProvinceId, str, str]]:
    """What the overlay adds to the geography, each with its province and heading."""
    scenario, overlay = scene.scenario, scene.overlay
    news, trade = defaultdict(list), defaultdict(list)
    for change in overlay.changes:
        news[change.province].append(change.text)
    if overlay.dragon is not None:
        news[overlay.dragon].append("The dragon came down here.")
    for route in (scenario.routes[number] for number in overlay.routes):
        for province in set(route.path):
            trade[province].append(route.name)

    for province, sentences in news.items():
        yield province, "News", " ".join(sentences)
    for province in overlay.goals:
        yield province, "Goal", "An imperial goal"
    for province, armies in scene.armies.items():
        yield province, "Forces", "\n".join(_army(scene, army) for army in armies)
    for province, built in overlay.buildings.items():
        yield province, "Built", standing_there(built)
    for province in {project.province for project in overlay.projects}:
        yield province, "Under way", work_there(overlay.buildings, overlay.projects, province)
    for province, land in scenario.lands.items():
        if land.home != scene.owners[province]:
            yield province, "Homeland", capital(scenario.power(land.home).name)
        if province in overlay.surveyed:
            yield province, "Terrain", capital(terrains(land, surveyed=True))
    for province, names in trade.items():
        yield province, "Trade", "\n".join(names)


def _army(scene: Scene, army: ArmyMark) -> str:
    own = army.kingdom == scene.overlay.kingdom
    whose = "" if own else f"{scene.scenario.power(army.kingdom).adjective} "
    count = f"{'' if army.exact else 'about '}{army.troops}"
    troops = f"{count} {whose}troop{'' if army.troops == 1 else 's'}"
    seen = "" if army.seen is None else f", seen on turn {army.seen}"
    return capital(f"{army.name}: {troops}{seen}" if army.name else f"{troops}{seen}")
