"""The adviser who chooses the hour of an attack."""

from math import fsum

from engine.combat.profile import sight
from engine.optional.night.attacks import AttackByNight, attacked, is_dark_already
from engine.rulers.draft import SheetDraft, adviser_of
from engine.rulers.strength import SHOT_AT, Troops
from engine.world.tuning.rules import OptionalRule

WORTH_THE_WAIT = 1.03  # what the night must multiply the odds by


@adviser_of(OptionalRule.NIGHT)
def choose_the_hour(draft: SheetDraft) -> None:
    context, situation = draft.context, draft.situation
    for province in attacked(context):
        if is_dark_already(context, province) or not situation.sees_to("night", province):
            continue
        battle = draft.view.wars.battles.get(province)
        theirs = battle.estimate if battle else situation.field_armies(context.owner(province))
        ours = situation.field_armies(draft.view.kingdom)
        if _gain_by_night(draft, ours) >= WORTH_THE_WAIT * _gain_by_night(draft, theirs):
            draft.offer(AttackByNight(province=province), "The dark suits us better than them")


def _gain_by_night(draft: SheetDraft, troops: Troops) -> float:
    """What the dark multiplies these troops' blows by."""
    types, blows = draft.context.scenario.troop_types, draft.context.tuning.battle.blows

    def power(*, dark: bool) -> float:
        parts = []
        for name, count in troops.items():
            kind = types[name]
            melee, missile = sight(kind.effects.fear_of_light if kind.effects else 0, dark, blows)
            shot = 2 * SHOT_AT * kind.missile / max(1, kind.melee + kind.missile)
            parts.append(count * (melee * (1 - shot) + missile * shot))
        return fsum(parts)

    by_day = power(dark=False)
    return power(dark=True) / by_day if by_day else blows.dark_blows
