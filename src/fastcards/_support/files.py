"""Reading text files as people save them, and writing files without losing the old ones."""

from __future__ import annotations

import codecs
import io
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from .errors import ParseError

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


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete."""
    if os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb") as device:
            yield device
        return
    target = os.path.realpath(path)
    draft = f"{target}.{os.urandom(4).hex()}.part"
    try:
        with open(draft, "xb") as file:
            yield file
        if os.path.exists(target):
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except OSError as error:
        if error.filename == draft:
            error.filename = os.fspath(path)
        raise
    finally:
        with suppress(OSError):
            os.remove(draft)
