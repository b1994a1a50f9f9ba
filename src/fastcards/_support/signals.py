"""Keeps a signal that ends the process from leaving a draft, or half a file, behind.

Python lets only the main thread set a handler. In other threads, signals are left as they are.
"""

from __future__ import annotations

import os
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import FrameType

_ENDING_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]

_process_by_file: dict[str, int] = {}
"""The files to remove, and who made each: a forked child must leave its parent's alone."""


@contextmanager
def removing(name: str) -> Iterator[None]:
    """Removes the file at the end of the block, or when a signal ends the process within it."""
    unhandled = [number for number in _ENDING_SIGNALS if signal.getsignal(number) == signal.SIG_DFL]
    with _handling(unhandled, _remove_files_and_end):
        _process_by_file[name] = os.getpid()
        try:
            yield
        finally:
            with suppress(OSError):
                os.remove(name)
            del _process_by_file[name]


def _remove_files_and_end(number: int, _: FrameType | None) -> None:
    for name, process in _process_by_file.copy().items():
        if process == os.getpid():
            with suppress(OSError):
                os.remove(name)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    os._exit(128 + number)  # The first process of a container outlives that signal.


@contextmanager
def postponed() -> Iterator[None]:
    """Holds back the signals that end a process until the end of the block."""
    received: list[int] = []
    # A handler that was set outside Python shows as None, and could not be put back.
    numbers = [number for number in _ENDING_SIGNALS if signal.getsignal(number) is not None]
    try:
        with _handling(numbers, lambda number, _: received.append(number)):
            yield
    finally:
        for number in received:
            signal.raise_signal(number)


@contextmanager
def _handling(
    numbers: Iterable[int], handler: Callable[[int, FrameType | None], None]
) -> Iterator[None]:
    def restore(number: int, previous: signal.Handlers) -> None:
        if signal.getsignal(number) is handler:  # If not, the program has since set its own.
            signal.signal(number, previous)

    with ExitStack() as stack:
        with suppress(ValueError):  # This is not the main thread.
            for number in numbers:
                stack.callback(restore, number, signal.signal(number, handler))  # type: ignore[arg-type]
        yield
