"""Errands for envoys."""

from collections.abc import Iterator

from engine.orders.diplomacy.alliances import BreakForeignAlliance
from engine.orders.diplomacy.embassy import Embassy
from engine.orders.diplomacy.influence import AvoidInfluence
from engine.orders.diplomacy.treaties import NegotiatePeace
from engine.orders.diplomacy.warpacts import DisruptWarpact
from engine.orders.war.forms import RaidOrders
from engine.rulers.bargaining.commitments import Commitments
from engine.rulers.bargaining.obligations import Obligations
from engine.rulers.court.enemies import Enemies
from engine.rulers.court.errand import Errand
from engine.rulers.draft import Role, SheetDraft
from engine.rulers.situation import PEER
from engine.world.bargains import WarPledge
from engine.world.terms import CharacterId, KingdomCode, Rating

# Talents that a treaty is worth, from a kingdom that:
OVERLORD = 600  # could destroy us
INVADER = 400  # is known to be about to invade, and is a match for us
AGGRESSOR = 200  # is making war on us, and is a match for us
THREAT = 160  # covets our land, and could take it
GIANT = 100  # could take our land, if it cared to
TASTE = 0.12  # how much more, for each step of diplomacy above GOOD
PRUDENCE = 4  # times, to a shrewd ruler, who fights one war at a time
WELCOME = 0.08  # how much less for each point of hardening, since a plea adds to it
# And what these are worth:
WARPACT = 300  # to split those who are invading us
ESTRANGEMENT = 70  # to part an enemy from an ally
FREE_HAND = 70  # to keep a kingdom that we are attacking from talking us into a treaty
HONOUR = 250  # or one on which we have promised war, since a treaty would forswear us
PLEADER = 35  # or one that has asked us for treaties before
PREY = 12  # or any weaker neighbour
SHUNNED = 0.25  # what is left of these where our court avoids that kingdom already
AVOIDED = 2  # kingdoms on one turn


def envoys(draft: SheetDraft) -> list[CharacterId]:
    return [order.character for order in draft.context.given(Embassy)]


def for_peace(draft: SheetDraft, enemies: Enemies) -> Iterator[Errand]:
    """Errands that would stop or prevent attacks on us."""
    context, situation, relations = draft.context, draft.situation, draft.view.relations
    besiegers = [each.enemy for each in draft.view.wars.battles.values() if not each.attacking]
    if len({*besiegers, *situation.warnings.values()}) > 1:
        yield Errand(
            DisruptWarpact,
            WARPACT,
            context.scenario.words.say("More than one kingdom is invading us"),
        )
    # A treaty would not outlast our own raid.
    raided = (context.owner(form.province) for form in context.given(RaidOrders) if form.force)
    asked = (order.kingdom for order in context.given(NegotiatePeace))
    wars = (war.kingdom for _, war in Commitments(situation).owed(WarPledge))
    needless = {*enemies.attacked, *raided, *asked, *relations.bound, *wars}
    taste = 1 + TASTE * (situation.temperament.diplomacy - Rating.GOOD)
    taste *= PRUDENCE if situation.shrewd else 1
    # A plea costs presents and hardens the court, so a caretaker makes one only under attack.
    for code in situation.aggressors if draft.role is Role.CARETAKER else situation.neighbours:
        trusted = code in enemies.friends and code not in situation.aggressors
        if code not in needless and not trusted and (need := _need_of_treaty(draft, code)):
            worth = need[0] * taste / (1 + WELCOME * relations.hardened.get(code, 0))
            yield Errand(NegotiatePeace, worth, need[1], kingdom=code)


def _need_of_treaty(draft: SheetDraft, code: KingdomCode) -> tuple[int, str] | None:
    situation, name = draft.situation, draft.context.name(code)
    if code in situation.oppressors:
        return OVERLORD, f"{name} could destroy us"
    if code in situation.aggressors and situation.might(code) > PEER * situation.own_might:
        if code in situation.warnings.values():
            return INVADER, f"To stop the invasion that {name} has prepared"
        return AGGRESSOR, f"To end the war with {name}"
    if code in situation.threats:
        return THREAT, f"{name} covets our land, and could take it"
    if situation.outweighs_us(code):
        return GIANT, f"We could not withstand {name}"
    return None


def for_war(draft: SheetDraft, enemies: Enemies) -> Iterator[Errand]:
    """Errands that would help our own wars."""
    context, situation, relations = draft.context, draft.situation, draft.view.relations
    promised = Obligations(situation).wars
    needs = {
        code: (HONOUR if code in promised else _need_of_a_free_hand(draft, enemies, code))
        * (SHUNNED if code in relations.shunned else 1)
        for code in (*enemies.victims, *situation.neighbours)
        if code not in relations.sworn and code not in enemies.friends
    }
    for code in sorted(needs, key=lambda each: -needs[each])[:AVOIDED]:
        reason = f"Lest {context.name(code)} talk us into a treaty"
        yield Errand(AvoidInfluence, needs[code], reason, kingdom=code)
    for code in enemies.at_war:
        for ally in context.allies_of(code)[:1]:
            if ally not in enemies.friends:
                reason = f"To leave {context.name(code)} friendless"
                yield Errand(BreakForeignAlliance, ESTRANGEMENT, reason, kingdom=code, ally=ally)


def _need_of_a_free_hand(draft: SheetDraft, enemies: Enemies, code: KingdomCode) -> float:
    if code in enemies.victims:
        return FREE_HAND
    if code in draft.view.relations.pleaders:
        return PLEADER
    situation = draft.situation
    return PREY if draft.context.realm.playable and not situation.outweighs_us(code) else 0
