"""A ruler's manner of speech, and the phrasings that each manner has for a topic."""

from enum import StrEnum

from engine.scenarios.phrases import ANY, SPEECH, phrases_in
from engine.world.scenario import Scenario, Temperament
from engine.world.terms import Rating

MARKED = Rating.EXCELLENT  # the least at which a trait shows in speech
CIVIL = Rating.ADEQUATE  # the diplomacy with which raiders talk as soldiers, not as tribesmen


class Manner(StrEnum):
    SLY = "sly"
    WARLIKE = "warlike"
    WILD = "wild"
    COURTLY = "courtly"
    MISERLY = "miserly"
    PLAIN = "plain"


def manner_of(temperament: Temperament) -> Manner:
    """That of the strongest trait. Of equals, the first listed here."""
    traits = {
        Manner.SLY: temperament.intrigue,
        Manner.WARLIKE: temperament.aggression,
        Manner.WILD: temperament.raiding,
        Manner.COURTLY: temperament.diplomacy,
        Manner.MISERLY: temperament.thrift,
    }
    strongest = max(traits, key=traits.__getitem__)
    if strongest is Manner.WILD and temperament.diplomacy >= CIVIL and traits[strongest] >= MARKED:
        return Manner.WARLIKE
    return strongest if traits[strongest] >= MARKED else Manner.PLAIN


def phrasings(scenario: Scenario, topic: str, manner: Manner) -> list[str]:
    by_manner = phrases_in(scenario, SPEECH, topic)
    return [*by_manner.get(manner, ()), *by_manner.get(ANY, ())]
