"""A computer ruler's assessment of its View: its borders, its enemies and their strength."""

from collections import Counter, defaultdict
from functools import cached_property
from math import fsum

from engine.orders.sheet.context import SheetContext
from engine.realm.common_knowledge import might_of
from engine.rulers.levels import CRAFT, Level
from engine.rulers.strength import QUALITY_POWER, TroopStrength, has_a_fort
from engine.world.dice import Dice
from engine.world.scenario import Measure
from engine.world.teams import on_rival_teams
from engine.world.terms import ArmyKind, KingdomCode, ProvinceId, Rating, TroopTypeId

GRUDGE_HALF_LIFE = 6  # turns
RIVALRY = 1.5  # hostility, beside 3 for a fresh invasion
FRESH = 2  # turns for which a wrong means that the war is still on
NEWS_HALF_LIFE = 4  # turns, after which a sighting counts no more than a guess
MOOD_YEARS = 8  # a mood lasts from one peace to about the next
EARLY = 4  # turns
RESPONSE = 0.35  # the part of a kingdom's field armies expected to reach an invasion elsewhere
GROWTH = 0.5  # how much a player kingdom's field armies are expected to grow in the first turns
RICH = 1.5  # times the usual treasury
OVERSHADOWED = 1.5  # times our provinces, that a kingdom must hold to be feared
DAUNTING = 1.2  # times our might, that a kingdom must have for us to start no quarrel with it
PEER = 0.7  # times our might, that a kingdom must have to be a match for us
HOST = 16  # troops: more than a garrison
STIRRING = 8  # the turn by which a great kingdom that is being ruled has usually taken something
DROWSY = 0.5  # the part of the usual relief that is expected of one that has not
RUNAWAY = 15  # points of rating by which the leader must be ahead of the third, to be feared
COLOSSUS = 1.6  # or times the provinces of the next largest, that it must hold
WALLS = 1.15  # what a province with a fort adds to its defenders


class Situation:
    """Figures that every adviser needs, worked out from the View once for each sheet."""

    def __init__(self, context: SheetContext, level: Level = Level.NORMAL) -> None:
        self.level, self.craft = level, CRAFT[level]
        self.context, self.view, self.scenario = context, context.view, context.scenario
        self.rules = context.rules
        self.temperament = context.realm.temperament
        self.turn = context.view.today.turn
        self.land = [p for p in context.view.provinces if not context.scenario.lands[p].sea]
        self.troop_strength = TroopStrength(context.scenario, context.tuning)
        self._defences: dict[ProvinceId, float] = {}
        self._mights: dict[KingdomCode, float] = {}

    def mood(self, *purpose: str | int) -> Dice:
        """Dice that fall the same way all through a war, so that a plan is kept to."""
        era = self.view.today.year // MOOD_YEARS
        return Dice("mood", self.view.kingdom, era, *self._first_fortunes, *purpose)

    def whim(self, *purpose: str | int) -> Dice:
        """Dice for this turn alone. Like the mood, they owe nothing to the game's seed."""
        year = self.view.today.year
        return Dice("whim", self.view.kingdom, self.turn, year, *self._first_fortunes, *purpose)

    @cached_property
    def _first_fortunes(self) -> list[int]:
        """With no peace years every game has the same dates, so these tell its dice apart."""
        early = () if self.context.tuning.calendar.peace else self.view.standing.history[:EARLY]
        return [milestone.treasury for milestone in early]

    def sees_to(self, *detail: str | int) -> bool:
        """Whether the ruler remembers one detail of its wars on this turn."""
        return self.craft.diligence >= 1 or self.whim(*detail).chance(self.craft.diligence)

    def cares_for(self, measure: Measure) -> float:
        """The part of the victory rating that a measure makes."""
        aim = self.context.realm.victory.get(measure)
        return aim.weight / 100 if aim else 0.0

    @property
    def shrewd(self) -> bool:
        """Whether it rules a great kingdom with statecraft. A minor one has no game to win."""
        return self.craft.statecraft and self.context.realm.playable

    @property
    def last_days(self) -> bool:
        """Whether the ruler sees that the age is ending, and that no enemy has long to act."""
        return self.craft.foresight and self.view.omens > 0

    @property
    def is_rich(self) -> bool:
        """Whether the treasury holds more than the kingdom has any use for."""
        treasury = self.view.treasury
        return treasury.talents > treasury.norm * (RICH + 4 * self.cares_for(Measure.WEALTH))

    @cached_property
    def dominion(self) -> list[ProvinceId]:
        """Our provinces, and those of our overlord and its vassals, or of our own vassals."""
        context = self.context
        theirs = (p for p in self.scenario.lands if context.owner(p) in context.fellows)
        return [*self.view.provinces, *(theirs if context.fellows else ())]

    def is_home(self, province: ProvinceId) -> bool:
        return self.scenario.lands[province].home == self.view.kingdom

    @cached_property
    def frontier(self) -> dict[ProvinceId, list[ProvinceId]]:
        """Each of our provinces and seazones that has foreign neighbours, and which."""
        lands, friendly = self.scenario.lands, self.context.is_friendly
        near = {p: [n for n in lands[p].neighbours if not friendly(n)] for p in self.view.provinces}
        return {province: foreign for province, foreign in near.items() if foreign}

    @cached_property
    def neighbours(self) -> list[KingdomCode]:
        """The kingdoms on our borders that are not our allies."""
        owners = {self.context.owner(p) for foreign in self.frontier.values() for p in foreign}
        return sorted(owners & self.scenario.realms.keys())

    @cached_property
    def lost_homes(self) -> list[ProvinceId]:
        return [p for p in self.scenario.homelands[self.view.kingdom] if p in self.view.conquered]

    def size_of(self, kingdom: KingdomCode) -> int:
        """In land provinces."""
        return len(self.scenario.homelands[kingdom]) + self._gains[kingdom]

    @cached_property
    def _gains(self) -> Counter[KingdomCode]:
        lands = self.scenario.lands
        taken = [p for p in self.view.conquered if not lands[p].sea]
        gains = Counter(self.view.conquered[province] for province in taken)
        gains.subtract(Counter(lands[province].home for province in taken))
        return gains

    def home_lost(self, kingdom: KingdomCode) -> float:
        """The part of its homeland that others hold."""
        homeland = self.scenario.homelands[kingdom]
        return sum(province in self.view.conquered for province in homeland) / len(homeland)

    def occupied_by(self, kingdom: KingdomCode) -> list[KingdomCode]:
        """The kingdoms of whose home provinces it holds any."""
        return self._occupations.get(kingdom, [])

    @cached_property
    def _occupations(self) -> dict[KingdomCode, list[KingdomCode]]:
        found = defaultdict(list)
        for province, holder in self.view.conquered.items():
            land = self.scenario.lands[province]
            if not land.sea and land.home in self.scenario.realms:
                found[holder].append(land.home)
        return {holder: sorted(set(homes)) for holder, homes in found.items()}

    def is_passive(self, kingdom: KingdomCode) -> bool:
        """Whether a great kingdom has taken nothing, and has neither harmed nor addressed us."""
        realm = self.scenario.realms.get(kingdom)
        if self.turn < STIRRING or not (realm and realm.playable):
            return False
        record = self.view.dealings.record(kingdom)
        heard_from = record.they_offered or record.regard_turn or kingdom in self.view.intel.wrongs
        return not heard_from and kingdom not in self._conquerors

    @cached_property
    def _conquerors(self) -> set[KingdomCode]:
        return set(self.view.conquered.values())

    @cached_property
    def runaway(self) -> KingdomCode | None:
        """Another kingdom that the latest standings put far ahead, in rating or else in land."""
        published = self.view.standing.published
        if published is None or len(published.places) < 3:
            return None
        first, _, third = published.places[:3]
        largest, second, *_ = sorted(published.places, key=lambda place: -place.provinces)
        if first.rating - third.rating >= RUNAWAY:
            leader = first.kingdom
        elif largest.provinces >= COLOSSUS * second.provinces:
            leader = largest.kingdom
        else:
            return None
        return None if leader in (self.view.kingdom, *self.context.team_mates) else leader

    def is_rival(self, kingdom: KingdomCode) -> bool:
        """Whether its rating counts against our team. With one team, any player kingdom's may."""
        teams = [team for team in self.view.teams if team]
        if len(teams) != 1:
            return on_rival_teams(self.view.teams, self.view.kingdom, kingdom)
        realm, ours = self.scenario.realms.get(kingdom), self.view.kingdom in teams[0]
        return ours and kingdom not in teams[0] and bool(realm and realm.playable)

    @cached_property
    def team_enemies(self) -> set[KingdomCode]:
        """Those who hold a team-mate's home provinces, or are known to be about to attack it."""
        mates, view = self.context.team_mates, self.view
        homes = (province for mate in mates for province in self.scenario.homelands[mate])
        plans = (known.fact for known in view.intel.plans.values())
        found = {view.conquered[province] for province in homes if province in view.conquered}
        found |= {plan.kingdom for plan in plans if self.context.owner(plan.province) in mates}
        return found - {view.kingdom, *mates}

    @cached_property
    def left_to_team_mates(self) -> set[ProvinceId]:
        """Their goals and home provinces, but for our own. They could never take them from us.

        A team-mate in exile can take nothing, and may be given a conquest of ours to return to.
        """

        def claims(kingdom: KingdomCode) -> set[ProvinceId]:
            return {*self.scenario.realms[kingdom].goals, *self.scenario.homelands[kingdom]}

        landed = filter(self.size_of, self.context.team_mates)
        return {each for mate in landed for each in claims(mate)} - claims(self.view.kingdom)

    def hostility(self, kingdom: KingdomCode) -> float:
        """Old rivalry, wrongs remembered, and home provinces that it holds."""
        if kingdom in self.context.team_mates:
            return 0
        wrong = self.view.intel.wrongs.get(kingdom)
        fading = 0.5 ** ((self.turn - wrong.turn) / GRUDGE_HALF_LIFE) if wrong else 0
        grudge = min(9, wrong.fact.gravity) * fading if wrong else 0
        usurped = sum(self.view.conquered[province] == kingdom for province in self.lost_homes)
        return float(grudge + 2 * usurped + RIVALRY * (kingdom in self.temperament.rivals))

    @cached_property
    def foes(self) -> list[KingdomCode]:
        """The living kingdoms that we have cause to harm, the most hated first."""
        holders = (self.view.conquered[province] for province in self.lost_homes)
        known = {*self.view.intel.wrongs, *self.temperament.rivals, *holders}
        living = (
            code
            for code in sorted(known & self.scenario.realms.keys())
            if code not in self.context.friends and self.size_of(code)
        )
        return sorted((c for c in living if self.hostility(c) >= 1), key=self.hostility)[::-1]

    @cached_property
    def aggressors(self) -> list[KingdomCode]:
        """The neighbours that are making war on us, or are known to be about to."""
        view = self.view
        found = {battle.enemy for battle in view.wars.battles.values() if not battle.attacking}
        found |= set(self.warnings.values())
        found |= {
            code
            for code, wrong in view.intel.wrongs.items()
            if wrong.fact.gravity >= 3 and self.turn - wrong.turn <= FRESH
        }
        return [c for c in self.neighbours if c in found and c not in view.relations.bound]

    @cached_property
    def oppressors(self) -> list[KingdomCode]:
        """The hostile neighbours who could destroy us, and whom it is wiser not to provoke."""
        hostile = (c for c in self.neighbours if c in self.aggressors or self.hostility(c) >= 3)
        return [
            code
            for code in hostile
            if self.size_of(code) > OVERSHADOWED * len(self.land)
            and self.might(code) > self.own_might
        ]

    @cached_property
    def warnings(self) -> dict[ProvinceId, KingdomCode]:
        """Our provinces whose invasion is known to be prepared, and by whom."""
        plans = (known.fact for known in self.view.intel.plans.values())
        return {
            plan.province: plan.kingdom
            for plan in plans
            if not plan.raid and plan.province in self.view.provinces
        }

    @cached_property
    def dangers(self) -> dict[ProvinceId, float]:
        """How likely each of our land provinces is to be invaded: 1 beside one quiet kingdom."""
        menace = {code: self._menace(code) for code in self.neighbours}
        return {
            province: max(menace.get(self.context.owner(p), 0) for p in foreign)
            + 5 * (province in self.warnings)
            + 2 * any(map(self._holds_a_host, foreign))
            for province, foreign in self.frontier.items()
            if not self.scenario.lands[province].sea
        }

    def _holds_a_host(self, province: ProvinceId) -> bool:
        """Whether a force that could invade us was seen there lately."""
        seen, relations = self.view.intel.forces.get(province), self.view.relations
        if seen is None or self.turn - seen.turn > FRESH:
            return False
        return any(
            sum(force.troops.values()) >= HOST
            for force in seen.fact.forces
            if force.kingdom in self.scenario.realms
            and force.kingdom not in (*self.context.friends, *relations.bound)
        )

    def outweighs_us(self, kingdom: KingdomCode) -> bool:
        """Whether it is a great kingdom that we could not hold off, if we gave it cause for war."""
        realm = self.scenario.realms.get(kingdom)
        return bool(realm and realm.playable) and self.might(kingdom) > DAUNTING * self.own_might

    @cached_property
    def threats(self) -> list[KingdomCode]:
        """The neighbours who want our land or are making war on us, and are our betters."""
        ill_willed = (c for c in self.neighbours if c in self.aggressors or self.covets_our_land(c))
        return [code for code in ill_willed if self.outweighs_us(code)]

    @cached_property
    def fronts(self) -> list[KingdomCode]:
        """The great kingdoms that are free to invade us, likely to, and a match for us."""
        realms, bound = self.scenario.realms, self.view.relations.bound
        peers = (c for c in self.aggressors if self.might(c) > PEER * self.own_might)
        likely = dict.fromkeys((*peers, *self.threats))
        return [code for code in likely if realms[code].playable and code not in bound]

    @cached_property
    def invaders(self) -> list[KingdomCode]:
        """Those of them who have begun."""
        return [code for code in self.fronts if code in self.aggressors]

    @property
    def beset(self) -> bool:
        """Whether several are invading, so that an army sent against one lets another in."""
        return len(self.invaders) > 1

    def covets_our_land(self, kingdom: KingdomCode) -> bool:
        """By what all the world knows of its goals and its homeland."""
        coveted = (*self.scenario.realms[kingdom].goals, *self.scenario.homelands[kingdom])
        return any(province in self.view.provinces for province in coveted)

    def _menace(self, kingdom: KingdomCode) -> float:
        realm = self.scenario.realms[kingdom]
        if kingdom in self.view.relations.bound:
            return 0
        warlike = (1 + realm.temperament.aggression) / (1 + Rating.GOOD)
        return warlike * (1 if realm.playable else 0.4) + 2 * (kingdom in self.aggressors)

    def field_armies(self, power: KingdomCode) -> Counter[TroopTypeId]:
        """Its imperial armies as the game began; the best guide to what its troops are like."""
        return self.scenario.first_field_armies[power]

    def might(self, power: KingdomCode) -> float:
        """The strength that another kingdom is thought able to put in the field."""
        if power not in self._mights:
            self._mights[power] = self._reckon(power) if power in self.scenario.realms else 0
        return self._mights[power]

    def _reckon(self, power: KingdomCode) -> float:
        size, first_size = self.size_of(power), len(self.scenario.homelands[power])
        arming = self.scenario.realms[power].playable and not self.is_passive(power)
        grown = 1 + GROWTH * arming * min(1, (self.turn - 1) / 5)
        guess = (
            self.troop_strength.weigh(self.field_armies(power)) * grown * (size / first_size) ** 0.5
        )
        if seen := self.view.intel.strengths.get(power):
            garrisons = 3 * size
            counted = max(0, self.troop_strength.weigh(seen.fact.troops) - garrisons)
            return self._blend(counted, seen.turn, guess)
        return float(guess)

    @cached_property
    def own_might(self) -> float:
        armies = (a for a in self.context.armies.values() if a.kind is ArmyKind.IMPERIAL_ARMY)
        return fsum(self.troop_strength.weigh_each(army.troops) for army in armies)

    def garrison_of(self, province: ProvinceId) -> float:
        """The strength thought to be standing in a foreign province."""
        land, owner = self.scenario.lands[province], self.context.owner(province)
        first = (a for a in self.scenario.power(owner).armies if a.province == province)
        local = [a.troops for a in first if land.sea or not ArmyKind.of(a.id).is_imperial]
        guess = fsum(self.troop_strength.weigh(troops, at_sea=land.sea) for troops in local) + 1
        guess += 2 * (owner != land.home)
        if seen := self.view.intel.forces.get(province):
            counted = fsum(
                self.troop_strength.weigh(f.troops, at_sea=land.sea) for f in seen.fact.forces
            )
            return self._blend(counted, seen.turn, guess)
        return guess

    def defence_of(self, province: ProvinceId) -> float:
        """The strength that an invader of a foreign province should expect to meet."""
        if province not in self._defences:
            land, owner = self.scenario.lands[province], self.context.owner(province)
            share = RESPONSE + (1 - RESPONSE) / max(1, self.size_of(owner))
            relief = min(self.might(owner) * share, self.context.tuning.war.army_limit)
            relief *= DROWSY if self.is_passive(owner) else 1
            # An army that has been seen there is the one that would have come.
            standing = self.garrison_of(province)
            defenders = standing if land.sea else max(standing, min(standing, 5) + relief)
            if error := self.craft.misjudgment:
                defenders *= self.mood("defenders", province).uniform(1 - error, 1 + error)
            if self.scenario.traits:
                sides = ((code, self.field_armies(code)) for code in (owner, self.view.kingdom))
                defenders *= self.troop_strength.advantage(land, land.main_terrain, *sides)
            theirs = might_of(self.context.tuning, self.view, owner, province)
            ours = might_of(self.context.tuning, self.view, self.view.kingdom, None)
            defenders *= (theirs / ours) ** QUALITY_POWER
            self._defences[province] = max(1, defenders * (WALLS if has_a_fort(land) else 1))
        return self._defences[province]

    def _blend(self, counted: float, turn: int, guess: float) -> float:
        trust: float = 0.5 ** ((self.turn - 1 - turn) / NEWS_HALF_LIFE)
        return trust * counted + (1 - trust) * guess
