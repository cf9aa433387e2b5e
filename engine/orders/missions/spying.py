"""The six kinds of spying."""

from engine.events.missions import IntruderAim
from engine.events.reasons.missions import HeardNoRumours, NoSecretsLeft
from engine.events.reasons.teams import FellToTeamMate
from engine.events.spying import Findings, RumoursHeard, SpyReported
from engine.orders.missions.guards import Duty, guard
from engine.orders.missions.intrigue import (
    CounterspyCourt,
    CounterspyKingdom,
    CounterspyProvince,
    KingdomSpying,
    ProvinceSpying,
    SpyOnArmies,
    SpyOnCourt,
    SpyOnGarrison,
    SpyOnWorld,
)
from engine.orders.missions.intrusion import Intrusion
from engine.orders.missions.mission import Mission
from engine.orders.missions.observation import Observations
from engine.orders.missions.pending_harm import PendingHarm
from engine.orders.sheet.turn_orders import GivenOrder, TurnOrders
from engine.realm.court.skill import Grade, contest, score
from engine.realm.play import Play
from engine.world.dice import Dice
from engine.world.terms import KingdomCode, ProvinceId, court_order

_TOPICS = ("plans", "strength", "army", "treasury", "allies", "courtier")


def spy(play: Play, turn_orders: TurnOrders, pending_harm: PendingHarm) -> None:
    observations = Observations(play, turn_orders)
    for abroad in turn_orders.of(KingdomSpying):
        _spy_on_kingdom(observations, abroad, pending_harm)
    for afield in turn_orders.of(ProvinceSpying):
        _spy_on_province(observations, afield, pending_harm)
    for listener in turn_orders.of(SpyOnWorld):
        _listen(observations, listener)


def _attempt(
    play: Play,
    given: GivenOrder[Mission],
    host: KingdomCode,
    duty: type[Duty],
    province: ProvinceId,
) -> Intrusion:
    return Intrusion(
        play=play,
        given=given,
        errand=IntruderAim.SPYING,
        host=host,
        province=province,
        guard=guard(play, host, duty, province),
        lead=score(play, given.actor, *given.order.abilities) - play.tuning.court.dangerous,
    )


def _blur(attempt: Intrusion) -> Dice | None:
    return None if attempt.grade is Grade.TRIUMPH else attempt.dice.split("count")


def _spy_on_kingdom(
    observations: Observations, given: GivenOrder[KingdomSpying], pending_harm: PendingHarm
) -> None:
    play, host = observations.play, given.order.kingdom
    duty = CounterspyCourt if isinstance(given.order, SpyOnCourt) else CounterspyKingdom
    attempt = _attempt(play, given, host, duty, play.world.kingdoms[host].capital)
    if not attempt.succeeds:
        attempt.go_wrong(pending_harm)
        return
    findings = _of_kingdom(observations, given, _blur(attempt))
    play.tell(given.kingdom, SpyReported(who=given.actor.person, findings=findings, kingdom=host))
    given.done()


def _of_kingdom(
    observations: Observations, given: GivenOrder[KingdomSpying], blur: Dice | None
) -> Findings:
    host = given.order.kingdom
    if isinstance(given.order, SpyOnArmies):
        return Findings(
            plans=() if blur else tuple(observations.plans[host]),
            strengths=(observations.strength(host, blur),),
            forces=tuple(
                observations.forces(each, given.kingdom, blur)
                for each in observations.stations(host)
            ),
        )
    if isinstance(given.order, SpyOnCourt):
        court = list(observations.world.courts[host].values())
        seen = (
            blur.shuffled(court)[: observations.play.tuning.court.courtiers_seen] if blur else court
        )
        seen.sort(key=lambda each: court_order(each.id))
        return Findings(characters=tuple(map(observations.portrait, seen)))
    return Findings(
        treasuries=(observations.treasury(host),),
        alliances=(observations.allies(host),),
        routes=() if blur else observations.routes(observations.held(host)),
    )


def _spy_on_province(
    observations: Observations, given: GivenOrder[ProvinceSpying], pending_harm: PendingHarm
) -> None:
    play, province = observations.play, given.order.province
    owner = play.world.provinces[province].owner
    if owner == given.kingdom:
        given.done(NoSecretsLeft(province))
        return
    if owner in play.world.team_mates(given.kingdom):
        given.fail(FellToTeamMate(province, owner))
        return
    attempt = _attempt(play, given, owner, CounterspyProvince, province)
    if not attempt.succeeds:
        attempt.go_wrong(pending_harm)
        return
    findings = _of_province(observations, given, _blur(attempt))
    report = SpyReported(who=given.actor.person, findings=findings, province=province)
    play.tell(given.kingdom, report)
    given.done()


def _of_province(
    observations: Observations, given: GivenOrder[ProvinceSpying], blur: Dice | None
) -> Findings:
    province, reader = given.order.province, given.kingdom
    if isinstance(given.order, SpyOnGarrison):
        present = observations.characters_in(province, reader)
        return Findings(
            forces=(observations.forces(province, reader, blur),),
            characters=tuple(observations.glimpse(each) for each in present if each.army),
        )
    near = () if blur else observations.play.scenario.lands[province].neighbours
    walked = [
        province,
        *(each for each in near if observations.world.provinces[each].owner != reader),
    ]
    return Findings(
        surveys=tuple(map(observations.survey, walked)), routes=observations.routes(walked)
    )


def _listen(observations: Observations, given: GivenOrder[SpyOnWorld]) -> None:
    play, numbers = observations.play, observations.play.tuning.court
    dice = play.dice("rumours", given.actor.id)
    margin = contest(dice, score(play, given.actor, *SpyOnWorld.abilities), numbers.world_spying)
    near = observations.neighbours(given.kingdom)
    others = {code: numbers.nearby_rumour if code in near else 1 for code in observations.kingdoms}
    del others[given.kingdom]
    if margin <= 0 or not others:
        given.fail(HeardNoRumours(given.actor.named))
        return
    count = numbers.rumours[Grade.of(margin, play.tuning) is Grade.TRIUMPH]
    about: dict[str, list[KingdomCode]] = {topic: [] for topic in _TOPICS}
    for _ in range(count):
        code = dice.weighted(others)
        lively = {
            "plans": bool(observations.plans[code]),
            "army": bool(observations.stations(code)),
        }
        topics = [each for each in _TOPICS if lively.get(each, True) and code not in about[each]]
        if topics:
            about[dice.pick(topics)].append(code)
    findings = _rumours(observations, given.kingdom, about, dice)
    play.tell(given.kingdom, RumoursHeard(who=given.actor.person, findings=findings))
    given.done()


def _rumours(
    observations: Observations, reader: KingdomCode, about: dict[str, list[KingdomCode]], dice: Dice
) -> Findings:
    courts = observations.world.courts
    return Findings(
        plans=tuple(dice.pick(observations.plans[code]) for code in about["plans"]),
        strengths=tuple(observations.strength(code, dice) for code in about["strength"]),
        forces=tuple(
            observations.forces(dice.pick(observations.stations(code)), reader, dice)
            for code in about["army"]
        ),
        treasuries=tuple(map(observations.treasury, about["treasury"])),
        alliances=tuple(map(observations.allies, about["allies"])),
        characters=tuple(
            observations.glimpse(dice.pick(list(courts[code].values())))
            for code in about["courtier"]
        ),
    )
