"""All that a kingdom's View holds on one kingdom, province or character."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from battles.narration.wording import capital, terrains
from engine.view import View
from engine.view.court import Courtier
from engine.view.intel import Dated
from engine.world.facts import CharacterSeen, ForcesSeen
from engine.world.scenario import Land
from engine.world.state.buildings import NO_BUILDINGS
from engine.world.state.character import Person
from engine.world.terms import CharacterId, KingdomCode, ProvinceId, kingdom_of
from games.wording import say
from kingdoms.atlas.buildings import standing_there, work_there
from kingdoms.reporting import published, standing, tables
from kingdoms.reporting.blocks import Block, Cell, Facts, Graphs, Prose, ReportTable, Value, rated
from kingdoms.reporting.dealings import dealings_with
from kingdoms.reporting.notoriety import public_facts, score_name
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.reporting.tables import Row

F = TypeVar("F")
FRESH_FOR = 2  # turns after the one on which it was learnt


@dataclass(frozen=True)
class Dossier:
    name: str
    kind: str  # "Province of Shem"
    summary: str
    facts: Facts
    blocks: Sequence[Block]
    places: Sequence[ProvinceId]  # to show on the map
    dealings: Sequence[Block] = ()  # with a foreign court


@dataclass(frozen=True)
class DossierBuilder:
    writer: ProseWriter
    view: View

    def learnt(self, dated: Dated[F], *, lasting: bool = False) -> str:
        """When and how a fact was learnt, and whether it has gone stale."""
        stale = not lasting and self.view.today.turn - 1 - dated.turn > FRESH_FOR
        date = f"turn {dated.turn}" if dated.turn else "from the first"
        return f"{date}, {dated.source}{'; stale' if stale else ''}"

    def _dated(self, text: str, dated: Dated[F]) -> Cell:
        source = self.learnt(dated)
        return Cell(text, look="stale" if source.endswith("stale") else "", aside=source)

    def _source(self, dated: Dated[F]) -> Cell:
        death = isinstance(dated.fact, CharacterSeen) and dated.fact.dead
        source = self.learnt(dated, lasting=death)
        return Cell(capital(source), dated.turn, "stale" if source.endswith("stale") else "")

    def holdings(self, code: KingdomCode) -> list[ProvinceId]:
        scenario = self.writer.scenario
        return [key for key in scenario.lands if self.view.owner(scenario, key) == code]

    def relation(self, code: KingdomCode) -> str:
        relations = self.view.relations
        ties = {
            say("our own kingdom"): code == self.view.kingdom,
            "our team-mate": code in self.view.team_mates,
            "our overlord": code == self.view.overlord,
            "our vassal": code in self.view.vassals,
            "our fellow vassal": self.view.overlord not in (None, code)
            and code in self.view.fellows,
            "our ally": code in relations.allies and code not in self.view.team_mates,
            "an alliance is offered us": code in relations.suitors,
            "sworn not to invade us": code in relations.bound,
            "we are sworn not to invade them": code in relations.sworn,
            "promises stand between us": code != self.view.kingdom
            and any(
                each.open and code in (each.by, each.to) for each in self.view.dealings.promises
            ),
            "their envoys are shunned here": code in relations.shunned,
            "hardened against our envoys": code in relations.hardened,
            "they have wronged us": code in self.view.intel.wrongs,
        }
        return capital("; ".join(tie for tie, holds in ties.items() if holds))

    def kingdom(self, code: KingdomCode) -> Dossier:
        writer, view, scenario = self.writer, self.view, self.writer.scenario
        power, realm, held = scenario.power(code), scenario.realms.get(code), self.holdings(code)
        dry = [key for key in held if not scenario.lands[key].sea]
        facts: Row = {"Standing with us": self.relation(code) or "No ties", "Provinces": len(dry)}
        blocks: list[Block] = [self.lands("Provinces and seazones", held, owners=False)]
        if realm:
            seat = view.capitals.get(code, realm.capital)
            facts[say("Capital")] = writer.province(seat) if dry else "None: the court is in exile"
            facts |= public_facts(writer, view, code) | published.dossier_facts(view, code)
        if code == view.kingdom:
            facts |= standing.relations_facts(writer, view).values
            blocks = [
                Graphs(view.standing.history, score_name(scenario)),
                *blocks,
                *tables.court_blocks(writer, view),
            ]
        elif realm:
            facts |= self._secrets(code)
            known = (seen for key, seen in view.intel.characters.items() if kingdom_of(key) == code)
            blocks.append(self.foreigners("The court, as far as we know it", known))
        blocks.append(self._sightings(view.intel.forces.values(), code))
        if realm:
            blocks.append(tables.troop_types_table(writer, realm))
        blocks.append(tables.traits_table(writer, power))
        kind = say("Kingdom") if realm else "A region with no court"
        dealings = dealings_with(writer, view, code) if realm and code != view.kingdom else ()
        name = capital(power.name)
        return Dossier(name, kind, power.summary, Facts(facts), blocks, dry or held, dealings)

    @property
    def _has_spies(self) -> bool:
        return self.writer.scenario.tuning.rules.intrigue

    @property
    def _unknown(self) -> Cell:
        return Cell("Unknown", look="muted", aside="a spy could find out" * self._has_spies)

    def _secrets(self, code: KingdomCode) -> Row:
        intel, writer = self.view.intel, self.writer
        facts: Row = dict.fromkeys(("Treasury", "Strength", "Allies"), self._unknown)
        if treasury := intel.treasuries.get(code):
            facts["Treasury"] = self._dated(rated(treasury.fact.rating).text, treasury)
        if strength := intel.strengths.get(code):
            troops = strength.fact.troops
            estimate = writer.format(
                "About {}: {}", sum(troops.values()), writer.troop_list(troops)
            )
            facts["Strength"] = self._dated(estimate if troops else "None", strength)
        if allies := intel.alliances.get(code):
            facts["Allies"] = self._dated(writer.kingdoms(allies.fact.allies) or "None", allies)
        if wrong := intel.wrongs.get(code):
            facts["Last wronged us"] = capital(self.learnt(wrong, lasting=True))
        return facts

    def lands(
        self, caption: str, provinces: Iterable[ProvinceId], *, owners: bool = True
    ) -> ReportTable:
        writer = self.writer
        rows: list[Row] = [
            {
                "Province": writer.province(land.id),
                "Held by": writer.power(self.view.owner(writer.scenario, land.id))
                if owners
                else "",
                "Chief terrain": capital(land.main_terrain.label),
                "Wealth": rated(land.wealth),
            }
            for land in map(writer.scenario.lands.__getitem__, provinces)
        ]
        return ReportTable(caption, rows)

    def foreigners(self, caption: str, known: Iterable[Dated[CharacterSeen]]) -> ReportTable:
        writer = self.writer
        rows: list[Row] = [
            {
                "Character": Cell(writer.person(seen.fact.person), aside=_condition(seen.fact)),
                "Last seen in": writer.province(seen.fact.province) if seen.fact.province else "",
                "Latest word": self._source(seen),
                **tables.ability_cells(seen.fact.abilities),
            }
            for seen in sorted(known, key=lambda seen: (seen.fact.dead, -seen.turn))
        ]
        return ReportTable(caption, rows, stack=True)

    def _sightings(
        self, sightings: Iterable[Dated[ForcesSeen]], of: KingdomCode | None = None
    ) -> ReportTable:
        writer = self.writer
        rows: list[Row] = [
            {
                "Where": writer.province(seen.fact.province),
                "Whose": Cell(writer.kingdom(force.kingdom, capital=True), aside=force.army or ""),
                "Troops": sum(force.troops.values()),
                "Made up of": Cell(
                    writer.troop_list(force.troops), aside="" if force.exact else "a guess"
                ),
                "Learnt": self._source(seen),
            }
            for seen in sightings
            for force in seen.fact.forces
            if of in (None, force.kingdom)
        ]
        return ReportTable("Forces sighted", rows, stack=True)

    def province(self, key: ProvinceId) -> Dossier:
        writer, view = self.writer, self.view
        land, owner = writer.scenario.lands[key], view.owner(writer.scenario, key)
        armies = [army for army in view.forces.armies.values() if army.province == key]
        seen = view.intel.forces.get(key)
        known = (e for e in view.intel.characters.values() if e.fact.province == key)
        blocks = [
            tables.armies_table(writer, view, "Our forces here", armies),
            self._sightings([seen] if seen else []),
            self.foreigners("Foreigners last seen here", (e for e in known if not e.fact.dead)),
            self._routes(key),
            self.lands("Neighbours", land.neighbours),
        ]
        kind = f"{'Seazone' if land.sea else 'Province'} of {writer.scenario.power(owner).name}"
        return Dossier(land.name, kind, "", Facts(self._land_facts(land, owner)), blocks, [key])

    def _land_facts(self, land: Land, owner: KingdomCode) -> Row:
        writer, view = self.writer, self.view
        ours = (each for each in view.court.characters.values() if each.province == land.id)
        goal = land.id in writer.scenario.realms[view.kingdom].goals
        facts: Row = {
            "Held by": writer.kingdom(owner, capital=True),
            "Homeland of": writer.kingdom(land.home, capital=True) if land.home != owner else "",
            "Castle": f"Class {view.castles[land.id]}" if land.id in view.castles else "",
            "Built": standing_there(view.buildings.get(land.id, NO_BUILDINGS)),
            "Being built": work_there(view.buildings, view.projects, land.id),
            "To us": "An imperial goal" if goal else "",
            "Terrain": self._terrain(land),
            "Climate": land.climate.label.capitalize(),
            "Wealth": rated(land.wealth),
            "Our people here": writer.join(writer.person(each.person) for each in ours),
        }
        if held := view.provinces.get(land.id):
            return facts | tables.holding_facts(writer, view, held)
        if (survey := view.intel.surveys.get(land.id)) and survey.fact.loyalty is not None:
            facts["Loyalty"] = self._dated(rated(survey.fact.loyalty).text, survey)
        if (seen := view.intel.forces.get(land.id)) is None:
            facts["Forces"] = self._unknown
        elif not seen.fact.forces:
            facts["Forces"] = self._dated("None", seen)
        return facts

    def _terrain(self, land: Land) -> Value:
        survey = self.view.intel.surveys.get(land.id)
        surveyed = survey is not None or land.id in self.view.provinces
        text = capital(terrains(land, surveyed=surveyed))
        if not surveyed:
            return Cell(text, aside="not surveyed: the shares are unknown")
        return Cell(text, aside=self.learnt(survey, lasting=True) if survey else "")

    def _routes(self, key: ProvinceId) -> ReportTable:
        writer = self.writer
        rows: list[Row] = [
            {
                "Route": Cell(capital(route.name), aside=route.goods),
                "Worth": rated(route.worth),
                "From": writer.province(route.path[0]),
                "To": writer.province(route.path[-1]),
                "Learnt": capital(self.learnt(found, lasting=True)),
            }
            for number, found in self.view.intel.routes.items()
            if key in (route := writer.scenario.routes[number]).path
        ]
        return ReportTable("Known trade routes", rows, stack=True)

    def character(self, key: CharacterId, named: Iterable[Person]) -> Dossier:
        """`named` are those of past reports and the chronicle, the one last named last."""
        writer, view = self.writer, self.view
        holders = [each for each in named if each.id == key]
        if courtier := view.court.characters.get(key):
            return self._courtier(courtier, holders)
        seen, prisoner = view.intel.characters.get(key), view.court.prisoners.get(key)
        person = prisoner.person if prisoner else seen.fact.person if seen else None
        person = person or (holders[-1] if holders else None)
        facts: Row = {"Court": writer.kingdom(kingdom_of(key), capital=True)}
        facts |= self._other_holders(person, holders)
        if prisoner:
            facts["Our prisoner since"] = f"Turn {prisoner.since}"
            facts["Our demand"] = "No ransom" if prisoner.demand is None else rated(prisoner.demand)
        places: list[ProvinceId] = []
        if seen:
            places += [seen.fact.province] if seen.fact.province else []
            facts |= {
                "Known as": capital(_condition(seen.fact)),
                "Latest word": self._source(seen),
                "Last seen in": writer.provinces(places),
                **tables.ability_cells(seen.fact.abilities),
                "Spells": ", ".join(spell.label for spell in seen.fact.spells or ()),
            }
        if person is None:
            summary = "We know of nobody by this number."
            summary += " A spy at that court could learn more." * self._has_spies
        elif kingdom_of(key) == view.kingdom:
            summary = "No longer of our court."
        else:
            summary = "" if seen or prisoner else "We know this one only by report."
        name = person.name if person else "A stranger"
        return Dossier(name, "Character", summary, Facts(facts), (), places)

    def _other_holders(self, person: Person | None, holders: Iterable[Person]) -> Row:
        """An officer's id passes on, and with it the dossier."""
        others = (each.name for each in holders if each != person)
        return {"Others in this office": self.writer.join(others)}

    def _courtier(self, courtier: Courtier, holders: Iterable[Person]) -> Dossier:
        writer, view = self.writer, self.view
        first = writer.scenario.realms[view.kingdom].court
        described = (e for e in first if f"{e.name} {e.surname}".strip() == courtier.name)
        demand = "No ransom will do" if courtier.demand is None else rated(courtier.demand)
        facts: Row = {
            "Age": courtier.age,
            "Born in": writer.province(courtier.born),
            "Where": Cell(
                writer.province(courtier.province), aside=tables.duties(writer, courtier)
            ),
            "Ransom demanded": demand if courtier.captor else "",
            **tables.ability_cells(courtier.abilities),
            "Abilities": "" if courtier.abilities else "The officers do not report on themselves.",
            **tables.arcana_of(view, courtier),
            **self._other_holders(courtier.person, holders),
        }
        return Dossier(
            courtier.name,
            f"{capital(tables.station(writer, view, courtier))} of our court",
            next((each.description for each in described), ""),
            Facts(facts),
            [Prose(f"{capital(each.name)}. {each.description}") for each in courtier.artefacts],
            [courtier.province],
        )


def _condition(seen: CharacterSeen) -> str:
    words = (seen.calling.label if seen.calling else "", "dead" if seen.dead else "")
    return ", ".join(filter(None, words))
