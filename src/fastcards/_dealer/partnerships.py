"""Halves the work of a partnership's total, such as `N.points + S.points`.

The hands of a deal share no card, so that sum is the points of the two hands put together.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .._conditions.evaluation import Evaluator
from .._conditions.measures import WeightedCards
from .._conditions.terms import MEASURE, Term, apply, in_order, measured


class DealTest:
    """A test of deals, in which each partnership is measured as one further seat."""

    def __init__(self, test: Term, seats: int) -> None:
        numbers: dict[tuple[int, ...], int] = {(seat,): seat for seat in range(seats)}
        rewritten: dict[Term, Term] = {}
        for term in in_order(test):
            if _is_partnership_total(term):
                partners = tuple(sorted(operand.seat for operand in term.operands))
                number = numbers.setdefault(partners, len(numbers))
                rewritten[term] = measured(term.operands[0].value, number)
            elif term.operands:
                rewritten[term] = apply(term.kind, *(rewritten[each] for each in term.operands))
            else:
                rewritten[term] = term
        self._evaluate = Evaluator(rewritten[test])
        self._members = {n: members for members, n in numbers.items() if n in self._evaluate.seats}

    def __call__(self, hand_of_seat: Callable[[int], Any]) -> Any:
        """Whether the deal passes. Each hand is a mask, or an array of them."""
        hands = {}
        for number, (first, *partners) in self._members.items():
            hands[number] = hand_of_seat(first)
            for partner in partners:
                hands[number] = hands[number] | hand_of_seat(partner)
        return self._evaluate(hands)[0]


def _is_partnership_total(term: Term) -> bool:
    """Sums of floats are left alone, since they would round differently."""
    if term.kind != "+" or not isinstance(term.limits.most, int):
        return False
    a, b = term.operands
    if not (a.kind == b.kind == MEASURE and isinstance(a.value, WeightedCards)):
        return False
    return bool(a.seat != b.seat and a.value == b.value)
