"""One line for each part of a report, by which a reader judges whether to open it."""

from collections.abc import Iterable, Sequence

from battles.narration.wording import capital, nth
from engine.events import Chapter, Event
from engine.events.bargains import OfferAnswered, OfferReceived, RulerSpoke
from engine.events.battles import BattleFought
from engine.events.campaigns import InvasionLaunched, InvasionSuffered, SetPieceArranged
from engine.events.missions import AgentDiscovered, IntruderMet
from engine.events.orders import Outcome
from engine.events.raids import RaidMade, RaidSuffered
from engine.events.rebellion import Rebellion
from engine.events.spying import Intelligence
from engine.world.terms import KingdomCode, Rating
from games.wording import say
from kingdoms.narration import talents
from kingdoms.reporting.bare_names import BareNames, a_few, numbered
from kingdoms.reporting.context import ReportContext
from kingdoms.reporting.mentions import mentions_in, other_court
from kingdoms.reporting.team_standings import known_team_standings, name_of_side, place_of_team


def _line(*clauses: str) -> str:
    return capital(" · ".join(filter(None, clauses)))


def _some(count: int, noun: str, plural: str = "") -> str:
    return numbered(count, noun, plural) if count else ""


def _so_many(found: Iterable[object], what: str) -> str:
    count = sum(map(bool, found))
    return f"{count} {what}" if count else ""


class Gists:
    """Each method is named for a part, and gives text with no markup."""

    def __init__(self, context: ReportContext) -> None:
        self.context, self.view = context, context.view
        self.names = BareNames(context.writer.scenario)

    def _count(self, *kinds: type[Event]) -> int:
        return sum(isinstance(event, kinds) for event in self.context.report.events)

    def _news(self, chapter: Chapter) -> list[Event]:
        return [event for event in self.context.report.events if event.chapter is chapter]

    def _foreigners(self, events: Iterable[Event]) -> str:
        codes = (code for event in events for code in sorted(mentions_in(event).kingdoms))
        return self.names.kingdoms(code for code in codes if code != self.view.kingdom)

    def war(self) -> str:
        if not (news := self._news(Chapter.WAR)):
            return "No fighting"
        battles = [each for each in self.context.report.events_of(BattleFought) if not each.raid]
        won = sum(each.won for each in battles)
        counts = _line(
            _some(won, "battle won", "battles won"),
            _some(len(battles) - won, "battle lost", "battles lost"),
            _some(self._count(InvasionLaunched, InvasionSuffered), "invasion"),
            _some(self._count(SetPieceArranged), "set piece to come", "set pieces to come"),
            _some(self._count(RaidMade, RaidSuffered), "raid"),
            _some(self._count(Rebellion), "revolt"),
        )
        return counts or numbered(len(news), "dispatch", "dispatches")

    def at_court(self) -> str:
        news = sorted(self._news(Chapter.COURT), key=lambda event: -event.urgency)
        people = a_few(who.name for event in news for who in mentions_in(event).people.values())
        return f"News of {people}" if people else numbered(len(news), "item")

    def intelligence(self) -> str:
        about = self._foreigners(self.context.report.events_of(Intelligence))
        counts = _line(
            f"word of {about}" if about else "",
            _some(self._count(IntruderMet), "intruder"),
            _some(self._count(AgentDiscovered), "agent found out", "agents found out"),
        )
        return counts or numbered(len(self._news(Chapter.INTELLIGENCE)), "report")

    def other_courts(self) -> str:
        courts = [other_court(each, self.view.kingdom) for each in self._news(Chapter.PARLEYS)]
        counts = _line(
            _some(self._count(OfferReceived), "offer"),
            _some(self._count(OfferAnswered), "answer"),
            _some(self._count(RulerSpoke), "message"),
            self.names.kingdoms(map(KingdomCode, courts)),
        )
        return counts or "No news; the offers and promises that stand"

    def diplomacy(self) -> str:
        about, allies = self._foreigners(self._news(Chapter.DIPLOMACY)), self.view.relations.allies
        return _line(
            f"dealings with {about}" if about else "no change",
            f"our allies: {self.names.kingdoms(allies)}" if allies else "no allies",
        )

    def abroad(self, chosen: Sequence[Event]) -> str:
        about = self._foreigners(chosen)
        return f"News of {about}" if about else numbered(len(chosen), "item")

    def standings(self) -> str:
        if (table := self.view.standing.published) is None or not table.places:
            return ""
        teams = known_team_standings(self.view)
        if ours := place_of_team(teams, self.view.kingdom):
            led = "" if ours == 1 else f"led by {name_of_side(teams[0])}"
            return _line(f"our team is {nth(ours)}", led)
        place = table.place_of(self.view.kingdom)
        leader = "" if place == 1 else f"led by {self.names.kingdom(table.places[0].kingdom)}"
        return _line(f"ours is {nth(place)} place" if place else "", leader)

    def ending(self) -> str:
        if teams := known_team_standings(self.view):
            return f"The final standings: {', then '.join(map(name_of_side, teams))}"
        ending = self.view.ending
        first = self.names.kingdoms(each.kingdom for each in ending.standings) if ending else ""
        return f"The final standings: {first}"

    def orders(self) -> str:
        outcomes = self.context.report.events_of(Outcome)
        counts = _line(
            _so_many((each.carried_out for each in outcomes), "carried out"),
            _so_many((not each.carried_out for each in outcomes), "came to nothing"),
        )
        return counts or "None were given"

    def state(self) -> str:
        treasury = self.view.treasury
        if not self.context.report.played:
            return _line(
                talents(treasury.talents), _some(len(self.view.relations.allies), "ally", "allies")
            )
        amounts = [entry.amount for entry in treasury.ledger]
        return _line(
            f"{talents(sum(each for each in amounts if each > 0))} in",
            f"{-sum(each for each in amounts if each < 0):,} out",
            _some(len(self._news(Chapter.REALM)), "other matter"),
        )

    def provinces(self) -> str:
        lands = self.names.scenario.lands
        held = [each for each in self.view.provinces.values() if not lands[each.id].sea]
        return _line(
            _some(len(held), "province") or "we hold no land",
            _some(len(self.view.provinces) - len(held), "seazone"),
            _so_many((each.loyalty <= Rating.POOR for each in held), "restless"),
            _so_many((each.ruler is None for each in held), "with no ruler"),
        )

    def court(self) -> str:
        people = self.view.court.characters.values()
        return _line(
            numbered(len(people), "character"),
            _so_many((each.wounds for each in people), "wounded"),
            _so_many((each.captor for each in people), "held captive"),
            _some(len(self.view.court.prisoners), "prisoner"),
        )

    def forces(self) -> str:
        forces = self.view.forces
        count = len(forces.troops())
        change = count - len((self.context.last or self.view).forces.troops())
        moved = f", {abs(change)} {'more' if change > 0 else 'fewer'}" if change else ""
        imperial = sum(army.kind.is_imperial for army in forces.armies.values())
        return _line(
            numbered(count, "troop") + moved,
            say(_some(imperial, "imperial force")),
            _so_many(forces.pool, "unassigned"),
        )

    def standing(self) -> str:
        if not self.context.report.played:
            return (
                f"The {numbered(len(self.context.realm.victory), 'measure')} that we are judged by"
            )
        rating = self.view.standing.rating
        change = rating - (self.context.last or self.view).standing.rating
        moved = f"{'up' if change > 0 else 'down'} {abs(change)}" if change else "unchanged"
        if self.view.renown:
            return _line(f"notoriety {rating}, {moved}", "graphs")
        return _line(f"rating {rating}, {moved}", "goals, measures and graphs")
