"""The adviser who gives each free character the task at which he or she would do most good."""

from collections.abc import Hashable, Iterator
from heapq import heapify, heappop, heappush

from engine.orders.court.rule import ActivelyRule
from engine.orders.forces.declarations import MoveCharacter
from engine.orders.magic.spells import CastDiplomacy
from engine.orders.missions.intrigue import SpyOnWorld
from engine.orders.sheet.review import fault, warnings
from engine.rulers.court import captives, embassies, guards, magic, plots, scouting
from engine.rulers.court.bids import Bid, Valuer
from engine.rulers.court.enemies import Enemies
from engine.rulers.court.errand import Errand, Task
from engine.rulers.court.governing import Government
from engine.rulers.draft import Role, SheetDraft
from engine.rulers.estimates import left_after_the_turn
from engine.view.court import Courtier
from engine.world.amendments import amendable
from engine.world.terms import CharacterId, Rating

TRIFLE = 5  # talents: an errand worth less is not weighed


def assign_errands(draft: SheetDraft) -> None:
    """Give out the errands. Whoever is left governs, adventures or listens for news."""
    if not draft.free_courtiers():
        return
    government = Government(draft)
    valuer = Valuer(draft, government)
    _give_out(draft, valuer, _errands(draft, government))
    _lend_eloquence(draft, valuer)
    application = draft.situation.craft.application
    dice = draft.situation.whim("pursuits") if draft.sovereign and application < 1 else None
    for key, bid in valuer.pursuits.items():
        wanted = key not in draft.busy and (dice is None or dice.chance(application))
        if wanted and not _would_bring_debt(draft, valuer, bid.order):
            _offer(draft, bid.order, bid.reason)
    for who in draft.free_courtiers():
        if not who.army:
            _keep_busy(draft, government, who)


def _keep_busy(draft: SheetDraft, government: Government, who: Courtier) -> None:
    """Helping to govern and listening for news both bring a little; each does what suits best."""
    at_home = who.province in draft.view.provinces and not government.holds_office(who)
    listens = draft.context.tuning.rules.allow(SpyOnWorld.rule)
    least = max(who.presumed.intrigue, Rating.ADEQUATE) if listens else Rating.POOR
    if at_home and who.presumed.rulership >= least:
        _offer(draft, ActivelyRule(character=who.id), "Helps to govern, for want of other work")
    else:
        _offer(draft, SpyOnWorld(character=who.id), "Safe, and there is no better work")


def _would_bring_debt(draft: SheetDraft, valuer: Valuer, order: Task) -> bool:
    """A ruler may gamble borrowed money on an adventure; a player is not advised to."""
    price = 0 if draft.sovereign else valuer.price(type(order))
    return price > 0 and price > left_after_the_turn(draft.context)


def _errands(draft: SheetDraft, government: Government) -> list[Errand]:
    """Those that the ruler thinks of. Whoever only helps a player overlooks none."""
    enemies, craft = Enemies(draft), draft.situation.craft
    watched = scouting.interests(draft, enemies)
    errands = [*_safe_errands(draft, government, enemies), *scouting.listening(draft, watched)]
    if draft.role is Role.CARETAKER:
        return errands
    errands += _bold_errands(draft, enemies)
    spying = [
        *scouting.of_kingdoms(draft, watched),
        *scouting.of_provinces(draft, enemies, watched),
    ]
    if not draft.sovereign or min(craft.attention, craft.scouting) >= 1:
        return errands + spying
    dice = draft.situation.whim("errands")
    thought_of = [errand for errand in errands if dice.chance(craft.attention)]
    return thought_of + [errand for errand in spying if dice.chance(craft.scouting)]


def _safe_errands(draft: SheetDraft, government: Government, enemies: Enemies) -> Iterator[Errand]:
    yield from government.deputies()
    yield from magic.helpful_spells(draft)
    yield from guards.guard_errands(draft, enemies)
    yield from embassies.for_peace(draft, enemies)


def _bold_errands(draft: SheetDraft, enemies: Enemies) -> Iterator[Errand]:
    yield from magic.life_and_prophecy_spells(draft)
    yield from magic.harmful_spells(draft, enemies)
    yield from plots.against_people(draft, enemies)
    yield from plots.against_provinces(draft, enemies)
    yield from embassies.for_war(draft, enemies)
    yield from captives.rescues(draft)
    yield from further_errands(draft, enemies)


@amendable
def further_errands(draft: SheetDraft, enemies: Enemies) -> list[Errand]:
    return []


def _give_out(draft: SheetDraft, valuer: Valuer, errands: list[Errand]) -> None:
    """The most gainful first. An errand waits at its full worth until its bid is worked out."""
    queue: list[tuple[float, int, Bid | None]] = [
        (-errand.worth, number, None)
        for number, errand in enumerate(errands)
        if errand.worth >= TRIFLE
    ]
    heapify(queue)
    done: set[Hashable] = set()
    purse, free = valuer.purse, len(draft.free_courtiers())
    while queue and free:
        _, number, bid = heappop(queue)
        errand = errands[number]
        if errand.aim in done:
            continue
        if bid is None or bid.order.character in draft.busy or errand.partner in draft.busy:
            if bid := valuer.best_bid(errand):
                heappush(queue, (-bid.gain, number, bid))
        elif (price := valuer.cost(bid.order)) <= purse and _offer(draft, bid.order, bid.reason):
            _send_to_post(draft, bid.order.character, errand)
            done.add(errand.aim)
            purse, free = purse - price, free - 1
            if errand.partner:
                draft.engage(errand.partner)
                free -= 1


def _offer(draft: SheetDraft, order: Task, reason: str) -> bool:
    """A player is never advised to do what the sheet would warn of."""
    context = draft.context
    if not draft.sovereign and (fault(context, order) or warnings(context, order)):
        return False
    return draft.offer(order, reason)


def _send_to_post(draft: SheetDraft, character: CharacterId, errand: Errand) -> None:
    if errand.post and errand.post != draft.context.characters[character].province:
        reason = f"{draft.context.scenario.lands[errand.post].name} needs a firm hand"
        draft.offer(MoveCharacter(character=character, province=errand.post), reason)


def _lend_eloquence(draft: SheetDraft, valuer: Valuer) -> None:
    casters = [who for who in draft.free_courtiers() if CastDiplomacy.spell in who.spells]
    idle = [who for who in casters if who.id not in valuer.pursuits or not draft.view.today.peace]
    for who, envoy in zip(idle, embassies.envoys(draft), strict=False):
        _offer(draft, CastDiplomacy(character=who.id, target=envoy), "To help our envoy")
