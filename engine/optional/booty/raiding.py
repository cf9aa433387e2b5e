"""What a raid carries off besides its loot: the victim's gold, or else slaves."""

from engine.events.reasons import Reason
from engine.optional.booty.events import GoldSeized, GoldStolen, PeopleCarriedOff, SlavesTaken
from engine.optional.booty.reasons import NoRaidThere, RaidersCameBackEmpty
from engine.optional.windfalls import share_of_treasury
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import ForeignProvinceId
from engine.orders.sheet.order import CheckStage, Declaration, Family
from engine.orders.sheet.turn_orders import TurnOrders
from engine.orders.war.forms import RaidOrders
from engine.realm.play import Play
from engine.world.state.kingdom import Account
from engine.world.terms import ProvinceId
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule
from engine.world.turn_flags import Haul


def is_raided(context: SheetContext, province: ProvinceId) -> Reason | None:
    if any(form.province == province and form.force for form in context.given(RaidOrders)):
        return None
    return NoRaidThere(province)


class TakeSlaves(Declaration, frozen=True, kw_only=True):
    """Make this turn's raid on a province a slave raid.

    Give it beside the raid's form. Without it a raid is for gold, and robs the victim's treasury.
    Either kind brings home the usual loot as well, and counts only if it keeps some.
    """

    title = "Take slaves"
    family = Family.WAR
    rule = OptionalRule.BOOTY
    code = words = "Take Slaves in {province}"
    stage = CheckStage.AFTERTHOUGHT
    province: ForeignProvinceId
    checks = (is_raided,)

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        numbers = tuning.booty
        return (
            f"Each troop carries off {numbers.captives} of its people, and "
            f"{numbers.slave_share:.0%} of its owner's slaves, up to {numbers.most_slaves:.0%}. On "
            f"a gold raid each takes {numbers.gold_share:.0%} of the treasury, up to "
            f"{numbers.most_gold:.0%}."
        )


def take_booty(play: Play, turn_orders: TurnOrders) -> None:
    slavers = {(each.kingdom, each.order.province): each for each in turn_orders.of(TakeSlaves)}
    for haul in play.flags.hauls:
        if not haul.loot:
            continue
        if given := slavers.get((haul.raider, haul.province)):
            _take_slaves(play, haul)
            given.done()
        else:
            _take_gold(play, haul)
    for given in slavers.values():
        if given.open:
            given.fail(RaidersCameBackEmpty(given.order.province))


def _take_gold(play: Play, haul: Haul) -> None:
    numbers, province = play.tuning.booty, haul.province
    play.world.spoils[haul.raider].gold_raids += 1
    share = min(numbers.most_gold, numbers.gold_share * haul.bearers)
    if talents := share_of_treasury(play, haul.victim, share):
        play.transfer(haul.victim, haul.raider, Account.PLUNDER, talents)
        play.tell(haul.raider, GoldSeized(province=province, owner=haul.victim, talents=talents))
        play.tell(haul.victim, GoldStolen(province=province, raider=haul.raider, talents=talents))


def _take_slaves(play: Play, haul: Haul) -> None:
    numbers, ours = play.tuning.booty, play.world.spoils[haul.raider]
    people, slaves = max(1, round(numbers.captives * haul.bearers)), 0
    if theirs := play.world.spoils.get(haul.victim):
        slaves = int(theirs.slaves * min(numbers.most_slaves, numbers.slave_share * haul.bearers))
        theirs.slaves -= slaves
    ours.slaves += people + slaves
    ours.slave_raids += 1
    play.tell(haul.raider, SlavesTaken(province=haul.province, slaves=people + slaves))
    play.tell(
        haul.victim,
        PeopleCarriedOff(province=haul.province, raider=haul.raider, people=people, slaves=slaves),
    )
