"""Starting, waiting for and stopping the programs that tests run."""

import os
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HYBORIA = [sys.executable, str(ROOT / "manage.py")]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, what, seconds=90):
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.1)
    return result


def answers(url):
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=5):
            return True
    except OSError:
        return False


def site_environment(**variables):
    """The environment of a process that runs the site's real settings, not the tests'."""
    return {
        **os.environ,
        "DJANGO_SETTINGS_MODULE": "hyboria.settings",
        "PYTHONPATH": str(ROOT),
        "PYTHONUNBUFFERED": "1",
        **{name: str(value) for name, value in variables.items()},
    }


def run_hyboria(*arguments, **variables):
    """Run the `hyboria` command to its end: `run_hyboria("resetgm", HYBORIA_DATA=tmp_path)`."""
    command = [*HYBORIA, *map(str, arguments)]
    environment = site_environment(**variables)
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=180)


class Process:
    """A program in the background, with its output in a file. It can be started again."""

    def __init__(self, command, log, stop_signal=signal.SIGTERM, **options):
        self.command, self.log, self.options = command, log, options
        self.stop_signal = stop_signal
        self.child = None

    def start(self):
        with self.log.open("a") as log:
            self.child = subprocess.Popen(
                self.command, stdout=log, stderr=log, start_new_session=True, **self.options
            )
        return self

    @property
    def running(self):
        return self.child is not None and self.child.poll() is None

    @property
    def output(self):
        return self.log.read_text()

    def wait_until(self, condition, what):
        """As `wait_until`, but fail at once, with the output, if the program ends."""

        def met():
            assert self.running, f"{self.command[0]} ended early:\n{self.output}"
            return condition()

        return wait_until(met, what)

    def stop(self):
        """Ask it to end, and return its exit code."""
        if self.running:
            self.child.send_signal(self.stop_signal)
            with suppress(subprocess.TimeoutExpired):
                self.child.wait(20)
        return self.kill()

    def kill(self):
        """As a power cut would, with all its children."""
        if self.running:
            os.killpg(self.child.pid, signal.SIGKILL)
        return self.child.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
