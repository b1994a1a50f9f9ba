"""Reads a file of shuffled orders for the audit command."""

from __future__ import annotations

import io
import re
import sys
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import Any

from .._support.errors import BadValueError, CardsError, ParseError
from .._support.files import numbered_lines
from .._text import reading

_SEPARATORS = r"""\s,;|"'\[\]()"""
_NUMBER = r"[0-9]{1,9}+(?:\.[0-9]{0,30}+)?(?:[eE]\+?[0-9]{1,2})?"
_NUMBERS = re.compile(rf"(?:[{_SEPARATORS}]*+{_NUMBER}(?![0-9]))++[{_SEPARATORS}]*+")
# A spreadsheet's #N/A or #REF! is no comment.
_NOTHING = re.compile(rf"[{_SEPARATORS}\x1a]*+|\s*#(?!N/A|[A-Z/0]+[!?]).*|sep=.\s*", re.DOTALL)


def read_orders(name: str) -> Iterator[Any]:
    """Blocks of rows: from a .npy file, or from lines of cards or of numbers."""
    with open(sys.stdin.fileno() if name == "-" else name, "rb", closefd=name != "-") as file:
        if file.peek(6).startswith(b"\x93NUMPY"):
            yield _mapped(name)
            return
        rows = _rows(file)
        while block := list(islice(rows, 2048)):
            yield block


def _mapped(name: str) -> Any:
    import numpy as np

    if name == "-":
        raise BadValueError("a .npy file cannot come through standard input; give its name")
    try:
        return np.load(name, mmap_mode="r")
    except (ValueError, EOFError) as error:
        raise BadValueError(f"cannot read {name}: {error}") from None


def _rows(file: io.BufferedReader) -> Iterator[list[float]]:
    first = None
    for number, text in numbered_lines(file):
        line = unicodedata.normalize("NFKC", text)
        if _NOTHING.fullmatch(line):
            continue
        if _NUMBERS.fullmatch(line):
            kind, row = "numbers", list(map(float, re.findall(_NUMBER, line)))
        else:
            try:
                kind, row = "cards", list(reading.parse(text.rstrip()))
            except CardsError as error:
                raise ParseError(f"line {number}: {error}; start any heading with #") from None
        first = first or (number, len(row), kind)
        if (len(row), kind) != first[1:]:
            raise ParseError(
                f"line {number} has {len(row)} {kind}, "
                f"but line {first[0]} has {first[1]} {first[2]}"
            )
        yield row
