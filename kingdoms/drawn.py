"""What has been drawn lately: maps, reports, the lines and menus of sheets, and dates.

A drawing is found by all that it depends on, so none can go stale or astray. They are kept in
memory that the web server's processes inherit from their parent: what one draws serves them all,
and a restart leaves nothing that older code has drawn.
"""

import mmap
from collections.abc import Callable
from hashlib import sha256
from struct import Struct
from zlib import crc32

import msgspec
from django.utils.safestring import SafeString

ROOM = 128 * 2**20  # bytes. The maps of 36 players take 41 MB, and the rest much less.
SLOTS = 2**19

_HEAD = Struct("I")  # where the next text will begin
_SLOT = Struct("3I")  # a text's start, length and checksum


class Ring:
    """Texts by key, the newest written over the oldest.

    It has no lock, since a process may be killed while holding one. Whatever has been overwritten,
    or was read while being written, fails its checksum and counts as missing.
    """

    def __init__(self, room: int, slots: int) -> None:
        self._slots = slots
        self._texts = mmap.mmap(-1, room)
        self._index = mmap.mmap(-1, _HEAD.size + slots * _SLOT.size)

    def get(self, key: bytes) -> str | None:
        start, length, checksum = _SLOT.unpack_from(self._index, self._slot(key))
        record = self._texts[start : start + length]
        if record.startswith(key) and crc32(record) == checksum:
            return record[len(key) :].decode()
        return None

    def put(self, key: bytes, text: str) -> None:
        """All keys are of one length."""
        record = key + text.encode()
        length, room = len(record), len(self._texts)
        if length > room:
            return
        (start,) = _HEAD.unpack_from(self._index)
        if start + length > room:
            start = 0
        _HEAD.pack_into(self._index, 0, start + length)
        self._texts[start : start + length] = record
        _SLOT.pack_into(self._index, self._slot(key), start, length, crc32(record))

    def _slot(self, key: bytes) -> int:
        return _HEAD.size + crc32(key) % self._slots * _SLOT.size


_ring = Ring(ROOM, SLOTS)


def drawn(kind: str, sources: object, draw: Callable[[], str]) -> SafeString:
    """`draw` returns safe HTML that depends on `sources` alone, which JSON must be able to hold."""
    key = sha256(msgspec.json.encode((kind, sources))).digest()
    if (html := _ring.get(key)) is None:
        _ring.put(key, html := draw())
    return SafeString(html)
