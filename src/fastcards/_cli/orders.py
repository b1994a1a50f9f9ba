"""Reads a file of shuffled orders for the audit command."""

from __future__ import annotations

import io
import re
import sys
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from .._support.errors import BadValueError, CardsError, ParseError
from .._support.files import numbered_lines
from .._text import reading
from .tables import Line, without_labels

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


def read_orders(name: str) -> Iterator[Any]:
    """Blocks of rows: from a .npy file, or from lines of cards or of numbers."""
    is_stdin = name == "-"
    if is_stdin and sys.stdin is None:
        raise BadValueError("standard input is closed")
    with open(sys.stdin.fileno() if is_stdin else name, "rb", closefd=not is_stdin) as file:
        if file.peek(len(_NPY_MAGIC)).startswith(_NPY_MAGIC):
            yield _memory_mapped(name)
            return
        rows = _text_rows(file)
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


def _text_rows(file: io.BufferedReader) -> Iterator[list[float]]:
    """The row on each line. All must be of one length, and all cards or all numbers."""
    first = None
    for number, text in without_labels(_filled_lines(file), _row_or_none):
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


def _filled_lines(file: io.BufferedReader) -> Iterator[Line]:
    for number, text in numbered_lines(file):
        if not _SKIPPED_LINE.fullmatch(unicodedata.normalize("NFKC", text)):
            yield Line(number, text)


def _read_row(text: str) -> tuple[str, list[float]]:
    """Whether the text holds "numbers" or "cards", and their values."""
    line = unicodedata.normalize("NFKC", text)
    if _LINE_OF_NUMBERS.fullmatch(line):
        return "numbers", list(map(float, re.findall(_NUMBER, line)))
    return "cards", list(reading.parse(text.rstrip()))


def _row_or_none(text: str) -> list[float] | None:
    try:
        _, row = _read_row(text)
    except CardsError:
        return None
    return row
