"""The bulky parts of an export, compressed in a temporary file and read back one at a time."""

import os
import weakref
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from tempfile import TemporaryFile
from typing import NamedTuple, Self, overload

import msgspec
from msgspec import Raw

from hyboria.export.records import SheetRecord, TurnRecord

ReportKey = tuple[int, str]  # a turn and a kingdom


class Extent(NamedTuple):
    start: int
    size: int


class Spool:
    def __init__(self) -> None:
        self._file = TemporaryFile()  # noqa: SIM115 - closed with the spool
        weakref.finalize(self, self._file.close)

    def put(self, text: bytes | Raw, level: int = zlib.Z_BEST_SPEED) -> Extent:
        start = self._file.seek(0, os.SEEK_END)
        return Extent(start, self._file.write(zlib.compress(text, level)))

    def packed(self, extent: Extent) -> bytes:
        self._file.seek(extent.start)
        return self._file.read(extent.size)

    def get(self, extent: Extent) -> bytes:
        return zlib.decompress(self.packed(extent))


class SpooledTurns(Sequence[TurnRecord]):
    def __init__(self, spool: Spool) -> None:
        self._spool = spool
        self._extents: list[Extent] = []

    def append(self, turn: TurnRecord) -> None:
        self._extents.append(self._spool.put(msgspec.json.encode(turn)))

    def __len__(self) -> int:
        return len(self._extents)

    @overload
    def __getitem__(self, index: int) -> TurnRecord: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> TurnRecord | Self:
        if isinstance(index, slice):
            part = copy(self)
            part._extents = self._extents[index]
            return part
        return msgspec.json.decode(self._spool.get(self._extents[index]), type=TurnRecord)


class SpooledSheets:
    def __init__(self, spool: Spool) -> None:
        self._spool = spool
        self._extents: defaultdict[int, list[Extent]] = defaultdict(list)

    def append(self, sheet: SheetRecord) -> None:
        self._extents[sheet.turn].append(self._spool.put(msgspec.json.encode(sheet)))

    def of_turn(self, number: int) -> Iterator[SheetRecord]:
        for extent in self._extents.get(number, ()):
            yield msgspec.json.decode(self._spool.get(extent), type=SheetRecord)

    def __iter__(self) -> Iterator[SheetRecord]:
        for number in self._extents:
            yield from self.of_turn(number)


class SpooledReports(Mapping[ReportKey, Raw]):
    """Reports, or the Views that amend them. Each is packed as the database keeps it."""

    def __init__(self, spool: Spool) -> None:
        self._spool = spool
        self._extents: dict[ReportKey, Extent] = {}

    def add(self, turn: int, kingdom: str, text: Raw) -> None:
        self._extents[turn, kingdom] = self._spool.put(text, zlib.Z_DEFAULT_COMPRESSION)

    def packed(self, key: ReportKey) -> bytes:
        return self._spool.packed(self._extents[key])

    def __getitem__(self, key: ReportKey) -> Raw:
        return Raw(self._spool.get(self._extents[key]))

    def __contains__(self, key: object) -> bool:
        return key in self._extents

    def __iter__(self) -> Iterator[ReportKey]:
        return iter(self._extents)

    def __len__(self) -> int:
        return len(self._extents)
