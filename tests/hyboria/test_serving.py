"""The site as a host starts it: real processes, real sockets."""

import re
import socket
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

from django.templatetags.static import static

from games.downtime import sweep_is_alive
from kingdoms.reporting.stored import report_text
from tests.support.games import MARCHES, run, start, write
from tests.support.hosted import compose_services
from tests.support.processes import HYBORIA, Process, free_port, run_hyboria, site_environment
from tests.support.services import postgres_programs, private_postgres, scratch_database

PROXY = {
    "Host": "hyboria.example.org",
    "Origin": "https://hyboria.example.org",
    "X-Forwarded-Proto": "https",
    "X-Forwarded-For": "127.0.0.9",
}


def fetch(port, path, headers=None, form=None):
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        headers = {"Content-Type": "application/x-www-form-urlencoded", **(headers or {})}
        connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
        answer = connection.getresponse()
        answer.cookies = SimpleCookie("; ".join(answer.headers.get_all("Set-Cookie", [])))
        answer.read()
        return answer


def sign_in_as_gm(port, output, headers):
    """The session cookie given for the password in `output`."""
    password = re.search(r"Password: (\S+)", output)[1]
    token = fetch(port, "/accounts/login/", headers).cookies["csrftoken"].value
    form = {"login": "gm", "password": password, "csrfmiddlewaretoken": token}
    answer = fetch(port, "/accounts/login/", {**headers, "Cookie": f"csrftoken={token}"}, form)
    return answer.cookies["sessionid"]


def serve(log, *arguments, **variables):
    environment = site_environment(HYBORIA_DATA=log.parent / "data", **variables)
    return Process([*HYBORIA, "serve", *map(str, arguments)], log, env=environment)


def wait_for_address(server):
    server.wait_until(lambda: "Ctrl+C" in server.output, "the server")


def test_the_embedded_site_from_first_start_to_a_proxy(tmp_path):
    port = free_port()
    with serve(tmp_path / "first.log", "--host", "0.0.0.0", "--port", port) as first:
        wait_for_address(first)
        assert f"http://127.0.0.1:{port}/" in first.output
        assert fetch(port, "/static/css/site.css").status == 200
        style = fetch(port, static("css/site.css"), {"Accept-Encoding": "gzip"})
        assert style.headers["Content-Encoding"] == "gzip"
        assert "immutable" in style.headers["Cache-Control"]
        lan = {"Host": f"study.local:{port}", "Origin": f"http://study.local:{port}"}
        assert not sign_in_as_gm(port, first.output, lan)["secure"]
        assert run_hyboria("health", HYBORIA_DATA=tmp_path / "data").returncode == 0
        assert first.stop() == 0

    with serve(tmp_path / "second.log", "--port", port, HYBORIA_URL=PROXY["Origin"]) as second:
        wait_for_address(second)
        assert "Password" not in second.output
        assert sign_in_as_gm(port, first.output, PROXY)["secure"]
        assert fetch(port, "/healthz").status == 200
        assert fetch(port, "/accounts/login/", {**PROXY, "Host": "study.local"}).status == 400


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        result = run_hyboria("serve", "--port", port, HYBORIA_DATA=tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith(f"hyboria: Port {port} is in use.")
    assert result.stderr.count("\n") == 1


def test_the_hosted_stack_comes_up_by_the_compose_files_own_commands(hosted):
    hosted.environment["HYBORIA_URL"] = PROXY["Origin"]
    setup = hosted.run("setup")
    assert not hosted.healthy("worker")
    hosted.start("web", "worker", "beat")
    assert sign_in_as_gm(urlsplit(hosted.url).port, setup.stdout, PROXY)["secure"]
    hosted.processes["worker"].wait_until(sweep_is_alive, "the first sweep")
    assert hosted.healthy("worker")


def test_postgresql_is_reached_by_its_socket_and_health_follows_it(tmp_path):
    port = free_port()
    with private_postgres() as postgres:
        url = compose_services()["web"]["environment"]["DATABASE_URL"].replace(
            "/hyboria?host=/var/run/postgresql",
            f"/postgres?host={postgres.log.parent}&port={urlsplit(postgres.url).port}",
        )
        assert "hyboria setup" in run_hyboria("resetgm", DATABASE_URL=url).stderr
        assert run_hyboria("setup", DATABASE_URL=url).returncode == 0
        with serve(tmp_path / "log", "--port", port, DATABASE_URL=url) as server:
            wait_for_address(server)
            assert fetch(port, "/healthz").status == 200
            postgres.stop()
            assert fetch(port, "/healthz").status == 503
            postgres.start()
            server.wait_until(lambda: fetch(port, "/healthz").status == 200, "health")


def test_a_game_restored_from_a_postgresql_dump_plays_on_alike(
    postgres_db, postgres_url, postgres_server
):
    game = start()
    run(game)
    write(game, "WEST", "WEST-1 Actively Rule")
    programs = postgres_programs()
    dump = subprocess.check_output([programs / "pg_dump", "--format=custom", postgres_url])
    with scratch_database(postgres_server) as url:
        restore = [programs / "pg_restore", "--single-transaction", "--dbname", url]
        subprocess.run(restore, input=dump, check=True)
        assert run_hyboria("runturn", game.pk, DATABASE_URL=url).returncode == 0
        restored = run_hyboria("report", game.pk, "WEST", DATABASE_URL=url).stdout
    run(game)
    assert restored.strip() == report_text(game, "WEST", 2).strip()


def test_a_game_restored_from_a_sqlite_backup_plays_on_alike(tmp_path):
    site, restored = tmp_path / "site", tmp_path / "restored"
    restored.mkdir()
    run_hyboria("newgame", "Kept", "--scenario", MARCHES, HYBORIA_DATA=site)
    run_hyboria("backup", restored / "hyboria.sqlite3", HYBORIA_DATA=site)
    reports = set()
    for data in (site, restored):
        assert run_hyboria("runturn", "Kept", HYBORIA_DATA=data).returncode == 0
        reports.add(run_hyboria("report", "Kept", "WEST", HYBORIA_DATA=data).stdout)
    (report,) = reports
    assert "turn 1" in report
