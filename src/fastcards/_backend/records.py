"""The records that either core takes and returns."""

from typing import NamedTuple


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
