"""The overlay of what one kingdom knows."""

from collections import Counter
from collections.abc import Iterator

from engine.view import View
from engine.world.facts import ForceSeen
from engine.world.scenario import Scenario
from engine.world.state.vassals import Overlords
from engine.world.terms import KingdomCode
from kingdoms.atlas.overlay import ArmyMark, Change, Overlay

# A force whose banner was not read is known again by its troops, if it is too great for a garrison.
RECOGNISABLE = 12  # troops
LIKENESS = 0.75  # the share of them that two sightings must have in common


def overlay_of(view: View, scenario: Scenario, last: View | None = None) -> Overlay:
    """A kingdom's View as a map shows it, opening on its own land.

    Give the View of the turn before as `last`, and every conquest in the world is marked as a
    change; without it, only the kingdom's own are.
    """
    land = tuple(province for province in view.provinces if not scenario.lands[province].sea)
    return Overlay(
        kingdom=view.kingdom,
        team_mates=view.team_mates,
        owners=view.conquered,
        capitals=view.capitals,
        overlords=view.overlords,
        turn=view.today.turn - 1,
        castles=view.castles,
        buildings=view.buildings,
        projects=view.projects,
        dragon=view.dragon.seen_in,
        armies=tuple(_armies(view)),
        routes=tuple(sorted(view.intel.routes)),
        goals=scenario.realms[view.kingdom].goals,
        changes=(
            *_conquests(view, scenario, last),
            *_new_bonds(view, scenario, last),
            *_wars(view, scenario),
        ),
        surveyed=frozenset(view.provinces) | frozenset(view.intel.surveys),
        focus=land or (view.capital,),
    )


def _armies(view: View) -> Iterator[ArmyMark]:
    for army in view.forces.armies.values():
        if troops := len(army.troops):
            yield ArmyMark(
                province=army.province, kingdom=view.kingdom, troops=troops, name=army.id
            )
    for guest in view.forces.guests:
        troops = sum(guest.troops.values())
        yield ArmyMark(province=guest.province, kingdom=guest.kingdom, troops=troops)
    yield from _sighted(view)


def _sighted(view: View) -> Iterator[ArmyMark]:
    """An army that could be told from others stands only where it was last seen.

    A count older than the last turn is only an estimate, however exact it was.
    """
    placed: list[tuple[int, ForceSeen]] = []
    for sighting in sorted(view.intel.forces.values(), key=lambda each: -each.turn):
        for force in sighting.fact.forces:
            if any(_same_army(force, each) for turn, each in placed if turn > sighting.turn):
                continue
            if troops := sum(force.troops.values()):
                yield ArmyMark(
                    province=sighting.fact.province,
                    kingdom=force.kingdom,
                    troops=troops,
                    name=force.army or "",
                    exact=force.exact and sighting.turn >= view.today.turn - 1,
                    seen=sighting.turn,
                )
        placed += ((sighting.turn, force) for force in sighting.fact.forces)


def _same_army(one: ForceSeen, other: ForceSeen) -> bool:
    if one.kingdom != other.kingdom:
        return False
    if one.army and other.army:
        return one.army == other.army
    first, second = Counter(one.troops), Counter(other.troops)
    size = max(first.total(), second.total())
    return size >= RECOGNISABLE and (first & second).total() >= LIKENESS * size


def _conquests(view: View, scenario: Scenario, last: View | None) -> Iterator[Change]:
    for province in scenario.lands:
        owner = view.owner(scenario, province)
        taken = f"Taken by {scenario.power(owner).name}"
        if last is not None:
            if (former := last.owner(scenario, province)) != owner:
                yield Change(province, f"{taken} from {scenario.power(former).name}.")
        elif (held := view.provinces.get(province)) and 0 < held.held_since == view.today.turn - 1:
            yield Change(province, f"{taken}.")


def bonds_changed(
    scenario: Scenario, before: Overlords, after: Overlords
) -> Iterator[tuple[KingdomCode, str]]:
    """Each kingdom that has another overlord or none, with a sentence to say so."""
    for code in sorted({*before, *after}):
        name, overlord = scenario.power(code).name, after.get(code)
        if overlord is None:
            yield code, f"Freedom for {name}."
        elif overlord != before.get(code):
            yield code, f"Homage from {name} to {scenario.power(overlord).name}."


def _new_bonds(view: View, scenario: Scenario, last: View | None) -> Iterator[Change]:
    for code, text in bonds_changed(scenario, (last or view).overlords, view.overlords):
        yield Change(view.capitals.get(code, scenario.realms[code].capital), text)


def _wars(view: View, scenario: Scenario) -> Iterator[Change]:
    for province, battle in view.wars.battles.items():
        enemy = scenario.power(battle.enemy).name
        yield Change(province, f"A set piece battle with {enemy} awaits your orders.")
    for province in view.wars.invasions:
        yield Change(province, "Your invasion is prepared.")
    for province in sorted(set(view.wars.raids.values())):
        yield Change(province, "Your raid is prepared.")
