"""Measures and conversions of arrays of masks. Each array is contiguous, aligned and native.

NumPy is imported only once there is an array, so that the wrapper can say when it is missing.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from .. import records
from ..constants import CODES, NO_JOKERS, SPADES_TO_CLUBS, SUIT_SHIFTS
from ..records import Field

_RANK_LETTERS = "YL23456789TJQKAZ"
_FIELDS_AT_ONCE = 2**14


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


def one_hot(columns: bytes, hands: Any, out: Any) -> None:
    """Writes a row of uint8 for each hand, with a 1 for each of the codes `columns` that it holds.

    There are from 8 to 64 columns.
    """
    import numpy as np

    bits = np.unpackbits(hands.astype("<u8").view(np.uint8), bitorder="little")
    out[:] = bits.reshape(-1, CODES)[:, list(columns)]


def from_one_hot(columns: bytes, rows: Any, out: Any) -> int:
    """The reverse, for a flat run of bytes. Returns the number of rows before a byte over 1."""
    import numpy as np

    table = rows.view(np.uint8).reshape(-1, len(columns))
    out[:] = table @ np.array([1 << code for code in columns], np.uint64)
    bad_rows = np.flatnonzero(table.max(axis=1) > 1)
    return int(bad_rows[0]) if len(bad_rows) else len(out)


def write_rows(
    fields: Sequence[Field],
    cards: memoryview,
    width: int,
    numbers: Sequence[memoryview] = (),
    first_board: int = 1,
    boards_per_row: int = 1,
) -> Iterator[bytes]:
    """The text of the fields for each row of `width` masks or codes, in pieces of whole rows.

    There is at least one field. Each column of `numbers` has an int64 for each row.
    """

    def texts_of(field: Field, rows: range) -> list[bytes]:
        kind, column, suit, size, texts = field
        boards = (first_board + row * boards_per_row for row in rows)
        match kind:
            case records.TEXT:
                return [texts[0]] * len(rows)
            case records.TEXT_BY_BOARD:
                return [texts[(board - 1) % size] for board in boards]
            case records.BOARD:
                return [b"%*d" % (size, board + column) for board in boards]
            case records.NUMBER:
                return [b"%*d" % (size, numbers[column][row]) for row in rows]
            case records.PILE:
                return [_joined(cards[row * width : (row + 1) * width], field) for row in rows]
        masks = cards[rows.start * width + column : rows.stop * width : width]
        match kind:
            case records.BY_SUIT:
                return [_suits(mask, texts) for mask in masks]
            case records.SPACED_HOLDING:
                return [(_holding(mask, suit, " ") or b"- ").ljust(size) for mask in masks]
        order = range(CODES) if kind == records.CARDS_UP else range(CODES)[::-1]
        return [_joined([code for code in order if mask >> code & 1], field) for mask in masks]

    all_rows, at_once = range(len(cards) // width), _FIELDS_AT_ONCE // len(fields) + 1
    for start in all_rows[::at_once]:
        columns = [texts_of(field, all_rows[start : start + at_once]) for field in fields]
        yield b"".join(map(b"".join, zip(*columns, strict=True)))


def _joined(codes: Sequence[int], field: Field) -> bytes:
    text = b"".join([field.texts[code] for code in codes])
    return text[: len(text) - field.size]


def _suits(mask: int, texts: tuple[bytes, ...]) -> bytes:
    if not mask:
        return texts[-1]
    return b"".join([texts[at] + _holding(mask, s, "") for at, s in enumerate(SPADES_TO_CLUBS)])


def _holding(mask: int, suit: int, after_each: str) -> bytes:
    return _letters((mask & NO_JOKERS) >> SUIT_SHIFTS[suit] & 0xFFFF, after_each)


@cache
def _letters(holding: int, after_each: str) -> bytes:
    held = [letter + after_each for rank, letter in enumerate(_RANK_LETTERS) if holding >> rank & 1]
    return "".join(reversed(held)).encode()
