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
    """Each is a thing that both courts know, or else says only which pledge is too dear.

    A court's allies, truces, armies and gold are its secrets, so none of them is ever named,
    except to a team-mate.
    """

    TOO_LITTLE = "too-little"  # what is given is not worth what is asked
    WORTHLESS = "worthless"  # nothing that is given is of any use to the court
    DISTRUST = "distrust"  # the proposer has broken its word
    UNPROVEN = "unproven"  # the proposer has not yet kept enough promises to be paid first
    GRIEVANCE = "grievance"  # the proposer has wronged the court
    DESERTED = "deserted"  # the proposer is an ally who has lately refused the court's own call
    RIVALRY = "rivalry"  # the two houses are enemies of old
    OUR_LAND = "our-land"  # the proposer holds `province`, which is the court's homeland
    AMBITION = "ambition"  # the proposer holds `province`, which is the court's imperial goal
    TOO_GREAT = "too-great"  # the proposer is far ahead in the published standings
    NO_FEAR = "no-fear"  # the proposer is the lesser kingdom, and would gain more by a peace
    LANDLESS = "landless"  # the proposer is in exile
    TOO_FAR = "too-far"  # the court has no border with `kingdom`, which may be the proposer
    FIGHTING = "fighting"  # their armies meet on this very turn
    ALREADY_PROMISED = "already-promised"  # an alliance or an earlier bargain covers it
    TOO_LONG = "too-long"  # the court will not keep the peace for so many turns
    TOO_SHORT = "too-short"  # a peace of so few turns is not worth having
    TOO_SOON = "too-soon"  # no war on `kingdom` can be made by that turn
    FREE_HAND = "free-hand"  # the court will not bind itself to peace on these terms
    NO_ALLIANCE = "no-alliance"  # nor to an alliance
    NO_WAR = "no-war"  # nor make war on `kingdom`
    NO_GOLD = "no-gold"  # nor pay
    NO_RELEASE = "no-release"  # nor free the captive
    LOYALTY = "loyalty"  # the proposer is a rival or an enemy of the court's team
    # Said only to a team-mate:
    MARCHING = "marching"  # the court attacks `province` on this very turn
    WORD_GIVEN = "word-given"  # it has an alliance or a truce with `kingdom`, or is sworn to it
    SHIELDED = "shielded"  # only a treaty holds off `kingdom`, which is far the stronger
    OTHER_WARS = "other-wars"  # it has promised as many as it can fight
    CANNOT_AFFORD = "cannot-afford"  # the gift or the war
    NO_ARMY = "no-army"  # it has none to spare that could attack `kingdom`
    GIFT_OWED = "gift-owed"  # its next gift is promised


class Ground(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Why a ruler says no, or wants other terms."""

    kind: GroundKind
    kingdom: KingdomCode | None = None
    province: ProvinceId | None = None


class RemarkKind(Term):
    THREAT = "threat"  # meet the demand that comes with this, or expect war
    DEFIED = "defied"  # you refused our demand, and that is why we attack `province` now
    CLAIM = "claim"  # you hold `province`, our homeland, and we do not forget it
    WARNING = "warning"  # the standings show that you have grown too great
    THANKS = "thanks"  # for a gift
    THANKS_FOR_WAR = "thanks-for-war"  # you attacked `kingdom`, as you promised
    THANKS_FOR_RELEASE = "thanks-for-release"  # you freed `character`, as you promised
    THANKS_FOR_PEACE = "thanks-for-peace"  # you kept the peace to its last day
    REPROACH = "reproach"  # you broke your word
    REPROACH_FOR_ATTACK = "reproach-for-attack"  # you invaded or raided `province`
    REPROACH_FOR_PLOT = "reproach-for-plot"  # we know whose agent that was
    REPROACH_FOR_DESERTION = "reproach-for-desertion"  # you are our ally, and refused our call
    GREETING = "greeting"  # our taking `province` makes us neighbours; `regard` sets the tone


# Where more rulers speak than one report has room for, these are heard first, in this order.
WEIGHTIEST = (
    RemarkKind.THREAT,
    RemarkKind.REPROACH,
    RemarkKind.DEFIED,
    RemarkKind.REPROACH_FOR_DESERTION,
    RemarkKind.WARNING,
    RemarkKind.CLAIM,
    RemarkKind.THANKS_FOR_WAR,
)


class Remark(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a ruler says to another court unasked. The rules pass it on, and it changes nothing."""

    to: KingdomCode
    kind: RemarkKind
    kingdom: KingdomCode | None = None  # a third one, of which it speaks
    province: ProvinceId | None = None
    character: CharacterId | None = None
    regard: Regard | None = None
