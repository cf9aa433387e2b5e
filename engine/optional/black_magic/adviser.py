"""The advisers who pay the mages, and choose the turn's great spell."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from engine.optional.aspirations import enemies, main_castle, mightiest, purse
from engine.optional.black_magic import spells
from engine.optional.black_magic.mages import DiscardSpell, PayMages, level_bought
from engine.optional.black_magic.spells import GreatCasting, besieged, blood_for, coven_of
from engine.optional.ranks.adviser import pace_wanted
from engine.optional.ranks.requirements import Asked
from engine.optional.vassals.revolt import Rebel
from engine.rulers.draft import SheetDraft, adviser_of
from engine.world.great_spells import GreatSpell
from engine.world.tuning.rules import OptionalRule

STUDY, KEEN_STUDY = 0.12, 0.4  # parts of the revenue, that a payment may be
SAVINGS = 0.05  # of the money in hand, besides
WAGES = 0.1  # of the revenue, beyond which no mage is hired unless a rank asks for magic
CURIOUS = 0.4  # the chance that a free ruler is in a mood for magic; half that for a vassal
FEWEST_LEVELS = 2  # that are worth another mage's wages
BLOOD_TO_SPARE = 3  # times a spell's price, for it to be cast on a mere chance of doing good
MALICE = 0.25  # the chance that an enemy who is among the most faithful is cursed for it
LONELY = 0.25  # the chance that a vassal who would go free alone thinks it worth while


@adviser_of(OptionalRule.BLACK_MAGIC)
def pay_the_mages(draft: SheetDraft) -> None:
    situation, tuning, coven = draft.situation, draft.context.tuning, coven_of(draft.context)
    if not situation.whim("mages").chance(situation.craft.attention):
        return
    revenue, cash, pace = draft.budget.revenue, purse(draft), pace_wanted(draft, Asked.MAGIC)
    curious = situation.mood("magic").chance(CURIOUS / (2 if draft.view.overlord else 1))
    cheap = coven.mages * tuning.black_magic.wage < WAGES * revenue
    if not (pace or (cheap and (curious or draft.view.vassals))):
        return
    most = min(cash, (KEEN_STUDY if pace else STUDY) * revenue + SAVINGS * cash)
    level = level_bought(tuning, coven.level, int(most))
    if pace and not situation.is_rich:
        level = min(level, coven.level + max(ceil(pace), tuning.black_magic.most_levels // 2))
    if level - coven.level >= min(FEWEST_LEVELS, tuning.black_magic.most_levels):
        reason = "A coming rank asks for more magic" if pace else "For greater spells"
        draft.offer(PayMages(amount=tuning.black_magic.cost(coven.level, level)), reason)


class SpellChoice(NamedTuple):
    worth: float  # beside the other spells
    order: GreatCasting
    reason: str


@adviser_of(OptionalRule.BLACK_MAGIC)
def cast(draft: SheetDraft) -> None:
    """The worthiest spell that can be cast. If there is none, room is made for a better."""
    situation, coven = draft.situation, coven_of(draft.context)
    if not coven.spells or not situation.whim("great spell").chance(situation.craft.attention):
        return
    choices = (*_at_home(draft), *_in_the_dominion(draft), *_at_sieges(draft), *_abroad(draft))
    for choice in sorted(choices, key=lambda each: -each.worth):
        if choice.order.great_spell in coven.spells and draft.offer(choice.order, choice.reason):
            return
    full = len(coven.spells) >= draft.context.tuning.black_magic.room(coven.level)
    if full and not draft.context.given(GreatCasting) and (useless := _useless(draft)):
        draft.offer(DiscardSpell(spell=useless[0]), "We have no use for it, and no room for more")


def _has_blood_to_spare(draft: SheetDraft, spell: GreatSpell) -> bool:
    return coven_of(draft.context).blood >= BLOOD_TO_SPARE * blood_for(draft.context, spell)


def _at_home(draft: SheetDraft) -> Iterator[SpellChoice]:
    view, situation = draft.view, draft.situation
    siege = view.wars.battles.get(view.capital)
    # One overlord is much like another, so a vassal saves its blood.
    if not view.overlord and (view.capital in situation.warnings or siege):
        yield SpellChoice(10, spells.CastScreen(), "Our main castle is in danger")
    elif not view.overlord and situation.aggressors and situation.dangers.get(view.capital):
        yield SpellChoice(2.5, spells.CastScreen(), "An enemy stands before our main castle")
    yield SpellChoice(5, spells.CastFortification(), "A castle class for nothing")
    yield SpellChoice(3, spells.CastGoldenAss(), "Money for nothing")
    if view.devotion:
        pressing = view.temple.banned == view.kingdom or pace_wanted(draft, Asked.FAITH)
        yield SpellChoice(6 if pressing else 2, spells.CastBanquet(), "Faith without a larger gift")


def _in_the_dominion(draft: SheetDraft) -> Iterator[SpellChoice]:
    view, context = draft.view, draft.context
    if view.overlord and view.overlord not in context.team_mates and not context.given(Rebel):
        bond = view.fealties[view.kingdom]
        # A following is kept for a rebellion, since none of it comes along with the Sledge.
        if not (bond.willing or bond.following) and draft.situation.whim("sledge").chance(LONELY):
            yield SpellChoice(7, spells.CastSledge(), "To be free of the tribute")
    for code in view.vassals:
        if following := view.fealties[code].following:
            reason = "Its following would make a rebellion dangerous"
            yield SpellChoice(4 + following, spells.CastPoison(kingdom=code), reason)
        elif code in view.bounties:
            yield SpellChoice(4, spells.CastPoison(kingdom=code), "There is a price on that head")


def _at_sieges(draft: SheetDraft) -> Iterator[SpellChoice]:
    """A castle seldom falls before the set piece, so Pillage waits for one that should be won."""
    strength = draft.situation.troop_strength
    for code in besieged(draft.context):
        battle = draft.view.wars.battles.get(main_castle(draft, code))
        if battle and strength.weigh_each(battle.troops) >= strength.weigh(battle.estimate):
            yield SpellChoice(8, spells.CastPillage(), "If the castle falls, its treasury is ours")
        if code not in draft.view.overlords and _has_blood_to_spare(draft, GreatSpell.BACKDOOR):
            reason = "In case they hide behind a Screen"
            yield SpellChoice(3.5, spells.CastBackdoor(kingdom=code), reason)


def _abroad(draft: SheetDraft) -> Iterator[SpellChoice]:
    view, leader = draft.view, mightiest(draft)
    for place, (code, reason) in enumerate(enemies(draft).items()):
        first, castle = 1 / (2 + place), main_castle(draft, code)
        yield SpellChoice(5 + first, spells.CastCharisma(kingdom=code), reason)
        yield SpellChoice(4 + first + (code == leader), spells.CastMagicRaid(kingdom=code), reason)
        if castle not in view.wars.invasions:
            walls = view.castles.get(castle, 0)
            yield SpellChoice(1 + walls + first, spells.CastGrinder(province=castle), reason)
        devout = code in (view.temple.holiest, view.temple.second)
        if devout or code == leader:
            yield SpellChoice(7, spells.CastNaught(kingdom=code), "Their faith makes them strong")
        elif code in draft.situation.aggressors:
            yield SpellChoice(
                1 + first, spells.CastNaught(kingdom=code), "To bring the ban on them"
            )
        if devout and _envies_the_devout(draft):
            yield SpellChoice(4, spells.CastWrath(kingdom=code), "The priests love them too well")
        elif code == view.temple.banned and not view.overlord:
            yield SpellChoice(first, spells.CastWrath(kingdom=code), "To keep them under the ban")


def _envies_the_devout(draft: SheetDraft) -> bool:
    """A curse on another's faith wins no battle, and makes an enemy."""
    return draft.situation.whim("curse").chance(MALICE)


def _useless(draft: SheetDraft) -> list[GreatSpell]:
    """Those held that a kingdom in this one's place is unlikely to cast, the least likely first."""
    view, context = draft.view, draft.context
    idle = {
        GreatSpell.FORTIFICATION: spells.castle_is_low(context) is not None,
        GreatSpell.POISON: not view.vassals,
        GreatSpell.SCREEN: bool(view.overlord),
        GreatSpell.BACKDOOR: not draft.targets,
        GreatSpell.SLEDGE: bool(view.vassals),
        GreatSpell.WRATH: True,
    }
    return [
        spell for spell, useless in idle.items() if useless and spell in coven_of(context).spells
    ]
