"""The tables of a kingdom's provinces, court and troops."""

from collections.abc import Iterable, Iterator

from battles.narration.wording import capital
from engine.view import View
from engine.view.court import Courtier
from engine.view.forces import Force
from engine.view.realm import Holding
from engine.world.army_facts import tally
from engine.world.scenario import Area, CreatureKind, Realm, TroopType
from engine.world.state.province import Defence
from engine.world.terms import (
    Abilities,
    Ability,
    Gender,
    Spell,
    chancellor_of,
    is_officer,
)
from engine.world.trait_words import effects_in_words
from games.wording import say
from kingdoms.reporting.blocks import Block, Cell, Facts, ReportTable, Value, rated
from kingdoms.reporting.prose_writer import ProseWriter

Row = dict[str, Value]


def provinces_table(writer: ProseWriter, view: View) -> ReportTable:
    rows = [
        {"Province": _titled(writer, view, held), **holding_facts(writer, view, held)}
        for held in view.provinces.values()
    ]
    return ReportTable("Our provinces", rows, stack=True)


def _titled(writer: ProseWriter, view: View, held: Holding) -> Cell:
    land = writer.scenario.lands[held.id]
    marks = {
        "main castle" if view.castles else say("capital"): held.id == view.capital,
        "seazone": land.sea,
        "conquered": land.home != view.kingdom,
    }
    aside = ", ".join(mark for mark, applies in marks.items() if applies)
    return Cell(writer.province(held.id), aside=aside)


def holding_facts(writer: ProseWriter, view: View, held: Holding) -> Row:
    ruler = view.court.characters.get(held.ruler) if held.ruler else None
    sea = writer.scenario.lands[held.id].sea
    armies = (army for army in view.forces.armies.values() if army.province == held.id)
    return {
        "Ruler": writer.person(ruler.person) if ruler else "" if sea else Cell("None", look="loss"),
        "Loyalty": "" if sea else rated(held.loyalty),
        "Productivity": rated(held.productivity),
        "Castle": view.castles.get(held.id, ""),
        "Tax": held.tax,
        "Trade": held.tariffs,
        "Troops": sum(len(army.troops) for army in armies),
        "Defence": _defence(held.defence),
    }


def _defence(orders: Defence) -> str:
    options = {"ambush": orders.ambush, "hidden": orders.hidden, "decline battle": orders.decline}
    chosen = (name for name, ordered in options.items() if ordered)
    return capital(", ".join((orders.terrain.label, orders.battle.label, *chosen)))


def court_blocks(writer: ProseWriter, view: View) -> list[Block]:
    court = view.court
    rows: list[Row] = [
        {
            "Character": Cell(
                writer.person(each.person), aside=f"{station(writer, view, each)}, {each.age}"
            ),
            "Where": Cell(writer.province(each.province), aside=duties(writer, each)),
            **ability_cells(each.abilities),
        }
        for each in court.characters.values()
    ]
    arcana: list[Row] = [
        {"Character": writer.person(each.person), **arcana_of(view, each)}
        for each in court.characters.values()
        if each.spells or each.artefacts or each.work or each.lessons
    ]
    prisoners: list[Row] = [
        {
            "Prisoner": Cell(writer.person(each.person), aside=each.calling.label),
            "Held since turn": each.since,
            "Our demand": "No ransom will do" if each.demand is None else rated(each.demand),
        }
        for each in court.prisoners.values()
    ]
    return [
        ReportTable("Characters and their abilities", rows, stack=True),
        ReportTable("Spells and artefacts", arcana, stack=True),
        ReportTable("Our dungeons", prisoners, stack=True),
    ]


def station(writer: ProseWriter, view: View, courtier: Courtier) -> str:
    if is_officer(courtier.id):
        return (
            say("Chancellor")
            if courtier.id == chancellor_of(view.kingdom)
            else say("Adjutant-General")
        )
    if courtier.id != view.court.monarch:
        return (
            f"wandering {courtier.calling.label}" if courtier.wanderer else courtier.calling.label
        )
    realm = writer.scenario.realms[view.kingdom]
    title = realm.queen_title if courtier.gender is Gender.FEMALE else realm.king_title
    return f"{'heir' if view.court.uncrowned else title}, {courtier.calling.label}"


def duties(writer: ProseWriter, courtier: Courtier) -> str:
    scenario = writer.scenario
    parts = (
        f"captive of {scenario.power(courtier.captor).name}" if courtier.captor else "",
        f"rules {scenario.lands[courtier.rules].name}" if courtier.rules else "",
        f"with {courtier.army}" if courtier.army else "",
        "at the forge" if courtier.work else "",
        "wounded" if courtier.wounds else "",
    )
    return ", ".join(filter(None, parts))


def ability_cells(abilities: Abilities | None) -> Row:
    return {
        ability.label.capitalize(): rated(abilities.of(ability)) if abilities else ""
        for ability in Ability
    }


def arcana_of(view: View, courtier: Courtier) -> Row:
    def spell(known: Spell) -> str:
        left = courtier.castings_left.get(known)
        return known.label if left is None else f"{known.label} ({left} left)"

    work = courtier.work
    return {
        "Spells": ", ".join(map(spell, courtier.spells)),
        "Prepared": courtier.prepared.label if courtier.prepared else "",
        "Artefacts": capital(", ".join(artefact.name for artefact in courtier.artefacts)),
        "Forging": f"{capital(work.artefact)}, done on turn {view.today.turn + work.turns_left - 1}"
        if work
        else "",
        "Summoned": ", ".join(b.creature for b in view.summoned if b.summoner.id == courtier.id),
        "Lessons learnt": courtier.lessons or "",
    }


def army_name(army: Force) -> str:
    return f"{army.name} ({army.id})" if army.name else army.id


def armies_table(
    writer: ProseWriter, view: View, caption: str, armies: Iterable[Force]
) -> ReportTable:
    def company(army: Force) -> str:
        present = (each for each in view.court.characters.values() if each.army == army.id)
        return writer.join((writer.person(each.person) for each in present), ", ")

    rows: list[Row] = [
        {
            "Force": Cell(army_name(army), aside=say(army.kind.label)),
            "Where": writer.province(army.province),
            "Status": army.status.label.capitalize() if army.kind.is_imperial else "",
            "Troops": len(army.troops),
            "Made up of": writer.troop_list(tally(army.troops)),
            "With it": company(army),
        }
        for army in armies
    ]
    return ReportTable(caption, rows, stack=True)


def _summoned(writer: ProseWriter, view: View) -> Iterator[Row]:
    for band in view.summoned:
        armies = view.forces.armies.values()
        hosts = (army for army in armies if any(troop.id in band.troops for troop in army.troops))
        bound = writer.scenario.creatures[band.creature].kind is CreatureKind.ELEMENTAL
        last = max(band.last_turn, view.today.turn)
        yield {
            "Creatures": writer.troop_list(
                tally(troop for troop in view.forces.troops() if troop.id in band.troops)
            ),
            "With": ", ".join(map(army_name, hosts)) or "No army",
            "Summoner": writer.person(band.summoner),
            "They leave": f"After turn {last}" + ("" if bound else ", or their first battle"),
        }


def force_blocks(writer: ProseWriter, view: View) -> list[Block]:
    forces, types = view.forces, writer.scenario.troop_types
    imperial = [army for army in forces.armies.values() if army.kind.is_imperial]
    local = [army for army in forces.armies.values() if not army.kind.is_imperial]
    marching: list[Row] = [
        {"Troop": types[troop.type].name, "Has reached": writer.province(place), "Bound for": army}
        for troop, army, place in ((m.troop, m.army, m.province) for m in forces.marching)
    ]
    guests: list[Row] = [
        {
            "Ally": writer.power(guest.kingdom),
            "Where": writer.province(guest.province),
            "Made up of": writer.troop_list(guest.troops),
        }
        for guest in forces.guests
    ]
    return [
        armies_table(writer, view, say("Imperial forces"), imperial),
        armies_table(writer, view, "Provincial forces", local),
        Facts({say("Unassigned, at the capital"): writer.troop_list(tally(forces.pool))}),
        ReportTable("Summoned creatures", [*_summoned(writer, view)], stack=True),
        ReportTable("On the march", marching, stack=True),
        ReportTable("Allied troops on our soil", guests, stack=True),
    ]


def troop_types_table(writer: ProseWriter, realm: Realm) -> ReportTable:
    types = (writer.scenario.troop_types[key] for key in realm.troop_types)
    rows: list[Row] = [
        {
            "Troop type": Cell(
                writer.pictured(each, f"{number}. {each.name}"),
                number,
                aside=_troop_remarks(each),
            ),
            "Missile": rated(each.missile),
            "Melee": rated(each.melee),
            "Morale": rated(each.morale),
            "Armour": rated(each.armour),
            "Moves": each.movement,
            "Price": each.price,
            "Upkeep": each.upkeep,
            "Share of army": Cell(f"{each.least}–{each.greatest}%", each.greatest, "nowrap"),
        }
        for number, each in enumerate(types, 1)
    ]
    return ReportTable("Troop types", rows, stack=True)


def _troop_remarks(kind: TroopType) -> str:
    rank = "imperial " if kind.imperial else "mercenary " if kind.mercenary else ""
    traits = (f"{name}." for name in kind.traits)  # their effects are in the table of traits
    remarks = (f"{capital(rank + kind.troop_class.label)}.", kind.description, *traits)
    return " ".join(filter(None, remarks))


def traits_table(writer: ProseWriter, power: Realm | Area) -> ReportTable:
    """Those of a people, then those of its troops. A table with no rows is not shown."""
    scenario = writer.scenario
    bearers: dict[str, list[str]] = {name: ["the whole people"] for name in power.traits}
    raised = power.troop_types if isinstance(power, Realm) else ()
    for key in dict.fromkeys((*raised, *(key for army in power.armies for key in army.troops))):
        for name in scenario.troop_types[key].traits:
            bearers.setdefault(name, []).append(scenario.troop_types[key].name)
    rows: list[Row] = [
        {
            "Trait": Cell(name, aside=scenario.traits[name].description),
            "Of": capital(", ".join(who)),
            "Effects": capital("; ".join(effects_in_words(scenario.traits[name]))),
        }
        for name, who in bearers.items()
    ]
    return ReportTable("Traits", rows, stack=True)
