"""Real PostgreSQL and Redis.

`postgres_url` is a new, migrated database and `redis_url` a new, empty server, each for one test.
Both servers are started privately, on free ports, and a test skips if a program is missing.
HYBORIA_TEST_POSTGRES_URL names a PostgreSQL server to use instead; tests make and drop
databases of their own on it.

A test marked `postgres` has Django itself on PostgreSQL, in every thread, with real commits:

    @pytest.mark.postgres
    def test_two_clicks_run_one_turn():
        game = ...
        results = at_once(lambda: run(game), lambda: run(game))

Its fixtures that need a database must ask for `transactional_db`, or for nothing; never for `db`.
"""

import os
import shutil
import signal
import subprocess
import tempfile
import threading
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import pytest

from tests.support.processes import Process, free_port, run_hyboria


def at_once(*calls):
    """Release the calls together, each with its own thread and connection.

    Returns, in order, what each returned or the exception it raised.
    """
    from django.db import connections

    barrier = threading.Barrier(len(calls))

    def run(call):
        try:
            connections["default"].ensure_connection()
            barrier.wait(30)
            return call()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(calls)) as pool:
        futures = [pool.submit(run, call) for call in calls]
    return [future.exception() or future.result() for future in futures]


def postgres_programs() -> Path:
    """The folder of PostgreSQL's programs, which Debian keeps off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    if not found:
        pytest.skip("PostgreSQL is not installed; install it or set HYBORIA_TEST_POSTGRES_URL.")
    return Path(found).resolve().parent


@contextmanager
def private_postgres(*, fsync: bool = False) -> Iterator[Process]:
    """A server of our own, as a Process with a `url`. A test may stop and start it."""
    programs, port = postgres_programs(), free_port()
    with tempfile.TemporaryDirectory(prefix="hyboria-postgres-") as folder:
        options: dict[str, Any] = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        create: list[str | Path] = [
            programs / "initdb",
            "-D",
            "data",
            "-U",
            "hyboria",
            "-A",
            "trust",
            "-E",
            "UTF8",
        ]
        subprocess.run([*create, "--no-locale", "-N"], check=True, capture_output=True, **options)
        serve: list[str | Path] = [programs / "postgres", "-D", "data", "-k", folder]
        serve += ["-h", "127.0.0.1", "-p", str(port), "-c", f"fsync={fsync}"]
        ready: list[str | Path] = [
            programs / "pg_isready",
            "-q",
            "-h",
            "127.0.0.1",
            "-p",
            str(port),
        ]
        with Process(serve, Path(folder, "log"), signal.SIGINT, **options) as server:
            server.wait_until(lambda: subprocess.call(ready) == 0, "PostgreSQL")
            server.url = f"postgres://hyboria@127.0.0.1:{port}/postgres"
            yield server


@contextmanager
def scratch_database(server_url: str, template_url: str | None = None) -> Iterator[str]:
    """The URL of a new database: empty, or a copy of another."""
    import psycopg

    name = f"hyboria_test_{uuid.uuid4().hex}"
    template = urlsplit(template_url).path[1:] if template_url else "template0"
    with psycopg.connect(server_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
    finally:
        with psycopg.connect(server_url, autocommit=True) as server:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def postgres_server():
    if url := os.environ.get("HYBORIA_TEST_POSTGRES_URL"):
        yield url
    else:
        with private_postgres() as server:
            yield server.url


@pytest.fixture(scope="session")
def postgres_template(postgres_server):
    with scratch_database(postgres_server) as url:
        migration = run_hyboria("migrate", DATABASE_URL=url)
        assert migration.returncode == 0, migration.stderr
        yield url


@pytest.fixture
def postgres_url(postgres_server, postgres_template):
    with scratch_database(postgres_server, postgres_template) as url:
        yield url


@pytest.fixture
def postgres_db(postgres_url, django_db_setup, django_db_blocker):
    """Points Django's default database at `postgres_url`. The `postgres` mark asks for this."""
    import environ
    from django.contrib.contenttypes.models import ContentType
    from django.db import connections

    usual_settings, usual_connection = connections.settings["default"], connections["default"]
    config = {"OPTIONS": {}, **environ.Env.db_url_config(postgres_url)}
    connections.settings["default"] = {**usual_settings, **config}
    connections["default"] = connections.create_connection("default")
    ContentType.objects.clear_cache()
    with django_db_blocker.unblock():
        yield
    connections["default"].close()
    connections.settings["default"], connections["default"] = usual_settings, usual_connection
    ContentType.objects.clear_cache()


# For a test on both: `request.getfixturevalue(database)`.
DATABASES = ["db", pytest.param("postgres_db", marks=pytest.mark.postgres)]


@pytest.fixture(autouse=True)
def _postgres_mark(request):
    if request.node.get_closest_marker("postgres"):
        request.getfixturevalue("postgres_db")


@contextmanager
def private_redis(folder: Path) -> Iterator[Process]:
    """A Process with a `url`. A test may kill it and start it again, empty."""
    if not shutil.which("redis-server"):
        pytest.skip("Redis is not installed.")
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with Process(command, folder / "redis.log", cwd=folder) as server:
        server.wait_until(lambda: "Ready to accept" in server.output, "Redis")
        server.url = f"redis://127.0.0.1:{port}/0"
        yield server


@pytest.fixture
def redis_server(tmp_path):
    with private_redis(tmp_path) as server:
        yield server


@pytest.fixture
def redis_url(redis_server):
    return redis_server.url
