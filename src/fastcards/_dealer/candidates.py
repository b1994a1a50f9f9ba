"""Candidates: the equally likely deals from which a filter takes those that fit."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from math import comb
from typing import TYPE_CHECKING, Any

from .. import _backend
from .._backend import stream
from .._backend.plan import Plan
from .._conditions.terms import CONSTANT, Term, apply
from .narrowing import Narrowed
from .needs import Need, Problem
from .planning import Planned
from .seat_conditions import seat_condition

if TYPE_CHECKING:
    from .._backend.twin import dealer as engine
else:
    engine = _backend.load("dealer")


@dataclass(frozen=True)
class Candidates:
    write: Callable[[Any, Any, int, Any], None]
    """Takes a generator's state, the first rows of some series, their length, and masks to fill."""
    known: list[int]
    """For each seat, the cards that `write` leaves for its caller to add."""
    test: Term
    """What a candidate must pass."""
    count: int
    """How many different candidates there are."""


def all_deals(cards: int, sizes: Sequence[int]) -> int:
    """The number of ways to deal hands of these sizes from so many cards."""
    ways = 1
    for size in sizes:
        ways *= comb(cards, size)
        cards -= size
    return ways


def candidates_for(narrowed: Narrowed, deck: int, problem: Problem, planned: Planned) -> Candidates:
    """The plan's deals if it rules out enough to repay its slower walk, or else plain deals."""
    needs, free = problem
    wanted = [need.wanted for need in needs]
    plain_deals = all_deals(free.bit_count(), wanted)
    write: Callable[[Any, Any, int, Any], None]
    if planned.walks * stream.LEAST_GAIN_OF_A_PLAN <= plain_deals:
        write = partial(engine.planned_candidates, engine.prepare(_unchecked(planned.compile())))
        count = planned.walks
        known = [0] * len(needs)
        unmet = [need for need in needs if need.seat in planned.checked_seats]
    else:
        write = partial(engine.plain_candidates, free, bytes(wanted))
        count = plain_deals
        known, unmet = [need.known for need in needs], needs
    of_seats = [seat_condition(need.seat, narrowed.seats[need.seat], deck)._term for need in unmet]
    tests = narrowed.tests + [test for test in of_seats if test.kind != CONSTANT]
    return Candidates(write, known, reduce(partial(apply, "and"), tests), count)


def _unchecked(plan: Plan) -> Plan:
    """The plan with checks that always pass, so that each row is one attempt."""
    passes = Need(seat=0, wanted=0, allowed=0).check(free=0)
    return plan._replace(checks=[passes] * len(plan.checks), budget=1)
