"""Asking the rulers what they would say to fair offers, without changing their game."""

from engine import Game
from engine.orders.diplomacy.offers import Offer
from engine.orders.sheet.review import fault
from engine.rulers.situation import Situation
from engine.simulation.bargaining import in_good_standing
from engine.simulation.share import Share
from engine.world.bargains import AlliancePledge, Pledge, TrucePledge, Verdict
from engine.world.dice import Dice
from engine.world.terms import KingdomCode

PROBED_EVERY = 5  # turns, which is out of step with the peaces
SUITORS = 3  # one player kingdom in so many asks, and the rest stay with their rulers to answer


def probe(game: Game, taken: dict[str, Share]) -> None:
    """Count the answers to a truce and to an alliance, on sheets that are never played."""
    dice, playable = Dice(game.seed, "probe", game.turn), map(KingdomCode, game.kingdoms)
    suitors = dice.shuffled(playable)[::SUITORS]
    for pledge in (TrucePledge(game.tuning.bargains.usual), AlliancePledge()):
        offers = {code: _offers(game, code, pledge, suitors, dice) for code in suitors}
        sheets = game.sheets(offers)
        for code, made in offers.items():
            for offer in made:
                answers = sheets[offer.kingdom].answers
                yes = any(each.to == code and each.verdict is Verdict.YES for each in answers)
                taken.setdefault(pledge.kind(), Share()).count(yes)


def _offers(
    game: Game, code: KingdomCode, pledge: Pledge, suitors: list[KingdomCode], dice: Dice
) -> list[Offer]:
    """To as many as the rules allow of the neighbours with whom it stands well, and has no pact."""
    context = game.context(code)
    if context.view.standing.abandoned:
        return []
    pacts = {promise.to for promise in context.view.dealings.owed_by(code) if promise.pledge.mutual}
    offers = []
    for court in dice.shuffled(Situation(context).neighbours):
        offer = Offer(kingdom=court, gives=(pledge,), asks=(pledge,))
        free = court not in suitors and court not in pacts
        welcome = free and in_good_standing(game.scenario, game.context(court).view, code)
        if welcome and not fault(context, offer):
            context.accept(offer)
            offers.append(offer)
    return offers
