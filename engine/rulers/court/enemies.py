"""Whom a court watches, whom it plots against, and whom it must leave alone."""

from functools import cached_property

from engine.orders.war.forms import InvasionOrders
from engine.rulers.bargaining.obligations import Obligations
from engine.rulers.draft import SheetDraft
from engine.rulers.situation import RIVALRY
from engine.world.terms import KingdomCode, ProvinceId


def victims(draft: SheetDraft) -> list[KingdomCode]:
    """The kingdoms that we are invading, or mean to attack."""
    wars = draft.view.wars
    besieged = [battle.province for battle in wars.battles.values() if battle.attacking]
    owners = map(draft.context.owner, (*draft.targets, *draft.declared, *wars.invasions, *besieged))
    return [code for code in dict.fromkeys(owners) if code in draft.context.scenario.realms]


class Enemies:
    """Worked out once for a sheet, after the war advisers have spoken."""

    def __init__(self, draft: SheetDraft) -> None:
        self._draft, view = draft, draft.view
        self._obligations = Obligations(draft.situation)
        self.friends = {view.kingdom, *draft.context.friends, *self._obligations.truces}
        self.attacked = victims(draft)  # friends too, if the sheet breaks our word
        self.victims = self._unfriendly(*self.attacked)
        self.at_war = self._unfriendly(*self.victims, *draft.situation.aggressors)

    @cached_property
    def in_the_field(self) -> list[KingdomCode]:
        """Those with whom we expect a battle on this very turn."""
        context, situation = self._draft.context, self._draft.situation
        camped = (battle.enemy for battle in context.view.wars.battles.values())
        invaded = (context.owner(f.province) for f in context.given(InvasionOrders) if f.force)
        return self._unfriendly(*camped, *invaded, *situation.warnings.values())

    @cached_property
    def fair_game(self) -> list[KingdomCode]:
        """Those to plot against. A mere rival is not, since a caught agent would make it an enemy.

        Nor is a stronger kingdom with which we are at peace: a grudge that is left alone fades.
        """
        situation, exiled = self._draft.situation, self._draft.view.standing.exiled
        hated = (
            foe
            for foe in situation.foes
            if situation.hostility(foe) > RIVALRY and (exiled or not situation.outweighs_us(foe))
        )
        return self._unfriendly(*self.in_the_field, *self.at_war, *hated)

    def spares(self, province: ProvinceId) -> bool:
        """Whether it is a friend's, or one that we have promised to keep out of."""
        owner = self._draft.context.owner(province)
        return owner in self.friends or self._obligations.forbids(province)

    def _unfriendly(self, *codes: KingdomCode) -> list[KingdomCode]:
        realms = self._draft.context.scenario.realms
        return [c for c in dict.fromkeys(codes) if c in realms and c not in self.friends]
