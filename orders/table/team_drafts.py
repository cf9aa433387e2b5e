"""The orders that a seat's team-mates have saved for the open turn, and their marks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import Order
from engine.orders.sheet.review import review
from engine.orders.war.forms import BattleOrders, InvasionOrders, RaidOrders
from engine.world.terms import ArmyId, KingdomCode
from games.models import Seat, Turn
from games.teams import mates_open_to
from kingdoms.atlas.marks import Mark, MarkKind
from kingdoms.storage import scenario_of, tuning_of
from kingdoms.storage.reports import views_for_turn
from orders.sheets import orders_on
from orders.table.marks import attack_marks, mark_of
from orders.working_sheet import campaigns_in

# A name on every mark would hide the map, so only these bear their kingdom's code.
NAMED = MarkKind.MARCH, MarkKind.INVASION, MarkKind.RAID, MarkKind.INTENT, MarkKind.BATTLE


@dataclass(frozen=True)
class TeamDraft:
    """Only the legal orders of a sheet, since no other will be carried out."""

    context: SheetContext
    orders: Sequence[Order]
    campaigns: Mapping[Order | None, Sequence[ArmyId]]

    def marks(self) -> list[Mark]:
        """Marches and attacks first. Each one's label says what the order is, but not whose."""
        marks = dict.fromkeys(mark for order in self.orders for mark in self._marks(order))
        return sorted(marks, key=lambda mark: mark.kind not in NAMED)

    def _marks(self, order: Order) -> Iterator[Mark]:
        if isinstance(order, InvasionOrders | RaidOrders):
            attack = "Invasion of" if isinstance(order, InvasionOrders) else "Raid on"
            name = f"{attack} {self.context.place(order.province)}"
            yield from attack_marks(self.context, order, name)
        elif isinstance(order, BattleOrders):
            label = f"A plan for the battle in {self.context.place(order.province)}"
            yield Mark(MarkKind.BATTLE, order.province, label=label)
        else:
            yield mark_of(self.context, order, self.campaigns.get(order, ()))


def team_drafts(seat: Seat, turn: Turn) -> dict[KingdomCode, TeamDraft]:
    """By kingdom. The computer writes its sheets only as the turn runs, and so has none."""
    if turn.state == Turn.State.DONE:
        return {}
    writers = mates_open_to(seat).held().filter(fallen=False).values("kingdom")
    sheets = {sheet.kingdom: sheet for sheet in turn.sheets.filter(kingdom__in=writers)}
    drafts = {}
    for code, view in views_for_turn(seat.game, turn.number, sheets).items():
        context = SheetContext(view, scenario_of(seat.game), tuning_of(seat.game))
        accepted = review(context, orders_on(sheets[code])).accepted
        campaigns = {each.order: each.armies for each in campaigns_in(sheets[code].page_state)}
        drafts[code] = TeamDraft(context, accepted, campaigns)
    return drafts


def team_marks(seat: Seat) -> list[Mark]:
    """As the war table draws them. A key lets one be touched, but names no line of the reader's."""
    return [
        replace(
            mark,
            key=f"team-{code}-{mark.kind}-{mark.province}",
            label=f"Draft of {draft.context.name(code)}: {mark.label}.",
            text=code if mark.kind in NAMED else "",
            tone="team",
            kingdom=code,
        )
        for code, draft in team_drafts(seat, seat.game.current_turn()).items()
        for mark in draft.marks()
    ]
