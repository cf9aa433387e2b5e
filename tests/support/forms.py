"""Filling in and sending a page's forms as a browser does, with Django's test client.

form = form_on(client, "/accounts/tokens/", "Make a token")
form.send(client, name="My bot")
"""

from dataclasses import dataclass
from urllib.parse import urljoin

import lxml.html
from django.test import Client


@dataclass(frozen=True)
class PageForm:
    """A form, and one of its buttons."""

    page: str
    action: str
    button: str
    values: dict  # what is sent if nothing is touched: a list for each name
    controls: dict  # the elements that a person can change, by name

    def send(self, client, *, follow=False, **typed):
        return client.post(self.action, self.values | typed, follow=follow)


def browser_of(user=None):
    client = Client(enforce_csrf_checks=True)
    if user:
        client.force_login(user)
    return client


def forms_in(response):
    """Every form that is posted, once for each of its buttons."""
    if response.streaming or "text/html" not in response.get("Content-Type", ""):
        return
    page = response.wsgi_request.get_full_path()
    document = lxml.html.document_fromstring(response.text or "<p>")
    for form in document.xpath("//form[@method='post']"):
        values = {}
        for name, value in form.form_values():
            values.setdefault(name, []).append(value.removeprefix("\n").replace("\n", "\r\n"))
        shown = [each for each in form.inputs if each.get("type") not in ("hidden", "submit")]
        controls = {each.name: each for each in shown if each.name}
        buttons = form.xpath(".//button[not(@type='button')] | .//input[@type='submit']")
        sent_by_script = [lxml.html.Element("button")] if "hidden" in form.attrib else []
        for button in buttons or sent_by_script:
            pressed = {button.get("name"): [button.get("value", "")]} if button.get("name") else {}
            action = urljoin(page, button.get("formaction") or form.get("action") or "")
            label = button.text_content().strip() or button.get("value", "")
            yield PageForm(page, action, label, values | pressed, controls)


def form_in(response, button):
    return next(form for form in forms_in(response) if form.button == button)


def form_on(client, address, button):
    return form_in(client.get(address, follow=True), button)
