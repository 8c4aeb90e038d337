"""The file of a learned evaluation. All numbers are little-endian.

It begins with the numbers of units and of regions, 16 bits each, and the regions, 64 bits each. Each feature's links to
the units follow, and then the units' biases, 16 bits each. An entry of a table is a weight for half a board of pieces,
and its change for each piece more. Those of material take 32 bits: the weight, plus 65536 times the change. Those of
the regions are stored apart, which packs far better: a byte for every weight, then one for every change, each plus 128.
"""

import struct
from array import array
from typing import NamedTuple

from game.engine.data.archive import DamagedError
from game.engine.evaluation.features import Shape
from game.rules.geometry import Geometry
from game.tasks import Task

COUNTS = struct.Struct("<HH")
BYTE_BIAS = 128
WEIGHT_BIAS = 1 << 14  # keeps the sum of the weights from borrowing from that of the changes

# In memory an entry has 24 bits of room for the swings, 16 for the weight, and then the change.
ENTRY_BYTES, WEIGHT_SHIFT, CHANGE_SHIFT = 8, 24, 40

CHUNK = 4_000  # entries converted between yields
_MOST_SQUARES = 10  # of a region, whose index has 16 bits


class Stored(NamedTuple):
    shape: Shape
    links: list[tuple[int, ...]]
    tables: list["array[int]"]  # the entries are biased


def material_bias(regions: int) -> int:
    """It also cancels the biases of the regions, so that a sum needs no term for them."""
    return WEIGHT_BIAS - regions * BYTE_BIAS * 0x10001


def read(geometry: Geometry, data: bytearray) -> Task[Stored]:
    try:
        units, count = COUNTS.unpack_from(data)
        regions = struct.unpack_from(f"<{count}Q", data, COUNTS.size)
    except struct.error:
        raise DamagedError("weights") from None
    if any(region.bit_count() > _MOST_SQUARES for region in regions):
        raise DamagedError("weights")
    shape, links_start = Shape(geometry, regions, units), COUNTS.size + 8 * count
    material_start = links_start + 2 * units * (shape.features + 1)
    weights_start, plane = material_start + 4 * shape.sizes[0], sum(shape.sizes[1:])
    if len(data) != weights_start + 2 * plane:
        raise DamagedError("weights")
    links = [*struct.iter_unpack(f"<{units}h", data[links_start:material_start])]
    material, bias, tables = array("i", data[material_start:weights_start]), material_bias(count), [array("q")]
    for first in range(0, len(material), CHUNK):
        yield
        tables[0].extend([entry + bias << WEIGHT_SHIFT for entry in material[first : first + CHUNK]])
    for size in shape.sizes[1:]:
        yield
        entries, changes_start = bytearray(ENTRY_BYTES * size), weights_start + plane
        entries[WEIGHT_SHIFT // 8 :: ENTRY_BYTES] = data[weights_start : weights_start + size]
        entries[CHANGE_SHIFT // 8 :: ENTRY_BYTES] = data[changes_start : changes_start + size]
        tables.append(array("q", entries))
        weights_start += size
    return Stored(shape, links, tables)
