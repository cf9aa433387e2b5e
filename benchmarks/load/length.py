"""Length: every page of a game after 50 turns, against the same game with a past of five."""

import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from django.db import transaction
from django.test import Client
from django.test.utils import setup_test_environment

from benchmarks.load.growth import MOST_SLOWING, OWN_DATA, WORST
from benchmarks.load.plan import Plan, Row
from benchmarks.sites import Site
from games.models import Game, Notice
from hyboria.archive import hall
from kingdoms.rules.tuning import CalendarTuning, RealmTuning, Tuning
from tests.support import midgame
from tests.support.pages import visits
from turns.runner import run_now
from turns.suggest import take_counsel

SHORT, LONG = 5, 50  # turns played
VISITS, ROUNDS_FOR_THE_WORST = 2, 4
TURN_IN_ADDRESS = re.compile(r"(\{game}/(?:reports?|map|sheets?|papers/report)[/:])([1-9])")
PROVINCE = "/games/{game}/provinces/5/"
# The midgame's own are a courtier, a kingdom and a province that are often in the news.
MORE = ("/games/{game}/characters/EAST-99/", "/games/{game}/provinces/15/")
# Whoever asks for these asks for the whole past.
WHOLE_PAST = (OWN_DATA, "/games/{game}/export/", PROVINCE + "?until=all")

Visit = tuple[str, str]  # an address with its keys in braces, and its reader
Times = dict[Visit, float]


class Readers:
    def __init__(self, story: midgame.Midgame) -> None:
        self.keys, self.clients = story.keys, {}
        self.game = Game.objects.get(pk=story.keys["game"])
        for part, user in story.people.items():
            self.clients[part] = Client(headers={"Authorization": f"Bearer {story.tokens[part]}"})
            self.clients[part].force_login(user)

    def time(self, pages: list[Visit]) -> Times:
        """The CPU time of each that is a page, after one visit that fills the process's caches."""
        later, times = self.game.current_turn().number - midgame.TURN, {}
        for address, part in pages:
            recent = TURN_IN_ADDRESS.sub(lambda at: f"{at[1]}{int(at[2]) + later}", address)
            asked = (recent.format(**self.keys), self.clients[part])
            if _visit(*asked) is not None:
                times[address, part] = min(_visit(*asked) or 0 for _ in range(VISITS))
        return times


def tenfold(site: Site, plan: Plan) -> list[Row]:
    setup_test_environment()
    readers = Readers(begin())
    play_to(readers.game, SHORT)
    young = readers.time(pages())
    play_to(readers.game, LONG)
    return compare(readers, young, plan.verbose)


def begin() -> midgame.Midgame:
    late = LONG + 5  # neither conquest nor the ice may end the game sooner
    tuning = Tuning(
        calendar=CalendarTuning(ice_age=(late, late)), realm=RealmTuning(domination_from=late)
    )
    with tempfile.TemporaryDirectory() as folder:
        story: midgame.Midgame = midgame.build(Path(folder), tuning)  # type: ignore[no-untyped-call]
    hall.enrol()
    return story


def pages() -> list[Visit]:
    """Those of the main game, and the lists that it is in."""
    of_others = re.compile(r"\{(solo|finished|forming)}")
    listed = [each for each in visits() if each[1] != "visitor" and not of_others.search(each[0])]
    return listed + [(address, "owner") for address in (*MORE, WHOLE_PAST[-1])]


def play_to(game: Game, last: int) -> None:
    for number in range(game.current_turn().number, last + 1):
        for seat in game.seats.held().filter(fallen=False):
            take_counsel(seat, number)
        run_now(game, number)


def compare(readers: Readers, young: Times, verbose: bool) -> list[Row]:
    old = readers.time(pages())
    with past_cut_short(readers.game):
        short = readers.time(list(old))
    if lost := old.keys() - short.keys():
        raise RuntimeError(f"These need more of the past: {sorted(lost)}")
    ratios = {page: [old[page] / short[page]] for page in old}

    def slowing(page: Visit) -> float:
        return median(ratios[page])

    def row(measure: str, page: Visit) -> Row:
        figure = f"{slowing(page):.2f} times, to {1000 * old[page]:.0f} ms"
        return Row(f"{measure} `{page[0]}` as {page[1]}", figure)

    judged = [page for page in old if page[0] not in WHOLE_PAST]
    # The worst of so many is partly luck, so those that look worst are measured again.
    worst = sorted(judged, key=slowing)[-WORST:]
    for _ in range(ROUNDS_FOR_THE_WORST):
        again = readers.time(worst)
        with past_cut_short(readers.game):
            for page, seconds in readers.time(worst).items():
                ratios[page].append(again[page] / seconds)
    judged.sort(key=slowing, reverse=True)
    aged = {page: old[page] / young[page] for page in judged if page in young}
    most = max(aged, key=aged.__getitem__)
    return [
        Row("**Length**: the turns behind one position", f"from {SHORT} to {LONG}"),
        *(row("Page", page) for page in judged if verbose),
        Row(f"The median of {len(judged)} pages", f"{median(map(slowing, judged)):.2f} times"),
        row("The most slowed,", judged[0])._replace(
            target=f"{MOST_SLOWING} times", met=slowing(judged[0]) <= MOST_SLOWING
        ),
        *(row("The whole past,", page) for page in old if page[0] in WHOLE_PAST),
        Row(
            f"Turn {LONG} against turn {SHORT} itself: median / most, `{most[0]}`",
            f"{median(aged.values()):.2f} / {aged[most]:.2f} times",
        ),
    ]


@contextmanager
def past_cut_short(game: Game) -> Iterator[None]:
    """For a while the game has its position, and only the rows that its last few turns left."""
    first = game.turns.get(number=game.current_turn().number - SHORT)
    with transaction.atomic():
        game.turns.filter(number__lt=first.number).delete()
        game.reports.filter(turn__range=(1, first.number - 2)).delete()  # the first report stays
        game.chronicles.filter(turn__lt=first.number).delete()
        game.acts.filter(turn__lt=first.number).delete()
        Notice.objects.filter(game=game, created_at__lt=first.opened_at).delete()
        yield
        transaction.set_rollback(True)


def _visit(address: str, client: Client) -> float | None:
    """It is rolled back, so that no visit depends on those before it."""
    with transaction.atomic():
        began = time.process_time()
        status = client.get(address).status_code
        seconds = time.process_time() - began
        transaction.set_rollback(True)
    return seconds if status == 200 else None
