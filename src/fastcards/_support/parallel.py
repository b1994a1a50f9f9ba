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


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def check_threads(threads: int | None) -> int | None:
    return None if threads is None else checked_int(threads, "threads", 1, MAX_THREADS)


def run(work: Work, rows: int, row_ns: float, threads: int | None) -> None:
    """Runs `work` over all the rows, of which one takes roughly `row_ns` in C."""
    in_python = backend() == "python"
    size = max(1, int(_SLICE_NS / max(row_ns, 1) / (_PYTHON_SLOWDOWN if in_python else 1)))
    if size > 64:
        size -= size % 64  # whole vectors
    if threads is None:
        threads = 1 if in_python or rows <= size else usable_cores()
    starts = iter(range(0, rows, size))
    failures: list[BaseException] = []
    lock = threading.Lock()

    def worker() -> None:
        try:
            while not failures:
                with lock:
                    start = next(starts, None)
                if start is None:
                    return
                for _ in work(start, min(start + size, rows)) or ():
                    if failures:
                        return
        except BaseException as error:
            failures.append(error)

    helpers: list[threading.Thread] = []
    try:
        # If the system will not give another thread, those we have do the work.
        with suppress(RuntimeError):
            for _ in range(min(threads, -(-rows // size)) - 1):
                helper = threading.Thread(target=worker, name="fastcards")
                helper.start()
                helpers.append(helper)
        worker()
        for helper in helpers:
            helper.join()
    except BaseException as error:
        failures.insert(0, error)
        for helper in helpers:
            helper.join()
    if failures:
        raise failures[0]
