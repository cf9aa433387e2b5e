"""Tribute, the call to war, submission and a vassal's rebellion."""

from msgspec import Struct


class VassalTuning(Struct, frozen=True, kw_only=True):
    """The numbers of overlords and vassals."""

    tribute: float = 1.0  # talents a turn for each troop, times the vassal's following plus one
    recruiting_fee: int = 5  # talents to the overlord for each troop that a vassal raises
    called: int = 6  # the most troops that one vassal sends when it is called to war
    called_share: float = 0.5  # and the greatest part of its idle troops
    call_pay: int = 5  # talents to the vassal for each of them
    submission: float = 0.75  # of a kingdom's notoriety, that one which submits to it may have
    rebellion_cost: float = 2.0  # times the turn's tribute
    rebellion_chance: float = 0.6  # if the guess at the overlord's troops is exact
    guess_curve: float = 2.5  # a guess of half or double multiplies it by a half to this power
    favoured: float = 0.25  # more, if the rebel has a favour of the archpriest's to spend
    following: float = 0.75  # the part of its following that a rebel usually takes along
