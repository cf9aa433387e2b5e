"""The charts of battle: how wide each terrain is, and how well each class of troop fights."""

from msgspec import Struct

from engine.world.terms import Terrain, TroopClass

BySection = tuple[int, int, int, int, int]

# Troops abreast in each section, in the order of `Section`. At sea there are no lines.
WIDTHS: dict[Terrain, BySection] = {
    Terrain.OPEN: (1, 2, 2, 2, 1),
    Terrain.TUNDRA: (1, 2, 2, 2, 1),
    Terrain.OASIS: (1, 2, 2, 2, 1),
    Terrain.STEPPE: (1, 4, 2, 4, 1),
    Terrain.DESERT: (1, 4, 1, 4, 1),
    Terrain.HILLS: (1, 2, 1, 2, 1),
    Terrain.MOUNTAINS: (1, 1, 1, 1, 1),
    Terrain.FOREST: (1, 1, 1, 1, 1),
    Terrain.MARSH: (1, 0, 2, 0, 1),
    Terrain.BOG: (1, 0, 2, 0, 1),
    Terrain.SWAMP: (1, 0, 2, 0, 1),
    Terrain.RIVER: (0, 1, 2, 1, 0),
    Terrain.UNDER_DARK: (0, 1, 2, 1, 0),
    Terrain.FORT_A: (0, 1, 0, 1, 0),
    Terrain.FORT_B: (0, 2, 0, 2, 0),
}

# The columns of the class-by-terrain chart.
GROUNDS: tuple[tuple[Terrain, ...], ...] = (
    (Terrain.OPEN, Terrain.TUNDRA, Terrain.OASIS),
    (Terrain.STEPPE,),
    (Terrain.DESERT,),
    (Terrain.HILLS,),
    (Terrain.MOUNTAINS, Terrain.UNDER_DARK),
    (Terrain.FOREST,),
    (Terrain.MARSH, Terrain.BOG, Terrain.SWAMP),
    (Terrain.RIVER,),
    (Terrain.FORT_A, Terrain.FORT_B),
    (Terrain.SHALLOW_OCEAN,),
    (Terrain.DEEP_OCEAN,),
)
GROUND_OF = {terrain: column for column, ground in enumerate(GROUNDS) for terrain in ground}


class ClassTuning(Struct, frozen=True):
    ground: tuple[int, ...]  # percent of its fighting power, by GROUNDS
    place: tuple[int, int, int]  # percent of its fighting power in close combat
    charge: int  # percent of an ordinary blow


def class_chart() -> dict[TroopClass, ClassTuning]:
    """Ships have no figures of their own ashore, where they fight as light infantry or archers."""
    ground = {
        #                   OP   ST   DE   HI   MO   FO   MA   RI  fort  SO   DO
        "light-infantry":  (100,  95, 100, 110, 120, 120, 115, 105, 100,  30,  30),
        "medium-infantry": (100, 100,  95, 105, 100, 100,  95, 100, 105,  30,  30),
        "heavy-infantry":  (100,  95,  80,  95,  85,  85,  70,  90, 110,  30,  30),
        "pikemen":         (100, 100,  90,  95,  85,  70,  70, 100,  95,  30,  30),
        "archers":         (100, 100, 100, 110, 110,  85,  95, 115, 120,  30,  30),
        "light-cavalry":   (105, 115, 115,  95,  75,  75,  70,  90,  60,  30,  30),
        "medium-cavalry":  (105, 110, 100,  90,  70,  70,  60,  85,  60,  30,  30),
        "heavy-cavalry":   (105, 105,  85,  85,  60,  60,  50,  75,  60,  30,  30),
        "horse-archers":   (105, 120, 115,  95,  75,  65,  65,  95,  70,  30,  30),
        "chariots":        (110, 115, 100,  70,  45,  45,  40,  60,  45,  30,  30),
        "mammoths":        (100, 100,  80,  90,  65,  75,  60,  95,  85,  30,  30),
        "undead":          (100, 100, 105, 100, 100, 100, 115,  90, 100,  30,  30),
        "flyers":          (105, 105, 105, 110, 125,  70, 115, 120, 135,  30,  30),
        "militia":         (100,  95,  95, 105, 105, 105, 105, 105, 120,  30,  30),
        "light-ships":     (  0,   0,   0,   0,   0,   0,   0,   0,   0, 120,  90),
        "heavy-ships":     (  0,   0,   0,   0,   0,   0,   0,   0,   0,  90, 115),
    }  # fmt: skip
    line = {
        #                  flank line centre charge
        "light-infantry":  ((110, 100,  85), 100),
        "medium-infantry": (( 90, 110, 100), 110),
        "heavy-infantry":  (( 80, 100, 115), 135),
        "pikemen":         (( 70, 100, 105), 100),
        "archers":         ((120, 100,  80),  80),
        "light-cavalry":   ((130, 100,  75), 135),
        "medium-cavalry":  ((115, 105,  85), 170),
        "heavy-cavalry":   ((100,  90,  80), 230),
        "horse-archers":   ((130, 100,  70), 100),
        "chariots":        ((110, 100,  80), 220),
        "mammoths":        (( 80,  95, 105), 220),
        "undead":          (( 80, 100, 110),  80),
        "flyers":          ((130, 105,  85), 160),
        "militia":         (( 95, 100,  90),  80),
        "light-ships":     ((100, 100, 100), 120),
        "heavy-ships":     ((100, 100, 100), 160),
    }  # fmt: skip
    return {each: ClassTuning(ground[each], *line[each]) for each in TroopClass}
