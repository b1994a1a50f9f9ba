"""A dealer's plan, as the planner hands it to either core; csrc/dealer/dealer.h explains it."""

from __future__ import annotations

from math import comb
from typing import NamedTuple

from .constants import EACH_SUIT
from .stream import SMALL_POOL

Lengths = tuple[int, ...]


class Move(NamedTuple):
    """Gives `seat` all that is left of `all`, and `taken` of the `size` cards left of `pool`."""

    seat: int
    all: int = 0
    pool: int = 0
    size: int = 0
    taken: int = 0
    checked: bool = False


Branch = tuple[int, int]
"""The numbers of a run of moves, and of the fork that follows or else END."""

END = -1


class Fork(NamedTuple):
    """An alias table. A column's first branch has the chance `share / total`."""

    total: int
    columns: list[tuple[int, Branch, Branch]]


class Check(NamedTuple):
    lacks: int
    least_points: int
    most_points: int
    shapes: frozenset[Lengths] | None


class Plan(NamedTuple):
    start: Branch
    forks: list[Fork]
    runs: list[tuple[Move, ...]]
    checks: list[Check]
    known: list[int]
    budget: int


SUBSETS = sorted(range(2**SMALL_POOL), key=int.bit_count)
"""A small pool's cards are chosen by one draw from this list, which spares C a branch."""

_FIRST_SUBSET = [SUBSETS.index(2**count - 1) for count in range(SMALL_POOL + 1)]


def subset_span(size: int, count: int) -> tuple[int, int]:
    """Where SUBSETS has the ways to choose `count` of `size`, and how many; or zeros."""
    return (_FIRST_SUBSET[count], comb(size, count)) if size <= SMALL_POOL else (0, 0)


HONOURS = tuple(EACH_SUIT << rank for rank in range(11, 15))
"""The cards worth 1, 2, 3 and 4 points."""


def points_of(hand: int) -> int:
    return sum(value * (hand & cards).bit_count() for value, cards in enumerate(HONOURS, 1))


def lengths_of(hand: int) -> Lengths:
    return tuple((hand >> shift & 0x7FFE).bit_count() for shift in (0, 16, 32, 48))
