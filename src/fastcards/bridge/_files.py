"""What the readers and writers of PBN and LIN files share."""

from __future__ import annotations

import codecs
import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any, TypeGuard

from .._support import files
from .._support.checks import short_repr
from .._support.errors import BadTypeError, ParseError

# Paths and open files -----------------------------------------------------------------------------
# Lets the readers and writers of deals take an open file, text or binary, as well as a path.


PathOrFile = files.Path | IO[str] | IO[bytes]


def _is_path(place: PathOrFile, file_method: str) -> TypeGuard[files.Path]:
    # Some path classes have `read` and `write` methods too.
    return isinstance(place, os.PathLike) or not hasattr(place, file_method)


class _BorrowedFile(io.RawIOBase):
    """The caller's file as bytes, with text in UTF-8. Closing this leaves that file open."""

    def __init__(self, file: Any) -> None:
        self._read = getattr(file, "read1", file.read)
        self._unread = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._unread:
            try:
                data = self._read(len(buffer))
            except UnicodeDecodeError as error:
                raise ParseError(
                    f'the file is not {error.encoding} text; give its path, or open it with "rb"'
                ) from None
            self._unread = data.encode(errors="replace") if isinstance(data, str) else data
        given, self._unread = self._unread[: len(buffer)], self._unread[len(buffer) :]
        buffer[: len(given)] = given
        return len(given)


@contextmanager
def reading(source: PathOrFile) -> Iterator[io.BufferedReader]:
    """The bytes of a path, or of an open file from where it stands."""
    if _is_path(source, "read"):
        with open(source, "rb") as file:
            yield file
    else:
        borrowed: io.BufferedReader = io.BufferedReader(_BorrowedFile(source))
        with borrowed:
            yield borrowed


def will_be_utf8(target: PathOrFile) -> bool:
    """False for a text file that was opened with some other encoding."""
    encoding = getattr(target, "encoding", None) or "utf-8"
    return codecs.lookup(encoding).name in ("utf-8", "utf-8-sig")


def write_text(target: PathOrFile, texts: Iterable[str]) -> None:
    """Writes the texts with their line ends as they are. Only a path is replaced all at once."""
    if _is_path(target, "write"):
        _check_argument_order(target)
        with files.replacing(target) as file:
            file.writelines(text.encode() for text in texts)
    else:
        _write_to_open_file(target, texts)


def _check_argument_order(path: object) -> None:
    if isinstance(path, Iterable) and not isinstance(path, str | bytes | os.PathLike):
        raise BadTypeError(
            f"give the path or open file first, and then the boards; not {short_repr(path)} first"
        )


def _write_to_open_file(file: Any, texts: Iterable[str]) -> None:
    try:
        file.write("")  # Only a text file takes this. It also writes any byte-order mark.
    except TypeError:
        for text in texts:
            file.write(text.encode())
        return
    if not hasattr(file, "buffer"):
        for text in texts:
            file.write(text)
        return
    # A text file may turn LF into CRLF, and so CRLF into CR CR LF. The bytes below it do not.
    file.flush()
    encoder = codecs.getincrementalencoder(file.encoding)(file.errors)
    encoder.encode("")  # Drops the encoder's own byte-order mark
    for text in texts:
        file.buffer.write(encoder.encode(text))
    file.flush()


# Files of other kinds -----------------------------------------------------------------------------
# Guesses what a file is, to explain why it cannot be read.


SAMPLE_LENGTH = 4096
"""How many characters from the start of a file are enough for a guess."""

# The first that fits is taken. A web page comes first, since it may quote any of the others.
_SIGNS = {
    "an HTML page": r"(?i)<(?:!doctype html|html|head|body|table|div|pre)\b",
    "an XML file": r"\A\s*<\?xml",
    "a PDF file": r"\A%PDF-",
    "an RTF document": r"\A\{\\rtf",
    "a chess game in PGN": r'(?m)^\[White "',
    "a LIN file, from Bridge Base": r"(?i)\b(?:md|qx|vg|pn|mb)\|",
    "a Duplimate (DUP or BRI) file": r"\A\d{78}",  # Three hands, at two digits a card
    "a DLM file, for a dealing machine": r"(?im)^\[Document\]",
    "an RBN file": r"(?m)^% ?RBN|^H [NESW]:",
    "a JSON file": r'\A\s*(?:\[\s*)*(?:\{\s*)?"',
    "a script for the dealer program": (
        r"(?m)^[ \t]*(?:(?:generate|produce)\s+\d|predeal\s)|\b(?:hcp|shape)\s*\(\s*[nesw]"
    ),
    "a list of bare deals, each of which Deal.from_pbn reads": r"(?im)^[ \t]*[NESW]:\S*\.",
}


def guess_kind(sample: str) -> str | None:
    """The kind of file that starts with `sample`, as words for a message, if it is a known one."""
    for kind, sign in _SIGNS.items():
        if re.search(sign, sample):
            return kind
    return None
