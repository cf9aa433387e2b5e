"""What a new world says of itself and of its kingdoms, all of it drawn from its map."""

from collections.abc import Mapping, Sequence

from engine.scenarios.making.geography import Geography
from engine.scenarios.making.peoples import country_of
from engine.scenarios.making.realms import NewRealm, Population
from engine.world.terms import Climate, ProvinceId, Terrain
from engine.world.words import WorldWords

_COUNTRY = {
    Terrain.OPEN: "ploughland",
    Terrain.TUNDRA: "frozen plains",
    Terrain.OASIS: "oases",
    Terrain.STEPPE: "open grass",
    Terrain.DESERT: "sand",
    Terrain.HILLS: "hills",
    Terrain.MOUNTAINS: "high passes",
    Terrain.FOREST: "deep forest",
    Terrain.MARSH: "fens",
    Terrain.BOG: "peat bogs",
    Terrain.SWAMP: "swamps",
    Terrain.RIVER: "river meadows",
}
_WEATHER = {
    Climate.COLD: "A cold",
    Climate.TEMPERATE: "A mild",
    Climate.DRY: "A parched",
    Climate.WET: "A rain-soaked",
}


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def summary(geography: Geography, provinces: Sequence[ProvinceId]) -> str:
    if geography.tracts[provinces[0]].beneath:
        return "Caverns beneath the world, which only tunnellers can enter."
    country = country_of(geography.tracts[each] for each in provinces)
    by_share = sorted(country, key=lambda kind: -country[kind])
    climate = next(kind for kind in by_share if isinstance(kind, Climate))
    looks = [_COUNTRY[kind] for kind in by_share if isinstance(kind, Terrain) and kind in _COUNTRY]
    coasts = sum(map(geography.is_coast, provinces))
    where = ", beside the sea" if 2 * coasts > len(provinces) else "" if coasts else ", far inland"
    return f"{_WEATHER[climate]} country of {listed(looks[:2])}{where}."


def quarter(geography: Geography, province: ProvinceId) -> str:
    """ "north-west", or "heart"."""
    (x, y), (width, height) = geography.tracts[province].at, geography.source.size
    height = round(geography.source.cavern.top) if geography.source.cavern else height
    down = "north" if y < 0.4 * height else "south" if y > 0.6 * height else ""
    across = "west" if x < 0.4 * width else "east" if x > 0.6 * width else ""
    return "-".join(filter(None, (down, across))) or "heart"


def history(monarch: str, capital: str, quarter: str, rivals: Sequence[str], minor: str) -> str:
    return (
        f"{monarch} holds court at {capital}, in the {quarter} of the world. The people came here "
        "from an older country, and have kept its names, its tempers and its ways of war.\n\n"
        f"They have outgrown their borders. The small realm of {minor} lies next door, with more "
        f"land than it can defend, and this has also been noticed in {listed(rivals)}."
    )


def hints(
    goals: Sequence[ProvinceId], names: Mapping[ProvinceId, str], rival: str, *, traits: bool
) -> list[str]:
    wild, capital = (f"{names[goal]} ({goal})" for goal in goals)
    return [
        _equal_start(traits=traits),
        f"{wild} has defenders but no court, and nobody will avenge it. Take it first.",
        f"{capital} is a capital, with an army and a treasury. Hold both, and you rule an empire.",
        f"Your nearest rival is {rival}. Settle early whether you want a truce or a war.",
    ]


def _equal_start(*, traits: bool) -> str:
    differences = ["the ground", "the kinds of troop", "the spells"]
    differences += ["the peoples’ traits"] * traits
    return (
        "Every player starts with the same land, income, court and worth of troops. "
        f"Only {listed(differences)} differ."
    )


def description(players: Sequence[str], minors: int, provinces: int, seed: str) -> str:
    rivals = listed(players) if len(players) <= 8 else f"{len(players)} peoples"
    return (
        f"{rivals[0].upper()}{rivals[1:]} start as equals on a new continent of {provinces} "
        f"provinces. Between them lie {minors} small realms and much wild country, which will not "
        f"be enough for all. It was drawn from the seed “{seed}”."
    )


def crown_history(monarch: str, capital: str, quarter: str, rivals: Sequence[str]) -> str:
    return (
        f"{monarch} sits behind the walls of {capital}, in the {quarter} of the world. The people "
        "came here from an older country, and have kept its names, its grudges and its ways of "
        "war.\n\nThere is one crown, and nobody is wearing it. This has also been noticed in "
        f"{listed(rivals)}."
    )


def crown_hints(
    population: Population, realm: NewRealm, rival: NewRealm, *, traits: bool
) -> list[str]:
    def named(province: ProvinceId) -> str:
        return f"{population.names[province]} ({province})"

    wild = {province for area in population.settlement.areas for province in area}
    borders = (each for home in realm.homeland for each in population.geography.ashore(home))
    prize = next(each for each in borders if each in wild)
    return [
        _equal_start(traits=traits),
        f"{named(prize)} is weakly held, and nobody will avenge it. Take it first.",
        f"Storm {named(rival.homeland[0])}, and your nearest rival, {rival.name}, is your vassal.",
        f"Lose {named(realm.homeland[0])}, and you play on as a vassal until you can rebel.",
    ]


def crown_description(players: Sequence[str], provinces: int, seed: str, words: WorldWords) -> str:
    rivals = listed(players) if len(players) <= 8 else f"{len(players)} {words.kingdom.many}"
    return (
        f"{rivals[0].upper()}{rivals[1:]} start as equals on a new continent of {provinces} "
        "provinces, with a little wild country between them and one crown to fight over. "
        f"It was drawn from the seed “{seed}”."
    )
