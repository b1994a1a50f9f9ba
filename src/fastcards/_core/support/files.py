"""Reading text files as people save them, and writing files that are never left half done."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from typing import IO, BinaryIO

from .checks import short_repr
from .errors import BadValueError, ParseError

Path = str | os.PathLike[str]

MAX_FILE = 500_000_000  # Bytes
MAX_LINE = 1_000_000  # Characters

# Reading ------------------------------------------------------------------------------------------


_BLOCK = 1 << 20
_LINE = re.compile(r".+\n?|\n")


def numbered_lines(file: IO[bytes], encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """The lines of a text file with any line ends, and their numbers.

    Without an `encoding`, the file may be in UTF-8, UTF-16 with a byte-order mark, or Windows-1252.
    """
    text = _decoded(contents(file), encoding).replace("\r\n", "\n").replace("\r", "\n")
    return _numbered(found[0] for found in _LINE.finditer(text))


def numbered_lines_as_they_come(pipe: IO[bytes], encoding: str | None) -> Iterator[tuple[int, str]]:
    """The same for a pipe, which may have no end. Without an `encoding`, it is UTF-8."""
    _decoded(bytes(4), encoding)  # Refuses an unknown name. These bytes suit even UTF-32.
    with io.TextIOWrapper(pipe, encoding or "utf-8", errors="replace") as text:
        yield from _numbered(iter(lambda: text.readline(MAX_LINE + 1), ""))


def _numbered(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            raise ParseError(f"line {number} is longer than the limit of {MAX_LINE:,} characters")
        if "\0" in line:
            raise ParseError(f"line {number} has a zero byte; save the file as UTF-8 text")
        yield number, line.lstrip("\ufeff")


def contents(file: IO[bytes]) -> bytes:
    """The rest of a file, unless it is too large."""
    data = io.BytesIO()
    while block := file.read(_BLOCK):
        data.write(block)
        if data.tell() > MAX_FILE:
            raise ParseError(f"the file is larger than the limit of {MAX_FILE:,} bytes; split it")
    return data.getvalue()


def _decoded(data: bytes, encoding: str | None) -> str:
    try:
        return data.decode("utf-8" if encoding is None else encoding)
    except UnicodeDecodeError as error:
        if encoding is not None:
            line = data.count(b"\n", 0, error.start) + 1
            raise ParseError(f"line {line} is not {encoding} text; give another encoding") from None
    except (LookupError, TypeError, ValueError):
        raise BadValueError(
            f"encoding must be a name such as utf-8 or cp1250, not {short_repr(encoding)}"
        ) from None
    from charset_normalizer import from_bytes  # Slow to import, and UTF-8 does not need it.

    # Cards look like noise to the library, so no text is turned down for its looks.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=inf).best()
    if match is None:
        raise ParseError(
            "the file is not text in UTF-8, UTF-16 or Windows-1252; "
            "save it as UTF-8, or give its encoding"
        )
    return str(match)


# Writing ------------------------------------------------------------------------------------------


_DESCRIPTOR_FOLDERS = ("/dev/fd", "/proc/self/fd", "/proc/thread-self/fd")
_MAX_LINKS = 64
"""More symbolic links than any system follows in one path."""


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete.

    Devices, pipes and descriptors have no contents to replace, so they are written directly.
    """
    name = os.fsdecode(path)
    descriptor = _descriptor_named(name)
    if descriptor is not None:
        # Opening it by name would empty a file that the shell has opened with >>.
        with open(descriptor, "wb", closefd=False) as file:
            yield file
    elif is_stream(name) or os.path.basename(name) in ("", os.curdir, os.pardir):
        with open(name, "wb") as file:  # For a folder, this raises the usual error.
            yield file
    else:
        with _draft_of(name) as draft, open(draft, "wb") as file:
            yield file


@contextmanager
def _draft_of(name: str) -> Iterator[str]:
    """The path of a new file beside `name`, which is renamed over it if the block succeeds."""
    import shutil  # These two are slow to import, and reading does not need them.
    import tempfile

    target = os.path.realpath(name)
    with suppress(FileNotFoundError):
        open(name, "r+b").close()  # A rename would get round a read-only file.
    try:
        folder = tempfile.TemporaryDirectory(prefix="fastcards-", dir=os.path.dirname(target))
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None
    with folder:
        draft = os.path.join(folder.name, "draft")
        yield draft
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        os.replace(draft, target)


def is_stream(name: str) -> bool:
    """Whether `name` is a descriptor, or anything else that exists and is not a regular file."""
    is_special = os.path.exists(name) and not os.path.isfile(name)
    return is_special or _descriptor_named(name) is not None


def _descriptor_named(name: str) -> int | None:
    """The open descriptor that a path such as /dev/stdout or /dev/fd/3 leads to."""
    descriptor_folders = [os.path.realpath(folder) for folder in _DESCRIPTOR_FOLDERS]
    for _ in range(_MAX_LINKS):
        folder, last = os.path.split(name)
        if last.isdecimal() and os.path.realpath(folder) in descriptor_folders:
            return int(last) if os.path.exists(name) else None
        if not os.path.islink(name):
            break
        name = os.path.join(folder, os.readlink(name))
    return None
