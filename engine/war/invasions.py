"""The invasion step: every invader marches, then each province is fought over, then all fall."""

from collections import defaultdict
from dataclasses import dataclass, field

from engine.combat import fight_open_field
from engine.events.campaigns import (
    BattleAvoided,
    InvasionFailed,
    InvasionRepelled,
    InvasionSuffered,
    RivalMet,
)
from engine.orders.forces.movement import NavalAttacks
from engine.orders.sheet.turn_orders import TurnOrders
from engine.realm.armies import friendly_to
from engine.realm.conquest import take_provinces
from engine.realm.play import Play
from engine.war.battle_results import Sides, go_home, settle_battle
from engine.war.field_force import FieldForce, defenders
from engine.war.launching import announce, invading, invasion_forms, launch
from engine.war.manoeuvre import Meeting, effectiveness, manoeuvre
from engine.war.set_pieces import SecondWaves
from engine.war.waiting_set_pieces import arrange_set_pieces
from engine.world.army_facts import tally
from engine.world.state.army import Army
from engine.world.terms import BattleType, KingdomCode, ProvinceId


@dataclass
class Contest:
    """The struggle for one province."""

    province: ProvinceId
    holders: list[FieldForce]  # allies who hold the field; the first has fought for it last
    beaten: list[FieldForce] = field(default_factory=list)
    waiting: tuple[Sides, Meeting] | None = None  # a set piece, for next turn


def invade(play: Play, turn_orders: TurnOrders) -> None:
    invaders: defaultdict[ProvinceId, list[FieldForce]] = defaultdict(list)
    for force in (*play.note(SecondWaves).forces, *_by_land(play, turn_orders), *_by_sea(play)):
        if force.armies and not friendly_to(play, force.kingdom)(force.province):
            invaders[force.province].append(force)
    # A defensive army's troops go to one battle after another, in an order drawn by lot.
    provinces = sorted(invaders, key=lambda province: play.dice("front", province).fraction())
    contests = [_contest(play, province, invaders[province]) for province in provinces]
    take_provinces(play, {each.province: each.holders[0].kingdom for each in contests})
    arrange_set_pieces(play, [each.waiting for each in contests if each.waiting])
    for contest in contests:
        for force in (*contest.beaten, *contest.holders[1:]):
            if force.bases:
                go_home(play, force)


def _by_land(play: Play, turn_orders: TurnOrders) -> list[FieldForce]:
    forms = invasion_forms(turn_orders)
    prepared = [each for each in play.world.wars.preparations if each.raid is None]
    prepared.sort(key=lambda each: (play.precedence(each.kingdom), each.province))
    forces = [
        launch(play, turn_orders, each, forms.get((each.kingdom, each.province)))
        for each in prepared
    ]
    return [force for force in forces if force]


def _by_sea(play: Play) -> list[FieldForce]:
    fleets: defaultdict[tuple[KingdomCode, ProvinceId], list[tuple[Army, ProvinceId]]]
    fleets = defaultdict(list)
    for navy, base in play.note(NavalAttacks).navies:
        afloat = play.world.armies[navy.kingdom].get(navy.id) is navy
        if afloat and not friendly_to(play, navy.kingdom)(navy.province):
            fleets[navy.kingdom, navy.province].append((navy, base))
    forces = []
    for (_, seazone), navies in fleets.items():
        bases = {navy.id: base for navy, base in navies}
        forces.append(invading(play, seazone, bases, [navy for navy, _ in navies]))
        announce(play, forces[-1])
    return forces


def _contest(play: Play, province: ProvinceId, invaders: list[FieldForce]) -> Contest:
    """The invaders come up one by one, the best at manoeuvre first, against whoever holds it."""
    owner = defenders(play, province)
    contest = Contest(province, [owner])
    queue = sorted(
        invaders, key=lambda c: -effectiveness(c, play.dice("race", province, c.kingdom))
    )
    for force in queue:
        _sound_the_alarm(play, owner, force)
    for force in queue:
        _challenge(play, contest, force, last=force is queue[-1])
    if contest.holders[0] is owner:
        for force in contest.beaten:
            play.tell(owner.kingdom, InvasionRepelled(province=province, invader=force.kingdom))
    return contest


def _sound_the_alarm(play: Play, owner: FieldForce, invader: FieldForce) -> None:
    here = {t.id for army in owner.armies if army.province == owner.province for t in army.troops}
    commander = owner.commander
    event = InvasionSuffered(
        province=owner.province,
        invader=invader.kingdom,
        troops=tally(owner.among(here)),
        relief=tally(owner.among(owner.roll - here)),
        commander=commander.person if commander else None,
        at_sea=play.scenario.lands[owner.province].sea,
    )
    play.tell(owner.kingdom, event)


def _challenge(play: Play, contest: Contest, force: FieldForce, *, last: bool) -> None:
    """A newcomer must beat each holder who is not its ally."""
    friends, province = play.world.friends_of(force.kingdom), contest.province
    foes = [holder for holder in contest.holders if holder.kingdom not in friends]
    if not foes:
        ally = contest.holders[0].kingdom
        play.tell(force.kingdom, RivalMet(province=province, rival=ally, allied=True))
        contest.holders.append(force)
        return
    for holder in foes:
        if not holder.at_home:
            play.tell(force.kingdom, RivalMet(province=province, rival=holder.kingdom))
            play.tell(holder.kingdom, RivalMet(province=province, rival=force.kingdom))
        # A rival who has stormed a main castle will not hold it next turn, and is fought now.
        stays = holder.at_home or province not in play.flags.inalienable
        final = last and len(contest.holders) == 1
        winner = _meet(play, contest, (force, holder), may_wait=final and stays)
        if winner is None:
            return
        loser = holder if winner is force else force
        contest.holders = [winner, *(c for c in contest.holders if c not in (winner, loser))]
        if not loser.at_home:
            contest.beaten.append(loser)
            play.tell(loser.kingdom, InvasionFailed(province=province, enemy=winner.kingdom))
        if loser is force:
            return


def _meet(play: Play, contest: Contest, sides: Sides, *, may_wait: bool) -> FieldForce | None:
    """Which of two forces keeps the field; neither yet, if a set piece is arranged."""
    attacker, defender = sides
    opposed = attacker.troops and defender.troops
    meeting = manoeuvre(play, sides, may_wait=may_wait) if opposed else None
    if meeting is None:
        return attacker if attacker.troops else defender
    if meeting.battle is BattleType.SET_PIECE:
        contest.waiting = sides, meeting
        return None
    if meeting.battle is None:
        _part(play, sides, meeting)
        return defender
    dice = play.dice("open field", contest.province, attacker.kingdom, defender.kingdom)
    result = fight_open_field(
        attacker.host(),
        defender.host(),
        meeting.terrain,
        play.scenario.troop_types,
        play.tuning,
        dice,
    )
    settle_battle(play, sides, result)
    return attacker if result.attacker_won else defender


def _part(play: Play, sides: Sides, meeting: Meeting) -> None:
    for force, enemy, seen in zip(sides, sides[::-1], meeting.sightings, strict=True):
        event = BattleAvoided(
            province=force.province,
            enemy=enemy.kingdom,
            invading=force is sides[0],
            estimate=seen.estimate,
        )
        play.tell(force.kingdom, event)
