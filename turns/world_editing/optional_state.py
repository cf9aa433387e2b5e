"""A GM's edit of what the optional rules keep, which lies in no kingdom's or province's row."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from engine.optional.vassals.allegiance import make_vassal, set_free
from engine.realm.play import Play
from engine.world.great_spells import GreatSpell
from engine.world.ranks import Rank
from engine.world.scenario import Scenario
from engine.world.state.buildings import NO_BUILDINGS
from engine.world.state.coven import HIGHEST_MAGIC
from engine.world.state.temple import HIGHEST_FAITH, HonoraryTitle
from engine.world.state.world import World
from engine.world.terms import KingdomCode, ProvinceId
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule
from games.refusal import Refusal

MOST = 10**6  # of anything that the rules do not limit
BUILT = ("size", "ruin", "fort", "ruined_fort", "road")  # the fields of `Buildings`


@dataclass(frozen=True)
class KeptNumber:
    """A whole number, from 0, in each kingdom's entry of one of the World's tables."""

    rule: OptionalRule
    table: str
    label: str
    most: int = MOST


# By the name of the field that holds each.
NUMBERS = {
    "notoriety": KeptNumber(OptionalRule.RANKS, "renown", "Notoriety"),
    "faith": KeptNumber(OptionalRule.FAITH, "devotions", "Faith", HIGHEST_FAITH),
    "greatest_gift": KeptNumber(OptionalRule.FAITH, "devotions", "Greatest gift"),
    "favours": KeptNumber(OptionalRule.FAITH, "devotions", "Favours"),
    "slaves": KeptNumber(OptionalRule.BOOTY, "spoils", "Slaves"),
    "gold_raids": KeptNumber(OptionalRule.BOOTY, "spoils", "Raids for gold"),
    "slave_raids": KeptNumber(OptionalRule.BOOTY, "spoils", "Raids for slaves"),
    "people": KeptNumber(OptionalRule.BUILDING, "builders", "Settlers, in thousands"),
    "level": KeptNumber(OptionalRule.BLACK_MAGIC, "covens", "Level of magic", HIGHEST_MAGIC),
    "mages": KeptNumber(OptionalRule.BLACK_MAGIC, "covens", "Mages"),
    "blood": KeptNumber(OptionalRule.BLACK_MAGIC, "covens", "Adder blood"),
}


def kingdom_values(world: World, tuning: Tuning, code: KingdomCode) -> dict[str, Any]:
    """What can be edited of a kingdom under this game's rules, by name."""
    rules, fealty = tuning.rules, world.fealties.get(code)
    values: dict[str, Any] = {}
    if rules.vassals:
        values["overlord"] = fealty.overlord if fealty else ""
        values["following"] = fealty.following if fealty else 0
    if rules.ranks:
        values["rank"] = world.renown[code].rank.value
    for name, number in NUMBERS.items():
        if rules.allow(number.rule):
            values[name] = getattr(getattr(world, number.table)[code], name)
    if rules.faith:
        values["honorary_title"] = world.devotions[code].honorary_title.value
        values["banned"] = world.temple.banned == code
    if rules.black_magic:
        values["great_spells"] = [spell.value for spell in world.covens[code].spells]
    if rules.bounties:
        values["bounty"] = world.bounties.get(code, 0)
    return values


def amend_kingdom(play: Play, code: KingdomCode, changes: Mapping[str, Any]) -> None:
    """Set some of `kingdom_values`. Raises `Refusal`."""
    world = play.world
    if "overlord" in changes:
        _set_overlord(play, code, changes["overlord"])
    if "following" in changes:
        _set_following(play, code, changes["following"])
    if "rank" in changes:
        _set_rank(play, code, Rank(changes["rank"]))
    for name in NUMBERS.keys() & changes.keys():
        table = getattr(world, NUMBERS[name].table)
        table[code] = replace(table[code], **{name: changes[name]})
    if "honorary_title" in changes:
        _set_title(play, code, HonoraryTitle(changes["honorary_title"]))
    if "banned" in changes:
        _set_ban(world, code, banned=changes["banned"])
    if "great_spells" in changes:
        _set_spells(play, code, tuple(map(GreatSpell, changes["great_spells"])))
    if changes.get("bounty"):
        world.bounties[code] = changes["bounty"]
    elif "bounty" in changes:
        world.bounties.pop(code, None)


def province_values(
    world: World, scenario: Scenario, tuning: Tuning, province: ProvinceId
) -> dict[str, Any]:
    """What can be edited of a province under this game's rules, by name.

    There is one dragon, and every province has its values.
    """
    rules, built = tuning.rules, world.buildings.get(province, NO_BUILDINGS)
    values = {name: getattr(built, name) for name in BUILT if rules.building}
    if rules.castles:
        values["castle"] = world.castles.get(province, 0)
    if rules.under_dark and scenario.lands[province].beneath:
        values["tunnel"] = province in world.tunnels
    if rules.dragon:
        values["dragon"] = world.dragon.seen_in == province
        values["hoard"], values["slain_on"] = world.dragon.hoard, world.dragon.slain_on
    return values


def amend_province(play: Play, province: ProvinceId, changes: Mapping[str, Any]) -> None:
    """Set some of `province_values`. Raises `Refusal`."""
    world = play.world
    if "castle" in changes:
        _set_castle(play, province, changes["castle"])
    if built := {name: changes[name] for name in BUILT if name in changes}:
        _set_buildings(play, province, built)
    if "tunnel" in changes:
        others = [each for each in world.tunnels if each != province]
        world.tunnels = sorted([*others, province]) if changes["tunnel"] else others
    if "dragon" in changes:
        world.dragon = replace(world.dragon, seen_in=province if changes["dragon"] else None)
    if "hoard" in changes:
        world.dragon = replace(world.dragon, hoard=changes["hoard"])
    if "slain_on" in changes:
        _set_slaying(play, changes["slain_on"])


def _set_castle(play: Play, province: ProvinceId, castle: int) -> None:
    """Of class 0 is none. Raises `Refusal`."""
    world, place = play.world, play.scenario.place(province)
    if castle and play.scenario.lands[province].sea:
        raise Refusal(f"{place} is a seazone, and can have no castle.")
    if castle:
        world.castles[province] = castle
    elif any(kingdom.capital == province for kingdom in world.kingdoms.values()):
        raise Refusal(f"{place} is a main castle. Give it a class of 1 or more.")
    else:
        world.castles.pop(province, None)


def _set_buildings(play: Play, province: ProvinceId, changes: Mapping[str, Any]) -> None:
    """Set some fields of `Buildings`. Raises `Refusal`."""
    buildings, place = play.world.buildings, play.scenario.place(province)
    built = replace(buildings.get(province, NO_BUILDINGS), **changes)
    if "ruin" in changes and 0 < built.ruin <= built.size:
        raise Refusal("A ruin must be larger than the settlement in it. Raise it, or give 0.")
    if changes.get("ruined_fort") and built.fort:
        raise Refusal("A fort cannot both stand and lie in ruins. Tick only one.")
    ruin, ruined_fort = built.ruin * (built.ruin > built.size), built.ruined_fort and not built.fort
    built = replace(built, ruin=ruin, ruined_fort=ruined_fort)
    if built == NO_BUILDINGS:
        buildings.pop(province, None)
    elif play.scenario.lands[province].sea:
        raise Refusal(f"{place} is a seazone, and nothing can be built there.")
    else:
        buildings[province] = built


def _set_slaying(play: Play, turn: int) -> None:
    """On turn 0 is never."""
    first = play.tuning.dragon.first_turn
    if turn and not first <= turn < play.world.turn:
        raise Refusal(
            f"A dragon can have been slain only on a turn that has been played, from turn {first}. "
            "Give such a turn, or 0."
        )
    play.world.dragon = replace(play.world.dragon, slain_on=turn)


def _set_overlord(play: Play, code: KingdomCode, overlord: KingdomCode) -> None:
    """As if it had rebelled alone, or been stormed, on the last turn."""
    world = play.world
    if not overlord:
        set_free(play, code)
        return
    if overlord in world.fealties:
        name = play.scenario.power(overlord).name
        raise Refusal(f"{name} is a vassal, and can have none. Free it first, or choose another.")
    was_free = code not in world.fealties
    make_vassal(play, code, overlord, by=overlord)
    if was_free:
        world.fealties[code] = replace(world.fealties[code], since=world.turn - 1)


def _set_following(play: Play, code: KingdomCode, following: int) -> None:
    if fealty := play.world.fealties.get(code):
        play.world.fealties[code] = replace(fealty, following=following)
    elif following:
        raise Refusal("Only a vassal has a following. Choose an overlord, or leave it at 0.")


def _set_rank(play: Play, code: KingdomCode, rank: Rank) -> None:
    world = play.world
    if code in world.fealties and rank is not Rank.VASSAL:
        raise Refusal("A vassal has no other rank. Free it, or leave the rank as it was.")
    if code not in world.fealties and rank is Rank.VASSAL:
        raise Refusal("A free kingdom is no vassal. To make it one, choose an overlord.")
    world.renown[code] = replace(world.renown[code], rank=rank)


def _set_title(play: Play, code: KingdomCode, title: HonoraryTitle) -> None:
    devotion, step = play.world.devotions[code], list(HonoraryTitle).index(title)
    if step and devotion.faith < (needed := play.tuning.faith.titles[step - 1]):
        raise Refusal(
            f"The title of {title.label} needs a faith of {needed}. "
            "Raise the faith, or choose a lower title."
        )
    devotion.title = step


def _set_ban(world: World, code: KingdomCode, *, banned: bool) -> None:
    """Whoever is freed is pardoned too, or a robber of the temple would be banned again at once."""
    if freed := world.temple.banned:
        world.devotions[freed].robbed_on = 0
    world.temple = replace(world.temple, banned=code if banned else None)


def _set_spells(play: Play, code: KingdomCode, spells: tuple[GreatSpell, ...]) -> None:
    coven = play.world.covens[code]
    if len(spells) > (room := play.tuning.black_magic.room(coven.level)):
        raise Refusal(
            f"Mages of level {coven.level} have room for {room} of the great spells. "
            "Tick fewer, or raise the level."
        )
    coven.spells = spells
