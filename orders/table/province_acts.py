"""All that can be done to a province or its owner's court, found from the catalogue of orders."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any
from urllib.parse import urlencode

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from battles.narration.wording import capital
from engine.catalogue.orders import kinds_in_play
from engine.events.reasons import Reason
from engine.events.reasons.magic import SpellNotKnown
from engine.events.reasons.wording import sentence
from engine.optional.booty.raiding import TakeSlaves
from engine.optional.teaching.lessons import lesson_taught_by
from engine.orders.attempt import Attempt, price_of
from engine.orders.court.appointments import Appointment
from engine.orders.court.rule import ActivelyRule
from engine.orders.diplomacy.offers import Offer, OfferReply, subject_of
from engine.orders.forces.joining import Join
from engine.orders.forces.marching_orders import MoveArmy
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.kinds import Kind, Noun
from engine.orders.sheet.order import (
    CharacterCommand,
    CheckStage,
    Command,
    Order,
    WarForm,
    leaves_work_undone,
)
from engine.orders.sheet.review import fault, legal, warnings
from engine.orders.war.defence import StandingOrder
from engine.orders.war.intents import IntentToInvade, IntentToRaid
from engine.view.skill import presumed_rating
from engine.world.bargains import Pledge
from engine.world.terms import Ability, CharacterId, KingdomCode, ProvinceId, Rating, Talents
from games.wording import say
from kingdoms.atlas.marks import Mark
from orders.page.checker import SheetChecker
from orders.page.form_values import required, typed_of
from orders.page.lines import percent
from orders.page.receipt import in_words
from orders.page.team_requests import asking, offer_to
from orders.table.hero_acts import HEROES_ORDERS, subjects_at
from orders.table.marks import mark_of
from orders.table.request_acts import requests_at
from orders.table.rule_acts import (
    amount_field,
    is_given_at,
    price_of_order,
    usual_amount,
    what_comes_of,
)

# With controls of their own.
APART = (WarForm, IntentToInvade, IntentToRaid, TakeSlaves, Offer, OfferReply)
AGENT = "character"  # the field that names who does it


@dataclass(frozen=True)
class ActChoice:
    """One way to do a thing: by whom, or with what."""

    order: Order
    who: str = ""
    odds: str = ""
    other_work: str = ""  # from which the character would be taken
    warning: str = ""
    rank: tuple[float, ...] = ()  # the best is least
    origin: str = ""  # the province from which an army marches

    @property
    def posted(self) -> str:
        return urlencode({"kind": self.order.kind(), **typed_of(self.order)}, doseq=True)

    @property
    def caution(self) -> str:
        return " ".join(
            filter(None, (self.other_work and f"{capital(self.other_work)}.", self.warning))
        )

    @property
    def label(self) -> str:
        return " · ".join(filter(None, (self.words, self.other_work)))

    @property
    def words(self) -> str:
        return " · ".join(filter(None, (self.odds, self.who)))


@dataclass
class ProvinceAct:
    kind: type[Order]
    title: str
    choices: list[ActChoice]  # the best first
    about: str  # the person or court at whom it is aimed, if the title does not say
    given: list[ActChoice]  # those that are on the sheet
    line: str  # the key of the first of them
    mark: Mark  # by which the map shows it while it is being saved
    price: Talents
    gist: str = ""  # the first paragraph of its help

    @property
    def name(self) -> str:
        """It differs from that of any other act on the panel."""
        return "-".join([self.kind.kind(), *filter(str.isalnum, self.about.lower().split())])

    @property
    def heading(self) -> str:
        return (
            f"{self.title}: {self.about}" if self.about and self.kind is not Offer else self.title
        )

    @property
    def is_command(self) -> bool:
        return issubclass(self.kind, Command)

    @property
    def amount(self) -> str:
        """The field for which it has a box, in place of a menu."""
        return amount_field(self.kind)

    @property
    def usual(self) -> int:
        return int(getattr(self.choices[0].order, self.amount))

    @property
    def unit(self) -> str:
        return capital(say(self.amount))

    @property
    def question(self) -> str:
        return say(self.kind.confirm)

    def options(self) -> SafeString:
        """A menu of the choices. There are hundreds on a panel, so no template draws them."""
        return format_html_join(
            "",
            '<option value="{}" data-who="{}" data-caution="{}" data-from="{}">{}</option>',
            ((c.posted, c.words, c.caution, c.origin, c.label) for c in self.choices),
        )


def other_work(context: SheetContext, character: CharacterId) -> str:
    """What a character would give up for a new command."""
    who, command = context.characters[character], context.command_to(character)
    if who.captor:
        return "is a captive"
    if isinstance(command, Join):
        return f"would not join {command.army}"
    if who.work:
        return f"spoils {who.work.artefact}"
    if isinstance(command, Order):
        return f"gives up “{say(command.title)}”"
    if lesson := lesson_taught_by(context, character):
        return f"stops teaching {context.characters[lesson.character].name}"
    return f"leaves {who.army}" if who.army else ""


def governs(context: SheetContext, character: CharacterId) -> ProvinceId:
    """The province that Actively Rule would help. The monarch's is taken to be the capital."""
    who = context.characters[character]
    if who.id == context.view.court.monarch:
        return who.rules or context.view.capital
    return who.rules or who.province


class ActFinder:
    """Tries every kind of order that names a province or a kingdom, with everyone at court."""

    def __init__(self, checker: SheetChecker, province: ProvinceId) -> None:
        self.checker, self.context, self.province = checker, checker.context, province
        owner, view = self.context.owner(province), self.context.view
        foreign = owner != view.kingdom and owner in self.context.scenario.realms
        self.court: KingdomCode | None = owner if foreign else None
        self._lines = {e.order: key for key, e in checker.sheet.working.entries.items() if e.order}
        self.acts: list[ProvinceAct] = []
        self.barred: dict[str, list[str]] = {}  # the titles of what cannot be done, by the reason
        for kind in kinds_in_play(self.context.tuning).values():
            if issubclass(kind, HEROES_ORDERS):
                self._offer_whole(kind)
            elif not issubclass(kind, APART) and (kind.rule or not kind.confirm):
                self._try(kind)

    def bar(self, title: str, why: str) -> None:
        self.barred.setdefault(why, []).append(title)

    def _offer_whole(self, kind: type[Order]) -> None:
        """As one act, whose menu has each whole order that could be given here."""
        checked = self.checker.context_at(kind.stage)
        subjects = subjects_at(self.context, kind, self.province)
        orders = [order for fixed in subjects for order in legal(checked, kind, **fixed)]
        if orders:
            self.acts.append(self._act("", orders, self._whole_in_words))

    def _whole_in_words(self, order: Order) -> str:
        names = {name: self._in_words(order, [name]) for name in order.fields()}
        names |= {name: getattr(order, name) for name in names if name == "army"}
        what = order.words[order.words.index("{") :].format_map(names)
        cost = order.outlay(self.context) if isinstance(order, Attempt) else 0
        return f"{names[AGENT]}: {what}" + say(f" · {cost:,} talents") * bool(cost)

    def _aim(self, kind: type[Order]) -> dict[str, Any] | None:
        """The field by which a kind of order is aimed here; none if it is about something else."""
        if kind is ActivelyRule:
            return {} if self.province in self.context.view.provinces else None
        for noun, value in ((Noun.PROVINCE, self.province), (Noun.KINGDOM, self.court)):
            for name, each in kind.fields().items():
                if each.noun is noun and value is not None:
                    return {name: value}
        return {} if is_given_at(self.context, kind, self.province) else None

    def _try(self, kind: type[Order]) -> None:
        if (aim := self._aim(kind)) is None:
            return None
        context, fields = self.context, kind.fields()
        for name, value in aim.items():
            if reason := fields[name].fault(context, value):
                return self.bar(say(kind.title), sentence(reason, context.scenario))
        names = [name for name in fields if name in required(kind) and name not in aim]
        options = [self._options(kind, name, fields[name]) for name in names]
        for name, offered in zip(names, options, strict=True):
            if not offered:
                return self.bar(say(kind.title), _nobody(name, fields[name]))
        # A command is checked without the one that it would replace.
        stage = self.checker.context_at(CheckStage.COMMAND)
        checked = stage if issubclass(kind, Command) else context
        passing: dict[str, list[Order]] = {}
        reasons = []
        for values in product(*options):
            order = kind(**aim, **dict(zip(names, values, strict=True)))
            if order not in self._lines and (reason := fault(checked, order)):
                reasons.append(reason)
            elif not self._changes_nothing(order):
                rest = [name for name in names if name != AGENT] if AGENT in names else []
                passing.setdefault(self._in_words(order, rest), []).append(order)
        if reasons and not passing:
            self.bar(say(kind.title), self._why_not(reasons))
        words = partial(self._in_words, names=[AGENT] if AGENT in names else names)
        for about, orders in passing.items():
            self.acts.append(self._act(about, orders, words))
        return None

    def _options(self, kind: type[Order], name: str, each: Kind[Any]) -> list[Any]:
        """The values of a field that have to do with this province."""
        context, seen = self.context, self.context.view.intel.characters
        if name == amount_field(kind):
            given = (getattr(order, name) for order in self._lines if type(order) is kind)
            return list(
                dict.fromkeys((usual_amount(context, kind), *given, *each.options(context)))
            )
        values = [value for value in each.options(context) if not each.fault(context, value)]
        if kind is ActivelyRule:
            return [who for who in values if governs(context, who) == self.province]
        if each.noun is Noun.KINGDOM:
            return [code for code in values if self.court and code in context.allies_of(self.court)]
        if each.noun is Noun.CHARACTER and name != AGENT:
            places = {who: known.fact.province for who, known in seen.items()}
            places |= {who.id: who.province for who in context.characters.values() if who.captor}
            return [who for who in values if places.get(who) == self.province]
        return values

    def _changes_nothing(self, order: Order) -> bool:
        if not isinstance(order, StandingOrder):
            return False
        defence = self.context.view.provinces[order.province].defence
        return bool(getattr(defence, order.setting) == order.value)

    def _why_not(self, reasons: list[Reason]) -> str:
        """The commonest reason. Where it names one of many, the sentence says so."""
        commonest = Counter(map(type, reasons)).most_common(1)[0][0]
        alike = [reason for reason in reasons if type(reason) is commonest]
        if commonest is SpellNotKnown:
            return "Nobody at court knows the spell."
        said = sentence(alike[0], self.context.scenario)
        return said if alike[0] == alike[-1] else f"None of them can. For one: {said}"

    def _in_words(self, order: Order, names: Iterable[str]) -> str:
        context, fields = self.context, order.fields()
        return ", ".join(
            context.named(getattr(order, name)).name or getattr(order, name)
            if fields[name].noun is Noun.CHARACTER
            else in_words(context, fields[name], getattr(order, name))
            for name in names
        )

    def _act(self, about: str, orders: list[Order], words: Callable[[Order], str]) -> ProvinceAct:
        context, kind = self.context, type(orders[0])
        every = sorted((self._choice(o, words(o)) for o in orders), key=lambda each: each.rank)
        exiled = context.view.standing.exiled
        return ProvinceAct(
            kind=kind,
            title=say(kind.title),
            about=about,
            choices=[each for each in every if each.order not in self._lines],
            given=[each for each in every if each.order in self._lines],
            line=next((self._lines[order] for order in orders if order in self._lines), ""),
            gist=say(kind.help(context.tuning)[0]) if kind.rule else "",
            mark=mark_of(context, every[0].order),
            price=price_of(context.tuning, kind, exiled=exiled)
            if issubclass(kind, Attempt)
            else price_of_order(context, orders[0]),
        )

    def _choice(self, order: Order, who: str) -> ActChoice:
        """One who draws no warning comes first, then one who is free, then the ablest."""
        context, said = self.context, warnings(self.context, order)
        work, odds, merit = "", what_comes_of(context, order), (0.0, 0.0)
        spoilt = None
        if isinstance(order, CharacterCommand):
            spoilt = leaves_work_undone(context, order)
            said = [warning for warning in said if warning != spoilt]
            goes_on = context.characters[order.character].work and not spoilt
            work = "" if goes_on else other_work(context, order.character)
        elif isinstance(order, Command) and context.command_to(CharacterId(order.subject)):
            work = "gives up its other march"
        if isinstance(order, Attempt):
            chance = order.odds(context)
            odds = percent(chance)
            ruling = order.roll(context) is None
            merit = 0 if ruling else chance or 0, order.presumed_score(context)
        elif isinstance(order, Appointment):
            rating = presumed_rating(context.characters[order.character], Ability.RULERSHIP)
            odds, merit = Rating(min(rating, Rating.PEERLESS)).name.capitalize(), (0, rating)
        rank = len(said) + bool(spoilt), bool(work), -merit[0], -merit[1]
        # The button has named the character already.
        named = f"{context.who(CharacterId(order.subject))} "
        said = [capital(warning.removeprefix(named)) for warning in said]
        origin = str(context.armies[order.army].province) if isinstance(order, MoveArmy) else ""
        return ActChoice(order, who, odds, work, " ".join(said), rank, origin)

    def offers(self, pledges: dict[str, Offer]) -> Iterator[ProvinceAct]:
        """The ready-made offers that could be sent, by their titles."""
        for title, offer in pledges.items():
            if reason := fault(self.context, offer):
                self.bar(title, sentence(reason, self.context.scenario))
            else:
                act = self._act(offer.gives[0].kind(), [offer], _terms)
                act.title = title
                yield act

    def requests(self) -> Iterator[ProvinceAct]:
        """What can be asked of team-mates here. Each adds to what they are asked already."""
        for title, mate, pledge in requests_at(self.context, self.province):
            offer = asking(offer_to(self._lines, mate), pledge)
            if offer not in self._lines and (reason := fault(self.context, offer)):
                self.bar(title, sentence(reason, self.context.scenario))
            else:
                name = f"{mate} {pledge.kind().replace('-', ' ')}"
                act = self._act(name, [offer], partial(_asked, pledge))
                act.title = title
                yield act


def _asked(pledge: Pledge, offer: Order) -> str:
    """This one request, on the terms that the offer has for it."""
    assert isinstance(offer, Offer)
    return next(capital(str(each)) for each in offer.asks if subject_of(each) == subject_of(pledge))


def _terms(offer: Order) -> str:
    """Its one pledge, without the word that the title has: "for 4 turns"."""
    return typed_of(offer)["gives"][0].partition(" ")[2]


def _nobody(name: str, each: Kind[Any]) -> str:
    if name == AGENT:
        return "Nobody at court rules it or lives there."
    if each.noun is Noun.CHARACTER:
        return "You know of nobody there at whom to aim it."
    return say(f"You know of no {name.replace('_', ' ')} to name.")
