"""The command line. Bad input or a failed write gets one line on standard error, and status 2."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress

from .._core.support.errors import CardsError
from . import commands, output
from .arguments import build_parser

_STATUS_ERROR = 2
_STATUS_INTERRUPTED = 130  # As shells report it: 128 + SIGINT


def main(argv: Sequence[str] | None = None) -> int:
    """Runs one command, and returns the exit status."""
    output.prepare_streams()
    try:
        with warnings.catch_warnings():
            warnings.showwarning = output.show_warning
            return _run(argv)
    except KeyboardInterrupt:
        output.discard(sys.stdout)  # Its reader may have stalled, or been interrupted too.
        return _STATUS_INTERRUPTED
    except (CardsError, OSError, ImportError, MemoryError) as error:
        message = str(error) or type(error).__name__
        with suppress(OSError):
            output.flush(sys.stdout)
        with suppress(OSError):
            # Splitting into words puts a message of several lines on one.
            print("fastcards:", *message.split(), file=sys.stderr)
        return _STATUS_ERROR
    finally:
        with suppress(OSError):
            output.flush(sys.stderr)


def _run(argv: Sequence[str] | None) -> int:
    status = 0
    # argparse exits after --help and --version, whose text must be flushed like any other.
    with output.until_the_reader_leaves(), suppress(SystemExit):
        options = build_parser().parse_args(argv)
        if options.run is not commands.audit:
            # Only the audit multiplies matrices. To start threads for that slows NumPy's import.
            os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        status = options.run(options) or 0
    with output.until_the_reader_leaves():
        output.flush(sys.stdout)
    return status
