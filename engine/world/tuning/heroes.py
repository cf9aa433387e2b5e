"""Lessons, summoned creatures and the making of artefacts."""

from msgspec import Struct


class TeachingTuning(Struct, frozen=True, kw_only=True):
    """The numbers of lessons at court."""

    fee: int = 20  # talents for a lesson, whether or not it takes
    # That a lesson in an ability takes, by the rating that the pupil has
    chances: tuple[float, ...] = (0.8, 0.65, 0.5, 0.35, 0.2, 0.0)
    spell_chances: tuple[float, ...] = (0.0, 0.3, 0.45, 0.6, 0.7, 0.8)  # by the pupil's magic
    most_lessons: int = 3  # that can take in one life


class SummoningTuning(Struct, frozen=True, kw_only=True):
    """The numbers of summoned creatures."""

    stay: int = 3  # turns that a creature serves, counting the one on which it comes
    bound_stay: int = 5  # the same, for elementals, which also stay on after a battle
    own_ground: int = 20  # percent of a province that must be a creature's own ground
    turning: float = 0.25  # the chance that monsters turn on their summoner as they leave
    slain: float = 0.2  # the chance that they then kill
    wounds: int = 2  # that they deal if they do not


class ForgingTuning(Struct, frozen=True, kw_only=True):
    """The numbers of making and bearing artefacts."""

    most_borne: int = 3  # artefacts, for one character
