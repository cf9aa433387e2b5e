"""A scenario folder that a GM uploads as a zip file."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import BadZipFile, ZipFile

from games.refusal import Refusal

MOST_MEGABYTES = 20  # unpacked
MOST_FILES = 2000


@contextmanager
def unpacked_scenario(upload: IO[bytes]) -> Iterator[Path]:
    """The folder that holds scenario.toml, for as long as the block lasts."""
    with TemporaryDirectory() as scratch:
        _unpack(upload, Path(scratch))
        heads = sorted(Path(scratch).rglob("scenario.toml"))
        if len(heads) != 1:
            raise Refusal(
                f"The zip file holds {len(heads)} files named scenario.toml. "
                "Zip one scenario's folder."
            )
        yield heads[0].parent


def _unpack(upload: IO[bytes], folder: Path) -> None:
    try:
        with ZipFile(upload) as archive:
            members = archive.infolist()
            size = sum(member.file_size for member in members)
            if len(members) > MOST_FILES or size > MOST_MEGABYTES * 2**20:
                raise Refusal(
                    f"A scenario may have {MOST_FILES} files and {MOST_MEGABYTES} MB unpacked. "
                    "Zip only the scenario's own files."
                )
            archive.extractall(folder)
    # The zip module reports a password or an unknown compression as a RuntimeError.
    except (BadZipFile, RuntimeError, EOFError, OSError, zlib.error) as error:
        raise Refusal(
            "This file cannot be unpacked. Zip the scenario's folder again, with no password."
        ) from error
