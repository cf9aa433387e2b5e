"""A small disk of our own, to put a site on and fill. It takes Linux, and root."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.db import Error, connection

SIZE = "400m"


class NoDiskError(Exception):
    pass


@contextmanager
def small_disk() -> Iterator[Path]:
    """Within it, every temporary folder is made on that disk, and so is a site."""
    with tempfile.TemporaryDirectory(prefix="hyboria-disk-") as folder:
        mount = ["mount", "-t", "tmpfs", "-o", f"size={SIZE}", "tmpfs", folder]
        if subprocess.run(mount, capture_output=True).returncode:
            raise NoDiskError("--full-disk mounts a tmpfs, which takes root on Linux.")
        usual, tempfile.tempdir = tempfile.tempdir, folder
        try:
            yield Path(folder)
        finally:
            tempfile.tempdir = usual
            subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(disk: Path) -> Iterator[None]:
    with tempfile.TemporaryFile(dir=disk) as ballast:
        with suppress(OSError):  # which is how it ends
            while True:
                os.write(ballast.fileno(), bytes(2**20))
        yield


def use_up_the_log() -> None:
    """Make PostgreSQL need a new file for its write-ahead log. With no room for one, it stops."""
    if connection.vendor == "postgresql":
        with suppress(Error), connection.cursor() as cursor:
            cursor.execute("SELECT pg_switch_wal()")
