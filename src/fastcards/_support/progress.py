"""A progress bar for work that turns out to be long."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec

_QUIET_SECONDS = 1


@contextmanager
def progress_bar(total: int, unit: str) -> Iterator[Callable[[int], object]]:
    """Gives a function to call with each amount done. The bar needs a terminal, and tqdm."""
    if not (sys.stderr and sys.stderr.isatty() and find_spec("tqdm")):
        yield lambda amount: None
        return
    from tqdm import tqdm

    with tqdm(total=total, unit=f" {unit}", delay=_QUIET_SECONDS, leave=False) as bar:
        yield bar.update
