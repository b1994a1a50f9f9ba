"""Measures and conversions of arrays of masks, in C. The twin documents each function."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from ..constants import CODES
from ..records import BY_SUIT, CARDS_DOWN, CARDS_UP, MAX_DIGITS, PILE, SHORT_TEXT, Field
from . import common
from .common import codes_in, ffi, kernel_result, lib, masks_in, numbers_in

_INTEGERS_BY_SIZE = {1: lib.FC_INT8, 2: lib.FC_INT16, 4: lib.FC_INT32, 8: lib.FC_INT64}
_BYTES_AT_ONCE = 2**18  # Few enough to stay in the processor's cache
_LONGEST_VALUE = max(MAX_DIGITS, len("A K Q J T 9 8 7 6 5 4 3 2 L "))


@lru_cache(maxsize=512)
def _sets(weights: tuple[tuple[int, float], ...]) -> Any:
    return ffi.new("fc_weighted_set[]", weights)


def totals(hands: Any, weights: tuple[tuple[int, float], ...], out: Any) -> None:
    number_type = lib.FC_FLOAT64 if out.dtype.kind == "f" else _INTEGERS_BY_SIZE[out.itemsize]
    sets, result = (_sets(weights), len(weights)), (number_type, ffi.from_buffer(out))
    kernel_result(lib.py_totals(common.backend, masks_in(hands), len(hands), *sets, *result))


def look_up_suits(hands: Any, table: Any, factors: tuple[int, ...], out: Any) -> None:
    sums = ffi.from_buffer("uint32_t[]", out)
    lib.fc_look_up_suits(masks_in(hands), len(hands), codes_in(table), factors, sums)


@lru_cache
def _tables(columns: bytes) -> Any:
    tables = ffi.new("fc_columns *")
    lib.fc_tabulate_columns(columns, len(columns), tables)
    return tables


def one_hot(columns: bytes, hands: Any, out: Any) -> None:
    lib.fc_one_hot(_tables(columns), masks_in(hands), len(hands), codes_in(out))


def from_one_hot(columns: bytes, rows: Any, out: Any) -> Any:
    return lib.fc_from_one_hot(_tables(columns), codes_in(rows), len(out), masks_in(out))


def write_rows(
    fields: Sequence[Field],
    cards: memoryview,
    width: int,
    numbers: Sequence[memoryview] = (),
    first_board: int = 1,
    boards_per_row: int = 1,
) -> Iterator[bytes]:
    # A C struct does not keep alive what it points to, so these names do.
    padded = {
        text: ffi.new("char[]", text.ljust(SHORT_TEXT)) for field in fields for text in field.texts
    }
    texts = {
        choices: ffi.new("fc_text[]", [(padded[text], len(text)) for text in choices])
        for choices in {field.texts for field in fields}
    }
    buffer = ffi.from_buffer(cards)
    columns = [numbers_in(each) for each in numbers]
    pointers = ffi.new("int64_t *[]", columns)

    layout = ffi.new(
        "fc_field[]", [(f.kind, f.column, f.suit, f.size, texts[f.texts]) for f in fields]
    )
    rows = ffi.new("fc_rows *", (buffer, width, pointers, first_board, boards_per_row))
    longest_row = sum(_most_bytes(field, width) for field in fields)
    count, at_once = len(cards) // width, _BYTES_AT_ONCE // longest_row + 1
    out = ffi.new("char[]", min(count, at_once) * longest_row + SHORT_TEXT)
    for start in range(0, count, at_once):
        length = lib.fc_write_rows(
            layout, len(fields), rows, start, min(start + at_once, count), out
        )
        yield ffi.unpack(out, length)


def _most_bytes(field: Field, width: int) -> int:
    longest_text = max(map(len, field.texts), default=0)
    if field.kind == BY_SUIT:
        return 4 * longest_text + CODES
    most_texts = {CARDS_UP: CODES, CARDS_DOWN: CODES, PILE: width}.get(field.kind, 1)
    return max(_LONGEST_VALUE, field.size, most_texts * longest_text)
