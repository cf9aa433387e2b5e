"""What a kingdom sees of its own troops, and of the foreign armies quartered on it."""

from msgspec import Struct

from engine.view.sources import ViewSource
from engine.world.army_facts import tally
from engine.world.state.army import March, Troop
from engine.world.state.kingdom import VOLUNTEERS_IF_NOT_STORED
from engine.world.terms import ArmyId, ArmyKind, ArmyStatus, KingdomCode, ProvinceId, TroopTypeId


class Force(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One of the kingdom's own armies or navies."""

    id: ArmyId
    province: ProvinceId
    troops: tuple[Troop, ...] = ()
    status: ArmyStatus = ArmyStatus.ACTIVE
    name: str = ""

    @property
    def kind(self) -> ArmyKind:
        return ArmyKind.of(self.id)


class Guest(Struct, frozen=True, kw_only=True):
    kingdom: KingdomCode
    province: ProvinceId
    troops: dict[TroopTypeId, int]


class Forces(Struct, frozen=True, kw_only=True):
    armies: dict[ArmyId, Force]
    pool: tuple[Troop, ...] = ()  # orders number these from 1
    marching: tuple[March, ...] = ()
    guests: tuple[Guest, ...] = ()
    # Troops that can be raised on this turn, beyond the usual number.
    volunteers: int = VOLUNTEERS_IF_NOT_STORED

    def troops(self) -> list[Troop]:
        """Every troop that the kingdom has, wherever it is."""
        serving = [troop for army in self.armies.values() for troop in army.troops]
        return [*serving, *self.pool, *(march.troop for march in self.marching)]


def see_forces(source: ViewSource) -> Forces:
    return Forces(
        armies={
            key: Force(
                id=key,
                province=army.province,
                troops=tuple(army.troops),
                status=army.status,
                name=army.name,
            )
            for key, army in source.world.armies[source.code].items()
        },
        pool=tuple(source.kingdom.pool),
        marching=tuple(source.kingdom.marching),
        guests=tuple(
            Guest(kingdom=army.kingdom, province=army.province, troops=tally(army.troops))
            for army in source.index.guests[source.code]
            if army.troops and army.kingdom in source.world.friends_of(source.code)
        ),
        volunteers=source.kingdom.volunteers,
    )
