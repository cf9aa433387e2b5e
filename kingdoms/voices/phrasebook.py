"""A ruler's manner of speech, and the phrasings that each manner has for a topic."""

import tomllib
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cache
from pathlib import Path

from engine.world.scenario import Temperament
from engine.world.terms import Rating

ANY = "any"  # in place of a manner, for the phrasings that suit all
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


@cache
def phrasebook() -> Mapping[str, Mapping[str, Sequence[str]]]:
    """By topic, and then by manner."""
    files = sorted(Path(__file__).with_name("words").glob("*.toml"))
    return {
        topic: by_manner
        for file in files
        for topic, by_manner in tomllib.loads(file.read_text(encoding="utf-8")).items()
    }


def phrasings(topic: str, manner: Manner) -> list[str]:
    by_manner = phrasebook()[topic]
    return [*by_manner.get(manner, ()), *by_manner.get(ANY, ())]
