"""Bargains between courts: what is pledged, what is answered, and the promises that follow.

An offer made on one turn is answered by a computer ruler on that turn, and by a person on the
next. Once it is accepted, each pledge becomes a promise. Nothing binds anyone to a promise.
"""

from typing import ClassVar

from msgspec import Struct

from engine.world.speech import Ground, Regard, RemarkKind
from engine.world.terms import CharacterId, KingdomCode, ProvinceId, Rating, Term
from engine.world.tuning.bargains import BargainTuning


class BasePledge(Struct, frozen=True, tag_field="pledge"):
    """One thing that a side will do or leave undone. `str` gives its canonical written form."""

    mutual: ClassVar[bool] = False  # both sides promise it, on whichever side it is written

    @classmethod
    def kind(cls) -> str:
        return str(cls.__struct_config__.tag)


class AlliancePledge(BasePledge, frozen=True, tag="alliance"):
    """The alliance is made as the bargain is struck. To renounce it soon after is a breach."""

    mutual = True

    def __str__(self) -> str:
        return "alliance"


class TrucePledge(BasePledge, frozen=True, tag="truce"):
    """Neither side invades or raids the other, from the turn on which it is accepted."""

    mutual = True
    turns: int

    def __str__(self) -> str:
        return f"truce for {_turns(self.turns)}"


class WarPledge(BasePledge, frozen=True, tag="war"):
    """To invade or raid a third kingdom, on turn `by` at the latest."""

    kingdom: KingdomCode
    by: int

    def __str__(self) -> str:
        return f"war on {self.kingdom} by turn {self.by}"


class KeepOutPledge(BasePledge, frozen=True, tag="keep-out"):
    """Not to invade or raid a province, from the turn on which it is accepted."""

    province: ProvinceId
    turns: int

    def __str__(self) -> str:
        return f"keep out of {self.province} for {_turns(self.turns)}"


class GiftPledge(BasePledge, frozen=True, tag="gift"):
    """A gift of this level or better, by the turn after the bargain is struck.

    A level is a share of the treasury, so a gift must also come to `least_gift`.
    """

    level: Rating

    def __str__(self) -> str:
        return f"{self.level.name.title()} gift"


class ReleasePledge(BasePledge, frozen=True, tag="release"):
    """To set one of the other side's people free, by the turn after the bargain is struck."""

    captive: CharacterId

    def __str__(self) -> str:
        return f"release {self.captive}"


Pledge = AlliancePledge | TrucePledge | WarPledge | KeepOutPledge | GiftPledge | ReleasePledge


def _turns(count: int) -> str:
    return f"{count} turn{'' if count == 1 else 's'}"


class Bargain(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What one kingdom proposes to another. With one side empty it is a demand, or a present."""

    proposer: KingdomCode
    court: KingdomCode
    gives: tuple[Pledge, ...] = ()  # what the proposer will do
    asks: tuple[Pledge, ...] = ()  # what the court is to do

    @property
    def allies(self) -> bool:
        """Whether it makes an alliance."""
        return AlliancePledge() in (*self.gives, *self.asks)

    @property
    def is_bare_alliance(self) -> bool:
        """Whether it holds nothing else, so that an intent to ally accepts it."""
        return {*self.gives, *self.asks} == {AlliancePledge()}

    def other(self, party: KingdomCode) -> KingdomCode:
        return self.court if party == self.proposer else self.proposer

    def owed_by(self, party: KingdomCode) -> tuple[Pledge, ...]:
        """All that one party would promise: its own side, and what is mutual on the other."""
        own, others = (self.gives, self.asks) if party == self.proposer else (self.asks, self.gives)
        return tuple(dict.fromkeys((*own, *(pledge for pledge in others if pledge.mutual))))

    def matches(self, other: "Bargain") -> bool:
        """Whether another bargain between the same two would leave both with the same promises."""
        parties = self.proposer, self.court
        return all({*self.owed_by(party)} == {*other.owed_by(party)} for party in parties)


class Verdict(Term):
    YES = "yes"
    NO = "no"
    COUNTER = "counter"  # not on those terms, but on these


class Answer(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A computer ruler's answer to the offer, or the intent to ally, that `to` made this turn."""

    to: KingdomCode
    verdict: Verdict
    ground: Ground | None = None
    counter: Bargain | None = None  # the ruler is its proposer, and `to` may accept it next turn
    regard: Regard | None = None
    in_team: bool = False  # `to` is a team-mate


class OpenOffer(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An offer that can be accepted or refused on the open sheet, and on no later one."""

    bargain: Bargain
    turn: int  # on which it was made
    counter: bool = False  # it came in answer to an offer


class PromiseState(Term):
    OPEN = "open"
    KEPT = "kept"
    BROKEN = "broken"
    UNSEEN = "unseen"  # its time is up, and we could not see whether it was kept
    MOOT = "moot"  # events have left nothing to keep
    RELEASED = "released"  # the other side broke the bargain first


class Promise(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One pledge of a bargain that was struck, as far as one of its two parties knows."""

    by: KingdomCode
    to: KingdomCode
    pledge: Pledge
    proposer: KingdomCode
    offered: int  # the turn on which the offer was made
    struck: int  # and that on which it was accepted, from which an attack breaks it
    due: int  # the last turn on which it holds, or by which it must be done
    state: PromiseState = PromiseState.OPEN
    settled: int = 0  # the turn on which it ceased to be open
    unwatched: bool = False  # on some turn it could have been kept or broken out of our sight

    @property
    def open(self) -> bool:
        return self.state is PromiseState.OPEN

    def same_bargain(self, other: "Promise") -> bool:
        return {self.by, self.to} == {other.by, other.to} and (
            (self.proposer, self.offered, self.struck)
            == (other.proposer, other.offered, other.struck)
        )


def promises_in(offer: OpenOffer, struck: int, tuning: BargainTuning) -> list[Promise]:
    """What both parties promise, if an offer is accepted on the turn `struck`."""

    def due(pledge: Pledge) -> int:
        match pledge:
            case TrucePledge() | KeepOutPledge():
                return offer.turn + pledge.turns
            case WarPledge():
                return max(pledge.by, struck + tuning.time_for_war)
            case AlliancePledge():
                return struck + tuning.alliance_turns
        return struck + tuning.time_to_pay

    bargain = offer.bargain
    return [
        Promise(
            by=party,
            to=bargain.other(party),
            pledge=pledge,
            proposer=bargain.proposer,
            offered=offer.turn,
            struck=struck,
            due=due(pledge),
        )
        for party in (bargain.proposer, bargain.court)
        for pledge in bargain.owed_by(party)
    ]


class CourtRecord(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a kingdom remembers of its dealings with one court. A turn of 0 means never."""

    kept: int = 0  # of its promises to us, those that we saw kept
    broken: int = 0
    unseen: int = 0
    last_breach: int = 0  # the turn
    we_kept: int = 0  # of our promises to it, whether it saw or not
    we_broke: int = 0
    regard: Regard | None = None  # as it last said
    regard_turn: int = 0
    we_offered: int = 0  # the turn of our latest offer to it
    they_offered: int = 0
    they_refused: int = 0  # the latest turn on which it refused an offer, or let one lapse
    we_refused: int = 0
    we_said: dict[RemarkKind, int] = {}  # the latest turn of each kind of remark that we made
