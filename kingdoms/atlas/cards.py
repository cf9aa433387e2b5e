"""What the atlas says of a province when it is picked."""

from typing import TypedDict

from battles.narration.wording import capital, counted, terrains
from engine.world.scenario import Land, Scenario
from engine.world.state.buildings import NO_BUILDINGS
from engine.world.state.vassals import Overlords, vassals_of
from engine.world.terms import KingdomCode, ProvinceId
from kingdoms.atlas.buildings import standing_there, work_there
from kingdoms.atlas.overlay import ArmyMark
from kingdoms.atlas.scene import Scene
from kingdoms.atlas.under_dark import way_facts


class Card(TypedDict):
    name: str
    owner: KingdomCode
    sea: bool
    heart: tuple[int, int]
    standing: str  # "Capital of Stygia"
    facts: dict[str, str]  # by heading; an empty one is not shown
    neighbours: tuple[ProvinceId, ...]


def cards(scene: Scene) -> dict[ProvinceId, Card]:
    return {province: _card(scene, land) for province, land in scene.scenario.lands.items()}


def _card(scene: Scene, land: Land) -> Card:
    return Card(
        name=land.name,
        owner=scene.owners[land.id],
        sea=land.sea,
        heart=scene.chart.hearts[land.id][:2],
        standing=_standing(scene, land),
        facts=dict(_facts(scene, land)),
        neighbours=land.neighbours,
    )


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


def _facts(scene: Scene, land: Land) -> list[tuple[str, str]]:
    scenario, overlay = scene.scenario, scene.overlay
    home = scenario.power(land.home).name if land.home != scene.owners[land.id] else ""
    news = [each.text for each in overlay.changes if each.province == land.id]
    news += ["The dragon came down here."] * (land.id == overlay.dragon)
    routes = (scenario.routes[number] for number in overlay.routes)
    return [
        ("News", " ".join(news)),
        ("Goal", "An imperial goal" if land.id in overlay.goals else ""),
        ("Forces", "\n".join(_army(scene, army) for army in scene.armies.get(land.id, ()))),
        ("Built", standing_there(overlay.buildings.get(land.id, NO_BUILDINGS))),
        ("Under way", work_there(overlay.buildings, overlay.projects, land.id)),
        ("Homeland", capital(home)),
        ("Terrain", capital(terrains(land, surveyed=land.id in overlay.surveyed))),
        *way_facts(scenario, land),
        ("Climate", land.climate.label.capitalize()),
        ("Wealth", land.wealth.name.capitalize()),
        ("Trade", "\n".join(route.name for route in routes if land.id in route.path)),
    ]


def _army(scene: Scene, army: ArmyMark) -> str:
    own = army.kingdom == scene.overlay.kingdom
    whose = "" if own else f"{scene.scenario.power(army.kingdom).adjective} "
    count = f"{'' if army.exact else 'about '}{army.troops}"
    troops = f"{count} {whose}troop{'' if army.troops == 1 else 's'}"
    seen = "" if army.seen is None else f", seen on turn {army.seen}"
    return capital(f"{army.name}: {troops}{seen}" if army.name else f"{troops}{seen}")
