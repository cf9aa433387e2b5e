import re

import pytest
from django.test import Client
from django.urls import reverse

from tests.support.games import account

pytestmark = pytest.mark.django_db


def test_the_hosts_reset_link_lets_a_player_choose_a_password_once(admin_client):
    valeria, browser = account("valeria"), Client()
    page = admin_client.post(reverse("admin:games_user_reset", args=[valeria.pk])).text
    link = re.search(r'id="link" value="([^"]+)"', page)[1]

    form = browser.get(link).url
    browser.post(form, {"password1": "red-nails-1936", "password2": "red-nails-1936"})

    assert account("valeria").check_password("red-nails-1936")
    assert Client().get(link, follow=True).context["token_fail"]


def test_a_gm_cannot_make_a_reset_link(client):
    client.force_login(account("gm", is_staff=True))
    page = reverse("admin:games_user_reset", args=[account("valeria").pk])
    assert client.post(page).status_code == 403


@pytest.mark.parametrize("lookup", ["calendar_key__startswith", "seats__game__seed__startswith"])
def test_no_secret_can_be_guessed_through_a_filter(admin_client, lookup):
    users = reverse("admin:games_user_changelist")
    assert admin_client.get(users, {lookup: "a"}).status_code == 400
    assert admin_client.get(users, {"is_guest__exact": "1"}).status_code == 200
