"""Builds the text of many deals at once, with no Python work for each deal.

A column is a uint8 array with a row of UTF-8 for each deal, or bytes that are the same for all.
Rows that are short are filled with a byte that UTF-8 never uses, which `joined` takes out.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, TypeAlias

from ..._cards.arrays import Masks, np
from ..._cards.card import Rank
from ..._cards.hand import holding
from ..._cards.masks import SUIT_SHIFTS

Column: TypeAlias = Any

HAND_WIDTH = 20
"""Characters from the start of one hand to the next, where hands stand side by side."""

_FILLER = b"\xff"
_HOLDINGS = 2**13
_BYTES_AT_ONCE = 2**18  # Few enough to stay in the processor's cache


def joined(columns: Sequence[Column], rows: int) -> Iterator[bytes]:
    """The text of the rows, in pieces of whole rows. Each runs through all the columns."""
    template = b"".join(
        column if isinstance(column, bytes) else _FILLER * column.shape[1] for column in columns
    )
    rows_at_once = max(_BYTES_AT_ONCE // max(len(template), 1), 1)
    for start in range(0, rows, rows_at_once):
        count = min(rows_at_once, rows - start)
        if _FILLER not in template:
            yield template * count
            continue
        text = bytearray(template) * count
        grid = np.frombuffer(text, np.uint8).reshape(count, len(template))
        left = 0
        for column in columns:
            if isinstance(column, bytes):
                left += len(column)
            else:
                grid[:, left : left + column.shape[1]] = column[start : start + count]
                left += column.shape[1]
        yield bytes(text.translate(None, _FILLER))


def table_of(texts: Sequence[str]) -> Column:
    """A row for each ASCII text. `table.take(indexes, axis=0)` makes a column of them."""
    width = max(map(len, texts))
    filled = b"".join([text.encode().ljust(width, _FILLER) for text in texts])
    return np.frombuffer(filled, np.uint8).reshape(len(texts), width)


def numbers(values: Any, least_width: int = 1) -> Column:
    """Whole numbers in decimal, with spaces before any that has fewer digits than `least_width`."""
    if not np.ndim(values):
        return b"%*d" % (least_width, values)
    rest = np.abs(values.astype(np.int64))
    width = max(len(str(rest.max())), least_width)
    column = np.empty((len(rest), 1 + width), np.uint8)
    column[:, 0] = np.where(values < 0, ord("-"), ord(_FILLER))
    for place in range(width):
        blank = ord(" " if place < least_width else _FILLER)
        has_digit = (rest > 0) | (place == 0)
        rest, digit = np.divmod(rest, 10)
        column[:, width - place] = np.where(has_digit, ord("0") + digit, blank)
    return column


@cache
def _holdings() -> list[str]:
    """The ranks of every holding in a suit. Bit 0 of the index is the two."""
    texts = [""]
    for rank in range(Rank.TWO, Rank.ACE + 1):
        letter = holding(1 << rank, suit=0)
        texts += [letter + lower for lower in texts]
    return texts


@cache
def _compact_table() -> Column:
    return table_of(_holdings())


@cache
def _spaced_table(least_width: int) -> Column:
    return table_of([(" ".join(ranks or "-") + " ").ljust(least_width) for ranks in _holdings()])


def _holding_indexes(hands: Masks, suit: int) -> Any:
    return (hands >> (SUIT_SHIFTS[suit] + int(Rank.TWO)) & (_HOLDINGS - 1)).view(np.int64)


def compact_suit(hands: Masks, suit: int) -> Column:
    """Such as "AQ4", and nothing for a void."""
    return _compact_table().take(_holding_indexes(hands, suit), axis=0)


def spaced_suit(hands: Masks, suit: int, least_width: int) -> Column:
    """Such as "A Q 4 ", and "- " for a void."""
    return _spaced_table(least_width).take(_holding_indexes(hands, suit), axis=0)
