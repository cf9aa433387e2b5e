"""An engine-only game on the small scenario: written orders in, reports out.

    def test_an_army_marches(table):
        report = table.play(WEST="IA-1 Move to Province 4")["WEST"]
        assert report.outcome_of("IA-1").carried_out

The map is a grid. WEST and SOUT are allies; VALE is a minor kingdom; WILD and DEEP are areas.

    21 (WEST) | WEST  1*  2 | EAST  5   6* | WILD 13
    22 (DEEP) |       3   4 |       7   8  | VALE 14
    23 (SOUT) | SOUT  9* 10 | HILL 11  12* |      15*
"""

from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from engine.events.orders import OrderStatus, Outcome
from engine.events.reasons.wording import sentence
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.review import review
from engine.scenarios import load_scenario
from engine.turn import Submission, begin, play_turn
from engine.view import see_all
from engine.world.calendar import Date
from engine.world.state.army import Troop
from engine.world.terms import Season
from tests.support.prose import narrate
from tests.support.tunings import TUNING
from tests.support.written import read_orders

MARCHES = Path(__file__).parent.parent / "scenarios" / "marches"


@cache
def marches():
    return load_scenario(MARCHES)


def why(event):
    """The reason of an outcome or a lapsed attack, in words."""
    return sentence(event.reason, marches())


class Tabletop:
    """Change `table.world` freely between turns; the Views are brought up to date."""

    def __init__(self, seed="tabletop", scenario=None, tuning=None, teams=()):
        self.scenario, self.tuning, self.seed = scenario or marches(), tuning or TUNING, seed
        self._take(begin(self.scenario, self.tuning, seed, teams))

    def _take(self, played):
        self.world, self.reports, self.chronicle = played.world, played.reports, played.chronicle
        self._views, self._seen = played.views, played.world.copy()

    @property
    def views(self):
        if self.world != self._seen:
            self._seen = self.world.copy()
            self._views = see_all(self.world.copy(), self.scenario, self.tuning, self._views, {})
        return self._views

    def context(self, kingdom):
        return SheetContext(self.views[kingdom], self.scenario, self.tuning)

    def review(self, kingdom, text):
        """The sheet's verdict, with warnings, on written orders."""
        return review(self.context(kingdom), read_orders(text), warn=True)

    def refusal(self, kingdom, text):
        """Why the one illegal order among these is refused."""
        (reason,) = self.review(kingdom, text).refused.values()
        return reason

    def play(self, **written):
        """Play a turn on each kingdom's written orders, and return the reports."""
        sheets = {
            code: Submission(orders=tuple(read_orders(text))) for code, text in written.items()
        }
        return self.play_sheets(sheets)

    def play_sheets(self, sheets):
        self._take(play_turn(self.scenario, self.tuning, self.seed, self.world, self.views, sheets))
        for report in self.reports.values():
            outcomes = report.events_of(Outcome)
            assert not [each for each in outcomes if each.status is OrderStatus.UNANSWERED]
        return self.reports

    def story(self, kingdom):
        """The events of a kingdom's last report, as text."""
        events = self.reports[kingdom].events
        told = (narrate(e, self.scenario, kingdom, plain=True, tuning=self.tuning) for e in events)
        return "\n".join(told)

    def seasons(self, *seasons, peace_years=20):
        """Make the coming turns these seasons, followed by springs, on turn 2 at the earliest."""
        world = self.world
        world.turn = max(world.turn, 2)
        dates = list(world.calendar.dates[: world.turn - 1])
        year, coming = world.today.year, iter(seasons)
        while len(dates) < len(world.calendar.dates):
            dates.append(Date(len(dates) + 1, Season(next(coming, Season.SPRING)), year))
            year += peace_years if dates[-1].peace else 0
        world.calendar = replace(world.calendar, dates=tuple(dates))
        return self

    def troops(self, kingdom, counts):
        """New troops, from a count for each of the kingdom's type numbers: `{1: 6, 2: 4}`."""
        types, state = self.scenario.realms[kingdom].troop_types, self.world.kingdoms[kingdom]
        return [
            Troop(state.next_troop_id(), types[number - 1])
            for number, count in counts.items()
            for _ in range(count)
        ]

    def gift(self, character, *spells, **ratings):
        """Teach a character spells, and set abilities: `gift("WEST-3", magic=Rating.GOOD)`."""
        who = self.world.character(character)
        who.abilities = replace(who.abilities, **ratings)
        who.spells += [spell for spell in spells if spell not in who.spells]
        return who


@pytest.fixture
def table():
    """The small scenario on turn 2, with only springs to come."""
    return Tabletop().seasons()
