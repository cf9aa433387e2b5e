"""Why an attack that has been prepared should not be made."""

from engine.rulers.bargaining.obligations import Obligations
from engine.rulers.draft import Role, SheetDraft
from engine.rulers.war.province_value import ProvinceValuer
from engine.world.terms import ProvinceId


def objection(draft: SheetDraft, province: ProvinceId, raid: int | None = None) -> str | None:
    if Obligations(draft.situation).forbids(province) and not _is_worth_it(draft, province, raid):
        return "It would break our word"
    if draft.sovereign:
        return None
    owner, prepared = draft.context.owner(province), draft.view.wars.preparation(province, raid)
    if prepared and prepared.changed_hands(owner):
        return "The province has changed hands"
    return "It would break our treaty" if owner in draft.view.relations.bound else None


def valuer_for(draft: SheetDraft) -> ProvinceValuer:
    """Only a ruler in its own right may break the kingdom's word."""
    return ProvinceValuer(draft.situation, may_betray=draft.role is Role.RULER)


def _is_worth_it(draft: SheetDraft, province: ProvinceId, raid: int | None) -> bool:
    return raid is None and valuer_for(draft).appraise(province).worth > 0
