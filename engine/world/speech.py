"""What computer rulers say, as data: their grounds for refusing, their remarks and their regard.

Nothing here may give away a plan or a hidden fact. The words are made when a report is read.
"""

from msgspec import Struct

from engine.world.terms import CharacterId, KingdomCode, ProvinceId, Term


class Regard(Term):
    """How a court says that it looks on a kingdom, from worst to best."""

    HOSTILE = "hostile"
    COLD = "cold"
    INDIFFERENT = "indifferent"
    WARM = "warm"
    DEVOTED = "devoted"


class GroundKind(Term):
    TOO_LITTLE = "too-little"  # what is given is not worth what is asked
    DISTRUST = "distrust"  # the proposer has broken its word
    GRIEVANCE = "grievance"  # the proposer has wronged the court
    OUR_LAND = "our-land"  # the proposer holds `province`, which is the court's homeland
    FRIENDSHIP = "friendship"  # the court will not turn on `kingdom`
    TOO_FAR = "too-far"  # `kingdom` or `province` is beyond the court's reach


class Ground(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Why a ruler says no, or wants other terms."""

    kind: GroundKind
    kingdom: KingdomCode | None = None
    province: ProvinceId | None = None


class RemarkKind(Term):
    THREAT = "threat"
    THANKS = "thanks"
    REPROACH = "reproach"


class Remark(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a ruler says to another court unasked. The rules pass it on, and it changes nothing."""

    to: KingdomCode
    kind: RemarkKind
    kingdom: KingdomCode | None = None  # a third one, of which it speaks
    province: ProvinceId | None = None
    character: CharacterId | None = None
    regard: Regard | None = None
