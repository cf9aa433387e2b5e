"""Every kind of order, and the form in which a sheet of them is stored."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec

from engine.catalogue.packages import PACKAGES
from engine.orders.court import appointments, rule
from engine.orders.diplomacy import (
    abdication,
    alliances,
    correspondence,
    influence,
    offers,
    sharing,
    treaties,
    warpacts,
)
from engine.orders.forces import declarations, joining, marching_orders, naming, raising, releasing
from engine.orders.magic import spells
from engine.orders.missions import heroism, intrigue
from engine.orders.payments import gifts, ransom
from engine.orders.sheet.order import Order
from engine.orders.war import defence, forms, intents
from engine.orders.war import spells as war_spells
from engine.world.tuning import Tuning

# The sheet's menus and the manual list orders in this order, and seeded random players draw by it.
_KINDS: tuple[type[Order], ...] = (
    appointments.AppointRuler,
    appointments.AppointMonarch,
    ransom.OfferRansom,
    ransom.SetRansom,
    rule.ActivelyRule,
    abdication.GoIntoExile,
    alliances.BreakForeignAlliance,
    alliances.IntentToAlly,
    alliances.IntentToBreakAlliance,
    offers.Offer,
    offers.AcceptOffer,
    offers.RefuseOffer,
    sharing.ShareIntelligence,
    sharing.StopSharing,
    correspondence.PrivacyOption,
    correspondence.AddressRequest,
    gifts.Gift,
    influence.AvoidInfluence,
    treaties.NegotiatePeace,
    treaties.HalfTribute,
    treaties.FullTribute,
    warpacts.DisruptWarpact,
    joining.Join,
    joining.AssignTroop,
    marching_orders.MoveArmy,
    naming.NameArmy,
    declarations.MoveCharacter,
    declarations.ChangeStatus,
    raising.Raise,
    releasing.Conscript,
    releasing.Detach,
    releasing.Disband,
    spells.Bless,
    spells.Curse,
    spells.CastRains,
    spells.CastSunbane,
    spells.CastLongLife,
    spells.CastReincarnation,
    spells.FarSight,
    spells.ProphesyWorld,
    spells.ProphesyKingdom,
    spells.CastDiplomacy,
    spells.Dispel,
    heroism.Adventure,
    heroism.Rescue,
    heroism.Protect,
    intrigue.SpyOnArmies,
    intrigue.SpyOnTreasury,
    intrigue.SpyOnCourt,
    intrigue.SpyOnGarrison,
    intrigue.SpyOnTerrain,
    intrigue.FomentUnrest,
    intrigue.Assassinate,
    intrigue.Kidnap,
    intrigue.SpyOnWorld,
    intrigue.CounterspyKingdom,
    intrigue.CounterspyCourt,
    intrigue.CounterspyProvince,
    defence.PreferTerrain,
    defence.Ambush,
    defence.NoAmbush,
    defence.HiddenMovement,
    defence.NoHiddenMovement,
    defence.DeclineBattle,
    defence.NoDeclineBattle,
    defence.CommandersDiscretion,
    defence.SeekOpenField,
    defence.SeekSetPiece,
    forms.BattleOrders,
    forms.DefenceOrders,
    forms.InvasionOrders,
    forms.RaidOrders,
    intents.IntentToInvade,
    intents.IntentToRaid,
    war_spells.PrepareBlackDeath,
    war_spells.PrepareForceMarch,
    war_spells.PrepareFarSight,
    war_spells.PrepareRains,
    war_spells.PrepareSunbane,
    *(kind for package in PACKAGES for kind in package.orders),
)


@cache
def order_kinds() -> dict[str, type[Order]]:
    """Each kind of order, by the name under which it is stored."""
    return {kind.kind(): kind for kind in _KINDS}


def kinds_in_play(tuning: Tuning) -> dict[str, type[Order]]:
    """Those that a game has: all but the kinds of the optional rules that are off."""
    return {name: kind for name, kind in order_kinds().items() if tuning.rules.allow(kind.rule)}


def encode_orders(sheet: Iterable[Order]) -> list[dict[str, Any]]:
    """Orders as plain JSON values."""
    plain: list[dict[str, Any]] = msgspec.json.decode(msgspec.json.encode(list(sheet)))
    return plain


def decode_orders(plain: Iterable[dict[str, Any]]) -> list[Order]:
    """The reverse of `encode_orders`. Anything else raises `msgspec.ValidationError`."""
    return [_decode(each) for each in plain]


def _decode(plain: dict[str, Any]) -> Order:
    kind = order_kinds().get(str(plain.get("order")))
    if kind is None:
        raise msgspec.ValidationError(f"There is no order called {plain.get('order')!r}")
    return msgspec.convert(plain, kind)
