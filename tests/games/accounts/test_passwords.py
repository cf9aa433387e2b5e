import re
import unicodedata

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError

from games.accounts.passwords import make_first_gm, reset_link
from games.models import User
from tests.support.exports import command
from tests.support.processes import free_port

pytestmark = pytest.mark.django_db

OLD, NEW = "red nails at dusk", "a tower of ivory"


@pytest.fixture
def valeria(client):
    details = {"username": "valeria", "password1": OLD, "email": "v@example.org"}
    client.post("/accounts/signup/", details)
    client.logout()
    return User.objects.get()


def choose_password(client, link):
    form_address = client.get(link).url
    return client.post(form_address, {"password1": NEW, "password2": NEW})


def ask_for_reset(client, address="v@example.org"):
    return client.post("/accounts/password/reset/", {"email": address}, follow=True).text


def test_the_hosts_link_works_once(client, valeria):
    link = reset_link(valeria)
    choose_password(client, link)
    assert get_user(client).check_password(NEW)
    client.logout()
    assert "has been used or has run out" in client.get(link).text


def test_a_mailed_link_points_at_the_sites_own_address(client, valeria, settings, mailoutbox):
    settings.HYBORIA_MAIL, settings.SITE_URL = True, "https://hyboria.example.org"
    assert "on its way" in ask_for_reset(client)
    assert "valeria" in mailoutbox[0].body
    choose_password(client, re.search(r"https://hyboria.example.org(\S+)", mailoutbox[0].body)[1])
    assert get_user(client).check_password(NEW)


def test_without_mail_nobody_is_told_to_wait_for_it(client, valeria, mailoutbox):
    page = ask_for_reset(client)
    assert "sends no mail" in page
    assert "on its way" not in page
    assert not mailoutbox


def test_a_mail_server_that_is_down_is_owned_up_to(client, valeria, settings):
    settings.HYBORIA_MAIL = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    assert "could not be sent" in ask_for_reset(client)


def test_a_player_changes_her_password_and_stays_signed_in(client, valeria):
    client.force_login(valeria)
    change = {"oldpassword": OLD, "password1": NEW, "password2": NEW}
    client.post("/accounts/password/change/", change)
    assert get_user(client).check_password(NEW)


def test_a_new_address_needs_the_password_and_the_old_one_gets_no_more_links(
    client, valeria, settings, mailoutbox
):
    settings.HYBORIA_MAIL = True
    client.force_login(valeria)
    details = {"time_zone": "UTC", "email": "New@example.org"}
    assert "Give your present password" in client.post("/accounts/", details).text
    client.post("/accounts/", {**details, "password": OLD})
    client.logout()
    ask_for_reset(client, "v@example.org")
    ask_for_reset(client, "new@example.org")
    assert [mail.to for mail in mailoutbox] == [["new@example.org"]]


def test_an_address_that_the_host_removed_gets_no_links(client, valeria, settings, mailoutbox):
    settings.HYBORIA_MAIL = True
    User.objects.update(email="")
    ask_for_reset(client)
    assert not mailoutbox


def test_a_new_time_zone_needs_no_password(client, valeria):
    client.force_login(valeria)
    client.post("/accounts/", {"time_zone": "Asia/Tokyo", "email": valeria.email})
    assert get_user(client).time_zone == "Asia/Tokyo"


def test_the_first_gm_is_made_once_and_never_out_of_a_player():
    User.objects.create_user("GM")
    gm, password = make_first_gm()
    assert (gm.username, gm.is_superuser, gm.check_password(password)) == ("gm2", True, True)
    assert make_first_gm() is None


def test_the_command_makes_a_link_for_a_name_however_typed_but_not_for_a_closed_account():
    User.objects.create_user("Bêlit")
    User.objects.create_user("Thoth", is_active=False)
    assert "/reset/key/" in command("resetlink", unicodedata.normalize("NFD", "bêlit"))
    with pytest.raises(CommandError, match="No active player"):
        command("resetlink", "Thoth")
