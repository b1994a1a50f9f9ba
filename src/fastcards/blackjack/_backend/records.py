"""The formula for a dealer's chances, which both cores take; see csrc/blackjack/blackjack.h."""

from typing import Any, NamedTuple

NATURAL, ANY_OUTCOME = 5, 6
"""Rows of chances. The five before them are for the totals from 17 to 21."""


class Formula(NamedTuple):
    """A sum over the sets of cards on which a dealer stands. Each field is rows of three int32.

    A set's chance is its orders, times the ways to take its cards in one order, over the ways to
    take as many cards of any kind. The ways to take it are those for its low cards times those for
    its high cards, and many sets share each of those products.
    """

    products: Any
    """(earlier, value, taken): that product times the cards of a value, less those that it took.
    They count from 1, since product 0 is the number 1."""
    terms: Any
    """(orders, low, high) for each set"""
    groups: Any
    """(terms, outcome, size): so many of the next terms have that outcome and number of cards."""
