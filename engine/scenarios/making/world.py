"""Makes a world step by step: its map, who settles where, their names, and then its files."""

import dataclasses
from itertools import count
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from engine.scenarios import file_formats as forms
from engine.scenarios.cartography.source import MapError
from engine.scenarios.loading import HYBORIA, load_customs, open_scenario
from engine.scenarios.making import prose
from engine.scenarios.making.caverns import dig_caverns
from engine.scenarios.making.geography import Geography, make_geography
from engine.scenarios.making.kingdom_files import PAR_TURNS, KingdomWriter
from engine.scenarios.making.land_files import LandWriter
from engine.scenarios.making.plan import WorldPlan, plan_for
from engine.scenarios.making.realms import Population
from engine.scenarios.making.settling import Settlement, settle
from engine.scenarios.making.trade import trade_routes
from engine.scenarios.making.writing import as_toml, tuning_with
from engine.world.dice import Dice
from engine.world.tuning import SHORT_GAME

FEWEST_PLAYERS, MOST_PLAYERS = 2, 36
LONGEST_SEED = 64
SPARE_PROVINCES = 5
SETTLINGS = 3  # tries on one map, before another is drawn
DOMINATION_FROM, NEVER = 12, 999  # turns


def make_world(players: int, seed: str, peoples: Path = HYBORIA) -> dict[str, str]:
    """The text of each file of a scenario, by its path. The same arguments give the same world.

    It takes its peoples, adventures, words and rules from the scenario in the folder `peoples`.
    Raises `ValueError` for a bad number or seed, and `ScenarioError` for a faulty folder.
    """
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise ValueError(
            f"A new world is for {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {players}."
        )
    if not (0 < len(seed) <= LONGEST_SEED and seed.isprintable()):
        raise ValueError(f"Give a seed of 1 to {LONGEST_SEED} letters, digits or signs.")
    lender, dice = open_scenario(peoples), Dice("world", players, seed)
    plan = plan_for(lender)
    geography, settlement = _settled_map(players, plan, dice)
    population = Population(lender, geography, settlement, dice)
    kingdoms = KingdomWriter(population, dice)
    lands = LandWriter(population, kingdoms.troops, dice)
    routes = trade_routes(geography, settlement, population.names, dice)
    written: dict[str, object] = {
        "scenario.toml": _heading(population, seed, dice),
        "provinces.toml": forms.ProvincesFile(provinces=tuple(lands.provinces)),
        "areas.toml": forms.AreasFile(areas=tuple(lands.areas)),
        "regions.toml": forms.RegionsFile(regions=kingdoms.regions()),
        "routes.toml": forms.RoutesFile(routes=routes),
        "adventures.toml": forms.AdventuresFile(adventures=lands.adventures()),
        "map-source.toml": geography.source,
        **{f"kingdoms/{each.code}.toml": kingdoms.file(each) for each in population.realms},
    }
    customs = load_customs(peoples)
    customs["tuning.toml"] = tuning_with(customs.get("tuning.toml", ""), _ending(players, plan))
    texts = {name: as_toml(form) for name, form in written.items()}
    return {**texts, "map.json": geography.drawing, **customs}


def _settled_map(players: int, plan: WorldPlan, dice: Dice) -> tuple[Geography, Settlement]:
    maps = count()
    while True:
        for_the_map = dice.split("map", next(maps))
        geography = make_geography(
            round(plan.provinces_a_player * players) + SPARE_PROVINCES, for_the_map
        )
        for _ in range(SETTLINGS):
            if not (settlement := settle(geography, players, plan, for_the_map)):
                continue
            if not plan.under_dark:
                return geography, settlement
            try:
                deepened, caverns = dig_caverns(geography, settlement, for_the_map)
            except MapError:
                continue
            return deepened, dataclasses.replace(settlement, areas=[*settlement.areas, caverns])


def _heading(population: Population, seed: str, dice: Dice) -> forms.ScenarioFile:
    lender, players = population.lender, population.players
    provinces = sum(not tract.sea for tract in population.geography.tracts.values())
    wilds = dice.pick(population.settlement.areas)
    names = sorted(each.name for each in players)
    if population.settlement.plan.for_the_crown:
        description = prose.crown_description(names, provinces, seed, lender.words)
    else:
        description = prose.description(names, len(population.minors), provinces, seed)
    return forms.ScenarioFile(
        format=forms.FORMAT,
        name=population.namer.world(dice.pick(players).tongue),
        description=description,
        recommended=dice.pick(players).code,
        first_year=lender.first_year,
        wanderer=lender.wanderer and replace(lender.wanderer, born=wilds[0]),
    )


def _ending(players: int, plan: WorldPlan) -> dict[str, Any]:
    """In about twenty turns, or sooner if one kingdom holds far more than its share.

    A game for the crown keeps the lender's length, and land alone does not end it.
    """
    if plan.for_the_crown:
        return {"realm": {"domination_from": NEVER}}
    share = round(0.2 + 1.2 / players, 2)
    return {
        "calendar": {"ice_age": list(SHORT_GAME)},
        "realm": {
            "par_turns": PAR_TURNS,
            "domination_from": DOMINATION_FROM,
            "domination_kingdoms": 1,
            "domination_share": share,
            "domination_alone": share,
        },
    }
