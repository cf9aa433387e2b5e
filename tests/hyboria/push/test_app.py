"""The installed app and its service worker, in Chromium.

Chromium subscribes only through Google, so the page's `PushManager` is replaced by one that gives
the stand-in's address. The worker is the real one, and is handed pushes by the DevTools protocol.
"""

import json
import struct

import pytest

from games import news
from games.notices import tell
from hyboria.push.keys import public_key
from hyboria.push.models import Device
from tests.support.browser import PHONE, QUIET, assert_accessible, chromium_program
from tests.support.games import seat, start
from tests.support.outbound import deliver_all
from tests.support.processes import wait_until
from tests.support.push import Phone, decoded

PUSH_MANAGER = """(given) => {
  const held = () => {
    const endpoint = localStorage.endpoint;
    const unsubscribe = async () => delete localStorage.endpoint;
    return endpoint ? { endpoint, unsubscribe, toJSON: () => ({ ...given, endpoint }) } : null;
  };
  PushManager.prototype.getSubscription = async () => held();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.siteKey = JSON.stringify([...applicationServerKey]);
    localStorage.endpoint = `${given.endpoint}/${crypto.randomUUID()}`;
    return held();
  };
}"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, body, data }) => [title, body, data.url])"""


@pytest.fixture
def app(browser, live_server, tmp_path, transactional_db, console_errors):
    """A page with a profile on disk, since Chromium installs nothing in a private window."""
    context = browser.browser_type.launch_persistent_context(
        tmp_path,
        executable_path=chromium_program(),
        args=QUIET,
        base_url=live_server.url,
        viewport=PHONE,
        permissions=["notifications"],
    )
    context.on("console", lambda said: said.type == "error" and console_errors.append(said.text))
    context.on("weberror", lambda event: console_errors.append(str(event.error)))
    yield context.pages[0]
    context.close()


@pytest.fixture
def handset(app, north, sign_in, stand_in):
    phone = Phone(stand_in.url("/push"))
    given = json.dumps({"endpoint": phone.endpoint, "keys": phone.keys})
    app.context.add_init_script(f"if (window.PushManager) ({PUSH_MANAGER})({given})")
    sign_in(app, north)
    return phone


def open_with_worker(page, address):
    page.goto(address)
    wait_until(lambda: page.evaluate("!!navigator.serviceWorker.controller"), "the worker")


def turn_on(page):
    page.get_by_role("button", name="Turn on notifications").click()
    page.get_by_text("Notifications are on for this device.").wait_for()


def hand_to_worker(page, origin, message):
    tools, found = page.context.new_cdp_session(page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"]))
    tools.send("ServiceWorker.enable")
    wait_until(lambda: page.evaluate("true") and found, "the registration")
    push = {"origin": origin, "registrationId": found[0]["registrationId"], "data": message}
    with page.context.service_workers[0].expect_event("console"):
        page.context.service_workers[0].evaluate(TELL_WHEN_SHOWN)
        tools.send("ServiceWorker.deliverPushMessage", push)


# Chromium loses a notification if it is asked for its list while that one is being shown.
TELL_WHEN_SHOWN = """() => {
  const show = ServiceWorkerRegistration.prototype.showNotification.bind(registration);
  registration.showNotification = (...given) => show(...given).then(() => console.log("shown"));
}"""


def test_chromium_would_install_the_site(app, client):
    open_with_worker(app, "/")
    tools = app.context.new_cdp_session(app)
    assert tools.send("Page.getAppManifest")["errors"] == []
    assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    icons = client.get("/manifest.webmanifest").json()["icons"]
    apple = app.locator("link[rel=apple-touch-icon]").get_attribute("href")
    assert "maskable" in {icon["purpose"] for icon in icons}
    for icon in [*icons, {"src": apple, "sizes": "180x180"}]:
        size = struct.unpack("!II", app.request.get(icon["src"]).body()[16:24])
        assert "{}x{}".format(*size) == icon["sizes"]


def test_offline_there_is_a_plain_page_and_no_private_one(app, handset):
    open_with_worker(app, "/notices/")
    app.goto("/accounts/")
    kept = app.evaluate("""async () => {
      const all = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
      return (await Promise.all(all.map((cache) => cache.keys()))).flat().map(({ url }) => url);
    }""")
    assert [url.rpartition("/offline")[2] for url in kept] == ["/"]

    app.context.set_offline(True)
    app.goto("/accounts/")
    assert app.locator("h1").inner_text() == "Hyboria cannot be reached"
    assert "north" not in app.content().lower()
    assert_accessible(app)
    app.context.set_offline(False)
    app.get_by_role("link", name="Try again").click()
    app.get_by_role("heading", name="Your account").wait_for()


def test_from_the_button_to_a_notification_and_its_page(
    app, handset, game, north, stand_in, live_server
):
    open_with_worker(app, "/notices/devices/")
    turn_on(app)
    assert bytes(json.loads(app.evaluate("localStorage.siteKey"))) == decoded(public_key())
    assert_accessible(app)

    tell([north.pk], None, news.GameDeleted("<b>Table</b>"))
    deliver_all()
    hand_to_worker(app, live_server.url, handset.decrypt(stand_in.received[0].body).decode())
    assert app.evaluate(SHOWN) == [["Hyboria", north.notices.get().text, "/notices/"]]

    # No tool can touch a notification, and only a touch lets a worker open a window.
    opened = app.context.service_workers[0].evaluate("""async () => {
      const [notification] = await registration.getNotifications();
      return new Promise((resolve) => {
        clients.openWindow = async (address) => resolve(address);
        dispatchEvent(new NotificationEvent("notificationclick", { notification }));
      });
    }""")
    assert opened == f"{live_server.url}/notices/"


def test_a_push_that_cannot_be_read_still_shows(app, live_server):
    open_with_worker(app, "/")
    hand_to_worker(app, live_server.url, "no JSON")
    assert app.evaluate(SHOWN) == [["Hyboria", "You have a new notice.", "/notices/"]]


def test_a_lost_subscription_is_renewed_and_signing_out_ends_it(app, handset):
    open_with_worker(app, "/notices/")
    turn_on(app)
    first = Device.objects.get().endpoint
    app.evaluate("delete localStorage.endpoint")
    with app.expect_response("**/devices/add/"):
        app.reload()
    assert first != Device.objects.get().endpoint == app.evaluate("localStorage.endpoint")

    app.get_by_role("button", name="Sign out").click()
    app.get_by_role("link", name="Sign in").first.wait_for()
    wait_until(lambda: not app.evaluate("localStorage.endpoint"), "the browser to unsubscribe")
    assert not Device.objects.exists()


def test_going_back_to_a_page_from_before_leaves_notifications_on(app, handset):
    open_with_worker(app, "/manual/")
    app.goto("/notices/")
    turn_on(app)
    app.go_back()
    app.evaluate("navigator.serviceWorker.register('/service-worker.js').then(() => {})")
    assert app.evaluate("localStorage.endpoint") == Device.objects.get().endpoint


def test_a_refusal_is_shown(app, handset, settings, console_errors):
    settings.HYBORIA_SEND_TO = []
    open_with_worker(app, "/notices/")
    app.get_by_role("button", name="Turn on notifications").click()
    app.get_by_role("alert").get_by_text("only to the push services").wait_for()
    assert not app.evaluate("localStorage.endpoint")
    assert "400" in console_errors.pop()


def test_a_shared_games_page_asks_until_it_is_told_not_to(app, sign_in):
    game = start(("WEST", "EAST"))
    sign_in(app, seat(game, "WEST").player)
    app.goto(f"/games/{game.pk}/")
    assert app.get_by_role("button", name="Turn on notifications").is_visible()
    assert_accessible(app)
    app.get_by_role("button", name="Hide this").click()
    app.reload()
    assert app.locator("[data-push-prompt]").is_hidden()


@pytest.mark.parametrize(
    ("disguise", "advice"),
    [
        (
            "delete window.PushManager; navigator.standalone = false;"
            "Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })",
            "Add to Home Screen",
        ),
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "HTTPS"),
        ("Object.defineProperty(Notification, 'permission', { value: 'denied' })", "blocks"),
    ],
    ids=["iPhone", "plain HTTP", "blocked"],
)
def test_a_browser_that_cannot_subscribe_is_told_why(page, sign_in, north, disguise, advice):
    page.add_init_script(disguise)
    sign_in(page, north)
    page.goto("/notices/")
    assert advice in page.locator("[data-when]:visible").inner_text()
