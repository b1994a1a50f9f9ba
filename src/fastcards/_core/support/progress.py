"""A progress bar for work that turns out to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_QUIET_SECONDS = 1


def on_terminal() -> bool:
    """Whether a person would see a bar."""
    return sys.stderr is not None and sys.stderr.isatty()


@contextmanager
def progress_bar(
    total: int, unit: str, *, is_wanted: bool, at_once: bool = False, leave: bool = False
) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the amount done so far. The bar appears after a second."""
    due = time.monotonic() + (0 if at_once else _QUIET_SECONDS)
    bar = None

    def show(done: int) -> None:
        nonlocal bar
        if bar is not None:
            bar.update(done - bar.n)
        elif is_wanted and time.monotonic() >= due:
            from tqdm.auto import tqdm  # Only now, since short work takes less time than this.

            bar = tqdm(total=total, initial=done, unit=f" {unit}", leave=leave)

    try:
        show(0)
        yield show
    finally:
        if bar is not None:
            bar.close()
