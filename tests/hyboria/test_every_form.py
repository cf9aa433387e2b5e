"""Every form on every page is sent twice, from a stale page, and after its session has ended.

A new form is found by itself. If it needs something typed, say what in `TYPED`; if it shows only
in some other state of the site, bring that about in `SCENES`.
"""

import re
from contextlib import contextmanager
from copy import deepcopy
from datetime import date, timedelta

import lxml.html
import pytest
from django.core import mail
from django.db import connection, transaction
from django.test import override_settings
from django.urls import resolve

from games import deadlines, seating
from games.joining import enter_draw
from games.models import Game, Turn, User
from games.submissions.changes import SEEN
from games.submissions.tickets import TICKET
from hyboria.chat import channels
from hyboria.lobby.organiser.new_game import OpenGameForm
from hyboria.mail.models import Subscription
from kingdoms.models import Guide
from tests.support import midgame as story
from tests.support.forms import browser_of, forms_in
from tests.support.games import PASSWORD, run, seat, start, write
from tests.support.pages import visits
from tests.support.processes import ROOT
from tests.support.push import Phone
from tests.support.routes import CONSOLE, GAME
from turns import taking_back

SOON = date.today() + timedelta(days=60)
CHAT_SERVICE = "http://127.0.0.1:9"  # no round of deliveries is made here
NEW_PASSWORD = "a-long-road-home"
# For any field of this name, unless its page is named below.
TYPED = {
    "text": "Words of my own",
    "reason": "A reason of my own",
    "name": "A name of my own",
    "username": "newcomer",
    "login": f"the-owner{story.MARK}",
    **dict.fromkeys(("password", "oldpassword"), PASSWORD),
    **dict.fromkeys(("password1", "password2"), NEW_PASSWORD),
    **dict.fromkeys(("first_day", "last_day"), str(SOON)),
    "email": "bystander@example.org",
    "extension": "3600",
    "loyalty": "37",
    "treasury": "1234",
    "settled": "on",
    "kinds": "report",
    "kingdoms": "WEST",
    "wish": "EAST",
    "webhook_password": f"{CHAT_SERVICE}/hook",
    "gm_1": f"the-stranger{story.MARK}",
}
TYPED_AT = {
    "/sheet/paste/": {"text": "WEST-1 Actively Rule"},
    "/organise/pace/": {"interval": str(7 * 24 * 3600)},
}
BOOKKEEPING = ("django_session", "hyboria_cache", "submissions_")
SIGNING_OUT = ("Sign out", "Log out", "Sign out and lose my games")
# The console's acts that mean the same on any turn.
TIMELESS = ("invitation", "announce", "gms", "replace", "offer", "seats")
# Buttons that change nothing in the database, at least as they are pressed here.
ONLY_SHOW = (*SIGNING_OUT, "Look over the enclosure", "Read my orders", "Download the game")
# A page that hands back a form of another page. The tests of outages and lost sessions send them.
STAND_INS = {"503.html", "submissions/unsent.html"}


def as_it_is(midgame):
    write(Game.objects.get(pk=midgame.keys["game"]), "WEST", "", ready=False)
    return [*visits(), ("/games/{forming}/", "stranger")]


def in_other_states(midgame):
    people, game = midgame.people, Game.objects.get(pk=midgame.keys["game"])
    forming = Game.objects.filter(pk=midgame.keys["forming"])
    forming.update(allotment=Game.Allotment.DRAW)
    enter_draw(forming.get(), people["stranger"], ["HILL"])
    seating.go_away(seat(game, "EAST"), story.TURN, 2)
    taking_back.ask_to_take_back(game, story.TURN, people["seated gm"])
    deadlines.pause(game, story.TURN, "", people["gm"])
    User.objects.filter(username__startswith="the-").update(email="someone@example.org")
    Subscription.objects.create(user=people["owner"], confirmed="someone@example.org")
    with override_settings(HYBORIA_SEND_TO=["https://push.invalid"]):
        Phone("https://push.invalid/1").subscribe(people["owner"])
    people["guest"] = User.objects.create_user("guest-abcdefgh", is_guest=True)
    Game.objects.filter(pk=game.pk).update(listed=True)
    User.objects.filter(pk=people["stranger"].pk).update(
        holiday_first_day=SOON - timedelta(days=9), holiday_last_day=SOON
    )
    beginner = start(("WEST",), solo=True, gms=[])
    Guide.objects.create(seat=seat(beginner, "WEST"))
    people["beginner"] = seat(beginner, "WEST").player
    Turn.objects.filter(game=midgame.keys["solo"], number=story.SOLO_TURN).update(
        run_requested=True
    )
    return [
        ("/games/{solo}/waiting/", "owner"),
        *((GAME, part) for part in ("rival", "stranger")),
        (f"/games/{beginner.pk}/sheet/", "beginner"),
        ("/accounts/logout/", "owner"),
        ("/accounts/holiday/", "stranger"),
        ("/notices/devices/", "owner"),
        (GAME + "take-back/consent/", "owner"),
        (CONSOLE + "change/", "gm"),
        *(("/games/{forming}/", part) for part in ("stranger", "bystander")),
        *(("/notices/", part) for part in ("owner", "rival")),
        *((address, "guest") for address in ("/accounts/keep/", "{reset_link}")),
        ("/accounts/login/?next=/games/mine/", "guest"),
        ("/games/new/", "owner"),
    ]


def with_a_channel(midgame):
    game = Game.objects.get(pk=midgame.keys["game"])
    channels.connect(game, TYPED["webhook_password"], midgame.people["gm"])
    return [(GAME, "gm")]


def on_a_new_world(midgame):
    opening = OpenGameForm({"name": "Ours", "players": 2, "new_world": True, "world_seed": "ice"})
    assert opening.is_valid()
    game = opening.save(midgame.people["stranger"])
    return [(f"/games/{game.pk}/{page}", "stranger") for page in ("", "organise/world/")]


SCENES = (as_it_is, with_a_channel, on_a_new_world, in_other_states)


@pytest.fixture
def site(midgame, settings):
    settings.HYBORIA_MAIL = True
    settings.HYBORIA_SEND_TO = [*settings.HYBORIA_SEND_TO, CHAT_SERVICE]
    return story.Midgame(dict(midgame.people), midgame.tokens, midgame.keys)


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Visit:
    """One person before one form."""

    def __init__(self, client, user, form):
        self.client, self.user, self.form = client, user, form
        self.cookies = deepcopy(client.cookies)
        own = next((each for page, each in TYPED_AT.items() if page in form.action), {})
        self.typed = {name: v for name, v in (TYPED | own).items() if name in form.controls}
        if vacant := [name for name in form.controls if name.startswith("seat_")]:
            self.typed[vacant[0]] = f"the-stranger{story.MARK}"
        for name, control in form.controls.items():
            if control.tag == "select" and "required" in control.attrib and not control.value:
                self.typed.setdefault(name, control.value_options[-1])

    def __str__(self):
        return f"“{self.form.button}” to {self.form.action}"

    def send(self, cookies=None, **typed):
        """The answer, and what was written to the database."""
        writes = []

        def note(execute, sql, *rest):
            writing = sql.startswith(("INSERT", "UPDATE", "DELETE"))
            if writing and not any(table in sql.split("(")[0][:60] for table in BOOKKEEPING):
                writes.append(sql[:60])
            return execute(sql, *rest)

        self.client.cookies = deepcopy(self.cookies if cookies is None else cookies)
        mail.outbox.clear()
        with connection.execute_wrapper(note):
            response = self.form.send(self.client, **typed)
        return response, writes + [f"a mail: {each.subject}" for each in mail.outbox]

    def in_another_tab(self):
        self.client.cookies = deepcopy(self.cookies)
        again = forms_in(self.client.get(self.form.page))
        same = (each for each in again if (each.action, each.button) == self.which)
        return next((Visit(self.client, self.user, form) for form in same), None)

    @property
    def is_blank(self):
        return self.form.button == "Seat players" and not self.form.controls  # none is vacant

    @property
    def which(self):
        return self.form.action, self.form.button


def every_form(site, templates=None):
    """Each form and button once in each scene. What is done with it is undone afterwards."""
    for scene in SCENES:
        with undone():
            met = set()
            for address, part in scene(site):
                if address.startswith("/api/"):
                    continue
                user = site.people.get(part)
                client = browser_of(user)
                response = client.get(address.format(**site.keys), follow=True)
                forms = [Visit(client, user, form) for form in forms_in(response)]
                if templates is not None:
                    templates.update(template.name for template in response.templates)
                for visit in forms:
                    if visit.which not in met:
                        met.add(visit.which)
                        with undone():
                            yield visit


def outline(response):
    if response.streaming:
        return response["Content-Disposition"]
    return response.status_code, response.get("Location"), response.content


def faults_when_sent_twice(visit):
    first, writes = visit.send(**visit.typed)
    after = visit.client.cookies
    if first.status_code >= 400:
        yield f"was answered {first.status_code}"
    elif not (writes or visit.form.button in ONLY_SHOW or visit.is_blank):
        yield "did nothing, so say in TYPED what it needs"
    # The second click comes before the first's answer, or after it.
    for cookies in (visit.cookies, after):
        second, writes = visit.send(cookies, **visit.typed)
        if writes:
            yield f"ran {writes[0]} again"
        if outline(second) != outline(first):
            yield f"was answered {first.status_code} and then otherwise: {second.status_code}"


def faults_when_stale(visit):
    """The form is sent from another tab, and then from this one, untouched or filled in alike."""
    visit.in_another_tab().send(**visit.typed)
    now = visit.in_another_tab()
    # A form that shows stored values is one whose controls look otherwise after it is saved.
    shown = {name: visit.form.values.get(name) for name in visit.form.controls}
    edits = now and any(now.form.values.get(name) != value for name, value in shown.items())
    for typed in ({}, visit.typed):
        with undone():
            second, writes = visit.send(**typed)
        if second.status_code >= 500:
            yield "crashed"
        if edits and writes and not typed and visit.form.button != "Withdraw":
            yield f"undid the other tab's change with {writes[0]}"
        if edits and not typed and second.status_code == 200 and SEEN in visit.form.values:
            again = next(form for form in forms_in(second) if form.button == visit.form.button)
            if any(again.values.get(name) != now.form.values.get(name) for name in shown):
                yield "came back without the other tab's change"


def faults_when_signed_out(visit):
    if visit.user is None or visit.user.is_guest or visit.form.button in SIGNING_OUT:
        return
    visit.client.cookies = deepcopy(visit.cookies)
    visit.client.logout()
    response, writes = visit.send(visit.client.cookies, **visit.typed)
    if writes or not response.get("Location", "").startswith("/accounts/login/"):
        yield f"was answered {response.status_code}, after {writes}"
        return
    kept = browser_of(visit.user).get("/unsent/")
    form = lxml.html.fromstring(kept.text).xpath("//main//form")[0]
    shown = {name: [value.removeprefix("\n")] for name, value in form.form_values()}
    for name, value in visit.typed.items():
        if shown.get(name) != (None if "password" in name else [value]):
            yield f"came back with {name} as {shown.get(name)}"


def test_every_form_acts_once_overwrites_nothing_and_outlives_its_session(site):
    faults, templates, routes = [], set(), set()
    for visit in every_form(site, templates):
        routes.add(resolve(visit.form.action.partition("?")[0]).view_name)
        if TICKET not in visit.form.values:
            faults.append(f"{visit} has no {{% csrf_token %}}")
        for trial in (faults_when_sent_twice, faults_when_stale, faults_when_signed_out):
            with undone():
                faults += [f"{visit} {fault}" for fault in trial(visit)]

    folder = ROOT / "templates"
    for file in folder.rglob("*.html"):
        name = file.relative_to(folder).as_posix()
        for tag in re.findall(r'<form[^>]*method="post"[^>]*>', file.read_text()):
            missed = set(re.findall(r"url '([^']+)'", tag)) - routes
            if name not in STAND_INS and (missed or name not in templates):
                faults.append(f"No scene shows the form in {name} {missed or ''}")
    assert not faults, "\n".join(faults)


def test_a_form_of_last_turn_does_nothing_to_this_one(site):
    forms = []
    for address, part in visits():
        if address.startswith((GAME, CONSOLE, "/games/{solo}/", "/admin/kingdoms/")):
            client = browser_of(site.people.get(part))
            page = client.get(address.format(**site.keys), follow=True)
            forms += [Visit(client, None, form) for form in forms_in(page) if "turn" in form.values]
    for key in ("game", "solo"):
        run(Game.objects.get(pk=site.keys[key]))
    faults = []
    for visit in {visit.which: visit for visit in forms}.values():
        with undone():
            response, writes = visit.send(**visit.typed)
        timeless = visit.form.action.endswith(tuple(f"/do/{act}/" for act in TIMELESS))
        if (writes and not timeless) or response.status_code >= 400:
            faults.append(f"{visit}: {response.status_code} {writes[:1]}")
    assert len(forms) > 15
    assert not faults, "\n".join(faults)
