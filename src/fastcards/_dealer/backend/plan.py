"""A dealer's plan, as the planner hands it to either core. docs/internals/dealer.md shows one.

A plan is a graph. A walk follows a branch, makes the moves of its run, and comes to a fork, which
picks the next branch at random. A failed check starts the walk again. Sets of cards are masks.
"""

from __future__ import annotations

from math import comb
from typing import NamedTuple

from .frozen import SMALL_POOL

Lengths = tuple[int, ...]
"""The numbers of clubs, diamonds, hearts and spades in a hand."""


class Move(NamedTuple):
    """Gives `seat` all that is left of `whole_pools`, and `taken` of the `left` cards of `pool`."""

    seat: int
    whole_pools: int = 0
    pool: int = 0
    left: int = 0
    taken: int = 0
    checked: bool = False  # the seat is then full, and must pass its Check


Run = tuple[Move, ...]
"""Moves to make in turn."""

END = -1
"""In place of a fork's index: the deal is finished."""


class Branch(NamedTuple):
    run: int  # an index into Plan.runs
    fork: int  # an index into Plan.forks, or END


class Column(NamedTuple):
    """Takes `first` with the chance `share / total`, where the total is its Fork's."""

    share: int
    first: Branch
    second: Branch


class Fork(NamedTuple):
    """An alias table: a die picks a column, and the column picks one of its two branches."""

    total: int
    columns: list[Column]


class CardWeight(NamedTuple):
    """Each of `cards` adds `weight` to the score of a hand that holds it."""

    cards: int
    weight: int


class Check(NamedTuple):
    """What a full hand must be like."""

    lacks: int  # it has none of these cards
    weights: tuple[CardWeight, ...]
    least_score: int
    most_score: int
    shapes: frozenset[Lengths] | None  # its suit lengths are among these; None allows any


class Plan(NamedTuple):
    start: Branch
    forks: list[Fork]
    runs: list[Run]
    checks: list[Check]  # one for each seat
    known: list[int]  # the cards that each seat has before the first move
    budget: int  # the most attempts for one deal


SUBSETS = sorted(range(2**SMALL_POOL), key=int.bit_count)
"""Every subset of the places in a small pool, by size and then by value.

So the subsets of one size from the lowest n places lie together, for any n. One draw picks among
them, which spares C a loop of unpredictable length.
"""

_FIRST_OF_SIZE = [SUBSETS.index(2**size - 1) for size in range(SMALL_POOL + 1)]


def subset_indices(left: int, taken: int) -> range:
    """Where SUBSETS has the ways to take `taken` of `left` cards. Empty for a large pool."""
    if left > SMALL_POOL:
        return range(0)
    first = _FIRST_OF_SIZE[taken]
    return range(first, first + comb(left, taken))
