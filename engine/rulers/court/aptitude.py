"""What a step of ability, or a spell, is worth in one character's hands."""

from statistics import fmean

from engine.rulers.draft import SheetDraft
from engine.view.court import Courtier
from engine.view.skill import presumed_rating
from engine.world.terms import BATTLE_SPELLS, COMBAT_SPELLS, Ability, Calling, Rating, Spell

STEP = 5  # talents a turn, for a step in what a character does every turn
SIDELINE = 0.5  # of that, for what is used now and then
IN_DEMAND = 2.5  # of that, for a spell that wins battles or fills the treasury
HORIZON = 16  # turns beyond which no gain is counted on
_TRADES = {  # what each calling does most, and what next
    Calling.NOBLE: (Ability.RULERSHIP, Ability.DIPLOMACY),
    Calling.GENERAL: (Ability.COMMAND, Ability.COMBAT),
    Calling.HERO: (Ability.HEROISM, Ability.COMBAT),
    Calling.PRIEST: (Ability.MAGIC, Ability.DIPLOMACY),
    Calling.WIZARD: (Ability.MAGIC, Ability.INTRIGUE),
    Calling.AGENT: (Ability.INTRIGUE, Ability.COMBAT),
}
_BEST_SPELLS = (*BATTLE_SPELLS, Spell.BLESS)


def turns_of_use(draft: SheetDraft, wait: int = 1) -> float:
    """For a gain that comes after so many turns."""
    left = fmean(draft.context.tuning.calendar.ice_age) - draft.situation.turn - wait
    return min(HORIZON, max(0, left))


def use_of_ability(draft: SheetDraft, who: Courtier, ability: Ability) -> float:
    """In talents a turn."""
    first, second = _TRADES[who.calling]
    governs = who.rules or who.id == draft.view.court.monarch
    if ability is Ability.MAGIC and presumed_rating(who, ability) >= Rating.SUPERIOR:
        return 0
    if ability is first or (governs and ability is Ability.RULERSHIP):
        return STEP * (2 if who.id == draft.view.court.monarch else 1)
    adventures = who.calling is Calling.HERO and ability is second
    return STEP * (1 if adventures else SIDELINE if ability is second else 0)


def use_of_spell(who: Courtier, spell: Spell) -> float:
    """In talents a turn. Each spell that one has makes another less needed."""
    duels = Ability.COMBAT in _TRADES[who.calling]
    if spell in who.spells or (spell in COMBAT_SPELLS and not duels):
        return 0
    wanted = spell in _BEST_SPELLS
    magic = min(presumed_rating(who, Ability.MAGIC) + 1, Rating.SUPERIOR) / Rating.GOOD
    return STEP * (IN_DEMAND if wanted else SIDELINE) * magic * 3 / (2 + len(who.spells))
