"""The adviser who digs a way for an invasion of the under-dark."""

from engine.optional.under_dark.tunnels import DigTunnel, is_shut
from engine.rulers.draft import SheetDraft
from engine.rulers.war.campaigns import can_enter, open_the_way
from engine.world.terms import ProvinceId
from engine.world.tuning.rules import OptionalRule


@can_enter.replaced_by(OptionalRule.UNDER_DARK)
def is_open_or_could_be(draft: SheetDraft, province: ProvinceId) -> bool:
    context = draft.context
    return not is_shut(context, province) or draft.budget.spare >= context.tuning.war.tunnel_cost


@open_the_way.replaced_by(OptionalRule.UNDER_DARK)
def dig(draft: SheetDraft, province: ProvinceId) -> None:
    if is_shut(draft.context, province):
        draft.offer(DigTunnel(province=province), "Our army has no other way in")
