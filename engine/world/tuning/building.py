"""What towns, forts and roads cost, and what they do."""

from msgspec import Struct, field

from engine.world.terms import Terrain


class BuildingTuning(Struct, frozen=True, kw_only=True):
    """The numbers of building. A list of five runs from a town to a huge city."""

    # Each step of a settlement
    cost: tuple[int, ...] = (100, 120, 160, 220, 300)  # talents
    people: tuple[int, ...] = (8, 8, 12, 20, 32)  # thousands of settlers
    turns: tuple[int, ...] = (2, 2, 3, 3, 4)  # of work, in easy country
    # What a settlement of each size does
    tax: tuple[float, ...] = (0.4, 0.8, 1.3, 1.9, 2.6)  # more tax from its province
    levies: tuple[float, ...] = (0.1, 0.2, 0.35, 0.5, 0.7)  # more levies, in a home province
    defence: tuple[float, ...] = (0.02, 0.05, 0.1, 0.12, 0.15)  # more force in defenders' blows
    upkeep: tuple[int, ...] = (0, 0, 0, 3, 6)  # talents a war season
    recruits: float = 0.25  # of a province's recruits, for each step of size

    # Settlers, in thousands
    first_people: int = 16  # with which each kingdom begins
    growth: float = 2.0  # that come in a war season
    growth_a_province: float = 0.25  # and more for each land province
    growth_a_size: float = 0.1  # and for each step of size of its settlements
    most_people: int = 80  # that will wait for a home

    fort_cost: int = 120  # talents
    fort_turns: int = 2  # of work, in easy country
    fort_defence: float = 0.25  # more force in its defenders' blows
    fort_upkeep: int = 1  # talents a war season

    road_cost: int = 30  # talents, and as much again for each turn that the country adds
    road_turns: int = 1  # of work, in easy country
    road_trade: float = 0.06  # of its province's base wealth, for each road that it joins
    road_links: int = 3  # the most joins that count
    road_pace: int = 2  # steps along a road that count as one province of a march

    # The turns that a province wholly of this terrain adds to any work
    hard_country: dict[Terrain, int] = field(
        default_factory=lambda: {
            Terrain.HILLS: 1,
            Terrain.FOREST: 1,
            Terrain.DESERT: 1,
            Terrain.TUNDRA: 1,
            Terrain.UNDER_DARK: 1,
            Terrain.MOUNTAINS: 2,
            Terrain.MARSH: 2,
            Terrain.BOG: 2,
            Terrain.SWAMP: 2,
        }
    )

    loot: float = 0.5  # of what a settlement cost to build, for those who sack it
    sacked_loyalty: int = 15  # points that a sacked province loses
    refugees: float = 0.5  # of its people, who join their nation's settlers if it has a town
    rebuilding: float = 0.5  # of the usual talents, for what lies in ruins
