"""Structs as compressed JSON."""

import zlib

import msgspec

Packed = bytes | memoryview
LEVEL = 4  # the usual 6 takes twice as long, and saves only 6% of a report


def pack(value: object) -> bytes:
    return zlib.compress(msgspec.json.encode(value), LEVEL)


def unpack(packed: Packed) -> bytes:
    """The JSON that `pack` wrote."""
    return zlib.decompress(packed)
