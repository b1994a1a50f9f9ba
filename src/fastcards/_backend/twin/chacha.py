"""ChaCha (RFC 8439, section 2.3) on many blocks at once, one in each 64 bits of a big int."""

from collections.abc import Sequence
from functools import lru_cache
from struct import Struct

ROW_WORDS, SPARE_WORDS, SINGLE_WORDS, CHILD_KEYS = range(4)

Block = tuple[int, ...]

_CONSTANTS = Struct("<4I").unpack(b"expand 32-byte k")
_QUARTER_ROUNDS = (
    *((i, i + 4, i + 8, i + 12) for i in range(4)),
    *((i, (i + 1) % 4 + 4, (i + 2) % 4 + 8, (i + 3) % 4 + 12) for i in range(4)),
)


@lru_cache(maxsize=64)
def _layout(lanes: int) -> tuple[int, int, Struct, Struct]:
    ones = (1 << 64 * lanes) // (2**64 - 1)
    return ones, ones * 0xFFFFFFFF, Struct(f"<{lanes}Q"), Struct(f"<{2 * lanes}I")


def blocks(
    key: Sequence[int], rounds: int, stream: int, numbers: Sequence[int], rows: Sequence[int]
) -> list[Block]:
    """Block `numbers[i]` of row `rows[i]`, for each i."""
    lanes = len(rows)
    ones, mask, wide, narrow = _layout(lanes)
    row = int.from_bytes(wide.pack(*[row % 2**64 for row in rows]), "little")
    number = int.from_bytes(wide.pack(*numbers), "little")
    start = [word * ones for word in (*_CONSTANTS, *key)]
    start += number, stream * ones, row & mask, row >> 32 & mask
    x = start.copy()
    for i, j, k, m in _QUARTER_ROUNDS * (rounds // 2):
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
    words = [
        narrow.unpack((a + b).to_bytes(8 * lanes, "little"))[::2]
        for a, b in zip(x, start, strict=True)
    ]
    return list(zip(*words, strict=True))
