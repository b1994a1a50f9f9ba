"""Measures and conversions of arrays of masks. Each array is contiguous, aligned and native.

NumPy is imported only once there is an array, so that the wrapper can say when it is missing.
"""

from typing import Any

from ..constants import CODES, SUIT_SHIFTS


def totals(hands: Any, weights: tuple[tuple[int, float], ...], out: Any) -> None:
    """Writes each hand's total: for each mask and weight in turn, the weight times the cards held.

    `out` has float64, or a signed integer type that holds every weight and total.
    """
    import numpy as np

    out.fill(0)
    for cards, weight in weights:
        out += np.bitwise_count(hands & cards).astype(out.dtype) * weight


def look_up_suits(hands: Any, table: Any, factors: tuple[int, ...], out: Any) -> None:
    """Writes as uint32 each hand's sum, over its suits, of `table[holding]` times a factor.

    A holding is a suit's 16 bits, and the table has a uint8 for each. The factors are clubs first.
    """
    out.fill(0)
    for shift, factor in zip(SUIT_SHIFTS, factors, strict=True):
        out += table.take((hands >> shift).astype("uint16")).astype("uint32") * factor


def one_hot(hands: Any, columns: bytes, out: Any) -> None:
    """Writes a row of uint8 for each hand, with a 1 for each of the codes `columns` that it holds.

    There are from 8 to 64 columns.
    """
    import numpy as np

    bits = np.unpackbits(hands.astype("<u8").view(np.uint8), bitorder="little")
    out[:] = bits.reshape(-1, CODES)[:, list(columns)]
