"""The hosted stack without Docker: docker-compose.yml's own commands, on PostgreSQL and Redis.

    def test_a_deadline_runs_the_turn(hosted):
        game = ...                       # the test's ORM is on the stack's database
        hosted.start("web", "worker", "beat")
        wait_until(lambda: ..., "the turn to run")
        hosted.processes["worker"].kill()

A failing test shows each process's output.
"""

import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest

from tests.support.processes import HYBORIA, ROOT, Process, answers, free_port, site_environment


def compose_services() -> Any:
    import yaml

    return yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def _here(command: str | list[str]) -> list[str]:
    """A container's command, with its program taken from this Python's environment."""
    program, *arguments = shlex.split(command) if isinstance(command, str) else command
    if program == "hyboria":
        return [*HYBORIA, *arguments]
    return [str(Path(sys.executable).parent / program), *arguments]


class HostedStack:
    def __init__(self, folder: Path, database_url: str, broker_url: str) -> None:
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.folder = folder
        self.services = compose_services()
        self.processes: dict[str, Process] = {}
        # Only addresses differ from the containers'. Add to it before starting a service.
        self.environment = site_environment(
            HYBORIA_DATA=folder / "data",
            HYBORIA_URL=self.url,
            DATABASE_URL=database_url,
            CELERY_BROKER_URL=broker_url,
            GUNICORN_CMD_ARGS=f"--bind 127.0.0.1:{port}",
        )

    def start(self, *names: str) -> None:
        """Start services; "worker-2" is a second worker. Returns once the web server answers."""
        for name in names:
            command = _here(self.services[name.partition("-")[0]]["command"])
            log = self.folder / f"{name}.log"
            process = Process(command, log, env=self.environment, cwd=self.folder)
            self.processes[name] = process.start()
        if "web" in names:
            self.processes["web"].wait_until(lambda: answers(f"{self.url}/healthz"), "gunicorn")

    def run(self, name: str) -> subprocess.CompletedProcess[str]:
        """Run a service that ends by itself, such as "setup"."""
        return self._finish(self.services[name]["command"])

    def healthy(self, name: str) -> bool:
        """Whether the worker's or beat's health check passes."""
        return self._finish(self.services[name]["healthcheck"]["test"][1:]).returncode == 0

    def _finish(self, command: str | list[str]) -> subprocess.CompletedProcess[str]:
        options: dict[str, Any] = {"env": self.environment, "cwd": self.folder, "timeout": 180}
        return subprocess.run(_here(command), capture_output=True, text=True, **options)


@pytest.fixture
def hosted(tmp_path, postgres_db, postgres_url, redis_url):
    stack = HostedStack(tmp_path, postgres_url, redis_url)
    yield stack
    for name, process in stack.processes.items():
        process.kill()
        print(f"--- {name}\n{process.output}")
