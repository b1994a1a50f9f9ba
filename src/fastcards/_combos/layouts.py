"""The plan by which both cores number deals up to a renaming of suits.

A suit's *holding* is the ranks that each hand has in it, and its *shape* is how many. The holdings
of one shape are numbered in order. With its suits sorted by shape and then by holding, greatest
first, a deal has a *layout*, which is its four shapes. The classes of one layout have consecutive
indices, in which each suit is a digit. Suits of one shape are *tied*: their holdings are a
multiset, so between them they make one digit, as in the combinatorial number system.

FROZEN: people store tables by these numbers.
"""

from itertools import product
from math import comb
from typing import NamedTuple

from .._core.backend.constants import SUIT_SHIFTS

RANKS = 13

Shape = tuple[int, ...]


class Suit(NamedTuple):
    shape: Shape
    later_ties: int
    """How many of the later suits have this shape."""
    place_value: int

    def digit(self, number: int) -> int:
        """What a holding of this number adds to the index, in units of the place value."""
        return comb(number + self.later_ties, self.later_ties + 1)


class Layout(NamedTuple):
    first: int
    """The index of its first class."""
    suits: tuple[Suit, ...]


class Plan(NamedTuple):
    sizes: tuple[int, ...]
    layouts: tuple[Layout, ...]
    classes: int


def count_holdings(shape: Shape) -> int:
    left, ways = RANKS, 1
    for length in shape:
        ways *= comb(left, length)
        left -= length
    return ways


def make_plan(sizes: tuple[int, ...]) -> Plan:
    splits = [
        [
            lengths
            for lengths in product(range(size + 1), repeat=len(SUIT_SHIFTS))
            if sum(lengths) == size
        ]
        for size in sizes
    ]
    sorted_shapes = {
        tuple(sorted(zip(*each, strict=True), reverse=True)) for each in product(*splits)
    }
    layouts, first = [], 0
    for shapes in sorted(sorted_shapes):
        suits: list[Suit] = []
        classes = 1
        for shape in sorted(set(shapes)):
            tied = [Suit(shape, ties, classes) for ties in reversed(range(shapes.count(shape)))]
            suits = tied + suits
            classes *= tied[0].digit(count_holdings(shape))
        layouts.append(Layout(first, tuple(suits)))
        first += classes
    return Plan(sizes, tuple(layouts), first)
