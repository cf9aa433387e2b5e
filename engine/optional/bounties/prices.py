"""Putting a price on a monarch's head, and paying it to the killer."""

from collections.abc import Hashable

from engine.optional.bounties.events import BountyCollected, BountyPaidOut, BountyProclaimed
from engine.orders.payments.spending import Spending, spend
from engine.orders.sheet.fields import ForeignKingdomCode
from engine.orders.sheet.order import Family
from engine.orders.sheet.team_checks import not_a_team_mate
from engine.orders.sheet.turn_orders import TurnOrders
from engine.realm.play import Play
from engine.world.state.kingdom import Account
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule


class OfferBounty(Spending, frozen=True, kw_only=True):
    """Put a price on the head of another kingdom's monarch.

    You pay now, and nobody learns who paid. All the bounties on one head go to the kingdom that
    kills that monarch, on this turn or later, by any means. If the monarch dies in bed they pass
    to the heir's head.
    """

    title = "Offer a bounty"
    family = Family.MISCHIEF
    rule = OptionalRule.BOUNTIES
    account = Account.BOUNTIES
    code = words = "Bounty of {amount} on {kingdom}"
    kingdom: ForeignKingdomCode
    checks = (not_a_team_mate,)

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        return f"It is proclaimed once it comes to {tuning.bounties.proclaimed} talents in all."

    @property
    def slot(self) -> Hashable:
        return self.kind(), self.kingdom


def post_bounties(play: Play, turn_orders: TurnOrders) -> None:
    bounties, raised = play.world.bounties, set()
    for given in turn_orders.of(OfferBounty):
        if spend(play, given):
            hunted = given.order.kingdom
            bounties[hunted] = bounties.get(hunted, 0) + given.order.amount
            raised.add(hunted)
    for hunted in sorted(raised):
        if bounties[hunted] >= play.tuning.bounties.proclaimed:
            event = BountyProclaimed(kingdom=hunted, talents=bounties[hunted])
            play.proclaim(event)
            play.tell(hunted, event)


def pay_bounties(play: Play) -> None:
    """The first killer takes all. Nobody is paid for a team-mate's head."""
    for killer, victim in play.flags.regicides:
        if victim in play.world.bounties and victim not in play.world.team_mates(killer):
            talents = play.world.bounties.pop(victim)
            play.book(killer, Account.BOUNTIES, talents)
            play.tell(killer, BountyCollected(kingdom=victim, talents=talents))
            if talents >= play.tuning.bounties.proclaimed:
                play.proclaim(BountyPaidOut(kingdom=victim, talents=talents))
