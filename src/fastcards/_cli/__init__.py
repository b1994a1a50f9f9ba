"""The command line. Bad input gets one line on standard error, and status 2."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Sequence

from .._support.errors import CardsError
from .arguments import build_parser

_STATUS_BAD_INPUT = 2
_STATUS_INTERRUPTED = 130  # As shells report it: 128 + SIGINT


def main(argv: Sequence[str] | None = None) -> int:
    """Runs one command, and returns the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        options = build_parser().parse_args(argv)
        status: int = options.run(options) or 0
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has all it wants. Python flushes again on exit, so give it somewhere to.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return _STATUS_INTERRUPTED
    except (CardsError, OSError, ImportError, MemoryError) as error:
        message = str(error) or type(error).__name__
        # Splitting into words puts a message of several lines on one.
        print("fastcards:", *message.split(), file=sys.stderr)
        return _STATUS_BAD_INPUT
    return status
