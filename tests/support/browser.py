"""A real browser on a live server.

    def test_signing_in(page, sign_in, django_user_model):
        sign_in(page, django_user_model.objects.create_user("valeria"))
        page.goto("/accounts/")          # paths are relative to the live server
        assert_accessible(page)

`new_page()` gives a second person a browser of their own, and takes Playwright's context options,
as in `new_page(viewport=PHONE, color_scheme="dark")`.

A test fails if any of its pages logs an error: a script's, a missing file, a breach of the content
security policy, or an answer of 400 or more. A test that means to cause one reads
`console_errors` and clears it.
"""

import os
import shutil

import pytest

PHONE = {"width": 375, "height": 740}
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
# Chromium without its windows, each of which takes most of a second to open.
HEADLESS_SHELL = "chromium-headless-shell"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def chromium_program(*preferred):
    """The system's Chromium, or the one that HYBORIA_TEST_CHROMIUM names."""
    found = filter(None, map(shutil.which, (*preferred, *CHROMIUM_NAMES)))
    return os.environ.get("HYBORIA_TEST_CHROMIUM") or next(found, None)


@pytest.fixture(scope="session")
def browser():
    program = chromium_program(HEADLESS_SHELL)
    if not program:
        pytest.skip("Chromium is not installed; install it or set HYBORIA_TEST_CHROMIUM.")
    from playwright.sync_api import sync_playwright

    with pytest.MonkeyPatch.context() as patch:
        # Playwright keeps an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        with sync_playwright() as playwright:
            yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def console_errors():
    """The errors that this test's pages have logged. It must be empty when the test ends."""
    errors = []
    yield errors
    assert not errors, "The browser logged errors"


@pytest.fixture
def new_page(browser, live_server, console_errors):
    """Opens a page with cookies of its own."""
    contexts = []

    def note(message):
        if message.type == "error":
            console_errors.append(f"{message.text} ({message.location['url']})")

    def open_page(**options):
        # What passes through a service worker is hidden from `page.route`.
        usual = {"base_url": live_server.url, "service_workers": "block"}
        context = browser.new_context(**usual | options)
        contexts.append(context)
        context.set_default_timeout(20_000)
        context.on("console", note)
        context.on("weberror", lambda event: console_errors.append(str(event.error)))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def sign_in(live_server, settings):
    """`sign_in(page, user)` skips the form."""
    from django.test import Client

    def give_session(page, user):
        client = Client()
        client.force_login(user)
        name = settings.SESSION_COOKIE_NAME
        cookie = {"name": name, "value": client.cookies[name].value, "url": live_server.url}
        page.context.add_cookies([cookie])

    return give_session


def assert_accessible(page):
    """The page passes axe's checks, contrast included, and does not scroll sideways."""
    from axe_playwright_python.sync_playwright import Axe

    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    overflow = page.evaluate("document.documentElement.scrollWidth - innerWidth")
    assert overflow <= 0, f"{page.url} is {overflow} px wider than the window"
