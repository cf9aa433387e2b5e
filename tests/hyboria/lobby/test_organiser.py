"""Opening a game and running it from its page, and the links that are passed on."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.access import may_see_secrets
from games.joining import enter_draw, take_seat
from games.letters import writing
from games.models import Game
from games.motions import MotionKind
from games.refusal import Refusal
from hyboria.letters.inbox import inbox_of
from hyboria.lobby.organiser.new_game import OpenGameForm
from tests.support.forms import browser_of, form_in, form_on
from tests.support.games import PASSWORD, account, form, seat, start
from tests.support.services import at_once
from turns.voting import cast, propose

pytestmark = pytest.mark.django_db

HTML = {"Accept": "text/html"}


def open_game(client, **typed):
    sent = {"name": "Border War"} | typed
    return form_on(client, "/games/new/", "Open the game").send(client, follow=True, **sent)


def use(client, game, slug, button, **typed):
    control = form_on(client, f"/games/{game.pk}/organise/{slug}/", button)
    return control.send(client, follow=True, **typed)


@pytest.fixture
def ann():
    return browser_of(account("ann"))


def test_any_account_opens_a_team_game_and_sees_no_secrets(ann):
    page = open_game(ann, players=6, teams=2, interval=180)
    game = Game.objects.get()
    assert (game.organiser, game.interval) == (account("ann"), timedelta(minutes=3))
    assert sorted(game.seats.free().values_list("team", flat=True)) == [1, 1, 1, 2, 2, 2]
    assert game.invitation in page.text and "You organise this game" in page.text
    assert not (account("ann").is_staff or may_see_secrets(account("ann"), game))
    assert "Border War" in ann.get("/games/mine/").text


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ({"players": 5, "teams": 2}, "such as 4, 6, 8"),
        ({"players": 500}, "players at most"),
        ({"world": "../scenarios"}, "Select a valid choice"),
        ({"starts_at": "2001-01-01T00:00"}, "<details open>"),
    ],
)
def test_a_faulty_form_comes_back_with_what_was_typed(ann, typed, fault):
    page = open_game(ann, **typed).text
    assert fault in page and 'value="Border War"' in page
    assert not Game.objects.exists()


def test_the_host_sets_or_closes_the_limit_but_not_for_staff(ann, settings):
    settings.HYBORIA_GAMES_EACH = 1
    second = form_on(ann, "/games/new/", "Open the game")
    open_game(ann)
    assert "this site allows 1" in second.send(ann, name="Another").text
    Game.objects.update(finished_at=timezone.now())
    open_game(ann)
    settings.HYBORIA_GAMES_EACH = 0
    assert "only GMs open games" in browser_of(account("bob")).get("/games/new/").text
    assert "/games/new/" not in ann.get("/games/").text
    open_game(browser_of(account("gm", is_staff=True)))
    assert Game.objects.count() == 3


def test_opening_and_deleting_games_is_rate_limited(ann):
    for _ in range(10):
        open_game(ann)
        Game.objects.get().delete()
    assert "The limit is 10 new shared games" in open_game(ann).text


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_requests_that_come_together_keep_within_the_limit(settings):
    settings.HYBORIA_GAMES_EACH = 1
    ann, forms = account("ann"), [OpenGameForm({"name": "Ours", "players": 2}) for _ in range(4)]
    assert all(each.is_valid() for each in forms)
    results = at_once(*(lambda each=each: each.save(ann) for each in forms))
    assert (Game.objects.count(), sum(isinstance(each, Refusal) for each in results)) == (1, 3)


def test_a_guest_keeps_their_account_and_comes_back_to_the_form():
    guest = browser_of(account("guest-1", is_guest=True))
    keeping = guest.get("/games/new/", follow=True)
    button = "Keep my account"
    page = form_in(keeping, button).send(guest, follow=True, username="ann", password1=PASSWORD)
    assert "Open the game" in page.text


def test_an_anonymous_game_is_drawn_and_no_control_names_anybody(ann):
    open_game(ann, anonymous="on", allotment="pick")
    game = Game.objects.get()
    for name in ("ann", "zenobia"):
        enter_draw(game, account(name), [])
    for address in ("", "organise/remove/", "organise/hand-over/"):
        assert "zenobia" not in ann.get(f"/games/{game.pk}/{address}").text
    assert ">ann<" not in browser_of(account("zenobia")).get(f"/games/{game.pk}/").text


def test_a_game_is_run_from_its_page_and_every_act_is_logged_and_told(ann):
    open_game(ann, players=2)
    game, bob = Game.objects.get(), account("bob")
    assert "Nobody has joined" in use(ann, game, "start", "Start now").text
    take_seat(game, game.seats.free().first().kingdom, bob)
    use(ann, game, "room", "Make room for more", players=4)
    assert game.seats.free().count() == 3
    use(ann, game, "start", "Start now")
    use(ann, game, "pause", "Pause", reason="Flu")
    use(ann, game, "resume", "Resume")
    use(ann, game, "deadline", "Move the deadline", extension=3600)
    use(ann, game, "pace", "Change the pace", interval=3 * 86400)
    use(ann, game, "options", "Change the options", house_rules="No pacts.")
    use(ann, game, "announce", "Announce", text="Play on.")
    use(ann, game, "invitation", "Renew the invitation")
    use(ann, game, "hand-over", "Hand over the office", heir="bob")

    lines, notices = [act.text for act in game.acts.all()], [n.text for n in bob.notices.all()]
    assert sum("organiser" in line for line in lines) == 10
    assert sum("organiser" in notice for notice in notices) == 9  # the start has its own notice
    assert not any("GM" in text for text in lines + notices)
    assert ann.get(f"/games/{game.pk}/organise/pause/").status_code == 404


def test_a_second_tab_extends_nothing_unseen(ann):
    game = start(gms=[], organiser=account("ann"), interval=timedelta(days=1))
    stale = form_on(ann, f"/games/{game.pk}/organise/deadline/", "Move the deadline")
    use(ann, game, "deadline", "Move the deadline", extension=3600)
    deadline = game.current_turn().deadline
    assert "Nothing was saved" in stale.send(ann, extension=3600).text
    assert game.current_turn().deadline == deadline


def test_a_reported_letter_reaches_the_host_and_not_the_organiser():
    host = account("host", is_staff=True, is_superuser=True)
    game = start(("WEST", "EAST", "HILL"), gms=[], organiser=account("hill"), contact="open")
    west, east = seat(game, "WEST"), seat(game, "EAST")
    writing.complain(inbox_of(east), writing.send(inbox_of(west), east, "Ghoul!"), "Rude")
    assert "reported a letter" in host.notices.get().text
    assert not account("hill").notices.filter(kind="trouble").exists()


def test_every_player_has_the_invitation_and_an_onlooker_has_not():
    game = start(listed=True)
    assert game.invitation in browser_of(account("east")).get(f"/games/{game.pk}/").text
    for onlooker in (browser_of(account("ann")), browser_of()):
        assert game.invitation not in onlooker.get(f"/games/{game.pk}/").text


@pytest.mark.parametrize("page", ["", "report/", "map/?turn=1", "sheet/", "letters/", "dossiers/"])
def test_a_link_leads_through_sign_in_and_back(game, page):
    client, address = browser_of(), f"/games/{game.pk}/{page}"
    signing_in = client.get(address, headers=HTML, follow=True)
    back = form_in(signing_in, "Sign in").send(client, login="west", password=PASSWORD)
    assert back.url == address
    assert client.get(address, follow=True).status_code == 200


@pytest.mark.parametrize("page", ["", "report/", "map/", "record/", "manual/", "organise/pause/"])
def test_no_answer_shows_whether_an_unlisted_game_exists(game, ann, page):
    for number in (game.pk, game.pk + 1):
        address = f"/games/{number}/{page}"
        assert browser_of().get(address, headers=HTML).url == f"/accounts/login/?next={address}"
        answer = ann.get(address, headers=HTML)
        assert (answer.status_code, "needs an invitation" in answer.text) == (404, True)
        assert game.name not in answer.text


def test_a_script_is_refused_and_not_handed_the_sign_in_page(client, game):
    for headers in ({"HX-Request": "true"}, {"Sec-Fetch-Mode": "cors"}):
        assert client.get(f"/games/{game.pk}/chronicle/", headers=headers).status_code == 404


def test_a_players_page_of_a_listed_game_points_a_stranger_to_the_games_own(ann):
    game = start(listed=True)
    assert f'href="/games/{game.pk}/"' in ann.get(f"/games/{game.pk}/report/").text


def test_the_invitation_outlives_a_session_that_is_lost_in_signing_up():
    game = form(listed=False)
    page = browser_of().get(f"/join/{game.invitation}/", follow=True).text
    onward = f"/accounts/signup/?next=/join/{game.invitation}/"
    assert onward in page
    client = browser_of()
    signing_up = form_on(client, onward, "Sign up")
    back = signing_up.send(client, follow=True, username="ann", password1=PASSWORD)
    assert "Choose your kingdom" in back.text


def masthead_links(page):
    account_nav = page.text.partition('class="account-nav"')[2].partition("</nav>")[0]
    return re.findall(r'href="([^"]+)"', account_nav)


def test_the_mastheads_links_keep_the_way_to_the_game():
    game, client = form(listed=False), browser_of()
    for address in (f"/games/{game.pk}/", f"/join/{game.invitation}/"):
        assert masthead_links(client.get(address, headers=HTML, follow=True)) == [
            f"/accounts/login/?next={address}",
            f"/accounts/signup/?next={address}",
        ]
    assert masthead_links(client.get("/")) == ["/accounts/login/", "/accounts/signup/"]


def organised_by_west(**options):
    return start(gms=[], organiser=account("west"), interval=timedelta(days=2), **options)


def test_resume_is_offered_only_for_a_pause_that_the_organiser_can_end():
    game, west = organised_by_west(), browser_of(account("west"))
    assert "organise/resume/" in use(west, game, "pause", "Pause").text
    use(west, game, "resume", "Resume")
    vote = propose(seat(game, "WEST"), 1, MotionKind.PAUSE, span=timedelta(days=1))
    cast(seat(game, "EAST"), vote.pk, agreed=True)
    assert "organise/resume/" not in west.get(f"/games/{game.pk}/").text


def test_a_former_organisers_old_tab_says_what_happened():
    game, west = organised_by_west(), browser_of(account("west"))
    old_tab = form_on(west, f"/games/{game.pk}/organise/pause/", "Pause")
    use(west, game, "hand-over", "Hand over the office", heir="east")
    answer = old_tab.send(west)
    assert (answer.status_code, "the office has passed" in answer.text) == (404, True)
    assert not Game.objects.get().is_paused


def test_whoever_resigns_is_not_sent_to_a_gm_that_the_game_lacks():
    game, west = organised_by_west(), browser_of(account("west"))
    asked = west.get(f"/games/{game.pk}/seat/resign/")
    assert "You cannot join The Marches again" in asked.text
    assert "becomes the organiser" in asked.text
    form_in(asked, "Resign").send(west)
    assert "you cannot join it again" in west.get(f"/games/{game.pk}/").text


def test_an_organiser_is_warned_that_withdrawing_costs_the_office(ann):
    open_game(ann, anonymous="on")
    page = form_on(ann, f"/games/{Game.objects.get().pk}/", "Enter the draw").send(ann, follow=True)
    assert "becomes the organiser" in page.text


def test_a_player_sees_who_is_ready_before_the_controls_and_the_invitation():
    game = organised_by_west()
    page = browser_of(account("west")).get(f"/games/{game.pk}/").text
    parts = ("You rule", "Players</h2>", "The players decide", "You organise", "Invitation link")
    assert sorted(parts, key=page.index) == list(parts)
