"""The world as one kingdom supposes it, built from its View, so that the rules can be run on it."""

from bisect import bisect_left
from collections.abc import Iterable
from copy import copy

from engine.orders.sheet.context import SheetContext
from engine.realm.economy.yields import tax
from engine.view.court import Courtier
from engine.view.realm import Holding
from engine.world.calendar import Calendar, Date
from engine.world.state.army import Army, Troop
from engine.world.state.character import Captivity, Character, CourtRoll
from engine.world.state.kingdom import Kingdom
from engine.world.state.province import Defence, Province
from engine.world.state.vassals import Fealty
from engine.world.state.world import World
from engine.world.terms import ArmyKind, CharacterId, KingdomCode, Rating, Season, TroopId

LOYALTIES = range(101)


def supposed_world(
    context: SheetContext, peace_years: int, courts: Iterable[KingdomCode], loyalty: float
) -> World:
    """Other powers have only their land and their guest armies; `courts` can also be dealt with."""
    view, scenario, code = context.view, context.scenario, context.view.kingdom
    world = World(
        turn=view.today.turn,
        calendar=_calendar(context, peace_years),
        kingdoms={other: _stranger(context, other) for other in courts} | {code: _kingdom(context)},
        provinces={
            land.id: Province(
                id=land.id,
                owner=context.owner(land.id),
                defence=Defence(terrain=land.main_terrain),
                loyalty=context.tuning.realm.loyalty_home,
            )
            for land in scenario.lands.values()
        },
        courts={code: {key: supposed_character(who) for key, who in context.characters.items()}},
        armies={power: {} for power in (*scenario.realms, *scenario.areas)},
        fealties={k: Fealty(overlord=over, since=0) for k, over in view.overlords.items()}
        | view.fealties,
        castles=dict(view.castles),
        temple=view.temple,
        forges={key: who.work for key, who in context.characters.items() if who.work},
        devotions={code: copy(view.devotion)} if view.devotion else {},
        spoils={code: copy(view.spoils)} if view.spoils else {},
        covens={code: copy(view.coven)} if view.coven else {},
        buildings=dict(view.buildings),
        builders={code: view.builders} if view.builders else {},
    )
    for key, force in context.armies.items():
        world.armies[code][key] = Army(
            kingdom=code,
            id=key,
            province=force.province,
            troops=list(force.troops),
            status=force.status,
        )
    for number, guest in enumerate(view.forces.guests, 1):
        key = ArmyKind.IMPERIAL_ARMY.numbered(number)
        troops = [Troop(TroopId(0), kind) for kind, n in guest.troops.items() for _ in range(n)]
        world.armies[guest.kingdom][key] = Army(
            kingdom=guest.kingdom, id=key, province=guest.province, troops=troops
        )
    for held in view.provinces.values():
        _settle(context, world, held, loyalty)
    return world


def peace_is_sure(context: SheetContext) -> bool:
    """Whether this war season is known to be the last: by its number, or by prophecy."""
    view = context.view
    latest = view.last_peace + context.tuning.calendar.war_seasons[1]
    if foretold := view.intel.wars.get(view.last_peace):
        latest = min(latest, foretold.fact.last_turn)
    return bool(view.last_peace) and not view.today.peace and view.today.turn == latest


def foretold_peace(context: SheetContext) -> int | None:
    """The years of the peace that this sheet is for, if a prophet has told them."""
    view = context.view
    foretold = view.intel.wars.get(view.last_peace) if view.today.peace else None
    return foretold.fact.peace_years or None if foretold else None


def _calendar(context: SheetContext, peace_years: int) -> Calendar:
    today = context.view.today
    season = Season.PEACE if peace_is_sure(context) else Season.SPRING
    tomorrow = Date(today.turn + 1, season, today.year + peace_years * today.peace)
    # No rule looks back, so the past is only padding.
    dates = (*[today] * today.turn, tomorrow)
    return Calendar(dates=dates, ice_age=tomorrow.turn, omens_from=tomorrow.turn)


def _kingdom(context: SheetContext) -> Kingdom:
    view = context.view
    return Kingdom(
        code=view.kingdom,
        capital=view.capital,
        treasury=view.treasury.talents,
        on_the_road=list(view.treasury.on_the_road),
        monarch=view.court.monarch,
        roll=CourtRoll(last_number=0),
        pool=list(view.forces.pool),
        marching=list(view.forces.marching),
        volunteers=view.forces.volunteers,
        troops_raised=max((troop.id for troop in view.forces.troops()), default=0),
        allies=list(view.relations.allies),
        sworn=list(view.relations.sworn),
        imperial=view.standing.imperial,
        exiled=view.standing.exiled,
    )


def _stranger(context: SheetContext, code: KingdomCode) -> Kingdom:
    """As an exile it has no troops to pay and no capital to sack, of which nothing is known."""
    return Kingdom(
        code=code,
        capital=context.scenario.realms[code].capital,
        treasury=0,
        monarch=CharacterId(f"{code}-1"),
        roll=CourtRoll(last_number=0),
        exiled=True,
    )


def supposed_character(who: Courtier) -> Character:
    return Character(
        id=who.id,
        name=who.name,
        calling=who.calling,
        gender=who.gender,
        age=who.age,
        born=who.born,
        province=who.province,
        abilities=who.presumed,
        spells=list(who.spells),
        artefacts=list(who.artefacts),
        army=who.army,
        wounds=who.wounds,
        captivity=Captivity(captor=who.captor, since=0, demand=who.demand) if who.captor else None,
    )


def _settle(context: SheetContext, world: World, held: Holding, place: float) -> None:
    """Loyalty is known only as a rating, so take one of those that give the known tax.

    `place` runs from 0 for the lowest of them to 1 for the highest.
    """
    province = world.provinces[held.id]
    province.ruler, province.held_since = held.ruler, held.held_since

    def shown(loyalty: int) -> tuple[Rating, int]:
        province.loyalty = loyalty
        rating = province.loyalty_rating
        if rating != held.loyalty:  # which alone puts it above or below
            return rating, 0
        return rating, round(tax(world, context.scenario, context.tuning, province))

    least = bisect_left(LOYALTIES, (held.loyalty, held.tax), key=shown)
    beyond = bisect_left(LOYALTIES, (held.loyalty, held.tax + 1), least, key=shown)
    province.loyalty = min(
        LOYALTIES[-1], max(least, beyond - 1), least + int(place * (beyond - least))
    )
