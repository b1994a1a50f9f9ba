"""The records that either core takes and returns."""

from typing import NamedTuple

from .constants import OPEN_END

Slice = tuple[int, int, int, int]
"""The start, stop and step of a Python slice, and the least length that the list must have."""


def slice_of(start: int, stop: int = OPEN_END, *, least_length: int = 0) -> Slice:
    return start, stop, 1, least_length


def top_slice(count: int) -> Slice:
    """The top `count` cards, top first."""
    return -1, -count - 1, -1, count


WHOLE = slice_of(0)
AT_END = slice_of(OPEN_END)


class Settings(NamedTuple):
    """All of a list but its cards."""

    capacity: int
    """Or GROWS."""
    flags: int
    persistent: int
    """The user's flags."""
    ephemeral: int
    refills: int
    """How often a reset or refill has begun a new record of the cards dealt."""


class Recipe(NamedTuple):
    """How `reset()` rebuilds a deck."""

    cards: bytes = b""
    """The codes as built, with the top last."""
    shuffled: bool = False
    burn: int = 0
    """How many cards a shoe then puts aside."""
    behind_cut: int = 0
    """How many cards lie behind a shoe's cut card."""


class RngState(NamedTuple):
    """All that defines a generator, in the order of the arguments of `rng_set`."""

    key: bytes
    rounds: int
    row: int
    drawn: int
    spawned: int
