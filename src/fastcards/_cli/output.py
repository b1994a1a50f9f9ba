"""A command's files and standard streams, and its progress bar."""

from __future__ import annotations

import errno
import io
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from itertools import chain, islice
from typing import Any, TextIO

from .._core.backend.constants import CODES
from .._core.backend.records import Field
from .._core.support.errors import BadValueError
from .._core.support.progress import on_terminal, progress_bar
from .._core.text.notation import write

# Input --------------------------------------------------------------------------------------------


def open_input(name: str) -> io.BufferedReader:
    """The bytes of a file, or of standard input if the name is a dash."""
    if name != "-":
        return open(name, "rb")
    return open(sys.stdin.fileno(), "rb", closefd=False)


def would_replace(name: str, file: io.BufferedReader) -> bool:
    """Whether writing to this name would replace the open file."""
    return os.path.isfile(name) and os.path.samestat(os.stat(name), os.fstat(file.fileno()))


# Rows ---------------------------------------------------------------------------------------------
# Streams rows to a file or to standard output, and shows progress.


_BLOCK_BYTES = 2**22
_MAX_BLOCK_ROWS = 2**16
BRIDGE_FORMATS = ("pbn", "lin", "diagram", "html")
STYLES = {
    "text": ("ascii", "symbol", "unicode", "name"),
    "diagram": ("ascii", "symbol"),
    "html": ("ascii", "symbol"),
}
"""Any other format has only ascii."""

_FORMAT_EXTENSIONS = {
    *("jsonl", "npy", "pbn", "lin", "html"),
    *("json", "csv", "xlsx", "docx", "pdf", "png", "npz", "gz", "zip", "dup", "bri", "dlm"),
}
"""Extensions that promise a format: first ours, and then some that no command writes."""


def extension_of(name: str | None) -> str:
    extension = os.path.splitext(name or "")[1].lower().removeprefix(".")
    return "html" if extension == "htm" else extension


def choose_format(options: Namespace) -> None:
    """Sets `options.format` from the output's name, unless it is given, and checks the style."""
    if options.format is None:
        extension = extension_of(options.output)
        options.format = extension if extension in _FORMAT_EXTENSIONS else options.formats[0]
    if options.format not in options.formats:
        raise BadValueError(
            f"this command cannot write {options.format}; "
            f"give -o another extension, or choose a --format from {', '.join(options.formats)}"
        )
    styles = STYLES.get(options.format, ("ascii",))
    if options.style not in styles:
        choices = " or ".join(styles)
        raise BadValueError(f"that --style is not for {options.format}, which takes {choices}")


def style_of(options: Namespace) -> str:
    """The style asked for, or ASCII if the console cannot show it."""
    # A stream with no encoding, such as a StringIO, takes any text.
    encoding = None if options.output else getattr(sys.stdout, "encoding", None)
    try:
        write(bytes(range(64)), options.style).encode(encoding or "utf-8")
    except UnicodeError:
        return "ascii"
    return str(options.style)


def cards_field(kind: int, column: int, options: Namespace) -> Field:
    """Cards as text in the chosen style, or as the items of a JSON list."""
    style, quote = style_of(options), '"' if options.format == "jsonl" else ""
    separator = ", " if quote or style == "name" else " "
    names = (quote + write(bytes([code]), style) + quote + separator for code in range(CODES))
    return Field(kind, column, size=len(separator), texts=tuple(map(str.encode, names)))


def blocks(n: int, size: int, show_progress: bool) -> Iterator[int]:
    """Sizes that add up to `n`. Progress shows only on a terminal, and only for long work."""
    with progress_bar(n, "rows", is_wanted=show_progress and on_terminal()) as show:
        for done in range(0, n, size):
            show(done)
            yield min(size, n - done)


def rows_hidden(options: Namespace) -> bool:
    """Whether the rows go to a file or a pipe, and not to the terminal."""
    return bool(options.output) or not sys.stdout.isatty()


def write_text(options: Namespace, lines: Iterator[str]) -> None:
    if options.output:
        from .._core.support.files import replacing

        with replacing(options.output) as file:
            file.writelines(line.encode() for line in _started(lines))
    else:
        lines = _started(lines)
        if options.format == "pbn" and isinstance(sys.stdout, io.TextIOWrapper):
            # PBN's line ends are the same on every system, and its header promises UTF-8.
            encoding = None if sys.stdout.encoding.lower().startswith("utf") else "utf-8"
            sys.stdout.reconfigure(newline="", encoding=encoding)
        for text in lines:
            sys.stdout.write(text)


def _started(lines: Iterator[str]) -> Iterator[str]:
    """Making the first lines before writing any lets bad input fail with no output."""
    return chain(list(islice(lines, 2)), lines)


def write_array(options: Namespace, make: Callable[[int], Any]) -> None:
    """Writes a .npy file a block at a time; `make(n)` gives the next `n` rows."""
    from numpy.lib import format as npy

    from .._core.support.files import replacing

    if not rows_hidden(options):
        raise BadValueError("npy is binary; name a file with -o, or use a pipe")
    empty = make(0)
    header = npy.header_data_from_array_1_0(empty) | {"shape": (options.count, empty.shape[1])}
    size = min(_BLOCK_BYTES // max(empty.shape[1] * empty.itemsize, 1), _MAX_BLOCK_ROWS)
    with replacing(options.output) if options.output else nullcontext(sys.stdout.buffer) as file:
        npy.write_array_header_1_0(file, header)
        for rows in blocks(options.count, size, show_progress=True):
            file.write(make(rows).tobytes())


def write_plot(name: str, figure: Any) -> None:
    """Saves a figure in the format of the name's extension. A file with none gets `.png`."""
    from .._core.support.files import is_stream, replacing

    extension = extension_of(name)
    if not extension and os.path.basename(name) and not is_stream(name):
        name = name.rstrip(".") + ".png"
    image = io.BytesIO()  # Some formats need to seek, which a pipe cannot.
    try:
        figure.savefig(image, format=extension or "png")
    except (ValueError, RuntimeError) as error:
        raise BadValueError(f"cannot save {name}: {error}") from None
    with replacing(name) as file:
        file.write(image.getvalue())


# Standard output and error ------------------------------------------------------------------------
# They may be full, or their reader may have left.


_ON_WINDOWS = sys.platform == "win32"


def prepare_streams() -> None:
    """Makes both streams take any character."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def show_warning(message: Warning | str, *_: object, **__: object) -> None:
    """Leaves out Python's file name and line. A full standard error does not fail the command."""
    with suppress(OSError):
        print("fastcards: warning:", message, file=sys.stderr)


@contextmanager
def until_the_reader_leaves() -> Iterator[None]:
    """Ends the block quietly if a pipe is closed: its reader has all that it wants."""
    try:
        yield
    except OSError as error:
        # Windows gives EINVAL for a closed pipe, and also for a bad name, which it then names.
        closed_on_windows = _ON_WINDOWS and error.errno == errno.EINVAL and error.filename is None
        if not (isinstance(error, BrokenPipeError) or closed_on_windows):
            raise


def flush(stream: TextIO) -> None:
    """If this fails, it drops the text. Python would try again on exit, and change the status."""
    try:
        if stream is not None:  # A service may have none.
            stream.flush()
    except OSError:
        discard(stream)
        raise


def discard(stream: TextIO) -> None:
    """Sends whatever is still to be written to nowhere."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
