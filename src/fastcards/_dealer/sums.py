"""Finds the parts of a condition that are sums, so that each is followed as one running total."""

from __future__ import annotations

from typing import NamedTuple, TypeVar

from .._conditions.measures import HandMeasure, Losers, WeightedCards
from .._conditions.terms import CONSTANT, MEASURE, Term
from .work import Allowance

# Floats add exactly, in any order, if they are multiples of this fraction and below this size.
_EXACT_FRACTION = 2**-10
_EXACT_SIZE = 2**40
_WORK_PER_WEIGHT = 2

_Key = TypeVar("_Key")


class Sum(NamedTuple):
    """A constant, plus weights for the cards that seats hold, plus multiples of other measures."""

    constant: float
    weights: dict[tuple[int, int], float]  # by seat and set of cards
    multiples: dict[tuple[int, HandMeasure], float]  # by seat and measure

    def plus(self, other: Sum, factor: float) -> Sum:
        """This sum, and `factor` times the other."""
        return Sum(
            self.constant + factor * other.constant,
            _added(self.weights, other.weights, factor),
            _added(self.multiples, other.multiples, factor),
        )


_ZERO = Sum(0, {}, {})


def sums_among(terms: list[Term], work: Allowance) -> dict[Term, Sum]:
    """The Sum of each term that is exactly one. Operands must come before their users."""
    sums: dict[Term, Sum] = {}
    for term in terms:
        if (found := _sum_of(term, sums)) is None:
            continue
        numbers = [found.constant, *found.weights.values(), *found.multiples.values()]
        work.spend(_WORK_PER_WEIGHT * len(numbers))
        is_small = max(-term.limits.least, term.limits.most) < _EXACT_SIZE
        if is_small and all(number % _EXACT_FRACTION == 0 for number in numbers):
            sums[term] = found
    return sums


def _sum_of(term: Term, sums: dict[Term, Sum]) -> Sum | None:
    if term.kind == CONSTANT:
        return Sum(term.value, {}, {})
    if term.kind == MEASURE:
        return _sum_of_measure(term.value, term.seat)
    if term.kind not in ("+", "-", "*") or not all(part in sums for part in term.operands):
        return None
    left, right = term.operands
    if term.kind != "*":
        return sums[left].plus(sums[right], 1 if term.kind == "+" else -1)
    if left.kind == CONSTANT:
        return _ZERO.plus(sums[right], left.value)
    if right.kind == CONSTANT:
        return _ZERO.plus(sums[left], right.value)
    return None


def _sum_of_measure(measure: HandMeasure, seat: int) -> Sum | None:
    if isinstance(measure, WeightedCards):
        weights: dict[tuple[int, int], float] = {}
        for cards, weight in measure.weights:
            if weight % _EXACT_FRACTION:
                return None
            weights[seat, cards] = weights.get((seat, cards), 0) + weight
        return Sum(0, weights, {})
    if isinstance(measure, Losers):
        suits = measure.suits
        return Sum(0, {}, {(seat, Losers((suit,))): suits.count(suit) for suit in suits})
    return None


def _added(first: dict[_Key, float], second: dict[_Key, float], factor: float) -> dict[_Key, float]:
    total = dict(first)
    for key, number in second.items():
        total[key] = total.get(key, 0) + factor * number
    return {key: number for key, number in total.items() if number}
