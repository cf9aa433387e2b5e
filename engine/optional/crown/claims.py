"""The five claims to the crown. All that they rest on is common knowledge."""

from msgspec.structs import replace

from engine.optional.crown.events import CrownWon
from engine.optional.ranks.requirements import Asked, Requirement
from engine.realm.common_knowledge import CommonKnowledge
from engine.realm.play import Play
from engine.realm.victory import end_by_the_crown
from engine.view import View
from engine.world.ranks import Rank
from engine.world.scenario import Scenario
from engine.world.state.ending import Claim
from engine.world.state.vassals import vassals_of
from engine.world.terms import KingdomCode
from engine.world.tuning import Tuning


def claims_of(
    known: CommonKnowledge, scenario: Scenario, tuning: Tuning, code: KingdomCode
) -> dict[Claim, list[Requirement]]:
    """What each claim that this game has asks of a kingdom, met or not."""
    numbers, rules = tuning.crown, tuning.rules
    rivals = [other for other in scenario.realms if other != code]
    rank, ranks = known.renown[code].rank.number, [known.renown[k].rank.number for k in rivals]
    vassals = len(vassals_of(known.overlords, code))
    lead = max(numbers.worthy_rank, max(ranks, default=0) + numbers.worthy_lead)
    worthy = Requirement(Asked.WORTHY_RANK, rank, min(lead, Rank.GREATER_KING.number))
    castle, *others = (known.castles.get(scenario.realms[k].capital, 0) for k in (code, *rivals))
    citadel = max(numbers.citadel, max(others, default=0) + 1)

    claims = {}
    if rules.castles:
        free = Requirement(Asked.FREEDOM, int(code not in known.overlords), 1)
        claims[Claim.CASTLE] = [free, Requirement(Asked.CASTLE, castle, citadel)]
    if rules.castles and rules.faith:
        holiest = Requirement(Asked.MOST_FAITHFUL, int(known.temple.holiest == code), 1)
        claims[Claim.FAITH] = [
            worthy,
            holiest,
            Requirement(Asked.CASTLE, castle, numbers.holy_castle),
        ]
    return claims | {
        Claim.POWER: [worthy, Requirement(Asked.VASSALS, vassals, len(scenario.realms) // 2 + 1)],
        Claim.RANK: [worthy, Requirement(Asked.RANK_OVER_ALL, rank, sum(ranks) + 1)],
        Claim.LAST_FREE: [Requirement(Asked.VASSALS, vassals, max(1, len(rivals)))],
    }


def judge_crown(play: Play) -> None:
    """End the game if a free player kingdom has a claim. Of two, the earlier kind of claim wins."""
    world = play.world
    made = [
        (list(Claim).index(claim), play.precedence(code), claim, code)
        for code, realm in play.scenario.realms.items()
        if realm.playable and code not in world.fealties
        for claim, asked in claims_of(world, play.scenario, play.tuning, code).items()
        if all(each.met for each in asked)
    ]
    if made:
        *_, claim, code = min(made)
        world.renown[code] = replace(world.renown[code], rank=Rank.HIGH_KING)
        who = world.courts[code][world.kingdoms[code].monarch].person
        title = Rank.HIGH_KING.title_for(who.gender)
        play.announce(CrownWon(kingdom=code, who=who, title=title, claim=claim))
        end_by_the_crown(play, code, claim)


def own_claims(view: View, scenario: Scenario, tuning: Tuning) -> dict[Claim, list[Requirement]]:
    return claims_of(view, scenario, tuning, view.kingdom) if tuning.rules.crown else {}
