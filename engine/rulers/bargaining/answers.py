"""What a ruler says once every sheet has closed: its answers to this turn's offers and suitors."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from engine.orders.diplomacy.alliances import IntentToAlly
from engine.orders.diplomacy.offers import Offer
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import Order
from engine.rulers.bargaining import trust
from engine.rulers.bargaining.appraisal import Appraiser
from engine.rulers.bargaining.counters import counter
from engine.rulers.bargaining.remarks import remarks
from engine.rulers.levels import Level
from engine.rulers.situation import Situation
from engine.world.bargains import AlliancePledge, Answer, Bargain, Verdict
from engine.world.speech import Remark
from engine.world.terms import KingdomCode


class RulerResponse(NamedTuple):
    answers: tuple[Answer, ...] = ()
    remarks: tuple[Remark, ...] = ()
    intents: tuple[IntentToAlly, ...] = ()  # to be added to its sheet: each meets a suitor's


def respond(
    context: SheetContext,
    sheet: Iterable[Order],
    offers: Sequence[Bargain] = (),
    suitors: Sequence[KingdomCode] = (),
    level: Level = Level.NORMAL,
) -> RulerResponse:
    """Given its own finished sheet, and the legal offers and intents to ally addressed to it.

    Where two cannot both be granted, the court that it trusts more is heard first.
    """
    context = SheetContext(context.view, context.scenario, context.tuning)
    for order in sheet:
        context.accept(order)
    situation = Situation(context, level)
    if not offers and not suitors:
        return RulerResponse(remarks=remarks(situation))

    def precedence(court: KingdomCode) -> tuple[float, float]:
        return -trust.trust(situation, court), situation.whim("audience", court).uniform(0, 1)

    appraiser, answers, intents = Appraiser(situation), {}, []
    for offer in sorted(offers, key=lambda each: precedence(each.proposer)):
        answers[offer.proposer] = _answer(appraiser, offer)
    for suitor in sorted(suitors, key=precedence):
        if not _is_courted(appraiser, suitor):
            answer = _answer(appraiser, bare_alliance(suitor, appraiser.us), haggle=False)
            if answer.verdict is Verdict.YES:
                intents.append(IntentToAlly(kingdom=suitor))
            else:
                answers.setdefault(suitor, answer)
    return RulerResponse(tuple(answers.values()), remarks(situation), tuple(intents))


def bare_alliance(suitor: KingdomCode, court: KingdomCode) -> Bargain:
    return Bargain(proposer=suitor, court=court, gives=(AlliancePledge(),))


def _is_courted(appraiser: Appraiser, suitor: KingdomCode) -> bool:
    """Whether the ruler has agreed to ally already, or has asked for that and nothing more."""
    context, us = appraiser.situation.context, appraiser.us
    asked = [offer.bargain for offer in appraiser.view.dealings.made]
    asked += [offer.bargain(us) for offer in context.given(Offer)]
    return IntentToAlly(kingdom=suitor) in context.given(IntentToAlly) or any(
        each.matches(bare_alliance(suitor, us)) for each in asked
    )


def _answer(appraiser: Appraiser, offer: Bargain, *, haggle: bool = True) -> Answer:
    court = offer.proposer
    regard = trust.regard(appraiser.situation, court)
    answer = partial(Answer, to=court, regard=regard, in_team=court in appraiser.view.team_mates)
    ground = appraiser.objection(offer)
    if ground is None:
        _commit(appraiser, offer)
        return answer(verdict=Verdict.YES)
    # Our terms would take the place of an offer that is on our own sheet.
    has_spoken = any(each.kingdom == court for each in appraiser.situation.context.given(Offer))
    if haggle and not has_spoken and (terms := counter(appraiser, offer)):
        _commit(appraiser, terms)
        return answer(verdict=Verdict.COUNTER, ground=ground, counter=terms)
    return answer(verdict=Verdict.NO, ground=ground)


def _commit(appraiser: Appraiser, bargain: Bargain) -> None:
    appraiser.commitments.add(bargain)
    if bargain.allies:
        # It counts against the turn's alliances, as it would for a person.
        appraiser.situation.context.accept(IntentToAlly(kingdom=bargain.other(appraiser.us)))
