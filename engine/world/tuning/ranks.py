"""The table of ranks, and the claims to the crown."""

from msgspec import Struct, field

from engine.world.ranks import Rank


class RankTuning(Struct, frozen=True):
    might: int  # percent more force in the blows of the kingdom's troops
    vassals: int  # that a monarch must have, to be promoted to it
    castle: int  # the least class of the main castle
    treasury: int  # talents
    troops: int  # all that the kingdom has
    magic: int  # the level of its mages
    faith: int  # from 0 to 99
    gold_raids: int  # that have brought booty home, ever
    slave_raids: int  # likewise


def rank_chart() -> dict[Rank, RankTuning]:
    rows = {
        #                might vassals castle treasury troops magic faith  gold  slaves
        "vassal":         (  0,    0,     0,       0,     0,    0,    0,    0,     0),
        "chief":          ( 10,    0,     0,       0,     0,    0,    0,    0,     0),
        "knight":         ( 15,    1,     0,       0,     0,    0,    0,    0,     0),
        "baron":          ( 20,    2,     0,       0,     0,    0,    0,    0,     0),
        "robber-baron":   ( 25,    3,     0,       0,     0,    0,    0,    1,     0),
        "earl":           ( 30,    4,     0,       0,     0,    0,    0,    0,     0),
        "margrave":       ( 35,    5,     0,       0,     0,    0,    0,    0,     0),
        "count":          ( 40,    6,     3,       0,     0,    0,    0,    0,     0),
        "blood-count":    ( 45,    7,     0,       0,     0,    0,    0,    0,     1),
        "war-count":      ( 50,    8,     0,       0,    20,    0,    0,    0,     0),
        "grand-count":    ( 55,    9,     0,       0,     0,   60,    0,    0,     0),
        "imperial-count": ( 60,   10,     0,    1000,     0,    0,    0,    0,     0),
        "patriarch":      ( 65,   10,     0,       0,     0,    0,   50,    0,     0),
        "duke":           ( 70,   11,     0,       0,    40,    0,    0,    0,     0),
        "grand-duke":     ( 75,   12,     4,       0,     0,    0,    0,    0,     0),
        "archduke":       ( 80,   13,     0,    2000,     0,    0,    0,    0,     0),
        "crown-prince":   ( 85,   14,     0,       0,     0,    0,    0,    2,     2),
        "king":           ( 90,   15,     4,       0,    60,    0,    0,    0,     0),
        "greater-king":   (100,   16,     5,       0,     0,   70,   50,    0,     0),
        "high-king":      (100,    0,     0,       0,     0,    0,    0,    0,     0),
    }  # fmt: skip
    return {Rank(name): RankTuning(*row) for name, row in rows.items()}


class RanksTuning(Struct, frozen=True, kw_only=True):
    """The numbers of rank and notoriety."""

    # What each rank gives, and what it asks. A need counts only in a game that has its rule.
    table: dict[Rank, RankTuning] = field(default_factory=rank_chart)
    honours_from: int = 2  # the first turn on which being foremost in something earns notoriety


class CrownTuning(Struct, frozen=True, kw_only=True):
    """What a kingdom needs to claim the crown."""

    worthy_rank: int = 9  # the least rank, counted from a vassal's 0, that is worthy of it
    worthy_lead: int = 3  # ranks above every other monarch; a Greater King needs no lead
    citadel: int = 8  # the class of main castle that wins it, if no other is as high
    holy_castle: int = 5  # the class that the most faithful needs, besides a worthy rank
