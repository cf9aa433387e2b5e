"""The step that delivers offers, relays what rulers answer and remark, and strikes bargains.

It decides nothing for anybody: a computer ruler's answers are among the turn's inputs.
"""

from collections import Counter

from msgspec.structs import replace

from engine.events.bargains import (
    BargainStruck,
    OfferAnswered,
    OfferLapsed,
    OfferReceived,
    RulerSpoke,
)
from engine.events.reasons.bargains import ReplacedByCounterOffer
from engine.orders.diplomacy.alliances import IntentToAlly, make_allies
from engine.orders.diplomacy.offers import AcceptOffer, Offer, OfferReply
from engine.orders.sheet.turn_orders import TurnOrders
from engine.realm.play import Play
from engine.world.bargains import AlliancePledge, Answer, Bargain, OpenOffer, Verdict, promises_in
from engine.world.speech import WEIGHTIEST, Regard, Remark
from engine.world.terms import KingdomCode

Parties = tuple[KingdomCode, KingdomCode]  # the one that speaks, and the one spoken to


def hold_parleys(play: Play, turn_orders: TurnOrders) -> None:
    parleys = _Parleys(play, turn_orders)
    parleys.close_last_turns_offers()
    parleys.put_this_turns_offers()
    parleys.answer_suitors()
    parleys.leave_offers_waiting()
    parleys.relay_remarks()


class _Parleys:
    def __init__(self, play: Play, turn_orders: TurnOrders) -> None:
        self.play, self.turn_orders, self.turn = play, turn_orders, play.date.turn
        self.books = {code: kingdom.dealings for code, kingdom in play.world.kingdoms.items()}
        self.suits = {(each.kingdom, each.order.kingdom) for each in turn_orders.peek(IntentToAlly)}
        # Whoever stands in for a person accepts nothing for them, even by an intent to ally.
        self.stand_in_suits = {
            (each.kingdom, each.order.kingdom)
            for each in turn_orders.peek(IntentToAlly)
            if each.by_caretaker
        }
        self.offers = {(each.kingdom, each.order.kingdom): each for each in turn_orders.of(Offer)}
        self.answers = {
            (court, answer.to): answer
            for court, answers in turn_orders.answers.items()
            for answer in answers
        }
        self.waiting: dict[Parties, OpenOffer] = {}
        self.counters: dict[Parties, OpenOffer] = {}

    def close_last_turns_offers(self) -> None:
        replies: dict[Parties, OfferReply] = {}
        for given in self.turn_orders.of(OfferReply):
            replies[given.kingdom, given.order.kingdom] = given.order
            given.done()
        for code, book in self.books.items():
            offers, book.offers = book.offers, []
            for offer in (each for each in offers if each.bargain.proposer == code):
                bargain = offer.bargain
                reply = replies.get((bargain.court, code))
                if reply is None and not self._is_met_by_an_intent(bargain):
                    self._lapse(bargain)
                    continue
                accepted = reply is None or isinstance(reply, AcceptOffer)
                self._answer(
                    offer, Answer(to=code, verdict=Verdict.YES if accepted else Verdict.NO)
                )

    def put_this_turns_offers(self) -> None:
        for (proposer, court), given in sorted(self.offers.items()):
            if not given.open:
                continue
            given.done()
            offer = OpenOffer(bargain=given.order.bargain(proposer), turn=self.turn)
            self.books[proposer].note(court, we_offered=self.turn)
            self.books[court].note(proposer, they_offered=self.turn)
            crossing = self.offers.get((court, proposer))
            if crossing and crossing.open and offer.bargain.matches(crossing.order.bargain(court)):
                crossing.done()
                self._answer(offer, Answer(to=proposer, verdict=Verdict.YES))
            elif answer := self.answers.get((court, proposer)):
                self._answer(offer, answer)
            elif self._is_met_by_an_intent(offer.bargain):
                self._answer(offer, Answer(to=proposer, verdict=Verdict.YES))
            else:
                self.waiting[proposer, court] = offer

    def answer_suitors(self) -> None:
        """A ruler may say why it declines a plain intent to ally. It agrees by an intent."""
        for suitor, court in sorted(self.suits - self.offers.keys()):
            answer = self.answers.get((court, suitor))
            if answer and answer.verdict is not Verdict.YES and (court, suitor) not in self.suits:
                bargain = Bargain(proposer=suitor, court=court, gives=(AlliancePledge(),))
                self._answer(OpenOffer(bargain=bargain, turn=self.turn), answer)

    def leave_offers_waiting(self) -> None:
        """A court has one offer at most from each other, so a counter-offer displaces another."""
        for (proposer, court), offer in sorted((self.waiting | self.counters).items()):
            self.books[proposer].offers.append(offer)
            self.books[court].offers.append(offer)
            if not offer.counter:
                received = OfferReceived(
                    bargain=offer.bargain,
                    by_ruler=proposer in self.turn_orders.rulers,
                    allied=proposer in self.play.world.kingdoms[court].allies,
                )
                self.play.tell(court, received)
            elif (proposer, court) in self.waiting:
                self.offers[proposer, court].fail(ReplacedByCounterOffer(court))

    def relay_remarks(self) -> None:
        """A court hears only a few on a turn, and the rest count as never said."""
        said = [
            (speaker, remark)
            for speaker, remarks in sorted(self.turn_orders.remarks.items())
            for remark in remarks
            if remark.to in self.books
        ]
        heard: Counter[KingdomCode] = Counter()
        for speaker, remark in sorted(said, key=lambda each: _precedence(each[1])):
            heard[remark.to] += 1
            if heard[remark.to] <= self.play.tuning.bargains.remarks:
                self._relay(speaker, remark)

    def _relay(self, speaker: KingdomCode, remark: Remark) -> None:
        self.play.tell(remark.to, RulerSpoke(kingdom=speaker, remark=remark))
        self._hear(remark.to, speaker, remark.regard)
        book = self.books[speaker]
        book.note(remark.to, we_said=book.record(remark.to).we_said | {remark.kind: self.turn})

    def _is_met_by_an_intent(self, bargain: Bargain) -> bool:
        courted = (bargain.court, bargain.proposer) in self.suits - self.stand_in_suits
        return courted and bargain.is_bare_alliance

    def _lapse(self, bargain: Bargain) -> None:
        self._note_refusal(bargain)
        self.play.tell(bargain.proposer, OfferLapsed(bargain=bargain, ours=True))
        self.play.tell(bargain.court, OfferLapsed(bargain=bargain, ours=False))

    def _answer(self, offer: OpenOffer, answer: Answer) -> None:
        bargain, counter = offer.bargain, answer.counter
        proposer, court = bargain.proposer, bargain.court
        if answer.verdict is not Verdict.COUNTER or counter is None:
            answer, counter = replace(answer, counter=None), None
        self.play.tell(proposer, OfferAnswered(bargain=bargain, answer=answer))
        self._hear(proposer, court, answer.regard)
        if answer.verdict is Verdict.YES:
            self._strike(offer)
            return
        self._note_refusal(bargain)
        if counter and (counter.proposer, counter.court) == (court, proposer):
            self.counters[court, proposer] = OpenOffer(
                bargain=counter, turn=self.turn, counter=True
            )
            self.books[court].note(proposer, we_offered=self.turn)
            self.books[proposer].note(court, they_offered=self.turn)

    def _strike(self, offer: OpenOffer) -> None:
        bargain = offer.bargain
        self.play.tell(bargain.court, BargainStruck(bargain=bargain))
        promises = promises_in(offer, self.turn, self.play.tuning.bargains)
        for party in (bargain.proposer, bargain.court):
            self.books[party].promises += promises
        if bargain.allies:
            make_allies(self.play, bargain.proposer, bargain.court)

    def _note_refusal(self, bargain: Bargain) -> None:
        self.books[bargain.proposer].note(bargain.court, they_refused=self.turn)
        self.books[bargain.court].note(bargain.proposer, we_refused=self.turn)

    def _hear(self, listener: KingdomCode, speaker: KingdomCode, regard: Regard | None) -> None:
        if regard:
            self.books[listener].note(speaker, regard=regard, regard_turn=self.turn)
        else:
            self.books[listener].note(speaker)


def _precedence(remark: Remark) -> int:
    return WEIGHTIEST.index(remark.kind) if remark.kind in WEIGHTIEST else len(WEIGHTIEST)
