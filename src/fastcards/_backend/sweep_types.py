"""The record that describes a poker sweep to either core; see fc_sweep in csrc/poker/poker.h."""

from typing import Any, NamedTuple

from .poker_types import Table

COUNTS_PER_HAND = 3
"""A core writes the wins, the ties and the total of each hand, in that order."""

DISTINCT_SUITS = (0, 1, 2, 3)
"""The suit groups when no two suits are interchangeable."""


class Sweep(NamedTuple):
    """Hands of two cards, each to be played against an opponent's range. The arrays are buffers."""

    table: Table
    hands: Any
    """uint64 masks, which may repeat."""
    range: Any
    """Distinct uint64 masks. Those that need a card outside the table's deck are skipped."""
    weights: Any
    """An int64 for each hand of the range, or nothing if all are 1."""
    suit_groups: tuple[int, ...] = DISTINCT_SUITS
    """Suits with the same number here are interchangeable."""
