"""Structs as compressed JSON."""

import zlib

import msgspec

Packed = bytes | memoryview


def pack(value: object) -> bytes:
    return zlib.compress(msgspec.json.encode(value))


def unpack(packed: Packed) -> bytes:
    """The JSON that `pack` wrote."""
    return zlib.decompress(packed)
