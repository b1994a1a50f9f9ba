"""Numbers worked out from a hand, such as its points, and their exact distributions."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from .._cards.masks import SUIT_MASKS
from .._cards.points import HONOURS
from ._statistics import Array

SUIT_LENGTHS = 15
"""A suit has 0 to 14 cards, counting the low ace."""
MOST_POINTS = 40


class Term(NamedTuple):
    """Each card that a hand has of the mask `cards` adds `weight` to a measure."""

    cards: int
    weight: int


Measure = tuple[Term, ...]
"""A number worked out from a hand: the sum of these terms, which share no card."""

POINTS = tuple(Term(cards, points) for points, cards in enumerate(HONOURS, 1))
SUIT_SPLIT = tuple(Term(cards, SUIT_LENGTHS**suit) for suit, cards in enumerate(SUIT_MASKS))
"""The four suit lengths as the digits of one number."""


def values_of(hands: Array, measure: Measure) -> Array:
    """The value of the measure for each hand."""
    terms = (
        np.bitwise_count(hands & np.uint64(cards)) * np.intp(weight) for cards, weight in measure
    )
    return np.asarray(sum(terms))


@lru_cache(maxsize=32)
def chances_of(deck: int, size: int, measure: Measure) -> Array:
    """The chance of each value of a measure, for a fair hand of `size` cards.

    Hands are built up one term at a time. `ways[held, value]` is the number of ways to choose
    `held` cards worth `value` from the terms so far. For points, after the jacks and queens,
    `ways[2, 3]` is 16: one of four jacks with one of four queens.
    """
    other_cards = Term(~sum(term.cards for term in measure), weight=0)
    ways = Counter({(0, 0): 1})
    for term in [*measure, other_cards]:
        available = (deck & term.cards).bit_count()
        before, ways = ways, Counter()
        for (held, value), count in before.items():
            for taken in range(min(available, size - held) + 1):
                ways[held + taken, value + taken * term.weight] += count * comb(available, taken)
    highest = sum((deck & term.cards).bit_count() * term.weight for term in measure)
    chances = np.zeros(highest + 1)
    for (held, value), count in ways.items():
        if held == size:
            chances[value] = count / comb(deck.bit_count(), size)
    chances.flags.writeable = False  # Callers share it, through the cache.
    return chances
