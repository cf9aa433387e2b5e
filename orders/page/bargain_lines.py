"""The lines that are worked by buttons: a waiting offer, the promises with a court, and an ally."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString

from battles.narration.wording import joined
from engine.orders.diplomacy.keeping import (
    is_in_hand,
    orders_that_break,
    orders_to_keep,
    prepares_war_on,
    promises_on_accepting,
)
from engine.orders.diplomacy.offers import AcceptOffer, OfferReply
from engine.orders.diplomacy.reminders import unkept_promises
from engine.orders.diplomacy.sharing import ShareIntelligence, StopSharing
from engine.orders.payments.gifts import Gift
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import Order
from engine.orders.war.forms.attack import Attack
from engine.world.bargains import (
    GiftPledge,
    OpenOffer,
    Pledge,
    Promise,
    ReleasePledge,
    WarPledge,
    promises_in,
)
from engine.world.terms import KingdomCode, ProvinceId
from kingdoms.reporting.dealings import by_whom, promised, terms_of
from kingdoms.reporting.prose_writer import ProseWriter, people_in
from kingdoms.voices.utterances import Approach, approach_of
from orders.page.checker import SheetChecker
from orders.page.lines import LineRemark, SheetLine
from orders.page.offer_form import grouped, pledge_groups, subject_in_words
from orders.page.pledge_choices import by_name, cost_of, pledges_for, wars_for
from orders.page.widgets import options_html, sentence
from orders.working_sheet import LOOSE, SheetEntry

MAKERS = {"We": "You", "They": "They", "Both": "You both"}  # the sheet speaks to the ruler
APPROACHES = {
    Approach.OFFER: "Offer",
    Approach.DEMAND: "Demand",
    Approach.CALL_TO_ARMS: "Call to arms",
}


@dataclass
class ButtonLine(SheetLine):
    """It concerns one court, and shows its orders wherever on the sheet they were written."""

    court: KingdomCode

    @property
    def context(self) -> SheetContext:
        return self.checker.context

    @property
    def court_name(self) -> str:
        return self.context.name(self.court)

    def shows(self, order: Order) -> bool:
        return False

    @property
    def keys(self) -> list[str]:
        entries = self.checker.sheet.working.entries.items()
        return [key for key, entry in entries if entry.order and self.shows(entry.order)]

    @property
    def stands_for(self) -> list[str]:
        """A second such order is drawn as a declaration, where it can be taken out."""
        return [self.key] if self.key in self.keys else self.keys[:1]

    @cached_property
    def entry(self) -> SheetEntry:
        entries = self.checker.sheet.working.entries
        return next((entries[key] for key in self.stands_for), SheetEntry())

    @cached_property
    def writer(self) -> ProseWriter:
        view = self.context.view
        return ProseWriter(self.context.scenario, view.kingdom, plain=True, people=people_in(view))


@dataclass
class PledgesLine(ButtonLine):
    """It lists promises both ways, and says how the sheet stands towards the kingdom's own."""

    @property
    def listed(self) -> list[Promise]:
        raise NotImplementedError

    @property
    def owed(self) -> list[Promise]:
        return [each for each in self.listed if each.by == self.context.view.kingdom]

    @property
    def keeping_reason(self) -> str:
        """What stands beside each order that is written from this line."""
        raise NotImplementedError

    def pledges(self) -> list[tuple[str, str]]:
        return [
            (MAKERS[who], promised(self.writer, each))
            for who, each in by_whom(self.listed, self.context.view.kingdom)
        ]

    @property
    def cost(self) -> str:
        return cost_of(self.context, (each.pledge for each in self.owed))

    @cached_property
    def can_be_kept(self) -> bool:
        """Whether a press would change any order."""
        return bool(self.keeping() or self.in_the_way() or self.unlaunched())

    def _unpaid(self, promises: Iterable[Promise]) -> list[Promise]:
        gifts = (each for each in promises if isinstance(each.pledge, GiftPledge))
        return [each for each in gifts if not is_in_hand(self.context, each)]

    def keeping(self) -> list[Order]:
        """The turn's one gift is left for any court that must be paid sooner than this one."""
        view = self.context.view
        due = min((each.due for each in self._unpaid(self.owed)), default=0)
        waits = any(each.due < due for each in self._unpaid(view.dealings.owed_by(view.kingdom)))
        orders = orders_to_keep(self.context, self.owed)
        return [order for order in orders if not (waits and isinstance(order, Gift))]

    def in_the_way(self) -> list[Order]:
        """The attacks that would break our word, and a gift to another if ours is due today."""
        today = self.context.view.today.turn
        urgent = any(each.due == today for each in self._unpaid(self.owed))
        gifts = [gift for gift in self.context.given(Gift) if urgent and gift.kingdom != self.court]
        return [*orders_that_break(self.context, self.owed), *gifts]

    def unlaunched(self) -> list[ProvinceId]:
        """The targets of this sheet's blank war forms that would keep a promise of war."""
        context, wars = self.context, self.context.view.wars
        enemies = [
            each.pledge.kingdom
            for each in self.owed
            if isinstance(each.pledge, WarPledge) and not is_in_hand(context, each)
        ]
        forms = (form for form in self.checker.sheet.working.orders if isinstance(form, Attack))
        begun = {form.province for form in forms}
        prepared = (each for each in (*wars.raids.values(), *wars.invasions) if each not in begun)
        return [province for province in prepared if context.owner(province) in enemies]

    def progress(self) -> Iterator[LineRemark]:
        context = self.context
        for order in orders_that_break(context, self.owed):
            yield LineRemark("warning", f"“{named(context, order)}” goes against your word.")
        for promise in self.owed:
            words = promised(self.writer, promise)
            if promise in self.reminders:
                yield LineRemark("warning", self.reminders[promise] + self._rival_gift(promise))
            elif not is_in_hand(context, promise):
                deed = words.removeprefix("to ")
                yield LineRemark("idle", f"Still to do: {deed}.{self._how(promise)}")
            elif isinstance(promise.pledge, GiftPledge | ReleasePledge | WarPledge):
                yield LineRemark("done", f"This sheet keeps your promise {words}.")

    def _rival_gift(self, promise: Promise) -> str:
        if not isinstance(promise.pledge, GiftPledge):
            return ""
        for gift in self.context.given(Gift):
            if gift.kingdom != promise.to:
                other = self.context.name(gift.kingdom)
                return f" You can give one gift a turn, and this sheet’s goes to {other}."
        if any(isinstance(order, Gift) for order in self.keeping()):
            return ""
        return " It is not written, for the treasury is empty or another court must be paid first."

    def _how(self, promise: Promise) -> str:
        if not isinstance(promise.pledge, WarPledge):
            return ""
        if self.unlaunched():
            return " The attack is prepared, and its form is on this sheet."
        if prepares_war_on(self.context, promise.pledge.kingdom):
            return " The attack is prepared; send its troops on the next sheet."
        return " Bring an army to that border, and prepare a raid or an invasion a turn ahead."

    @property
    def last_chance(self) -> str:
        """The promise that this sheet would break by leaving it undone."""
        for each in self.owed:
            if each.due == self.context.view.today.turn and each in self.reminders:
                return f"this sheet does not keep your promise {promised(self.writer, each)}"
        return ""

    @cached_property
    def reminders(self) -> dict[Promise, str]:
        return dict(unkept_promises(self.context))

    @cached_property
    def remarks(self) -> list[LineRemark]:
        return list(self.progress())

    @cached_property
    def notes(self) -> list[LineRemark]:
        return [*super().notes, *(each for each in self.remarks if each.tone == "warning")]

    def basis(self) -> object:
        return self.remarks, self.can_be_kept


@dataclass
class ReplyLine(PledgesLine):
    template = "reply"
    offer: OpenOffer

    def shows(self, order: Order) -> bool:
        return isinstance(order, OfferReply) and order.kingdom == self.court

    @property
    def name(self) -> str:
        allied = self.court in self.context.view.relations.allies
        kind = APPROACHES[approach_of(self.offer.bargain, allied=allied)]
        if kind == APPROACHES[Approach.DEMAND] and self.court in self.context.team_mates:
            kind = "Request"
        return f"{'Counter-offer' if self.offer.counter else kind} from {self.court_name}"

    @property
    def idle(self) -> str:
        return "" if self.entry.order else "has no answer, and will lapse"

    @property
    def is_accepted(self) -> bool:
        return isinstance(self.entry.order, AcceptOffer)

    @property
    def listed(self) -> list[Promise]:
        context = self.context
        return promises_in(self.offer, context.view.today.turn, context.tuning.bargains)

    @property
    def owed(self) -> list[Promise]:
        return promises_on_accepting(self.context, self.offer)

    @property
    def keeping_reason(self) -> str:
        return f"Your side of the bargain with {self.court_name}."

    @property
    def record(self) -> str:
        record = self.context.view.dealings.record(self.court)
        if not (record.kept or record.broken):
            return "Their word is untried."
        return f"Of their promises to you, you saw {record.kept} kept and {record.broken} broken."

    @property
    def written(self) -> list[Order]:
        """The orders that accepting wrote, and that the player has not changed since."""
        entries = self.checker.sheet.working.entries.values()
        return [
            entry.order for entry in entries if entry.order and entry.reason == self.keeping_reason
        ]

    def progress(self) -> Iterator[LineRemark]:
        if self.is_accepted and self.entry.order in self.checker.verdict.accepted:
            yield from super().progress()
        elif not self.is_accepted and self.written:  # as when two tabs answered differently
            orders = joined([f"“{named(self.context, order)}”" for order in self.written])
            advice = "Press Refuse to take that off."
            yield LineRemark("warning", f"You have not accepted, yet you order {orders}. {advice}")


@dataclass
class SentOfferLine(ButtonLine):
    """Last turn's offer to a person, who answers it on this one."""

    template = "sent"
    offer: OpenOffer

    @property
    def name(self) -> str:
        return f"Awaiting an answer from {self.court_name}"

    @property
    def terms(self) -> str:
        return terms_of(self.writer, self.offer.bargain)

    def basis(self) -> object:
        return ()


@dataclass
class PromisesLine(PledgesLine):
    template = "promises"

    @property
    def name(self) -> str:
        return f"Promises with {self.court_name}"

    @property
    def listed(self) -> list[Promise]:
        promises = self.context.view.dealings.promises
        return [each for each in promises if each.open and self.court in (each.by, each.to)]

    @property
    def keeping_reason(self) -> str:
        return f"To keep your word to {self.court_name}."


@dataclass
class AllyLine(ButtonLine):
    template = "ally"

    def shows(self, order: Order) -> bool:
        return isinstance(order, ShareIntelligence | StopSharing) and order.kingdom == self.court

    @property
    def name(self) -> str:
        return f"Your ally, {self.court_name}"

    @property
    def was_sharing(self) -> bool:
        return self.court in self.context.view.dealings.shares_with

    @property
    def is_sharing(self) -> bool:
        """As it will be once this sheet has been played."""
        order = self.entry.order
        return isinstance(order, ShareIntelligence) if order else self.was_sharing

    @property
    def shares_with_us(self) -> bool:
        return self.court in self.context.view.dealings.shared_by

    @cached_property
    def wars(self) -> list[WarPledge]:
        """Those that it could be called to: first, on whoever has wronged the kingdom."""
        context, view = self.context, self.context.view
        wars = (
            wars_for(context, self.court, view.kingdom) if context.tuning.bargains.allowed else []
        )
        return sorted(wars, key=lambda war: war.kingdom not in view.intel.wrongs)

    def enemies(self) -> SafeString:
        names = ((war.kingdom, sentence(self.context.name(war.kingdom))) for war in self.wars)
        return options_html(names, "")

    def basis(self) -> object:
        return ()


@dataclass
class TeamMateLine(ButtonLine):
    template = "team-mate"

    @property
    def name(self) -> str:
        return f"Your team-mate, {self.court_name}"

    @cached_property
    def requests(self) -> list[Pledge]:
        pledges = pledges_for(self.context, self.court, self.context.view.kingdom)
        return sorted(pledges, key=lambda pledge: not isinstance(pledge, WarPledge))

    def choices(self) -> SafeString:
        listed = [(subject_in_words(self.context, each), each) for each in self.requests]
        return grouped(pledge_groups(listed), "")

    def basis(self) -> object:
        return ()


def named(context: SheetContext, order: Order) -> str:
    """An order as it is written, with names for its codes."""
    labels = {n: kind.label(context, getattr(order, n)) for n, kind in order.fields().items()}
    head, tail = order.lead + order.words, "; ".join(order.clause_forms())
    return (f"{head}: {tail}" if tail else head).format_map(labels)


def replies(checker: SheetChecker) -> Iterator[ReplyLine]:
    context = checker.context
    for offer in context.view.dealings.waiting:
        if context.may_bargain(court := offer.bargain.proposer):
            yield ReplyLine(checker, f"{LOOSE}reply-{court}", court, offer)


def sent_offers(checker: SheetChecker) -> Iterator[SentOfferLine]:
    context = checker.context
    for offer in context.view.dealings.made:
        if context.may_bargain(court := offer.bargain.court):
            yield SentOfferLine(checker, f"sent-{court}", court, offer)


def promises(checker: SheetChecker) -> Iterator[PromisesLine]:
    view = checker.context.view
    parties = {code for each in view.dealings.promises if each.open for code in (each.by, each.to)}
    for court in by_name(checker.context, parties - {view.kingdom}):
        yield PromisesLine(checker, f"promises-{court}", court)


def allies(checker: SheetChecker) -> Iterator[TeamMateLine | AllyLine]:
    context = checker.context
    for court in by_name(context, context.team_mates):
        yield TeamMateLine(checker, f"{LOOSE}ally-{court}", court)
    for court in by_name(context, {*context.view.relations.allies} - {*context.team_mates}):
        yield AllyLine(checker, f"{LOOSE}ally-{court}", court)
