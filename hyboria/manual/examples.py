"""The kingdoms and places that the manual's examples name, in each world's edition."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from engine.scenarios import default_scenario
from engine.world.scenario import Land, Scenario
from engine.world.terms import KingdomCode, ProvinceId
from kingdoms.worlds import world_speaking, worlds


class ExampleCast(NamedTuple):
    """A newcomer’s kingdom, two of its neighbours, and a province on each side of its border."""

    us: KingdomCode
    them: KingdomCode
    third: KingdomCode
    own: ProvinceId
    foreign: ProvinceId


def example_cast(scenario: Scenario) -> ExampleCast:
    realm, lands = scenario.realms[scenario.recommended], scenario.lands
    border = sorted({p for home in scenario.homelands[realm.code] for p in lands[home].neighbours})
    others = {
        lands[p].home: p
        for p in border
        if lands[p].home in scenario.realms and lands[p].home not in (realm.code, *realm.allies)
    }
    # A small world may have no such neighbours, or no third kingdom at all.
    for code in (*scenario.realms, *scenario.areas):
        if code != realm.code and scenario.homelands[code]:
            others.setdefault(code, scenario.homelands[code][0])
    them, third, *_ = (*others, *others, realm.code, realm.code)
    return ExampleCast(realm.code, them, third, realm.capital, others.get(them, realm.capital))


def recasting(scenario: Scenario) -> Callable[[str], str]:
    """What puts a world's own names for the Hyborian ones in a chapter's text."""
    if scenario.name == default_scenario().name:
        return str
    cast, hero = example_cast(scenario), scenario.wanderer
    us, them, third = (scenario.power(code) for code in (cast.us, cast.them, cast.third))
    own, foreign = scenario.lands[cast.own], scenario.lands[cast.foreign]
    second, last = _beside(scenario, foreign, us.code)
    names = {
        **dict.fromkeys(("AQUI", "SHEM", "TURA"), str(us.code)),
        "Tura": us.code.capitalize(),
        "tura 6 p p 150": f"{us.code.lower()} 6 p p {own.id}",
        "Refuse Turan": f"Refuse {them.name}",
        "Turan": us.name,
        "STYG": them.code,
        **dict.fromkeys(("Stygia", "Zamora"), them.name),
        "KOTH": third.code,
        **dict.fromkeys(("Koth", "Argos"), third.name),
        "150 (Akif)": f"{own.id} ({own.name})",
        "PA-150": f"PA-{own.id}",
        "Akif": own.name,
        "Zamboula": foreign.name,
        "Shadizar": second.name,
        "Yezud": last.name,
        "Province 138": f"Province {own.id}",
        "Raid 142": f"Raid {foreign.id}",
        "out of 142": f"out of {own.id}",
        "K 142": f"K {own.id}",
        "province #120": f"province #{own.id}",
    }
    if hero:
        names["; in the Hyborian Age he is Conan"] = f"; in this world that is {hero.name}"
    return _replacing(names)


def recasting_requests(scenario: Scenario) -> Callable[[str], str]:
    """The same for the API's examples. To run as shown, they must be of a world on the list."""
    same = (each for each in worlds().values() if each.scenario == scenario)
    world = next(same, None) or world_speaking(scenario.words)
    if world is None or world.is_default:
        return str
    cast = example_cast(world.scenario)
    return _replacing(
        {
            'kingdom": "AQUI': f'kingdom": "{cast.us}", "world": "{world.key}',
            **dict.fromkeys(("AQUI", "SHEM"), cast.us),
            "KOTH-SHEM": "-".join(sorted((cast.them, cast.third))),
            "STYG": cast.them,
            "ARGO": cast.third,
            'province": 12': f'province": {cast.foreign}',
            "province:12": f"province:{cast.foreign}",
        }
    )


def _replacing(names: Mapping[str, str]) -> Callable[[str], str]:
    pattern = re.compile(rf"\b(?:{'|'.join(map(re.escape, names))})(?!\w)")
    return lambda text: pattern.sub(lambda found: names[found[0]], text)


def _beside(scenario: Scenario, land: Land, reader: KingdomCode) -> list[Land]:
    """Two more foreign provinces."""
    near = (scenario.lands[each] for each in land.neighbours)
    return [*(each for each in near if not each.sea and each.home != reader), land, land][:2]
