"""Shares rows among threads, in slices short enough for Ctrl-C to be heard."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress

from ..backend import backend
from ..backend.lock import Lock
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


def _thread_count(threads: int | None, slices: int, in_python: bool) -> int:
    """More threads than can run at once would gain nothing, and Ctrl-C would wait for each.

    The twin gets one, since it holds the GIL, and only the main thread can be stopped in mid-row.
    """
    if in_python or slices <= 1 or threads == 1:
        return 1
    return min(threads or MAX_THREADS, usable_cores(), slices)


def run(work: Work, rows: int, row_ns: float, threads: int | None) -> None:
    """Runs `work` over all the rows, of which one takes roughly `row_ns` nanoseconds in C.

    The calling thread works too. An error stops all the threads, and is raised here. The calling
    thread's own error comes before any helper's, since it may be Ctrl-C.
    """
    in_python = backend() == "python"
    slice_rows = _rows_per_slice(row_ns, in_python)
    slices = (rows + slice_rows - 1) // slice_rows
    thread_count = _thread_count(threads, slices, in_python)
    if thread_count > 1:
        _share(work, rows, slice_rows, thread_count)
        return
    for start in range(0, rows, slice_rows):
        for _ in work(start, min(start + slice_rows, rows)) or ():
            pass


def _share(work: Work, rows: int, slice_rows: int, thread_count: int) -> None:
    starts = iter(range(0, rows, slice_rows))
    lock = Lock()
    stopping = False

    def take_slices() -> None:
        nonlocal stopping
        try:
            while not stopping:
                with lock:
                    start = next(starts, None)
                if start is None:
                    return
                for _ in work(start, min(start + slice_rows, rows)) or ():
                    if stopping:
                        return
        except BaseException:
            stopping = True
            raise

    helpers = []
    with ExitStack() as stack:
        try:
            # If the system has no thread to give, or Python is ending, this thread does the work.
            with suppress(RuntimeError):
                from concurrent.futures import ThreadPoolExecutor  # Slow to import

                pool = stack.enter_context(ThreadPoolExecutor(thread_count - 1, "fastcards"))
                for _ in range(thread_count - 1):
                    helpers.append(pool.submit(take_slices))
            take_slices()
            for helper in helpers:
                helper.result()
        finally:
            stopping = True
