"""The priests' judgment at the end of each turn: favours, titles, the banner and the ban."""

from msgspec.structs import replace

from engine.optional.faith.devotion import shift_faith
from engine.optional.faith.events import (
    BanLifted,
    BannerGranted,
    BanPronounced,
    BanSuffered,
    FaithfulNamed,
    FavourGranted,
    Merit,
    TitleBestowed,
    TitleWithdrawn,
)
from engine.optional.faith.providence import visit
from engine.realm.play import Play
from engine.world.ranks import Rank
from engine.world.terms import KingdomCode


def judge_faith(play: Play) -> None:
    _reward_deeds(play)
    for code, devotion in sorted(play.world.devotions.items()):
        dice = play.dice("providence", code)
        if dice.chance(play.tuning.faith.favour_chance * devotion.faith):
            _grant(play, code, Merit.PIETY)
        visit(play, code, dice)
        _review_title(play, code)
        if devotion.faith >= play.tuning.faith.pardon:
            devotion.robbed_on = 0
    ranked = _by_faith(play)
    _name_the_faithful(play, ranked)
    _pronounce_the_ban(play, ranked)


def _grant(play: Play, code: KingdomCode, merit: Merit, favours: int = 1) -> None:
    if favours:
        play.world.devotions[code].favours += favours
        play.tell(code, FavourGranted(merit=merit, favours=favours))


def _reward_deeds(play: Play) -> None:
    world, numbers = play.world, play.tuning.faith
    for killer, _ in play.flags.regicides:
        _grant(play, killer, Merit.REGICIDE)
    for victor, victim in play.flags.subjugations:
        if victim == world.temple.banned:
            _grant(play, victor, Merit.CRUSADE, numbers.crusade_favours)
            shift_faith(world, victor, numbers.crusade_faith)
    # Rank and notoriety are as they stood when the turn began, since promotion comes later.
    for code, renown in sorted(world.renown.items()):
        if renown.rank.number >= Rank.KING.number:
            _grant(play, code, Merit.KINGSHIP)
    most = max((renown.notoriety for renown in world.renown.values()), default=0)
    first = [code for code, renown in world.renown.items() if renown.notoriety == most]
    if len(first) == 1 and first[0] != world.temple.most_notorious:
        _grant(play, first[0], Merit.NOTORIETY)
        world.temple = replace(world.temple, most_notorious=first[0])


def _review_title(play: Play, code: KingdomCode) -> None:
    """A title rises one step at a time, and falls at once to what faith deserves."""
    devotion = play.world.devotions[code]
    deserved = sum(devotion.faith >= needed for needed in play.tuning.faith.titles)
    if deserved > devotion.title:
        devotion.title += 1
        play.tell(code, TitleBestowed(title=devotion.honorary_title))
    elif deserved < devotion.title:
        devotion.title = deserved
        play.tell(code, TitleWithdrawn(title=devotion.honorary_title))


def _by_faith(play: Play) -> list[KingdomCode]:
    """The most faithful first. It keeps its place against an equal; other ties go by gifts."""
    devotions, holiest = play.world.devotions, play.world.temple.holiest

    def standing(code: KingdomCode) -> tuple[int, bool, int, float]:
        devotion = devotions[code]
        return devotion.faith, code == holiest, devotion.greatest_gift, play.precedence(code)

    return sorted(devotions, key=standing, reverse=True)


def _name_the_faithful(play: Play, ranked: list[KingdomCode]) -> None:
    world, numbers, holiest = play.world, play.tuning.faith, ranked[0]
    if not world.devotions[holiest].faith:  # nobody is faithful at all
        world.temple = replace(world.temple, holiest=None, second=None, least=None, banner=None)
        return
    if holiest != world.temple.holiest:
        _grant(play, holiest, Merit.HOLIEST)
    second, least = (ranked[1], ranked[-1]) if ranked[2:] else (None, None)
    banner = holiest if play.date.turn + 1 >= numbers.banner_from else None
    world.temple = replace(world.temple, holiest=holiest, second=second, least=least, banner=banner)
    play.announce(FaithfulNamed(holiest=holiest, second=second, least=least))
    if banner:
        play.tell(banner, BannerGranted(saving=round(100 * numbers.banner_saving)))


def _pronounce_the_ban(play: Play, ranked: list[KingdomCode]) -> None:
    world, numbers, before = play.world, play.tuning.faith, play.world.temple.banned
    banned = _most_deserving_of_the_ban(play, ranked)
    world.temple = replace(world.temple, banned=banned)
    if before and banned != before:
        play.tell(before, BanLifted())
    if banned and (banned != before or world.devotions[banned].robbed_on == play.date.turn):
        robber, tax = bool(world.devotions[banned].robbed_on), round(100 * numbers.ban_tax)
        play.proclaim(BanPronounced(kingdom=banned, robber=robber))
        play.tell(banned, BanSuffered(robber=robber, tax=tax, pardon=numbers.pardon))


def _most_deserving_of_the_ban(play: Play, ranked: list[KingdomCode]) -> KingdomCode | None:
    """The latest robber of a temple, or else the least faithful of the free.

    The more faithful half of the world is safe, however few kingdoms are left free.
    """
    world = play.world
    if robbers := [code for code in reversed(ranked) if world.devotions[code].robbed_on]:
        return max(robbers, key=lambda code: world.devotions[code].robbed_on)
    if play.date.turn + 1 < play.tuning.faith.ban_from:
        return None
    free = [code for code in ranked[(len(ranked) + 1) // 2 :] if code not in world.fealties]
    return free[-1] if free else None
