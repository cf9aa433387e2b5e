import pytest
from django.core.exceptions import ImproperlyConfigured

from hyboria import environment


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" https://Hyboria.Example.org/ ", "https://hyboria.example.org"),
        ("https://hyboria.example.org:443", "https://hyboria.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_sites_address_is_read_as_a_browser_would_send_it(monkeypatch, typed, meant):
    monkeypatch.setenv("HYBORIA_URL", typed)
    assert environment.site_address().geturl() == meant


@pytest.mark.parametrize("typed", ["example.org", "https://", "http://a:b", "https://a.org/game"])
def test_an_address_that_cannot_work_is_refused(monkeypatch, typed):
    monkeypatch.setenv("HYBORIA_URL", typed)
    with pytest.raises(ImproperlyConfigured, match="HYBORIA_URL"):
        environment.site_address()


def test_a_misspelt_switch_is_refused_and_not_taken_for_off(monkeypatch):
    monkeypatch.setenv("HYBORIA_SIGNUP", "opne")
    with pytest.raises(ImproperlyConfigured, match="on or off"):
        environment.switch("HYBORIA_SIGNUP", True)


def test_each_site_makes_a_private_key_of_its_own_and_keeps_it(tmp_path):
    key = environment.secret_key(tmp_path / "one")
    assert key == environment.secret_key(tmp_path / "one")
    assert key != environment.secret_key(tmp_path / "two")
    assert (tmp_path / "one" / "secret-key").stat().st_mode & 0o077 == 0


def test_a_mail_server_is_read_from_its_url(monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp+tls://gm%40example.org:p%40ss@mail.example.org:587")
    mail = environment.mail()
    assert (mail["EMAIL_HOST_USER"], mail["EMAIL_HOST_PASSWORD"]) == ("gm@example.org", "p@ss")
    assert mail["EMAIL_USE_TLS"]
