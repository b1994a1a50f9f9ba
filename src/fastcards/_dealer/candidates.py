"""Candidates: the equally likely deals from which a filter takes those that fit."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, reduce
from math import comb
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import _backend
from .._backend import stream
from .._backend.plan import Plan
from .._cards.points import HONOURS
from .._conditions.measures import HandMeasure, HasShape, WeightedCards
from .._conditions.shapes import shape_number
from .._conditions.terms import Term, apply, constant, measured
from .needs import Need, Problem
from .planning import Planned
from .spans import ANY

if TYPE_CHECKING:
    from .._backend.twin import dealer as engine
else:
    engine = _backend.load("dealer")

_POINTS = WeightedCards(tuple((cards, points) for points, cards in enumerate(HONOURS, 1)))


class Candidates(NamedTuple):
    write: Callable[[Any, Any, int, Any], None]
    """Takes a generator's state, the first rows of some runs, their length, and masks to fill."""
    known: list[int]
    """For each seat, the cards that `write` leaves for its caller to add."""
    test: Term
    """What a candidate must pass."""


def all_deals(cards: int, sizes: Sequence[int]) -> int:
    """The number of ways to deal hands of these sizes from so many cards."""
    ways = 1
    for size in sizes:
        ways *= comb(cards, size)
        cards -= size
    return ways


def candidates_for(problem: Problem, planned: Planned | None, tests: list[Term]) -> Candidates:
    """The plan's deals if it rules out enough to repay its slower walk, or else plain deals."""
    needs, free = problem
    wanted = [need.wanted for need in needs]
    plain_deals = all_deals(free.bit_count(), wanted)
    write: Callable[[Any, Any, int, Any], None]
    if planned is not None and planned.walks * stream.LEAST_GAIN_OF_A_PLAN <= plain_deals:
        write = partial(engine.planned_candidates, engine.prepare(_unchecked(planned.plan)))
        known = [0] * len(needs)
        unmet = [need for need in needs if need.seat in planned.checked_seats]
    else:
        write = partial(engine.plain_candidates, free, bytes(wanted))
        known, unmet = [need.known for need in needs], needs
    tests = tests + [test for need in unmet for test in _tests_of(need, free)]
    return Candidates(write, known, reduce(partial(apply, "and"), tests))


def _unchecked(plan: Plan) -> Plan:
    """The plan with checks that always pass, so that each row is one attempt."""
    passes = Need(seat=0, wanted=0, allowed=0).check(free=0)
    return plan._replace(checks=[passes] * len(plan.checks), budget=1)


def _tests_of(need: Need, free: int) -> list[Term]:
    def compare(measure: HandMeasure, kind: str, number: int) -> Term:
        return apply(kind, measured(measure, need.seat), constant(number))

    tests = []
    if need.has_lacks(free):
        tests.append(compare(WeightedCards(((free & ~need.allowed, 1),)), "==", 0))
    if need.points != ANY:
        tests += compare(_POINTS, ">=", need.points.least), compare(_POINTS, "<=", need.points.most)
    if need.shapes is not None:
        shape_set = sum(1 << shape_number(shape) for shape in need.shapes)
        tests.append(measured(HasShape(shape_set), need.seat))
    return tests
