"""The adviser who makes a ruler's own offers and demands. It cannot tell who reads them."""

from collections.abc import Callable, Iterator

from engine.orders.diplomacy.offers import Offer
from engine.rulers.bargaining.appraisal import SHORT_PEACE, Appraiser, most_allies
from engine.rulers.bargaining.counters import war_date, with_a_gift
from engine.rulers.bargaining.worth import LESSER
from engine.rulers.draft import Role, SheetDraft
from engine.world.bargains import (
    AlliancePledge,
    Bargain,
    GiftPledge,
    Pledge,
    ReleasePledge,
    TrucePledge,
    WarPledge,
)
from engine.world.teams import mates_in
from engine.world.terms import KingdomCode, Rating, kingdom_of

PAUSE = 6  # turns between two offers to one court
URGENT_PAUSE = 4  # and between two calls to arms
MOST_OFFERS = 2  # a turn
TRUCE = 4  # turns
TRIBUTE = Rating.ADEQUATE  # the least that is worth offering or demanding
BEATEN = 1.3  # times our might, that an invader must have for us to sue for peace
OVERAWED = 1.6  # times a neighbour's might, that we must have to demand tribute
# The chance on a turn that the ablest ruler thinks of each, if it has cause:
LEAGUING = 0.35
SUING = 0.5
APPEASING = 0.2
CONSPIRING = 0.2
COVERING = 0.25
SWAPPING = 0.5
BULLYING = 0.025  # for each point of aggression
COURTING = 0.04  # for each point of diplomacy
HARD_PRESSED = 2  # points of diplomacy that being invaded, or in fear of it, is worth

Proposal = Callable[[Appraiser], Iterator[Bargain]]


def propose(draft: SheetDraft) -> None:
    if draft.role is not Role.RULER or not draft.context.may_bargain():
        return
    situation, appraiser = draft.situation, Appraiser(draft.situation)
    made = int(_make_one(draft, appraiser, calls_to_arms, "We are invaded"))
    nature, dice = situation.temperament, situation.whim("proposals")
    ideas: list[tuple[Proposal, float, str]] = [
        (leagues, LEAGUING, "The leader must be stopped"),
        (pleas, SUING, "They are beating us"),
        (tributes, APPEASING, "Gold is cheaper than a war with them"),
        (joint_wars, CONSPIRING, "They have a quarrel with our enemy too"),
        (truces, COVERING, "One war at a time"),
        (swaps, SWAPPING, "Each holds the other's people"),
        (demands, BULLYING * nature.aggression, "They are too weak to refuse"),
        (alliances, COURTING * ardour(draft), "One border fewer to guard"),
    ]
    for proposal, chance, reason in ideas:
        if made < MOST_OFFERS and dice.chance(chance * situation.craft.initiative):
            made += _make_one(draft, appraiser, proposal, reason)


def _make_one(draft: SheetDraft, appraiser: Appraiser, proposal: Proposal, reason: str) -> bool:
    return any(_make(draft, appraiser, each, reason) for each in proposal(appraiser))


def ardour(draft: SheetDraft) -> int:
    situation = draft.situation
    return situation.temperament.diplomacy + HARD_PRESSED * bool(
        situation.aggressors or situation.threats
    )


def _make(draft: SheetDraft, appraiser: Appraiser, bargain: Bargain, reason: str) -> bool:
    """A ruler offers only what it would accept, and does not pester."""
    dealings, court = draft.view.dealings, bargain.court
    last = dealings.record(court).we_offered
    pause = URGENT_PAUSE if court in draft.view.relations.allies else PAUSE
    if (last and draft.situation.turn - last < pause) or dealings.offer_from(court):
        return False
    if appraiser.commitments.upsets_a_plan(bargain) or appraiser.objection(bargain):
        return False
    if made := draft.offer(Offer(kingdom=court, gives=bargain.gives, asks=bargain.asks), reason):
        appraiser.commitments.add(bargain, unsent=True)
    return made


def _terms(
    appraiser: Appraiser,
    court: KingdomCode,
    gives: tuple[Pledge, ...] = (),
    asks: tuple[Pledge, ...] = (),
) -> Bargain:
    return Bargain(proposer=appraiser.us, court=court, gives=gives, asks=asks)


def _invaders(appraiser: Appraiser) -> list[KingdomCode]:
    """The mightiest first. Those known only from spies are left out, or they would learn of it."""
    situation = appraiser.situation
    invaders = filter(appraiser.stakes.attacked_us, situation.aggressors)
    return sorted(invaders, key=situation.might, reverse=True)


def calls_to_arms(appraiser: Appraiser) -> Iterator[Bargain]:
    for enemy in _invaders(appraiser) if appraiser.view.relations.allies else ():
        for ally in appraiser.commitments.allies:
            too_far = ally in appraiser.view.team_mates and not appraiser.stakes.adjoin(ally, enemy)
            if ally in appraiser.view.relations.allies and not too_far:
                yield _terms(appraiser, ally, asks=(WarPledge(enemy, war_date(appraiser)),))


def leagues(appraiser: Appraiser) -> Iterator[Bargain]:
    """Both are to attack the runaway leader. Its mightiest other neighbour is asked first."""
    situation, stakes, leader = (
        appraiser.situation,
        appraiser.stakes,
        appraiser.situation.runaway,
    )
    if leader is None or leader not in stakes.borders or not situation.context.realm.playable:
        return
    war = (WarPledge(leader, war_date(appraiser)),)
    others = (code for code in situation.scenario.realms if code not in (leader, appraiser.us))
    partners = [code for code in others if stakes.adjoin(code, leader)]
    for partner in sorted(partners, key=situation.might, reverse=True):
        yield _terms(appraiser, partner, gives=war, asks=war)


def joint_wars(appraiser: Appraiser) -> Iterator[Bargain]:
    """Both are to attack a great kingdom that holds land that each of us wants."""
    situation, stakes = appraiser.situation, appraiser.stakes
    realms, owner = situation.scenario.realms, situation.context.owner
    if not situation.context.realm.playable:
        return
    great = [code for code, realm in realms.items() if realm.playable and code != appraiser.us]
    for enemy in (code for code in situation.neighbours if code in great):
        if not (stakes.homeland_held_by(enemy) or stakes.goal_held_by(enemy)):
            continue
        war = (WarPledge(enemy, war_date(appraiser)),)
        for partner in sorted(great, key=situation.might, reverse=True):
            wanted = (*realms[partner].goals, *situation.scenario.homelands[partner])
            if partner != enemy and enemy in map(owner, wanted) and stakes.adjoin(partner, enemy):
                yield _terms(appraiser, partner, gives=war, asks=war)


def pleas(appraiser: Appraiser) -> Iterator[Bargain]:
    """For a truce with an invader who is beating us: with gold, if we dare trust it with any."""
    situation, truce = appraiser.situation, TrucePledge(TRUCE)
    for enemy in _invaders(appraiser):
        beaten = situation.might(enemy) > BEATEN * situation.own_might
        in_time = _has_gold_to_spare(appraiser) and appraiser.stakes.dreads(enemy)
        if beaten and (in_time or appraiser.stakes.homeland_held_by(enemy)):
            yield from _sweetened(appraiser, enemy, truce)
            if not situation.view.dealings.record(enemy).they_refused:
                yield _terms(appraiser, enemy, gives=(truce,))


def tributes(appraiser: Appraiser) -> Iterator[Bargain]:
    """A rich ruler offers gold for a truce to a dreaded neighbour, before it is invaded."""
    situation, stakes = appraiser.situation, appraiser.stakes
    for court in sorted(situation.threats, key=stakes.danger, reverse=True):
        if _has_gold_to_spare(appraiser) and stakes.dreads(court):
            yield from _sweetened(appraiser, court, TrucePledge(TRUCE))


def _has_gold_to_spare(appraiser: Appraiser) -> bool:
    treasury = appraiser.view.treasury
    return appraiser.situation.context.realm.playable and treasury.talents > treasury.norm


def _sweetened(appraiser: Appraiser, court: KingdomCode, pledge: Pledge) -> Iterator[Bargain]:
    """With a gift. One who has refused us before is offered more."""
    refused = appraiser.view.dealings.record(court).they_refused
    for level in (Rating.EXCELLENT,) * bool(refused) + (Rating.GOOD, TRIBUTE):
        yield _terms(appraiser, court, gives=(pledge, GiftPledge(level)))


def truces(appraiser: Appraiser) -> Iterator[Bargain]:
    """To close one front while we fight a great kingdom on another."""
    situation, realms = appraiser.situation, appraiser.situation.scenario.realms
    attacked = (*appraiser.commitments.marching, *appraiser.commitments.intended)
    enemies = [*_invaders(appraiser), *map(situation.context.owner, attacked)]
    great = [code for code in enemies if code in realms and realms[code].playable]
    for court in sorted(situation.neighbours, key=appraiser.stakes.danger, reverse=True):
        elsewhere = any(enemy != court for enemy in great)
        if elsewhere and realms[court].playable and _might_agree(appraiser, court):
            yield _terms(appraiser, court, gives=(TrucePledge(TRUCE),))


def swaps(appraiser: Appraiser) -> Iterator[Bargain]:
    court = appraiser.view.court
    for prisoner in court.prisoners:
        if kingdom_of(prisoner) in appraiser.view.relations.allies:
            continue
        for captive in court.characters.values():
            if captive.captor == kingdom_of(prisoner):
                gives, asks = (ReleasePledge(prisoner),), (ReleasePledge(captive.id),)
                yield _terms(appraiser, kingdom_of(prisoner), gives, asks)


def demands(appraiser: Appraiser) -> Iterator[Bargain]:
    """The least tribute for which we would spare a weak neighbour, the greatest of them first."""
    situation = appraiser.situation
    if not situation.context.realm.playable or situation.aggressors:
        return
    sworn = situation.view.relations.sworn
    weak = [
        court
        for court in situation.neighbours
        if court not in sworn and OVERAWED * situation.might(court) < situation.own_might
    ]
    for court in sorted(weak, key=situation.size_of, reverse=True):
        least = _terms(appraiser, court, (TrucePledge(SHORT_PEACE),), (GiftPledge(TRIBUTE),))
        yield from (least, *with_a_gift(least))


def is_a_demand(offer: Offer) -> bool:
    """Whether it asks for gold, and gives nothing but peace."""
    tribute = any(isinstance(pledge, GiftPledge) for pledge in offer.asks)
    return tribute and all(isinstance(pledge, TrucePledge) for pledge in offer.gives)


def alliances(appraiser: Appraiser) -> Iterator[Bargain]:
    """With the mightiest neighbour that might agree; for exiles, with their conquerors' rivals."""
    situation, realms = appraiser.situation, appraiser.situation.scenario.realms
    near = situation.neighbours
    if appraiser.view.standing.exiled:
        rivals = (code for foe in situation.foes for code in realms[foe].temperament.rivals)
        near = [code for code in dict.fromkeys(rivals) if code != appraiser.us]
    for court in sorted(near, key=situation.might, reverse=True):
        chosen = {*situation.context.allies_of(court)} - {*mates_in(situation.view.teams, court)}
        has_room = len(chosen) < most_allies(realms[court])
        if has_room and _might_agree(appraiser, court):
            if situation.threats and _has_gold_to_spare(appraiser):
                yield from _sweetened(appraiser, court, AlliancePledge())
            yield _terms(appraiser, court, gives=(AlliancePledge(),))


def _might_agree(appraiser: Appraiser, court: KingdomCode) -> bool:
    """To a peace on even terms, by what all the world knows of its rivals, goals and size."""
    situation, realm = appraiser.situation, appraiser.situation.scenario.realms[court]
    if situation.covets_our_land(court) or appraiser.us in realm.temperament.rivals:
        return False
    return not realm.playable or appraiser.stakes.odds(court) <= 1 / LESSER
