"""The tests of what two hands hold between them.

Any two hands count as a partnership, wherever they sit. In a fair deal their cards together are one
fair hand of both their sizes, which gives the exact distributions.
"""

from __future__ import annotations

from functools import cache
from itertools import combinations

import numpy as np

from .._cards.masks import SUIT_MASKS
from . import _statistics as stats
from ._measures import MOST_POINTS, POINTS, SUIT_LENGTHS, SUIT_SPLIT, chances_of, values_of
from ._statistics import Array, Result

_SUITS = len(SUIT_MASKS)
_FITS = SUIT_LENGTHS * _SUITS


@cache
def _fit_of_split() -> Array:
    """For each value of SUIT_SPLIT, its best fit: the longest suit, or the lowest of several.

    A fit is numbered `length * _SUITS + suit`, so that neighbouring numbers are alike.
    """
    splits = np.arange(SUIT_LENGTHS**_SUITS)
    lengths = np.array([splits // term.weight % SUIT_LENGTHS for term in SUIT_SPLIT])
    return np.asarray(lengths.max(axis=0) * _SUITS + lengths.argmax(axis=0))


class Partnerships:
    """How often each pair of hands had each number of points, and each best fit.

    The pairs of one deal depend on each other, so each deal counts for one pair, in turn.
    """

    def __init__(self, deck: int, sizes: list[int]) -> None:
        pairs = list(combinations([seat for seat, size in enumerate(sizes) if size], 2))
        self.deck = deck
        self.seats = np.array(pairs)
        self.sizes = [sizes[first] + sizes[second] for first, second in pairs]
        self.points = np.zeros((len(pairs), MOST_POINTS + 1), np.int64)
        self.fits = np.zeros((len(pairs), _FITS), np.int64)

    def count(self, block: Array, first_row: int) -> None:
        if not self.sizes:
            return
        rows = np.arange(len(block))
        pairs = (first_row + rows) % len(self.sizes)
        first, second = self.seats[pairs].T
        cards = block[rows, first] | block[rows, second]
        np.add.at(self.points, (pairs, values_of(cards, POINTS)), 1)
        np.add.at(self.fits, (pairs, _fit_of_split()[values_of(cards, SUIT_SPLIT)]), 1)

    def test_points(self) -> Result | None:
        chances = {size: chances_of(self.deck, size, POINTS) for size in set(self.sizes)}
        return self.test(self.points, chances)

    def test_fits(self) -> Result | None:
        chances = {}
        for size in set(self.sizes):
            splits = chances_of(self.deck, size, SUIT_SPLIT)
            chances[size] = np.bincount(_fit_of_split()[: len(splits)], weights=splits)
        return self.test(self.fits, chances)

    def test(self, counts: Array, chances_by_size: dict[int, Array]) -> Result | None:
        parts = []
        for size, pair_counts in zip(self.sizes, counts, strict=True):
            chances = chances_by_size[size]
            parts.append(stats.fit_in_order(pair_counts[: len(chances)], chances))
        return stats.chi_squared(*parts)
