"""Reading text files as people save them, and writing files without losing the old ones."""

from __future__ import annotations

import codecs
import io
import os
from collections.abc import Iterator
from contextlib import suppress

from .drafts import replacing
from .errors import ParseError

__all__ = ["MAX_LINE", "Path", "numbered_lines", "replacing"]

Path = str | os.PathLike[str]

MAX_LINE = 1_000_000

_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)


def numbered_lines(file: io.BufferedReader) -> Iterator[tuple[int, str]]:
    """The lines of UTF-8, Latin-1 or marked UTF-16 text, with any line ends, and their numbers."""
    start = file.peek(4)
    encoding = next((name for marks, name in _MARKS if start.startswith(marks)), "latin-1")
    with io.TextIOWrapper(file, encoding, errors="replace") as text:
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
            if len(line) > MAX_LINE:
                raise ParseError(
                    f"line {number} is longer than the limit of {MAX_LINE:,} characters"
                )
            if "\0" in line:
                raise ParseError(f"line {number} has a zero byte; save the file as UTF-8 text")
            if encoding == "latin-1" and not line.isascii():
                with suppress(UnicodeError):
                    line = line.encode("latin-1").decode()
            yield number, line.lstrip("\ufeff")
