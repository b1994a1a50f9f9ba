"""A progress bar for work that turns out to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec

_QUIET_SECONDS = 1


@contextmanager
def progress_bar(total: int, unit: str, at_once: bool = False) -> Iterator[Callable[[int], object]]:
    """Gives a function to call with each amount done. The bar needs a terminal, and tqdm."""
    if not (sys.stderr and sys.stderr.isatty() and find_spec("tqdm")):
        yield lambda amount: None
        return
    due = time.monotonic() + (0 if at_once else _QUIET_SECONDS)
    bar, done = None, 0

    def advance(amount: int) -> None:
        nonlocal bar, done
        done += amount
        if bar is not None:
            bar.update(amount)
        elif time.monotonic() >= due:
            from tqdm import tqdm  # Only now, since it takes longer to load than short work does.

            bar = tqdm(total=total, initial=done, unit=f" {unit}", leave=False)

    try:
        if at_once:
            advance(0)
        yield advance
    finally:
        if bar is not None:
            bar.close()


@contextmanager
def percent_bar(is_wanted: bool) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share done so far, from 0 to 1."""
    shown = 0

    def show(share: float) -> None:
        nonlocal shown
        if is_wanted:
            percent = int(100 * share)
            advance(percent - shown)
            shown = percent

    with progress_bar(100, "%") as advance:
        yield show
