"""The standings, and the end of the game: by domination, by the crown or at the Ice Age."""

from collections import defaultdict

from msgspec.structs import replace

from engine.events.realm import AgeEnded, Omen, StandingsPublished
from engine.realm.play import Play
from engine.realm.rating import measures, pars, victory_rating, windfall_of_the_turn
from engine.realm.teams import team_standings
from engine.world.amendments import amendable
from engine.world.state.ending import Cause, Claim, GameEnding, Placing
from engine.world.state.kingdom import Kingdom
from engine.world.state.province import Province
from engine.world.terms import KingdomCode

Lands = defaultdict[KingdomCode, list[Province]]


def judge_victory(play: Play) -> None:
    world, turn, calendar = play.world, play.date.turn, play.tuning.calendar
    for kingdom in world.kingdoms.values():
        _keep_record(play, kingdom)
    if world.ending:
        return
    lands = _lands(play)
    if _dominated(play, lands):
        _end(play, Cause.DOMINATION, _standings(play, lands))
    elif turn >= world.calendar.ice_age:
        _end(play, Cause.ICE_AGE, _standings(play, lands))
    elif turn >= world.calendar.omens_from:
        play.announce(Omen(number=turn - world.calendar.omens_from + 1))
        _publish_standings(play, lands)
    elif play.date.peace if calendar.peace else turn % calendar.standings_every == 0:
        _publish_standings(play, lands)


def is_the_last_turn(play: Play) -> bool:
    """Whether the game ends on this turn. It is settled once the turn's fighting is over.

    Only the crown comes later, after the year's promotions.
    """
    if play.world.ending or play.date.turn >= play.world.calendar.ice_age:
        return True
    return _dominated(play, _lands(play))


def end_by_the_crown(play: Play, crowned: KingdomCode, claim: Claim) -> None:
    placings = _standings(play, _lands(play))
    first = [replace(each, crowned=True) for each in placings if each.kingdom == crowned]
    rest = (each for each in placings if each.kingdom != crowned)
    _end(play, Cause.CROWN, (*first, *rest), claim)


def _lands(play: Play) -> Lands:
    lands: Lands = defaultdict(list)
    for province in play.world.provinces.values():
        if not play.scenario.lands[province.id].sea:
            lands[province.owner].append(province)
    return lands


def _keep_record(play: Play, kingdom: Kingdom) -> None:
    record, kept = kingdom.record, play.tuning.realm.wealth_turns
    windfalls = [*record.windfalls, windfall_of_the_turn(play.world, kingdom)]
    record.treasuries = [*record.treasuries, kingdom.treasury][-kept:]
    record.windfalls = windfalls[-kept:]
    record.earlier_windfalls += sum(windfalls[:-kept])


def _dominated(play: Play, lands: Lands) -> bool:
    numbers, total = play.tuning.realm, sum(map(len, lands.values()))
    sizes = sorted((len(lands[code]) for code in play.world.kingdoms), reverse=True)
    return play.date.turn >= numbers.domination_from and (
        sum(sizes[: numbers.domination_kingdoms]) >= numbers.domination_share * total
        or sizes[0] >= numbers.domination_alone * total
    )


@amendable
def are_standings_public(play: Play) -> bool:
    """Turn 1 would rank the kingdoms only by what they were given."""
    return play.tuning.calendar.publish_standings and play.date.turn > 1


def _publish_standings(play: Play, lands: Lands) -> None:
    if are_standings_public(play):
        play.announce(StandingsPublished(turn=play.date.turn, standings=_standings(play, lands)))


def _end(
    play: Play, cause: Cause, standings: tuple[Placing, ...], claim: Claim | None = None
) -> None:
    play.world.ending = GameEnding(
        cause=cause, turn=play.date.turn, standings=standings, claim=claim
    )
    team = next((each.kingdoms for each in team_standings(play.world.teams, standings)), ())
    play.announce(
        AgeEnded(cause=cause, winner=team[0] if team else standings[0].kingdom, team=team)
    )


def _standings(play: Play, lands: Lands) -> tuple[Placing, ...]:
    ratings = {
        code: rating_of(play, code, lands[code])
        for code, realm in play.scenario.realms.items()
        if realm.playable
    }
    ranked = sorted(ratings, key=lambda code: (-ratings[code], play.precedence(code)))
    return tuple(
        Placing(kingdom=code, rating=round(ratings[code]), provinces=len(lands[code]))
        for code in ranked
    )


@amendable
def rating_of(play: Play, code: KingdomCode, held: list[Province]) -> float:
    if play.world.kingdoms[code].exiled:
        return 0
    scenario, tuning = play.scenario, play.tuning
    reached = measures(play.world, scenario, tuning, code, held, turns=play.date.turn)
    return victory_rating(scenario.realms[code], tuning, reached, pars(scenario, tuning, code))
