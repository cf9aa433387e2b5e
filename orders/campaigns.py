"""A campaign is an intent to invade or raid with the armies that are to do it, which its line
remembers. On the next turn they are written on the attack's form."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from engine.orders.forces.declarations import serves_with
from engine.orders.forces.marching_orders import camp_of
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.review import fault, fault_in_words, review
from engine.orders.war.forms import InvasionOrders, RaidOrders
from engine.orders.war.intents import IntentToInvade, IntentToRaid
from engine.view.skill import presumed_rating
from engine.world.terms import Ability, ArmyId, ArmyKind
from orders.working_sheet import SheetEntry, UnfinishedOrder, WorkingSheet, home_of

AttackForm = InvasionOrders | RaidOrders


def fill_in_forms(
    working: WorkingSheet, campaigns: Iterable[SheetEntry], context: SheetContext
) -> None:
    """Write the forms of last turn's campaigns. An intent that failed or was removed has none."""
    if not (campaigns := list(campaigns)):
        return
    context = SheetContext(context.view, context.scenario, context.tuning)
    review(context, working.orders)
    for campaign in campaigns:
        for blank, armies in _forms(context, campaign):
            form, absent = attack_with(context, blank, armies)
            if form.force:
                context.accept(form)
                reason = " ".join(["Filled in as you planned last turn.", *absent])
                working.write(home_of(form), SheetEntry(form, reason=reason, armies=armies))
            else:
                problem = " ".join(["No army can go as you planned last turn.", *absent])
                draft = UnfinishedOrder(blank.kind(), problem=problem)
                working.write(home_of(blank), SheetEntry(draft=draft))


def _forms(
    context: SheetContext, campaign: SheetEntry
) -> list[tuple[AttackForm, tuple[ArmyId, ...]]]:
    intent, wars = campaign.order, context.view.wars
    if isinstance(intent, IntentToInvade) and intent.province in wars.invasions:
        return [(InvasionOrders(province=intent.province), campaign.armies)]
    if isinstance(intent, IntentToRaid):
        blanks = (each for each in RaidOrders.blanks(context) if each.province == intent.province)
        return [(blank, (army,)) for blank, army in zip(blanks, campaign.armies, strict=False)]
    return []


def attack_with(
    context: SheetContext, blank: AttackForm, armies: Sequence[ArmyId]
) -> tuple[AttackForm, list[str]]:
    """The form with the armies that can go, under their ablest; and why the rest cannot."""
    form, absent = blank, []
    # A provincial army goes only if an imperial one takes it along.
    for army in sorted(armies, key=lambda each: not ArmyKind.of(each).is_imperial):
        if army not in context.armies:
            absent.append(f"{army} is no more.")
        elif why := fault_in_words(context, larger := _joined_by(form, army)):
            absent.append(f"{army} is left out. {why}")
        else:
            form = larger
    company = [
        who
        for who in context.characters.values()
        if serves_with(context, who.id) in form.force
        and not fault(context, replace(form, commander=who.id))
    ]
    ablest = max(company, key=lambda who: presumed_rating(who, Ability.COMMAND), default=None)
    return replace(form, commander=ablest.id if ablest else None), absent


def _joined_by(form: AttackForm, army: ArmyId) -> AttackForm:
    if isinstance(form, RaidOrders):
        return replace(form, army=army)
    return replace(form, armies=(*form.armies, army))


def absentees(context: SheetContext, campaign: SheetEntry) -> list[ArmyId]:
    """Its armies that the sheet leaves away from the border, or that its form goes without."""
    order = campaign.order
    if isinstance(order, AttackForm):
        return [army for army in campaign.armies if army not in order.force]
    if not isinstance(order, IntentToInvade | IntentToRaid):
        return []
    border = context.scenario.lands[order.province].neighbours
    return [
        army
        for army in campaign.armies
        if army in context.armies
        and context.in_battle.get(army, camp_of(context, army)) not in border
    ]


def keep_campaigns(fresh: WorkingSheet, old: WorkingSheet, context: SheetContext) -> None:
    """For a sheet that is written anew, with a new context.

    An intent that is given again keeps its armies. A campaign's form stays, unless the new sheet
    has another in its place or other work for its armies.
    """
    review(context, fresh.orders)
    lines = {entry.order: key for key, entry in fresh.entries.items()}
    for key, entry in old.campaigns.items():
        form = entry.order
        if form in lines:
            fresh.write(lines[form], entry)
        elif isinstance(form, AttackForm) and key not in fresh.entries:
            kept, _ = attack_with(context, _without_armies(form), form.force)
            if kept.force:
                context.accept(kept)
                fresh.write(key, replace(entry, order=kept))


def _without_armies(form: AttackForm) -> AttackForm:
    if isinstance(form, RaidOrders):
        return RaidOrders(number=form.number, province=form.province)
    return InvasionOrders(province=form.province)
