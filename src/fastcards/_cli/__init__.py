"""The command line. Bad input gets one line on standard error, and status 2."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Sequence

from .._support.errors import CardsError
from .arguments import build_parser


def main(argv: Sequence[str] | None = None) -> int:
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
        return 130
    except (CardsError, OSError, ImportError, MemoryError) as error:
        print("fastcards:", *(str(error) or type(error).__name__).split(), file=sys.stderr)
        return 2
    return status
