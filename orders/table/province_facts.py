"""What a kingdom knows of a province, and how old each piece of news is."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from battles.narration.wording import capital, counted, terrains
from engine.optional.building.settlements import defence_of
from engine.optional.under_dark.tunnels import is_sealed
from engine.orders.sheet.context import SheetContext
from engine.view.intel import Dated
from engine.world.army_facts import tally
from engine.world.bargains import KeepOutPledge
from engine.world.state.buildings import THOUSAND
from engine.world.state.vassals import vassals_of
from engine.world.terms import ProvinceId, TroopTypeId
from games.wording import say
from kingdoms.atlas.buildings import standing_there, work_there
from kingdoms.atlas.cards import lordship_of
from kingdoms.atlas.under_dark import way_facts
from kingdoms.narration import talents
from kingdoms.reporting.dealings import by_whom, promised
from kingdoms.reporting.prose_writer import ProseWriter


class ProvinceFact(NamedTuple):
    heading: str
    text: str
    age: str = ""  # none for what is known as of today


def age_of(context: SheetContext, known: Dated[Any]) -> str:
    turns = context.view.today.turn - known.turn
    when = "last turn" if turns <= 1 else f"{turns} turns ago"
    if not known.turn:
        when = "as the game began"
    return f"{when}, from {context.name(known.ally)}" if known.ally else when


def standing_of(context: SheetContext, province: ProvinceId) -> str:
    """Whose it is: "Capital of Stygia, your ally"."""
    view, owner = context.view, context.owner(province)
    realm = context.scenario.realms.get(owner)
    seat = realm and view.capitals.get(owner, realm.capital)
    sea = context.scenario.lands[province].sea
    kind = say("capital") if seat == province else "seazone" if sea else "province"
    if castle := view.castles.get(province):
        kind = f"{'main castle' if seat == province else 'keep'} (class {castle})"
    if owner == view.kingdom:
        return f"Your {kind}"
    ally = ", your ally" * (owner in view.relations.allies)
    ally = ", your team-mate" if owner in view.team_mates else ally
    bond = lordship_of(context.scenario, view.overlords, owner, view.kingdom)
    return f"{capital(kind)} of {context.name(owner)}{ally}{bond and ', '}{bond}"


def in_brief(context: SheetContext, province: ProvinceId) -> str:
    """The troops there, in a few words."""
    if province in context.view.provinces:
        forces = (force for force in context.armies.values() if force.province == province)
        return counted(sum(len(force.troops) for force in forces), "troop")
    if not (seen := context.view.intel.forces.get(province)):
        return "defenders unknown"
    troops = sum(sum(force.troops.values()) for force in seen.fact.forces)
    about = "" if all(force.exact for force in seen.fact.forces) else "about "
    return f"{about}{troops or 'no'} troop{'s' * (troops != 1)} {age_of(context, seen)}"


def threats(context: SheetContext, province: ProvinceId) -> Iterator[str]:
    for known in context.view.intel.plans.values():
        if known.fact.province == province:
            attack = "a raid on it" if known.fact.raid else "its invasion"
            yield capital(f"{context.name(known.fact.kingdom)} has prepared {attack}.")


def facts(context: SheetContext, province: ProvinceId) -> list[ProvinceFact]:
    parts = (_forces, _lordship, _buildings, _people, _land, _court)
    return [fact for part in parts for fact in part(context, province)]


def _troops(context: SheetContext, troops: Mapping[TroopTypeId, int]) -> str:
    types = context.scenario.troop_types
    return ", ".join(f"{count} {types[key].name}" for key, count in troops.items())


def _forces(context: SheetContext, province: ProvinceId) -> Iterator[ProvinceFact]:
    view = context.view
    for force in context.armies.values():
        if force.province == province and force.troops:
            name = f"{force.name} ({force.id})" if force.name else force.id
            yield ProvinceFact("Forces", f"{name}: {_troops(context, tally(force.troops))}")
    for guest in view.forces.guests:
        if guest.province == province:
            whose = capital(context.name(guest.kingdom))
            yield ProvinceFact("Forces", f"{whose}: {_troops(context, guest.troops)}")
    if seen := view.intel.forces.get(province):
        for each in seen.fact.forces:
            troops = f"{'' if each.exact else 'about '}{_troops(context, each.troops)}"
            text = f"{capital(context.name(each.kingdom))}: {troops}"
            yield ProvinceFact("Forces", text, age_of(context, seen))
        if not seen.fact.forces:
            yield ProvinceFact("Forces", "None", age_of(context, seen))
    elif province not in view.provinces:
        yield ProvinceFact("Forces", "You have no word of its defenders")


def prize_of_storming(context: SheetContext, province: ProvinceId) -> str:
    """What winning at a foreign main castle would bring. Nothing is said of any other place."""
    view, owner = context.view, context.owner(province)
    realm = context.scenario.realms.get(owner)
    if not (context.tuning.rules.vassals and realm and realm.capital == province):
        return ""
    if owner == view.kingdom or owner in view.fellows:
        return ""
    train = len(vassals_of(view.overlords, owner))
    whom = realm.name + (f", with {counted(train, 'vassal')}," if train else "")
    if view.overlord:
        return f"Storm it, and {whom} will serve your overlord, and your following grows by one."
    return f"Storm it, and {whom} will serve you. The land does not change hands."


def _lordship(context: SheetContext, province: ProvinceId) -> Iterator[ProvinceFact]:
    view, tuning, owner = context.view, context.tuning, context.owner(province)
    if castle := view.castles.get(province):
        help_ = f"{tuning.castles.defence * castle:.0%} more force against invaders"
        yield ProvinceFact("Castle", f"Class {castle}: {help_}")
    if renown := view.renown.get(owner):
        might = tuning.ranks.table[renown.rank].might
        yield ProvinceFact("Rank", renown.rank.label + (f": {might}% more force" if might else ""))
    if prize := prize_of_storming(context, province):
        yield ProvinceFact("If stormed", prize)
    if bounty := view.bounties.get(owner):
        yield ProvinceFact("Bounty", say(f"{bounty:,} talents on its monarch’s head"))


def _buildings(context: SheetContext, province: ProvinceId) -> Iterator[ProvinceFact]:
    view = context.view
    if built := view.buildings.get(province):
        defence = defence_of(context.tuning, built)
        help_ = f": {defence:.0%} more force against invaders" if defence else ""
        yield ProvinceFact("Built", standing_there(built) + help_)
    if work := work_there(view.buildings, view.projects, province):
        yield ProvinceFact("Under way", work)
    if view.builders and province in view.provinces and not context.scenario.lands[province].sea:
        yield ProvinceFact("Settlers", f"{view.builders.people * THOUSAND:,} in all your lands")


def _people(context: SheetContext, province: ProvinceId) -> Iterator[ProvinceFact]:
    held = context.view.provinces.get(province)
    if held and not context.scenario.lands[province].sea:
        yield ProvinceFact("Ruler", context.who(held.ruler) if held.ruler else "None")
    ours = [who for who in context.characters.values() if who.province == province]
    if ours:
        yield ProvinceFact(
            "People", ", ".join(w.name + " (captive)" * bool(w.captor) for w in ours)
        )
    by_age: dict[str, list[str]] = {}
    for who, known in context.view.intel.characters.items():
        if known.fact.province == province and not known.fact.dead:
            by_age.setdefault(age_of(context, known), []).append(context.who(who))
    for age, names in by_age.items():
        yield ProvinceFact("People", ", ".join(names), age)


def _land(context: SheetContext, province: ProvinceId) -> Iterator[ProvinceFact]:
    view, land = context.view, context.scenario.lands[province]
    held, survey = view.provinces.get(province), view.intel.surveys.get(province)
    if held and not land.sea:
        yield ProvinceFact("Loyalty", held.loyalty.name.capitalize())
    elif survey and survey.fact.loyalty is not None:
        loyalty = survey.fact.loyalty.name.capitalize()
        yield ProvinceFact("Loyalty", loyalty, age_of(context, survey))
    yield ProvinceFact("Ground", capital(terrains(land, surveyed=bool(held or survey))))
    yield from (ProvinceFact(*each) for each in way_facts(context.scenario, land))
    if land.beneath and context.tuning.rules.under_dark:
        sealed = is_sealed(context, province)
        yield ProvinceFact("Way in", "For tunnellers only" if sealed else "A tunnel, open to all")
    turn = context.tuning.calendar.turn_name
    revenue = f"; {talents(held.tax + held.tariffs)} a {turn}" if held else ""
    yield ProvinceFact("Wealth", land.wealth.name.capitalize() + revenue)
    if land.home != context.owner(province):
        yield ProvinceFact("Homeland", capital(context.name(land.home)))
    if province in context.realm.goals:
        yield ProvinceFact("Goal", "One of your imperial goals")


def _court(context: SheetContext, province: ProvinceId) -> Iterator[ProvinceFact]:
    view, owner = context.view, context.owner(province)
    calendar = context.tuning.calendar
    last = calendar.treaties_last_to(view.today.turn)
    until = calendar.treaties_end if calendar.peace else f"turn {last} is over"
    if owner in view.relations.sworn:
        yield ProvinceFact("Treaty", f"You may not invade it until {until}")
    if owner in view.relations.bound:
        yield ProvinceFact("Treaty", f"Its owner may not invade you until {until}")
    writer = ProseWriter(context.scenario, view.kingdom, plain=True)
    promises = (
        each
        for each in view.dealings.promises
        if each.open
        and (
            each.pledge.province == province
            if isinstance(each.pledge, KeepOutPledge)
            else owner != view.kingdom and owner in (each.by, each.to)
        )
    )
    for who, each in by_whom(promises, view.kingdom):
        maker = {"We": "You", "Both": "You both"}.get(who) or capital(context.name(each.by))
        yield ProvinceFact("Promises", f"{maker} promised {promised(writer, each)}")
