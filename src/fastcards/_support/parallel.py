"""Shares rows among threads, in slices short enough for Ctrl-C to be heard."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress

from .._backend import backend
from .checks import checked_int

MAX_THREADS = 1024

Work = Callable[[int, int], Iterator[None] | None]
"""Does rows `start` to `stop`. Work of unknown length yields whenever it could be stopped."""

_SLICE_NS = 1_000_000
_PYTHON_SLOWDOWN = 50
"""Roughly how many times longer a row takes in the twin than in C."""
_ROW_MULTIPLE = 64
"""A slice of a multiple of this many rows fills whole vectors on every backend."""


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def check_threads(threads: int | None) -> int | None:
    return None if threads is None else checked_int(threads, "threads", 1, MAX_THREADS)


def _rows_per_slice(row_ns: float, in_python: bool) -> int:
    slowdown = _PYTHON_SLOWDOWN if in_python else 1
    rows = max(1, int(_SLICE_NS / max(row_ns, 1) / slowdown))
    if rows > _ROW_MULTIPLE:
        rows -= rows % _ROW_MULTIPLE
    return rows


def run(work: Work, rows: int, row_ns: float, threads: int | None) -> None:
    """Runs `work` over all the rows, of which one takes roughly `row_ns` nanoseconds in C.

    The calling thread works too. The first error stops all the threads, and is raised here.
    """
    in_python = backend() == "python"
    slice_rows = _rows_per_slice(row_ns, in_python)
    if threads is None:
        threads = 1 if in_python or rows <= slice_rows else usable_cores()
    slices = (rows + slice_rows - 1) // slice_rows
    starts = iter(range(0, rows, slice_rows))
    failures: list[BaseException] = []
    lock = threading.Lock()

    def worker() -> None:
        try:
            while not failures:
                with lock:
                    start = next(starts, None)
                if start is None:
                    return
                pauses = work(start, min(start + slice_rows, rows))
                for _ in pauses or ():
                    if failures:
                        return
        except BaseException as error:
            failures.append(error)

    helpers: list[threading.Thread] = []
    try:
        # If the system will not give another thread, those we have do the work.
        with suppress(RuntimeError):
            for _ in range(min(threads, slices) - 1):
                helper = threading.Thread(target=worker, name="fastcards")
                helper.start()
                helpers.append(helper)
        worker()
        for helper in helpers:
            helper.join()
    except BaseException as error:
        # Ctrl-C outside `worker`. Stop the helpers, which may still be writing rows.
        failures.insert(0, error)
        for helper in helpers:
            helper.join()
    if failures:
        raise failures[0]
