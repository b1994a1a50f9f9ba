"""ChaCha (RFC 8439, section 2.3) on many blocks at once.

A big int serves as a vector, with one block's word in each lane of 64 bits. The upper half of a
lane catches what overflows from the word, so that it cannot reach the next lane.
"""

from collections.abc import Sequence
from functools import lru_cache
from struct import Struct
from typing import NamedTuple

# The channels, which keep the four uses of a key apart. FROZEN, like the constants in ../stream.py.
ROW_WORDS, SPARE_WORDS, SINGLE_WORDS, CHILD_KEYS = range(4)

BLOCK_WORDS = 16
Block = tuple[int, ...]

_LANE_BYTES = 8
_CONSTANTS = Struct("<4I").unpack(b"expand 32-byte k")
_COLUMN_ROUND = (0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15)
_DIAGONAL_ROUND = (0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14)
_DOUBLE_ROUND = _COLUMN_ROUND + _DIAGONAL_ROUND


class _Layout(NamedTuple):
    """What is needed to work on big ints with a given number of lanes."""

    ones: int  # 1 in each lane
    mask: int  # the lower 32 bits of each lane
    as_lanes: Struct
    as_half_lanes: Struct


@lru_cache(maxsize=64)
def _layout(lanes: int) -> _Layout:
    as_lanes = Struct(f"<{lanes}Q")
    ones = int.from_bytes(as_lanes.pack(*[1] * lanes), "little")
    return _Layout(ones, ones * 0xFFFFFFFF, as_lanes, Struct(f"<{2 * lanes}I"))


def blocks(
    key: Sequence[int], rounds: int, channel: int, numbers: Sequence[int], rows: Sequence[int]
) -> list[Block]:
    """Block `numbers[i]` of row `rows[i]`, for each i."""
    lanes = len(rows)
    ones, mask, as_lanes, as_half_lanes = _layout(lanes)
    row = int.from_bytes(as_lanes.pack(*[row % 2**64 for row in rows]), "little")
    number = int.from_bytes(as_lanes.pack(*numbers), "little")
    start = [word * ones for word in (*_CONSTANTS, *key)]
    start += [number, channel * ones, row & mask, (row >> 32) & mask]
    x = start.copy()
    for i, j, k, m in _DOUBLE_ROUND * (rounds // 2):
        a, b, c, d = x[i], x[j], x[k], x[m]
        # Carries pile up harmlessly above a and c, which are masked wherever they are used.
        a += b
        d = (d ^ a) & mask
        d = (d << 16 | d >> 16) & mask
        c += d
        b = (b ^ c) & mask
        b = (b << 12 | b >> 20) & mask
        a += b
        d = (d ^ a) & mask
        d = (d << 8 | d >> 24) & mask
        c += d
        b = (b ^ c) & mask
        x[i], x[j], x[k], x[m] = a, (b << 7 | b >> 25) & mask, c, d
    # words[k] holds word k of every block. Taking every other half lane drops the overflow.
    words = [
        as_half_lanes.unpack((mixed + initial).to_bytes(_LANE_BYTES * lanes, "little"))[::2]
        for mixed, initial in zip(x, start, strict=True)
    ]
    return list(zip(*words, strict=True))
