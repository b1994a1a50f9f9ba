"""What the readers and writers of PBN and LIN files share."""

from __future__ import annotations

import codecs
import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import IO, Any, TypeGuard, TypeVar

from .._core.support import files
from .._core.support.checks import named_option, short_repr
from .._core.support.errors import BadTypeError, BadValueError, ParseError

# Paths and open files -----------------------------------------------------------------------------
# Lets the readers and writers of deals take an open file, text or binary, as well as a path.


PathOrFile = files.Path | IO[str] | IO[bytes]
_Board = TypeVar("_Board")

_CHARSET_LINE = re.compile(rb"^%.*charset=([\w-]+)", re.IGNORECASE | re.MULTILINE)
_DEFAULT_CHARSETS = (b"utf-8", b"iso-8859-1")  # Programs declare these whatever they write.


def _is_path(place: PathOrFile, file_method: str) -> TypeGuard[files.Path]:
    # Some path classes have `read` and `write` methods too.
    return isinstance(place, os.PathLike) or not hasattr(place, file_method)


class _TextAsUtf8:
    """A file that is open as text, read as bytes."""

    def __init__(self, file: Any) -> None:
        self._file = file

    def read(self, size: int) -> bytes:
        try:
            text: str = self._file.read(size)
        except UnicodeDecodeError as error:
            raise ParseError(
                f'the file is not {error.encoding} text; give its path, or open it with "rb"'
            ) from None
        return text.encode(errors="replace")


def lines_of(source: Any, encoding: str | None) -> Iterator[tuple[int, str]]:
    """The numbered lines of a path, or of an open file from where it stands."""
    if _is_path(source, "read"):
        with open(source, "rb") as file:
            return lines_of(file, encoding)
    if isinstance(source.read(0), str):
        if encoding is not None:
            raise BadValueError('the file is open as text; to give an encoding, open it with "rb"')
        source = _TextAsUtf8(source)
    data = files.contents(source)
    if encoding is None:
        encoding = _declared_encoding(data)
    return files.numbered_lines(io.BytesIO(data), encoding)


def _declared_encoding(data: bytes) -> str | None:
    """From a line such as `%Content-type: text/x-pbn; charset=windows-1250`."""
    declared = _CHARSET_LINE.search(data[:SAMPLE_LENGTH])
    if not declared or declared[1].lower() in _DEFAULT_CHARSETS:
        return None
    with suppress(UnicodeDecodeError):
        data.decode()
        return None  # The file has since been saved as UTF-8.
    return declared[1].decode()


def is_strict(errors: str) -> bool:
    """Whether a reader raises for a bad board, or passes over it."""
    return named_option(errors, {"strict": True, "skip": False}, "errors")


def only_boards(items: Iterable[_Board | ParseError | str], strict: bool) -> Iterator[_Board]:
    """The boards among what a reader gives. If `strict`, the error of a bad one is raised."""
    for item in items:
        if isinstance(item, ParseError):
            if strict:
                raise item
        elif not isinstance(item, str):
            yield item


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
    "a LIN file, from Bridge Base": r"(?i)\b(?:md|qx|vg|pn|mb)\||handviewer\.html\?",
    "a Duplimate (DUP or BRI) file": r"\A\d{78}",  # Three hands, at two digits a card
    "a DLM file, for a dealing machine": r"(?im)^\[Document\]",
    "an RBN file": r"(?m)^% ?RBN|^H [NESW]:",
    "a JSON file": r'\A\s*(?:\[\s*)*(?:\{\s*)?"',
    "a script for the dealer program": (
        r"(?m)^[ \t]*(?:(?:generate|produce)\s+\d|predeal\s)|\b(?:hcp|shape)\s*\(\s*[nesw]"
    ),
    "a list of bare deals, each of which Deal.from_pbn reads": r"(?im)^[ \t]*[NESW]:\S*\.",
}


@lru_cache(maxsize=1)  # A reader asks again at each fault.
def guess_kind(sample: str) -> str | None:
    """The kind of file that starts with `sample`, as words for a message, if it is a known one."""
    for kind, sign in _SIGNS.items():
        if re.search(sign, sample):
            return kind
    return None
