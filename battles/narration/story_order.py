"""The order in which a round's happenings are told, and which of them share a sentence."""

from collections.abc import Iterator, Sequence

from engine.world.battle_record import Deed, Happening

FALLS = (Deed.ROUTED, Deed.DESTROYED)
HARMS = (Deed.WOUNDED, Deed.SLAIN, Deed.TAKEN)
# Each side's happenings of one of these kinds are told together.
GATHERED = (Deed.CHARGED, Deed.IMPALED, Deed.BURNED, Deed.DISENGAGED, Deed.CUT_OFF, Deed.RALLIED)

Telling = list[Happening]  # what one sentence tells
Episode = list[Telling]  # a telling, and those of what it brought about


def in_story_order(happenings: Sequence[Happening]) -> Iterator[tuple[Telling, bool]]:
    """Each telling, and whether it is a fall that deserves a sentence of its own."""
    singled = _singled_out(happenings)
    gathered: dict[tuple[int, Deed], Telling] = {}
    episodes: list[Episode] = []
    exchange: dict[tuple[int, Deed], Telling] = {}
    fallen: list[Episode] = []
    for each in happenings:
        kind = each.side, each.deed
        if each in singled:
            fallen.append([[each]])
        elif each.deed in FALLS:
            exchange.setdefault(kind, []).append(each)
        elif fallen and _follows_from(each, fallen[-1][0][0]):
            fallen[-1].append([each])
        else:
            episodes += _deeds_before_falls([*fallen, *([like] for like in exchange.values())])
            fallen, exchange = [], {}
            if kind in gathered:
                gathered[kind].append(each)
            else:
                episodes.append([[each]])
                if each.deed in GATHERED:
                    gathered[kind] = episodes[-1][0]
    episodes += _deeds_before_falls([*fallen, *([like] for like in exchange.values())])
    return ((telling, telling[0] in singled) for episode in episodes for telling in episode)


def _follows_from(happening: Happening, fall: Happening) -> bool:
    same_troop = (happening.side, happening.troop) == (fall.side, fall.troop)
    return same_troop and happening.deed in (*HARMS, Deed.STAMPEDED)


def _singled_out(happenings: Sequence[Happening]) -> list[Happening]:
    """The falls that bring down a character or trample a friend, or else the worst."""
    falls = [each for each in happenings if each.deed in FALLS]
    fateful = [fall for fall in falls if any(_follows_from(each, fall) for each in happenings)]
    return fateful or sorted(falls, key=lambda each: each.deed is Deed.ROUTED)[:1]


def _deeds_before_falls(episodes: list[Episode]) -> Iterator[Episode]:
    """The falls of one exchange come at one moment, but a troop's deed is told before its own.

    Troops that break each other allow no such order, and keep the one that they have.
    """

    def awaited(episode: Episode) -> bool:
        lone = (other[0][0] for other in episodes if other is not episode and len(other[0]) == 1)
        strikers = {(1 - fall.side, fall.foe) for fall in lone}
        return any((fall.side, fall.troop) in strikers for fall in episode[0])

    while episodes:
        ready = next((each for each in episodes if not awaited(each)), episodes[0])
        episodes.remove(ready)
        yield ready
