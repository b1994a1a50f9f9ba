"""Standard output and error, when they are closed or full, or their reader has left."""

from __future__ import annotations

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

_ON_WINDOWS = sys.platform == "win32"


def prepare() -> None:
    """Makes both streams exist, and take any character. Python gives None for a closed one."""
    if sys.stdout is None:
        # Writing to a descriptor that is open for reading fails, as writing to a closed one does.
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w", closefd=False)
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w", closefd=False)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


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
        stream.flush()
    except OSError:
        discard(stream)
        raise


def discard(stream: TextIO) -> None:
    """Sends whatever is still to be written to nowhere."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
