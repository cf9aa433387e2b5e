"""How inviting a war on another kingdom is, whatever province it would be fought for."""

from math import prod
from typing import NamedTuple

from engine.rulers.bargaining.obligations import Obligations
from engine.rulers.situation import Situation
from engine.world.terms import KingdomCode

PARITY = 0.9  # what a prize is worth if it must be taken from a great kingdom as mighty as ours
AWE = 1.6  # the power of our might over its own, by which that rises and falls
MOST = 1.6  # however weak it is
FRESH_ENEMY = 0.6  # if we have no quarrel with it yet, for a ruler of no aggression
WARLIKE = 0.08  # more for each point of aggression
BEATEN = 3.5  # more, for a kingdom that has lost all its land; less for a part
PASSIVE = 4.0  # times, for one that never stirs
OVERSTRETCHED = 0.4  # more, for each other great kingdom whose home provinces it must hold down
RUNAWAY = 3.5  # times, for the leader that everyone must stop
PROMISED = 4.0  # times, for a kingdom on which we have promised to make war
DEFIANT = 3.0  # times, for one that has scorned our threat or broken its word to us
AVENGING = 3.0  # times, for one that is making war on a team-mate
OPPOSED = 1.5  # times, for one whose rating counts against our team
TELLING = 2.0  # a cause so weighty is given as the reason for the war
NEEDLESS = 0.35  # times, to a shrewd ruler, for a new war on a great kingdom with no such cause
TRUCE = 0.3  # times, if an attack would free a kingdom from its treaty with us


class Opening(NamedTuple):
    appeal: float  # what its provinces' worth is multiplied by; 1 for land that nobody will avenge
    reason: str = ""  # if there is a special one


def opening(situation: Situation, owner: KingdomCode, obligations: Obligations) -> Opening:
    realm, name = situation.scenario.realms.get(owner), situation.context.name(owner)
    appeal, causes = _usual_appeal(situation, owner), _causes(situation, owner, obligations)
    if realm and realm.playable:
        if not situation.last_days:
            appeal *= _balance(situation, owner) * _quarrel(situation, owner)
        causes |= {
            f"{name} is beaten, and must not recover": 1 + BEATEN * _defeat(situation, owner),
            f"{name} never stirs": PASSIVE if situation.is_passive(owner) else 1,
            f"{name} is overstretched": 1 + OVERSTRETCHED * len(_other_victims(situation, owner)),
            f"{name} is running away with the game": RUNAWAY if owner == situation.runaway else 1,
        }
    chief = max(causes, key=causes.__getitem__)
    appeal *= prod(causes.values())
    if causes[chief] >= TELLING:
        return Opening(appeal, chief)
    return Opening(appeal * (NEEDLESS if _is_best_left_alone(situation, owner) else 1))


def special_cause(situation: Situation, owner: KingdomCode, obligations: Obligations) -> Opening:
    """By treaties, promises and teams alone."""
    causes = _causes(situation, owner, obligations)
    chief = max(causes, key=causes.__getitem__)
    appeal = _usual_appeal(situation, owner) * prod(causes.values())
    return Opening(appeal, chief if causes[chief] >= TELLING else "")


def _usual_appeal(situation: Situation, owner: KingdomCode) -> float:
    appeal = TRUCE if owner in situation.view.relations.bound else 1
    return appeal * (OPPOSED if situation.is_rival(owner) else 1)


def _causes(situation: Situation, owner: KingdomCode, obligations: Obligations) -> dict[str, float]:
    name = situation.context.name(owner)
    promised = owner in obligations.wars or owner in obligations.team_wars
    return {
        f"We promised to make war on {name}": PROMISED if promised else 1,
        f"{name} must be punished": DEFIANT if owner in obligations.defiers else 1,
        f"{name} is making war on our team": AVENGING if owner in situation.team_enemies else 1,
    }


def _is_best_left_alone(situation: Situation, owner: KingdomCode) -> bool:
    realm = situation.scenario.realms.get(owner)
    quiet = bool(realm and realm.playable) and owner not in situation.aggressors
    return quiet and situation.shrewd and not situation.last_days


def _defeat(situation: Situation, owner: KingdomCode) -> float:
    """The part that it has lost of its homeland, or of its land in the last standings."""
    published = situation.view.standing.published
    places = published.places if published else ()
    held = next((place.provinces for place in places if place.kingdom == owner), 0)
    return max(situation.home_lost(owner), 1 - situation.size_of(owner) / held if held else 0)


def _balance(situation: Situation, owner: KingdomCode) -> float:
    return min(MOST, PARITY * float((situation.own_might / max(1, situation.might(owner))) ** AWE))


def _quarrel(situation: Situation, owner: KingdomCode) -> float:
    """A war that has begun costs no new enemy."""
    at_war = owner in situation.aggressors or owner in situation.occupied_by(situation.view.kingdom)
    return 1 if at_war else FRESH_ENEMY + WARLIKE * situation.temperament.aggression


def _other_victims(situation: Situation, owner: KingdomCode) -> list[KingdomCode]:
    realms, us = situation.scenario.realms, situation.view.kingdom
    victims = situation.occupied_by(owner)
    return [c for c in victims if c != us and realms[c].playable and situation.size_of(c)]
