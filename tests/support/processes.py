"""Starting, waiting for and stopping the programs that tests and benchmarks run."""

import os
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar

ROOT = Path(__file__).resolve().parents[2]
HYBORIA = [sys.executable, str(ROOT / "manage.py")]

T = TypeVar("T")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def wait_until(condition: Callable[[], T], what: str, seconds: float = 90) -> T:
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.1)
    return result


def answers(url: str) -> bool:
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=5):
            return True
    except OSError:
        return False


def site_environment(**variables: object) -> dict[str, str]:
    """The environment of a process that runs the site's real settings, not the tests'."""
    return {
        **os.environ,
        "DJANGO_SETTINGS_MODULE": "hyboria.settings",
        "PYTHONPATH": str(ROOT),
        "PYTHONUNBUFFERED": "1",
        **{name: str(value) for name, value in variables.items()},
    }


def run_hyboria(*arguments: object, **variables: object) -> subprocess.CompletedProcess[str]:
    """Run the `hyboria` command to its end: `run_hyboria("resetgm", HYBORIA_DATA=tmp_path)`."""
    command = [*HYBORIA, *map(str, arguments)]
    environment = site_environment(**variables)
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=180)


class Process:
    """A program in the background, with its output in a file. It can be started again."""

    url: str  # of a server, set by whoever starts it

    def __init__(
        self,
        command: Sequence[str | Path],
        log: Path,
        stop_signal: signal.Signals = signal.SIGTERM,
        **options: Any,
    ) -> None:
        self.command, self.log, self.options = command, log, options
        self.stop_signal = stop_signal
        self.child: subprocess.Popen[bytes] | None = None

    def start(self) -> Self:
        with self.log.open("a") as log:
            self.child = subprocess.Popen(
                self.command, stdout=log, stderr=log, start_new_session=True, **self.options
            )
        return self

    @property
    def running(self) -> bool:
        return self.child is not None and self.child.poll() is None

    @property
    def output(self) -> str:
        return self.log.read_text()

    def wait_until(self, condition: Callable[[], T], what: str) -> T:
        """As `wait_until`, but fail at once, with the output, if the program ends."""

        def met() -> T:
            assert self.running, f"{self.command[0]} ended early:\n{self.output}"
            return condition()

        return wait_until(met, what)

    def stop(self) -> int:
        """Ask it to end, and return its exit code."""
        if self.child and self.running:
            self.child.send_signal(self.stop_signal)
            with suppress(subprocess.TimeoutExpired):
                self.child.wait(20)
        return self.kill()

    def kill(self) -> int:
        """As a power cut would, with all its children."""
        assert self.child, f"{self.command[0]} was never started"
        if self.running:
            os.killpg(self.child.pid, signal.SIGKILL)
        return self.child.wait()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *error: object) -> None:
        self.stop()
