"""The container of all engine data: blocks that unpack one at a time, behind a checksum.

A file is the magic bytes, a CRC-32 of all that follows it, the number of blocks, the offset at which each ends, and
the blocks, each a zlib stream. Numbers are unsigned, 32 bits, little-endian.
"""

import struct
import zlib
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path

from game.resources import ENGINE_DATA
from game.rules import Variant
from game.tasks import Task

FOLDER = ENGINE_DATA
BLOCK_SIZE = 1 << 14  # unpacked; a fraction of a millisecond in a browser

_MAGIC = b"CROWN\0\0\1"  # the last byte is the version of the formats
_HEADER = struct.Struct("<8sII")
_CHECKED_FROM = 12
_CHUNK = 1 << 16


class DamagedError(ValueError):
    """A file that is not what this release wrote."""


class Archive:
    def __init__(self, data: bytes) -> None:
        count = _HEADER.unpack_from(data)[2]
        self._ends = (0, *struct.unpack_from(f"<{count}I", data, _HEADER.size))
        self._blocks = memoryview(data)[_HEADER.size + 4 * count :]

    def __len__(self) -> int:
        return len(self._ends) - 1

    def block(self, number: int) -> bytes:
        return zlib.decompress(self._blocks[self._ends[number] : self._ends[number + 1]])

    def whole(self) -> Task[bytearray]:
        data = bytearray()
        for number in range(len(self)):
            data += self.block(number)
            yield
        return data


def path_of(variant: Variant, kind: str) -> Path:
    return FOLDER / f"{variant.name}-{kind}.bin"


def read(path: Path) -> Task[Archive]:
    """Raises `OSError` or `DamagedError`."""
    data = path.read_bytes()
    if len(data) < _HEADER.size or not data.startswith(_MAGIC):
        raise DamagedError(path.name)
    checksum = 0
    for start in range(_CHECKED_FROM, len(data), _CHUNK):
        yield
        checksum = zlib.crc32(data[start : start + _CHUNK], checksum)
    if checksum != _HEADER.unpack_from(data)[1]:
        raise DamagedError(path.name)
    return Archive(data)


def pack(blocks: Iterable[bytes]) -> bytes:
    """A file's content, from zlib streams."""
    blocks = list(blocks)
    body = struct.pack(f"<{1 + len(blocks)}I", len(blocks), *accumulate(map(len, blocks))) + b"".join(blocks)
    return _MAGIC + struct.pack("<I", zlib.crc32(body)) + body
