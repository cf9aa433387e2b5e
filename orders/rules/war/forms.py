"""The war forms."""

from collections.abc import Iterable
from typing import Annotated, Self

from kingdoms.rules.state.battle_plan import AFTER_THE_CHARGE, AT_CLOSING, BattlePlan
from kingdoms.rules.terms import (
    BATTLE_SPELLS,
    ArmyId,
    BattleChoice,
    BattleType,
    CharacterId,
    LossAcceptance,
    Post,
    Section,
    Spell,
    Terrain,
)
from orders.rules.sheet.desk import Desk
from orders.rules.sheet.fields import (
    ARMY,
    COUNT,
    OWN_CHARACTER,
    TERRAIN,
    TROOP_TYPE,
    AnyProvinceId,
    Flag,
    OwnProvinceId,
)
from orders.rules.sheet.kinds import choice, many, named, number, optional, pair
from orders.rules.sheet.order import Family, WarForm

LISTED_TROOP = number(1, 999)  # its number in the Battle Intelligence Summary
MOMENT = choice(
    {AT_CLOSING: ("Closing",), AFTER_THE_CHARGE: ("After Charge",)}
    | {each: (f"Round {each}",) for each in range(1, 13)}
)
Commander = Annotated[CharacterId | None, optional(OWN_CHARACTER)]
PreferredTerrain = Annotated[Terrain | None, optional(TERRAIN)]
PreferredBattle = Annotated[BattleChoice, named(BattleChoice)]


class DefenceOrders(WarForm, frozen=True, kw_only=True):
    """Replace all of a province's standing defence orders at once."""

    title = "Province defence"
    family = Family.DEFENCE
    code = words = "Defence of {province}"
    clauses = {
        "terrain": "Terrain {terrain}",
        "battle": "Battle {battle}",
        "ambush": "Ambush",
        "hidden": "Hidden Movement",
        "decline": "Decline Battle",
    }
    province: OwnProvinceId
    terrain: PreferredTerrain = None  # none keeps the terrain it has
    battle: PreferredBattle = BattleChoice.DISCRETION
    ambush: Flag = False
    hidden: Flag = False
    decline: Flag = False

    @classmethod
    def blanks(cls, desk: Desk) -> Iterable[Self]:
        """One for every province, showing its orders as they stand."""
        for held in desk.view.provinces.values():
            yield cls(
                province=held.id,
                terrain=held.defence.terrain,
                battle=held.defence.battle,
                ambush=held.defence.ambush,
                hidden=held.defence.hidden,
                decline=held.defence.decline,
            )


class RaidOrders(WarForm, frozen=True, kw_only=True):
    """Send an army on the raid that was prepared last turn, or call it off."""

    title = "Raid"
    family = Family.WAR
    code = words = "Raid {number} on {province}"
    clauses = {
        "cancel": "Cancel",
        "army": "Army {army}",
        "commander": "Commander {commander}",
        "trade_routes": "Trade Routes",
        "battle": "Battle {battle}",
    }
    number: Annotated[int, number(1, 99)]
    province: AnyProvinceId
    cancel: Flag = False
    army: Annotated[ArmyId | None, optional(ARMY)] = None
    commander: Commander = None
    trade_routes: Flag = False
    battle: Annotated[BattleType, named(BattleType)] = BattleType.DISPERSAL

    @classmethod
    def blanks(cls, desk: Desk) -> Iterable[Self]:
        return (cls(number=n, province=province) for n, province in desk.view.wars.raids.items())


class InvasionOrders(WarForm, frozen=True, kw_only=True):
    """March on the province whose invasion was prepared last turn, or call it off."""

    title = "Invasion"
    family = Family.WAR
    code = words = "Invasion of {province}"
    clauses = {
        "cancel": "Cancel",
        "armies": "Armies {armies}",
        "commander": "Commander {commander}",
        "battle": "Battle {battle}",
        "terrain": "Terrain {terrain}",
        "patrols": "Patrols {patrols}",
        "hidden": "Hidden Movement",
        "decline": "Decline Battle",
    }
    province: AnyProvinceId
    cancel: Flag = False
    armies: Annotated[tuple[ArmyId, ...], many(ARMY, " ")] = ()
    commander: Commander = None
    battle: PreferredBattle = BattleChoice.DISCRETION
    terrain: PreferredTerrain = None
    patrols: Annotated[tuple[tuple[int, int], ...], many(pair(COUNT, " of type ", TROOP_TYPE))] = ()
    hidden: Flag = False
    decline: Flag = False

    @classmethod
    def blanks(cls, desk: Desk) -> Iterable[Self]:
        return (cls(province=province) for province in desk.view.wars.invasions)


class BattleOrders(WarForm, frozen=True, kw_only=True):
    """Draw up your army for a set piece. Its commander decides whatever you leave out."""

    title = "Battle"
    family = Family.WAR
    code = words = "Battle in {province}"
    clauses = {
        "lines": "Lines {lines}",
        "places": "Assign {places}",
        "posts": "Posts {posts}",
        "spells": "Spells {spells}",
        "disengage": "Disengage {disengage}",
        "disengage_at": "When {disengage_at}",
        "loss_acceptance": "Losses {loss_acceptance}",
    }
    province: AnyProvinceId
    lines: Annotated[
        tuple[tuple[int | None, ...], ...], many(many(optional(LISTED_TROOP), " "), " / ")
    ] = ()
    places: Annotated[
        tuple[tuple[CharacterId, int], ...], many(pair(OWN_CHARACTER, " to ", LISTED_TROOP))
    ] = ()
    posts: Annotated[
        tuple[tuple[Post, CharacterId], ...], many(pair(named(Post), " Commander ", OWN_CHARACTER))
    ] = ()
    spells: Annotated[
        tuple[tuple[CharacterId, Spell], ...],
        many(pair(OWN_CHARACTER, " casts ", named(BATTLE_SPELLS))),
    ] = ()
    disengage: Annotated[tuple[Section, ...], many(named(Section))] = ()
    disengage_at: Annotated[int, MOMENT] = AT_CLOSING
    loss_acceptance: Annotated[LossAcceptance, named(LossAcceptance)] = LossAcceptance.STANDARD

    @classmethod
    def blanks(cls, desk: Desk) -> Iterable[Self]:
        return (cls(province=province) for province in desk.view.wars.battles)

    @property
    def plan(self) -> BattlePlan:
        return BattlePlan(**{name: getattr(self, name) for name in BattlePlan.__struct_fields__})
