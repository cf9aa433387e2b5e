"""The temple: gifts, titles, favours, the banner, the ban and the god's moods."""

from engine.events import Chapter, Event, Urgency
from engine.world.state.temple import HonoraryTitle
from engine.world.terms import KingdomCode, Talents, Term, TroopTypeId


class TempleGiftMade(Event, frozen=True, kw_only=True):
    chapter = Chapter.REALM

    talents: Talents
    slighted: bool  # it was less than the greatest before it
    faith: int  # afterwards


class PriestsNeglected(Event, frozen=True, kw_only=True):
    chapter = Chapter.REALM
    urgency = Urgency.NOTABLE

    faith: int  # afterwards
    expected: Talents


class TempleRobbed(Event, frozen=True, kw_only=True):
    chapter = Chapter.REALM
    urgency = Urgency.PRESSING

    talents: Talents
    slaves: int
    pardon: int  # the faith at which it will be forgiven


class FaithfulNamed(Event, frozen=True, kw_only=True):
    """For every kingdom, and the chronicle."""

    chapter = Chapter.REALM

    holiest: KingdomCode
    second: KingdomCode | None
    least: KingdomCode | None


class BanPronounced(Event, frozen=True, kw_only=True):
    """For the chronicle."""

    chapter = Chapter.REALM
    urgency = Urgency.PRESSING

    kingdom: KingdomCode
    robber: bool


class BanSuffered(Event, frozen=True, kw_only=True):
    chapter = Chapter.REALM
    urgency = Urgency.PRESSING

    robber: bool
    tax: int  # percent lost
    pardon: int  # the faith at which a robber is forgiven


class BanLifted(Event, frozen=True, kw_only=True):
    chapter = Chapter.REALM
    urgency = Urgency.NOTABLE


class BannerGranted(Event, frozen=True, kw_only=True):
    chapter = Chapter.REALM
    urgency = Urgency.NOTABLE

    saving: int  # percent


class BannerFollowed(Event, frozen=True, kw_only=True):
    chapter = Chapter.FORCES

    talents: Talents  # repaid


class Merit(Term):
    """Why the archpriest grants a favour."""

    HOLIEST = "holiest"
    REGICIDE = "regicide"
    PIETY = "piety"
    CRUSADE = "crusade"
    NOTORIETY = "notoriety"
    KINGSHIP = "kingship"


class FavourGranted(Event, frozen=True, kw_only=True):
    chapter = Chapter.REALM
    urgency = Urgency.NOTABLE

    merit: Merit
    favours: int


class TitleBestowed(Event, frozen=True, kw_only=True):
    chapter = Chapter.REALM
    urgency = Urgency.NOTABLE

    title: HonoraryTitle


class TitleWithdrawn(Event, frozen=True, kw_only=True):
    chapter = Chapter.REALM
    urgency = Urgency.NOTABLE

    title: HonoraryTitle  # that is left


class GodSmiled(Event, frozen=True, kw_only=True):
    """It brings money or troops."""

    chapter = Chapter.REALM
    urgency = Urgency.NOTABLE

    talents: Talents = 0
    troops: dict[TroopTypeId, int] = {}


class GodFrowned(Event, frozen=True, kw_only=True):
    """It takes money or troops."""

    chapter = Chapter.REALM
    urgency = Urgency.NOTABLE

    talents: Talents = 0
    troops: dict[TroopTypeId, int] = {}
