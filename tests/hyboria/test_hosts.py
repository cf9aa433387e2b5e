"""What differs from host to host: proxies, code pages, disks and browsers."""

import os
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest
from allauth.account.adapter import get_adapter

from hyboria import environment
from tests.support.games import MARCHES
from tests.support.hosted import compose_services
from tests.support.processes import HYBORIA, ROOT, free_port, site_environment


@pytest.mark.parametrize(
    ("proxies", "header", "address"),
    [
        (2, "192.0.2.9, 192.0.2.1, 192.0.2.2", "192.0.2.1"),
        (2, "192.0.2.1", "192.0.2.1"),
        (3, "[2001:db8::1]:443, 192.0.2.2", "2001:db8::1"),
        (2, "unknown, 192.0.2.2", "127.0.0.1"),
        (2, "", "127.0.0.1"),
        (0, "192.0.2.1", "127.0.0.1"),
    ],
)
def test_any_forwarded_header_gives_an_address(rf, settings, proxies, header, address):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    assert get_adapter().get_client_ip(rf.get("/", HTTP_X_FORWARDED_FOR=header)) == address


def test_one_signs_in_past_fewer_proxies_than_the_host_named(client, django_user_model, settings):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 2
    django_user_model.objects.create_user("valeria", password="a-long-road-77")
    fields = {"login": "valeria", "password": "a-long-road-77"}
    client.post("/accounts/login/", fields, HTTP_X_FORWARDED_FOR="192.0.2.1")
    assert "_auth_user_id" in client.session


def proxy_says(address, tmp_path, command):
    variables = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "HYBORIA_URL": address}
    done = subprocess.run(command, env=variables, capture_output=True, text=True, timeout=60)
    return done.stdout + done.stderr


def composes_proxy(old, new):
    command = compose_services()["proxy"]["command"]
    return [part.replace("$$", "$").replace(old, new) for part in command]


@pytest.mark.parametrize("ending", ["", "/", "// "])
def test_composes_caddy_takes_an_address_with_a_trailing_slash(tmp_path, ending):
    said = proxy_says(f"https://a.example:8443{ending}", tmp_path, composes_proxy("caddy", "echo"))
    assert said == "reverse-proxy --from https://a.example:8443 --to web:8000\n"
    if not shutil.which("caddy"):
        pytest.skip("Caddy is not installed.")
    # Once started, this command listens on every interface and may add to the system's trusted
    # certificates. It reads --to after --from, so a faulty --to stops it just before that.
    stopped = composes_proxy("web:8000", "http://127.0.0.1/path")
    address = f"http://:{free_port()}"
    assert "invalid upstream address" in proxy_says(address + ending, tmp_path, stopped)
    assert "paths are not allowed" in proxy_says(f"{address}/path", tmp_path, stopped)


def test_commands_write_utf8_whatever_the_code_page(tmp_path):
    folder = shutil.copytree(MARCHES, tmp_path / "Мир")
    (folder / "routes.toml").write_text('"дорога" = 1', encoding="utf-8")
    done = subprocess.run(
        [*HYBORIA, "scenario", "check", folder],
        env=site_environment(PYTHONIOENCODING="cp1252"),
        capture_output=True,
    )
    assert "routes.toml: дорога: There is no such field." in done.stdout.decode()
    assert "Мир has 1 fault." in done.stderr.decode()


def test_sqlite_flushes_the_drives_own_cache(tmp_path):
    config = environment.database(tmp_path)
    with closing(sqlite3.connect(config["NAME"])) as database:
        database.executescript(config["OPTIONS"]["init_command"])
        assert database.execute("PRAGMA fullfsync").fetchone() == (1,)
        assert database.execute("PRAGMA synchronous").fetchone() == (2,)


def test_no_colour_needs_a_function_that_safari_lacks_before_17_5():
    files = [*(ROOT / "static").rglob("*.css"), *(ROOT / "templates").rglob("*.html")]
    assert [path.name for path in files if "light-dark(" in path.read_text()] == []
    styles = "".join(path.read_text() for path in files)
    by_day = re.findall(r"var\(--light, [^)]+\)( var\(--dark, )?", styles)
    assert by_day and all(by_day)


def test_the_theme_follows_the_system_then_the_switch_and_paper_is_light(new_page):
    page = new_page()
    page.goto("/manual/")
    ink = {"light": "rgb(38, 31, 23)", "dark": "rgb(235, 225, 204)"}
    for system in ink:
        for chosen in (None, *ink):
            page.evaluate(
                "theme => theme ? document.documentElement.dataset.theme = theme"
                " : delete document.documentElement.dataset.theme",
                chosen,
            )
            page.emulate_media(media="screen", color_scheme=system)
            assert page.evaluate("getComputedStyle(document.body).color") == ink[chosen or system]
            page.emulate_media(media="print")
            accent = "getComputedStyle(document.body).getPropertyValue('--accent').trim()"
            assert page.evaluate(accent) == "#8f2a1b"
