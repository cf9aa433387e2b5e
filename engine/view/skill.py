"""How well a character is fitted to a task, as far as its own kingdom can tell."""

from engine.realm.court.skill import score_of_ratings
from engine.view.court import Courtier
from engine.world.terms import Ability
from engine.world.tuning import Tuning


def presumed_rating(courtier: Courtier, ability: Ability) -> int:
    """An ability in points, with artefacts, as the character's own kingdom reckons it."""
    points = int(getattr(courtier.presumed, ability))
    for artefact in courtier.artefacts:
        points += artefact.bonus if artefact.ability is ability else 0
    return points


def presumed_score(tuning: Tuning, courtier: Courtier, *abilities: Ability, lent: int = 0) -> float:
    """`score`, as far as the character's own kingdom can tell."""
    points = [presumed_rating(courtier, ability) for ability in abilities]
    return score_of_ratings(tuning, abilities, points, lent, courtier.wounds)
