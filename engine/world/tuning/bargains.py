"""Offers and promises."""

from msgspec import Struct


class BargainTuning(Struct, frozen=True, kw_only=True):
    """The limits of offers, and how long promises last."""

    allowed: bool = True  # a no-contact game has no offers, and its rulers make no remarks
    offers: int = 3  # a turn
    remarks: int = 3  # that one kingdom hears on a turn
    pledges: int = 3  # on each side of an offer
    longest: int = 12  # turns that a pledge may last, or leave for a war
    usual: int = 4  # turns of a truce, or of keeping out, that the sheet suggests
    time_to_pay: int = 1  # turns after a bargain is struck, for a gift or a release
    least_treasury: int = 15  # percent of the usual, from which a promised gift is reckoned
    time_for_war: int = 2  # turns at least: one to prepare an attack, and one to make it
    alliance_turns: int = 6  # for which it is a breach to renounce an alliance that was bargained
    shared_news: int = 3  # turns for which what a kingdom has seen is worth telling an ally
    remembered: int = 6  # turns for which a settled promise is still listed
