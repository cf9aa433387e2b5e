"""What night changes in the trial of a battle plan."""

from engine.optional.night.attacks import AttackByNight
from engine.orders.sheet.context import SheetContext
from engine.war.trial_plan import is_fought_by_night
from engine.world.terms import ProvinceId
from engine.world.tuning.rules import OptionalRule


@is_fought_by_night.replaced_by(OptionalRule.NIGHT)
def as_the_sheet_says(context: SheetContext, province: ProvinceId) -> bool:
    return any(each.province == province for each in context.given(AttackByNight))
