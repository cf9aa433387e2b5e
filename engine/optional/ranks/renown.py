"""The yearly promotions, and the reckoning of notoriety."""

from collections import Counter, defaultdict

from msgspec.structs import replace

from engine.optional.favours import spend_favour
from engine.optional.ranks.events import Honour, NotorietyEarned, Promoted, PromotionProclaimed
from engine.optional.ranks.requirements import attainments_of, requirements
from engine.realm.play import Play
from engine.world.ranks import Rank
from engine.world.terms import KingdomCode


def promote(play: Play) -> None:
    """Each free monarch rises one step, and one more for each favour, as far as is earned."""
    for code, kingdom in play.world.kingdoms.items():
        steps = _ranks_earned(play, code)
        taken = min(1, len(steps))
        while taken < len(steps) and spend_favour(play, code):
            taken += 1
        if taken:
            rank, who = steps[taken - 1], play.world.courts[code][kingdom.monarch].person
            play.world.renown[code] = replace(play.world.renown[code], rank=rank)
            title = rank.title_for(who.gender)
            play.tell(code, Promoted(who=who, rank=rank, title=title, favours=taken - 1))
            play.proclaim(PromotionProclaimed(kingdom=code, rank=rank, title=title))


def _ranks_earned(play: Play, code: KingdomCode) -> list[Rank]:
    attained, rank, earned = attainments_of(play.world, code), play.world.renown[code].rank, []
    while (above := rank.above) and all(
        each.met for each in requirements(play.tuning, above, attained)
    ):
        earned.append(rank := above)
    return earned


def reckon_notoriety(play: Play) -> None:
    """A point for each class of main castle, step of rank, vassal, monarch slain and honour."""
    world, honours = play.world, _honours(play)
    slain = Counter(killer for killer, victim in play.flags.regicides if killer != victim)
    slain -= Counter(play.flags.untraced_regicides)  # notoriety is public, and would name them
    vassals = Counter(world.overlords.values())
    for code, kingdom in world.kingdoms.items():
        renown = world.renown[code]
        kills, castle = renown.kills + slain[code], world.castles.get(kingdom.capital, 0)
        points = castle + renown.rank.number + vassals[code] + kills + len(honours[code])
        total = renown.notoriety + points
        world.renown[code] = replace(renown, notoriety=total, kills=kills)
        play.tell(code, NotorietyEarned(points=points, total=total, honours=tuple(honours[code])))


def _honours(play: Play) -> defaultdict[KingdomCode, list[Honour]]:
    """Each goes to the one kingdom that has the most, and to nobody in a tie."""
    won: defaultdict[KingdomCode, list[Honour]] = defaultdict(list)
    if play.date.turn >= play.tuning.ranks.honours_from:
        scores = {code: _scores(play, code) for code in play.world.kingdoms}
        for honour in Honour:
            most = max(each[honour] for each in scores.values())
            first, *tied = (code for code, each in scores.items() if each[honour] == most)
            if most and not tied:
                won[first].append(honour)
    return won


def _scores(play: Play, code: KingdomCode) -> dict[Honour, int]:
    world, attained = play.world, attainments_of(play.world, code)
    return {
        Honour.TROOPS: attained.troops,
        Honour.KEEPS: sum(province.id in world.castles for province in play.provinces_of(code)),
        Honour.VICTORIES: world.kingdoms[code].battles_won,
        Honour.MAGIC: attained.magic or 0,
        Honour.FAITH: attained.faith or 0,
        Honour.FAVOURS: world.devotions[code].favours if world.devotions else 0,
        Honour.SLAVES: world.spoils[code].slaves if world.spoils else 0,
        Honour.RAIDS: (attained.gold_raids or 0) + (attained.slave_raids or 0),
    }
