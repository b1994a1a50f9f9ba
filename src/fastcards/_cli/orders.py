"""Reads a file of shuffled orders for the audit command."""

from __future__ import annotations

import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice, pairwise, zip_longest
from typing import Any, NamedTuple

from .._core.support.checks import short_repr
from .._core.support.errors import BadValueError, CardsError, ParseError
from .._core.support.files import numbered_lines, numbered_lines_as_they_come
from .._core.text import reading
from .._core.text.vocabulary import plain
from .output import open_input

_NPY_MAGIC = b"\x93NUMPY"
_BLOCK_ROWS = 2_048

_SEPARATORS = r"""\s,;|"'\[\]()"""
_NUMBER = r"[0-9]{1,9}+(?:\.[0-9]{0,30}+)?(?:[eE]\+?[0-9]{1,2})?"
_LINE_OF_NUMBERS = re.compile(rf"(?:[{_SEPARATORS}]*+{_NUMBER}(?![0-9]))++[{_SEPARATORS}]*+")
# A line with no row: only separators or DOS's end-of-file mark, a comment, or Excel's `sep=;`.
# A spreadsheet's #N/A or #REF! is no comment.
_SKIPPED_LINE = re.compile(rf"[{_SEPARATORS}\x1a]*+|\s*#(?!N/A|[A-Z/0]+[!?]).*|sep=.\s*", re.DOTALL)


class _FirstRow(NamedTuple):
    """What every later row must match."""

    line_number: int
    length: int
    kind: str


def read_orders(name: str, encoding: str | None = None) -> Iterator[Any]:
    """Blocks of rows: from a .npy file, or from lines of cards or of numbers."""
    with open_input(name) as file:
        if file.peek(len(_NPY_MAGIC)).startswith(_NPY_MAGIC):
            if encoding:
                raise BadValueError("a .npy file is not text; leave out --encoding")
            yield _memory_mapped(name)
            return
        rows = _text_rows(file, encoding)
        while block := list(islice(rows, _BLOCK_ROWS)):
            yield block


def _memory_mapped(name: str) -> Any:
    import numpy as np

    if name == "-":
        raise BadValueError("a .npy file cannot come through standard input; give its name")
    try:
        return np.load(name, mmap_mode="r")
    except (ValueError, EOFError) as error:
        raise BadValueError(f"cannot read {name}: {error}") from None


def _text_rows(file: io.BufferedReader, encoding: str | None = None) -> Iterator[list[float]]:
    """The row on each line. All must be of one length, and all cards or all numbers."""
    first = None
    lines = _filled_lines(file, encoding)
    sample = list(islice(lines, _SAMPLE_LINES))
    if name := _column_without_cards([line.text for line in sample]):
        raise ParseError(
            f"line {sample[0].number}: the column {short_repr(name)} holds no cards; delete it"
        )
    for number, text in without_labels(chain(sample, lines), _row_or_none):
        try:
            kind, row = _read_row(text)
        except CardsError as error:
            raise ParseError(f"line {number}: {error}; start any title with #") from None
        if first is None:
            first = _FirstRow(number, len(row), kind)
        if len(row) != first.length or kind != first.kind:
            raise ParseError(
                f"line {number} has {len(row)} {kind}, "
                f"but line {first.line_number} has {first.length} {first.kind}"
            )
        yield row


def _filled_lines(file: io.BufferedReader, encoding: str | None) -> Iterator[Line]:
    read = numbered_lines if file.seekable() else numbered_lines_as_they_come
    for number, text in read(file, encoding):
        if not _SKIPPED_LINE.fullmatch(plain(text)):
            yield Line(number, text)


def _read_row(text: str) -> tuple[str, list[float]]:
    """Whether the text holds "numbers" or "cards", and their values."""
    from ..audit._shuffles import MAX_CARDS  # This needs NumPy.

    line = plain(text)
    if _LINE_OF_NUMBERS.fullmatch(line):
        kind, row = "numbers", list(map(float, re.findall(_NUMBER, line)))
    else:
        kind, row = "cards", list(reading.parse(text.rstrip()))
    if len(row) > MAX_CARDS:
        raise ParseError(f"it has {len(row):,} {kind}, and the limit is {MAX_CARDS:,}")
    return kind, row


def _row_or_none(text: str) -> list[float] | None:
    try:
        _, row = _read_row(text)
    except CardsError:
        return None
    return row


# Headers and index columns ------------------------------------------------------------------------
# Finds the header row and the index column that spreadsheets, pandas and R put around orders.


_SAMPLE_LINES = 32
_MIN_CARDS_NEVER_IN_ORDER = 13
"""A fair shuffle leaves so many cards in order once in six billion times."""

_DELIMITER = re.compile(r"[,;\t]")
_AROUND_A_CELL = " \r\n\"'[]()"
_NUMBERED_NAME = re.compile(r"(?P<stem>\D*+)(?P<number>[0-9]{1,9})")
_ROW_NUMBER = re.compile(r"[0-9]{1,18}")


class Line(NamedTuple):
    number: int
    text: str


Reader = Callable[[str], list[float] | None]
"""Gives the cards or numbers in a text, or None if it cannot be read."""


def without_labels(lines: Iterator[Line], read: Reader) -> Iterator[Line]:
    """The lines with no header row and no index column. The first few show if there are any."""
    sample = list(islice(lines, _SAMPLE_LINES))
    if len(sample) < 2:
        return iter(sample)
    first, *rows = (line.text for line in sample)
    # pandas and R leave the cell above the index empty.
    has_empty_corner = not _cells(first)[0] and all(_cells(row)[0] for row in rows)
    has_index = _starts_with_row_numbers(rows, read)
    order = _without_first_cell(rows[0]) if has_index or has_empty_corner else rows[0]
    if _is_header(first, order, has_index or has_empty_corner, read):
        del sample[0]
        has_index = has_index or has_empty_corner
    else:
        has_index = _starts_with_row_numbers([first, *rows], read)
    lines = chain(sample, lines)
    if has_index:
        return (Line(number, _without_first_cell(text)) for number, text in lines)
    return lines


def _column_without_cards(lines: list[str]) -> str | None:
    """The name that a table's header gives to a column of remarks, dates or the like."""
    if len(lines) < 2 or not all(map(_DELIMITER.search, lines)) or _row_or_none(lines[0]):
        return None
    columns = zip_longest(*map(_cells, lines), fillvalue="")
    others = [name for name, *cells in columns if name and not any(map(_row_or_none, cells))]
    return others[0] if 0 < len(others) < len(_cells(lines[0])) else None


def _cells(text: str) -> list[str]:
    cells = _DELIMITER.split(text.rstrip(",;\t \r\n")) if _DELIMITER.search(text) else text.split()
    return [cell.strip(_AROUND_A_CELL) for cell in cells] or [""]


def _without_first_cell(text: str) -> str:
    return _DELIMITER.split(text, maxsplit=1)[-1]


def _starts_with_row_numbers(rows: list[str], read: Reader) -> bool:
    """Whether the first column rises, and more rows hold the same cards without it than with it."""
    firsts = [_cells(row)[0] for row in rows]
    if not all(map(_ROW_NUMBER.fullmatch, firsts)):
        return False
    if any(above >= below for above, below in pairwise(map(int, firsts))):
        return False
    shortened = [_without_first_cell(row) for row in rows]
    return _most_rows_alike(shortened, read) > _most_rows_alike(rows, read)


def _most_rows_alike(rows: list[str], read: Reader) -> int:
    decks = Counter(tuple(sorted(order)) for order in map(read, rows) if order)
    return max(decks.values(), default=0)


def _is_header(text: str, next_order: str, has_index: bool, read: Reader) -> bool:
    """Whether a first line names the columns. A damaged order must not pass for one that does."""
    names = _cells(text)
    if has_index and len(names) > len(_cells(next_order)):
        corner = names.pop(0)
        if _ROW_NUMBER.fullmatch(corner):
            return False
    as_order = read(text)
    if as_order is None and len(names) > 1 and _are_numbered(names):
        return True
    cards = read(next_order)
    if not cards or len(names) not in (len(cards), len(_cells(next_order))):
        return False
    if not _are_numbered(names):
        are_distinct = len(set(names)) == len(names)
        return are_distinct and not any(read(name) or name.startswith("#") for name in names)
    if as_order is None or has_index:
        return True
    # What is left is a line such as 0,1,2,3, which is pandas' header but may also be an order.
    if not names[0].isdecimal() or not _DELIMITER.search(text) or as_order == cards:
        return False
    is_of_another_deck = len(set(cards)) == len(cards) and sorted(cards) != as_order
    return is_of_another_deck or len(cards) >= _MIN_CARDS_NEVER_IN_ORDER


def _are_numbered(names: list[str]) -> bool:
    """Whether the names count up from 0 or 1, as `0, 1, 2` and `c1, c2, c3` do."""
    first = _NUMBERED_NAME.fullmatch(names[0])
    if not first or int(first["number"]) > 1:
        return False
    numbers = enumerate(names, int(first["number"]))
    digits = len(first["number"])
    return all(name == f"{first['stem']}{number:0{digits}}" for number, name in numbers)
