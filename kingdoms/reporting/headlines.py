"""What happened, in a few words each, the weightiest first."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from battles.narration.wording import capital, nth
from engine.events import Chapter, Event
from engine.events.bargains import OfferAnswered, OfferLapsed, PromiseBroken, RulerSpoke
from engine.events.battles import BattleFought
from engine.events.conquest import CapitalLost, CapitalSacked
from engine.events.missions import AdventureWon, AgentDiscovered
from engine.events.orders import Outcome
from engine.events.raids import RaidMade, RaidSuffered
from engine.events.realm import AgeEnded, StandingsPublished
from engine.events.rebellion import Rebellion, RisingForUs
from engine.events.spying import RumoursHeard
from engine.optional.building.events import ProvinceSacked, SackSuffered
from engine.optional.summoning.events import SummonerMauled
from engine.optional.vassals.events import RevoltFaced, RevoltMade
from engine.orders.sheet.order import Order
from engine.world.bargains import Verdict
from engine.world.battle_record import ATTACKER, BattleEnding, Harm
from engine.world.bout import Fate
from engine.world.speech import RemarkKind
from engine.world.terms import KingdomCode
from games.wording import say
from kingdoms.narration import talents
from kingdoms.reporting.bare_names import BareNames, a_few, numbered
from kingdoms.reporting.context import ReportContext, anchor_of
from kingdoms.reporting.headline_forms import (
    BAD,
    FORMS,
    GOOD,
    GRAVE,
    NEUTRAL,
    TOGETHER,
    HeadlineForm,
)
from kingdoms.reporting.mentions import battle_in, foreign_power_in, mentions_in, other_court
from kingdoms.reporting.team_standings import known_team_standings, name_of_side, place_of_team

SHOWN = 8  # on the first screen; the rest fold away
# Taken from a headline's weight for each weightier one of its kind, so that a turn's first screen
# is not all of one kind. Grave news loses nothing.
SAME_KIND = 0.7


@dataclass(frozen=True)
class Headline:
    """Its words are text, with no markup."""

    text: str
    detail: str
    tone: str
    weight: float
    target: str  # an anchor in the report
    kind: str
    kingdom: KingdomCode | None = None  # the other party
    subject: str = ""
    always: bool = False  # on the first screen, however busy the turn

    @property
    def grave(self) -> bool:
        return self.weight >= GRAVE


def headlines_of(context: ReportContext) -> list[Headline]:
    if not context.report.played:
        return []
    writer = _HeadlineWriter(context)
    found = [*_together(writer.events()), *writer.raids(), *writer.fallen(), *writer.accounts()]
    once: dict[tuple[str, str], Headline] = {}
    for each in found:
        once.setdefault((each.text, each.detail), each)
    kinds, ranked = Counter[str](), []
    for each in sorted(once.values(), key=lambda each: -each.weight):
        ranked.append((each.weight - (0 if each.grave else SAME_KIND * kinds[each.kind]), each))
        kinds[each.kind] += 1
    ordered = [each for _, each in sorted(ranked, key=lambda pair: -pair[0])]
    first = sorted(ordered, key=lambda each: not each.always)[:SHOWN]
    return sorted(ordered, key=lambda each: each not in first)


def _together(headlines: Iterable[Headline]) -> Iterator[Headline]:
    alike: dict[str, list[Headline]] = {}
    for each in headlines:
        if each.subject:
            alike.setdefault(each.kind, []).append(each)
        else:
            yield each
    for kind, (first, *rest) in alike.items():
        text = TOGETHER[kind].format(a_few(each.subject for each in (first, *rest)))
        yield replace(first, text=capital(text), detail="", kingdom=None) if rest else first


class _HeadlineWriter:
    def __init__(self, context: ReportContext) -> None:
        self.context, self.view = context, context.view
        self.names = BareNames(context.writer.scenario)
        self.placed = list(enumerate(context.report.events))

    def events(self) -> Iterator[Headline]:
        """A campaign has one headline: its upshot, with the losses of its battle."""
        campaigns: dict[object, list[tuple[Headline, Event]]] = {}
        for place, event in self.placed:
            if (form := self._form(event)) is None:
                continue
            headline = self._headline(form, place, event)
            apart = isinstance(event, CapitalLost | CapitalSacked | ProvinceSacked | SackSuffered)
            if event.chapter is Chapter.WAR and hasattr(event, "province") and not apart:
                campaigns.setdefault(event.province, []).append((headline, event))
            else:
                yield headline
        for told in campaigns.values():
            upshot, _ = max(reversed(told), key=lambda pair: pair[0].weight)
            fought = [(headline, event) for headline, event in told if battle_in(event)]
            fights = [headline for headline, _ in fought]
            # Two battles in one province are both told, since they may have gone different ways.
            yield from (each for each in fights[:-1] if each is not upshot)
            if fights and upshot not in fights:
                last, event = fought[-1]
                result = _result(event, won=last.tone == GOOD)
                upshot = replace(upshot, detail=f"{result}. {last.detail}", target=last.target)
            elif fights and upshot is not fights[-1]:
                yield fights[-1]
            yield upshot

    def raids(self) -> Iterator[Headline]:
        made = [(place, each) for place, each in self.placed if isinstance(each, RaidMade)]
        if made:
            loot = sum(each.loot for _, each in made)
            detail, lost = f"Loot: {talents(loot)}", self._raiders_lost()
            if lost:
                detail += f"; {numbered(lost, 'troop')} lost"
            where = self.names.provinces([each.province for _, each in made])
            form = HeadlineForm(
                4.5, GOOD if loot and not lost else NEUTRAL, f"We raided {where}", detail
            )
            yield self._headline(form, *made[0], alone=len(made) == 1)
        borne = [(place, each) for place, each in self.placed if isinstance(each, RaidSuffered)]
        if borne:
            where = self.names.provinces([each.province for _, each in borne])
            raiders = self.names.kingdoms([each.raider for _, each in borne])
            form = HeadlineForm(5.5, BAD, f"{where} raided", f"By {raiders}")
            yield self._headline(form, *borne[0], alone=len(borne) == 1)

    def _raiders_lost(self) -> int:
        return sum(
            battle.record.sides[ATTACKER].losses
            for battle in self.context.report.events_of(BattleFought)
            if battle.raid and battle.side == ATTACKER
        )

    def fallen(self) -> Iterator[Headline]:
        """Our dead of the battlefield, who have no event of their own."""
        for place, event in self.placed:
            record = battle_in(event)
            for side in record.sides if record else ():
                for figure in side.figures:
                    if figure.harm is Harm.SLAIN and side.kingdom == self.view.kingdom:
                        form = HeadlineForm(7.6, BAD, f"{figure.person.name} fell in battle")
                        yield self._headline(form, place, event, alone=False)

    def accounts(self) -> Iterator[Headline]:
        treasury, outcomes = self.view.treasury, self.context.report.events_of(Outcome)
        change = treasury.talents - treasury.previous
        moved = f"{'up' if change > 0 else 'down'} {talents(abs(change))}"
        text = f"Treasury {moved if change else 'unchanged'}"
        left = f"{abs(treasury.talents):,} {'owed' if treasury.in_debt else 'in hand'}"
        tone = GOOD if change > 0 else BAD if change else NEUTRAL
        weight = 7 if treasury.in_debt else 3.2
        yield Headline(text, left, tone, weight, "state", "treasury", always=True)
        if failed := [each for each in outcomes if not each.carried_out]:
            text = f"{numbered(len(failed), 'order')} of {len(outcomes)} failed"
            which = a_few(say(each.order.title) for each in failed if isinstance(each.order, Order))
            yield Headline(text, which, BAD, 4.2, "orders", "failures", always=True)
        if any(each.by_caretaker for each in outcomes):
            text = "Orders given by the caretaker"
            detail = "Your sheet was not handed in"
            yield Headline(text, detail, NEUTRAL, 5, "orders", "caretaker", always=True)

    def _headline(
        self, form: HeadlineForm, place: int, event: Event, *, alone: bool = True
    ) -> Headline:
        target = "ending" if isinstance(event, AgeEnded) else anchor_of(place)
        kingdom = foreign_power_in(event, self.view.kingdom) if alone else None
        if alone and (own := self.names.own_headline(event, self.view.kingdom)):
            form = form._replace(text=own, subject="")
        text, detail = capital(form.text), capital(form.detail)
        return Headline(
            text, detail, form.tone, form.weight, target, event.kind(), kingdom, form.subject
        )

    def _form(self, event: Event) -> HeadlineForm | None:
        """With its names filled in. None for what is no news, or is summed up elsewhere."""
        if form := FORMS.get(type(event)):
            fields = self.names.fields_of(event)
            if event.chapter is Chapter.PARLEYS:
                fields["court"] = self.names.kingdom(
                    KingdomCode(other_court(event, self.view.kingdom))
                )
            text, detail = (say(each).format_map(fields) for each in (form.text, form.detail))
            return form._replace(text=text, detail=detail, subject=form.subject.format_map(fields))
        return self._fight(event) or self._parley(event) or self._other(event)

    def _fight(self, event: Event) -> HeadlineForm | None:
        names = self.names
        match event:
            case BattleFought(raid=False):
                result = _result(event, won=event.won)
                text = f"{result} {_AGAINST[result]} {names.kingdom(event.enemy.kingdom)}"
                where = names.province(event.province)
                weight, tone = (7.4, GOOD) if event.won else (7.8, BAD)
                return HeadlineForm(weight, tone, f"{text} in {where}", self._losses(event))
            case Rebellion():
                where = names.province(event.province)
                if event.crushed:
                    return HeadlineForm(
                        6.5, GOOD, f"Revolt crushed in {where}", self._losses(event)
                    )
                return HeadlineForm(8, BAD, f"{where} in revolt", self._losses(event))
            case RevoltMade():
                overlord = names.kingdom(event.overlord)
                if event.won:
                    return HeadlineForm(10, GOOD, f"Free of {overlord}")
                return HeadlineForm(8, BAD, f"Our rising against {overlord} put down")
            case RevoltFaced():
                rebel = names.kingdom(event.rebel)
                if event.freed:
                    return HeadlineForm(9.5, BAD, f"{rebel} broke free of us")
                return HeadlineForm(6.5, GOOD, f"A rising by {rebel} put down")
            case RisingForUs():
                where = names.province(event.province)
                if event.crushed:
                    return HeadlineForm(5, BAD, f"A rising for us crushed in {where}")
                return HeadlineForm(8, GOOD, f"{where} rose for us")
        return None

    def _losses(self, event: Event) -> str:
        if (record := battle_in(event)) is None:
            return ""
        ours, theirs = sorted(record.sides, key=lambda side: side.kingdom != self.view.kingdom)
        counted = "" if theirs.partial else f" of {len(theirs.living)}"
        return f"We lost {ours.losses} of {len(ours.living)}, they {theirs.losses}{counted}"

    def _parley(self, event: Event) -> HeadlineForm | None:
        if event.chapter is not Chapter.PARLEYS:
            return None
        court = self.names.kingdom(KingdomCode(other_court(event, self.view.kingdom)))
        match event:
            case OfferAnswered() if event.answer.verdict is Verdict.YES:
                return HeadlineForm(6.4, GOOD, f"{court} said yes to our terms")
            case OfferAnswered() if event.answer.counter and event.answer.in_team:
                return HeadlineForm(6.2, NEUTRAL, f"{court} offered what help it can")
            case OfferAnswered() if event.answer.counter:
                return HeadlineForm(6.2, NEUTRAL, f"{court} asked for other terms")
            case OfferAnswered():
                return HeadlineForm(6.2, BAD, f"{court} said no to our terms")
            case OfferLapsed(ours=True):
                return HeadlineForm(3, NEUTRAL, f"No answer came from {court}")
            case OfferLapsed():
                return HeadlineForm(3, NEUTRAL, f"We gave {court} no answer")
            case PromiseBroken(ours=True):
                return HeadlineForm(5.5, BAD, f"Our word to {court} broken")
            case PromiseBroken():
                return HeadlineForm(6.5, BAD, f"A promise broken by {court}")
            case RulerSpoke() if event.remark.kind is RemarkKind.THREAT:
                return HeadlineForm(5, BAD, f"A threat of war from {court}")
            case RulerSpoke():
                return HeadlineForm(2.2, NEUTRAL, f"A message from {court}", subject=court)
        return None

    def _other(self, event: Event) -> HeadlineForm | None:
        match event:
            case AdventureWon():
                detail = f"Treasure: {talents(event.talents)}" if event.talents else ""
                return HeadlineForm(4, GOOD, f"{event.who.name} home in triumph", detail)
            case AgentDiscovered():
                fates = {Fate.SLAIN: (7, "killed"), Fate.TAKEN: (6, "caught")}
                weight, fate = fates.get(event.bout.fate_of(0) or Fate.FLED, (4, "found out"))
                where = self.names.province(event.province)
                return HeadlineForm(weight, BAD, f"{event.who.name} {fate} in {where}")
            case SummonerMauled():
                weight, fate = (8, "killed") if event.slain else (5, "wounded")
                return HeadlineForm(weight, BAD, f"{event.who.name} {fate} by summoned monsters")
            case RumoursHeard():
                about = sorted(mentions_in(event).kingdoms - {self.view.kingdom})
                text = f"Rumours of {self.names.kingdoms(about)}" if about else "No rumours of note"
                return HeadlineForm(2, NEUTRAL, text, subject=event.who.name)
            case StandingsPublished():
                place = self._place([each.kingdom for each in event.standings])
                return HeadlineForm(5.2, NEUTRAL, f"New standings{self._team_place() or place}")
            case AgeEnded() if self.view.kingdom in (event.winner, *event.team):
                won = "our team has" if event.team else "we have"
                return HeadlineForm(11, GOOD, f"The age is over, and {won} won")
            case AgeEnded() if teams := known_team_standings(self.view):
                winner = f"Won by {name_of_side(teams[0])}"
                return HeadlineForm(11, NEUTRAL, f"The age is over{self._team_place()}", winner)
            case AgeEnded():
                standings = self.view.ending.standings if self.view.ending else ()
                place = self._place([each.kingdom for each in standings])
                winner = f"Won by {self.names.kingdom(event.winner)}"
                return HeadlineForm(11, NEUTRAL, f"The age is over{place}", winner)
        return None

    def _team_place(self) -> str:
        teams = known_team_standings(self.view)
        place = place_of_team(teams, self.view.kingdom)
        return f": our team is {nth(place)} of {len(teams)}" if place else ""

    def _place(self, ranked: Sequence[KingdomCode]) -> str:
        if self.view.kingdom not in ranked:
            return ""
        return f": we are {nth(ranked.index(self.view.kingdom) + 1)} of {len(ranked)}"


_AGAINST = {"Victory": "over", "Defeat": "by", "Stalemate": "with"}


def _result(fight: Event, *, won: bool) -> str:
    record = battle_in(fight)
    if record and record.ending is BattleEnding.BROKEN_OFF:
        return "Stalemate"
    return "Victory" if won else "Defeat"
