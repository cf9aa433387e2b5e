"""Turning push on and off, and all that ends it."""

import pytest
from django.test import Client

from games import news
from games.accounts.deletion import delete_account
from games.models import User
from games.notices import tell
from hyboria.push import devices
from hyboria.push.models import Device, QueuedPush
from tests.support.forms import browser_of, forms_in
from tests.support.push import Phone, encoded

PAGE, LETTER = "/notices/devices/", "A letter has come from South."
PASSWORD, NEW_PASSWORD = "the-old-north-road", "a-long-road-home"


@pytest.fixture
def north(north):
    north.set_password(PASSWORD)
    north.save()
    return north


@pytest.fixture
def hears_a_letter(game, north, heard):
    return lambda: tell([north.pk], game, news.LetterArrived("South")) or heard() == [LETTER]


def press(client, button, **typed):
    form = next(each for each in forms_in(client.get(PAGE)) if each.button == button)
    form.send(client, **typed)
    return client.get(PAGE).text


def test_a_test_arrives_and_the_page_says_how_it_went(phone, heard, stand_in):
    assert "on its way to Firefox on Android" in press(phone.client, "Send a test")
    assert heard() == ["This is a test. Word of your games will come like this."]
    assert "last took a notification" in phone.client.get(PAGE).text
    stand_in.answer(403)
    press(phone.client, "Send a test")
    heard()
    assert "was refused" in phone.client.get(PAGE).text


def test_kinds_are_chosen_and_kept_when_the_browser_renews(game, north, phone, heard, stand_in):
    press(phone.client, "Save", kinds="letter")
    assert phone.offer(endpoint=stand_in.url("/push/new"), renewal="yes").json() == {"on": True}
    for each in (news.ReportReady(1), news.LetterArrived("South")):
        tell([north.pk], game, each)
    assert heard() == [LETTER]
    assert Device.objects.get().endpoint.endswith("/push/new")


def test_a_device_removed_from_another_stays_removed(north, phone, hears_a_letter):
    assert "gets no more" in press(browser_of(north), "Remove")
    assert phone.offer(renewal="yes").json() == {"on": False}
    assert not hears_a_letter()


@pytest.mark.parametrize("button", ["choose", "test", "remove"])
def test_nobody_else_can_touch_a_device(phone, button):
    before, south = list(Device.objects.values()), Client()
    south.force_login(User.objects.get(username="south"))
    answer = south.post(f"{PAGE}{button}/", {"device": before[0]["id"]}, follow=True)
    assert "no longer on your list" in answer.text
    assert "Android" not in answer.text
    assert list(Device.objects.values()) == before
    assert not QueuedPush.objects.exists()


def test_signing_out_ends_it(phone, hears_a_letter):
    assert hears_a_letter()
    phone.client.post("/accounts/logout/")
    assert not Device.objects.exists()


def test_another_account_on_the_browser_ends_it(phone, hears_a_letter):
    phone.client.force_login(User.objects.get(username="south"))
    assert not hears_a_letter()
    assert not Device.objects.exists()


def test_another_account_that_takes_the_subscription_gets_none_of_it(phone, hears_a_letter):
    south = User.objects.get(username="south")
    phone.client.cookies.clear()
    phone.subscribe(south)
    assert Device.objects.get().user == south
    assert not hears_a_letter()


def test_a_password_reset_ends_it(north, phone, hears_a_letter):
    north.set_password(NEW_PASSWORD)
    north.save()
    assert not hears_a_letter()
    assert not Device.objects.exists()


def test_a_change_of_password_keeps_only_the_device_that_made_it(
    north, phone, stand_in, hears_a_letter
):
    Phone(stand_in.url("/push/lost")).subscribe(north)
    fields = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert phone.client.post("/accounts/password/change/", fields).status_code == 302
    assert hears_a_letter()
    assert Device.objects.get().endpoint == phone.endpoint


def test_a_new_secret_key_ends_it_until_it_is_turned_on_again(
    north, phone, hears_a_letter, settings
):
    settings.SECRET_KEY = "the host has changed it"
    assert not hears_a_letter()
    assert not Device.objects.exists()
    phone.client.cookies.clear()
    phone.subscribe(north)
    assert hears_a_letter()


def test_a_deactivated_account_is_told_nothing(north, phone, hears_a_letter):
    User.objects.update(is_active=False)
    assert not hears_a_letter()


def test_devices_are_in_ones_data_and_go_with_the_account(north, phone):
    (device,) = phone.client.get("/accounts/data/").json()["devices"]
    assert device["name"] == "Firefox on Android"
    delete_account(north)
    assert not Device.objects.exists()


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"endpoint": "https://other.invalid/push"}, "only to the push services"),
        ({"endpoint": "https://discord.com/api/webhooks/1/a"}, "only to the push services"),
        ({"p256dh": encoded(b"\4" + b"\1" * 64)}, "not sound"),
        ({"p256dh": "é"}, "not sound"),
        ({"p256dh": ""}, "not sound"),
        ({"auth": "AAAA"}, "not sound"),
    ],
)
def test_a_bad_subscription_is_refused_and_the_good_one_kept(phone, no_network, changes, problem):
    answer = phone.offer(**changes)
    assert answer.status_code == 400
    assert problem in answer.json()["problem"]
    assert bytes(Device.objects.get(endpoint=phone.endpoint).public_key) == phone.public


def test_an_account_has_only_so_many_devices(north, phone, stand_in, monkeypatch):
    monkeypatch.setattr(devices, "MOST_DEVICES", 1)
    second = Phone(stand_in.url("/push/second"))
    second.client.force_login(north)
    assert "Remove one first" in second.offer().json()["problem"]
    assert phone.offer().json() == {"on": True}
