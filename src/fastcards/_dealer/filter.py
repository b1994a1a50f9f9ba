"""Meets a condition by trying candidates until one passes."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from importlib.util import find_spec
from math import comb
from typing import Any, NamedTuple

from .._core.backend import core
from .._core.backend.constants import MASK_BYTES, ROWS_PER_GENERATOR
from .._core.random.rng import reserve_rows, row_generator
from .backend import dealer_core, frozen
from .backend.plan import Plan
from .conditions.measures import WeightedCards
from .conditions.terms import CONSTANT, MEASURE, Evaluator, Term, apply, in_order, measured
from .plan import Planned
from .problem import Need, Problem
from .seat import seat_condition
from .where import Narrowed

# Candidates ---------------------------------------------------------------------------------------
# The equally likely deals from which a filter takes those that fit.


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
    if planned.walks * frozen.LEAST_GAIN_OF_A_PLAN <= plain_deals:
        write = partial(
            dealer_core.planned_candidates, dealer_core.prepare(_unchecked(planned.compile()))
        )
        count = planned.walks
        known = [0] * len(needs)
        unmet = [need for need in needs if need.seat in planned.checked_seats]
    else:
        write = partial(dealer_core.plain_candidates, free, bytes(wanted))
        count = plain_deals
        known, unmet = [need.known for need in needs], needs
    of_seats = [seat_condition(need.seat, narrowed.seats[need.seat], deck)._term for need in unmet]
    tests = narrowed.tests + [test for test in of_seats if test.kind != CONSTANT]
    return Candidates(write, known, reduce(partial(apply, "and"), tests), count)


def _unchecked(plan: Plan) -> Plan:
    """The plan with checks that always pass, so that each row is one attempt."""
    passes = Need(seat=0, wanted=0, allowed=0).check(free=0)
    return plan._replace(checks=[passes] * len(plan.checks), budget=1)


# Filtering ----------------------------------------------------------------------------------------
# Gives each row of a generator the first of its own candidates that passes a test.
#
# docs/randomness.md says which candidates a row has. How many are made at once changes no deal.


_ROWS_PER_KEY = ROWS_PER_GENERATOR // frozen.CANDIDATES_PER_ROW

# Tuning, on which no deal depends.
_TRIED_WITHOUT_NUMPY = 32  # Most single deals are found before NumPy would repay its overhead.
_SERIES_WITHOUT_NUMPY = 8
_FITS_PER_SERIES = 0.25  # A longer series wastes more candidates after its first fit.
_GROWTH = 8  # How much faster than the evidence so far a batch or a series may grow.


class Found(NamedTuple):
    """Deals for consecutive rows."""

    deals: Any
    attempts: Any  # for each deal, how many candidates it took


class Filter:
    def __init__(self, candidates: Candidates) -> None:
        self.candidate_count = candidates.count
        self._write, self._known = candidates.write, candidates.known
        self._width = len(self._known)
        self._passes = DealTest(candidates.test, self._width)

    def one(self, reserved: core.Rows, budget: int) -> list[int] | None:
        """The deal of the first reserved row, or None if it is over budget. Needs no NumPy."""
        source, first = _candidates_of(reserved, 0)
        masks = array("Q", bytes(MASK_BYTES * self._width * _SERIES_WITHOUT_NUMPY))
        for tried in range(0, budget, _SERIES_WITHOUT_NUMPY):
            if tried == _TRIED_WITHOUT_NUMPY and _has_numpy():
                search = _Search(self, fits=0, tried=tried)
                deals = [found.deals for found in search.rows(reserved, 0, 1, budget) if found]
                return deals[0][0].tolist() if len(deals[0]) else None
            length = min(_SERIES_WITHOUT_NUMPY, budget - tried)
            self._write(source, array("Q", [first + tried]), length, masks)
            for at in range(0, length * self._width, self._width):
                hands = [masks[at + seat] | known for seat, known in enumerate(self._known)]
                if self._passes(hands.__getitem__):
                    return hands
        return None

    def many(
        self, reserved: core.Rows, start: int, stop: int, budget: int
    ) -> Iterator[Found | None]:
        """The deals of rows `start` to `stop`, a batch at a time, up to any that is over budget.

        Yields None whenever it could be stopped.
        """
        return _Search(self).rows(reserved, start, stop, budget)


class _Search:
    """Filters in bulk. The share of candidates that have fitted so far sets the sizes of series."""

    def __init__(self, owner: Filter, fits: int = 0, tried: int = 0) -> None:
        from .._core.cards import arrays

        self._owner, self._np, self._block = owner, arrays.np, arrays.BLOCK
        self._fits, self._tried = fits, tried
        self._masks = arrays.np.empty((self._block, owner._width), "uint64")
        self._passed = arrays.np.empty(self._block, bool)

    def rows(
        self, reserved: core.Rows, start: int, stop: int, budget: int
    ) -> Iterator[Found | None]:
        while start < stop:
            source, first = _candidates_of(reserved, start)
            rows_left_in_key = _ROWS_PER_KEY - first // frozen.CANDIDATES_PER_ROW
            # Batches start small, so that a hopeless condition spends the budget of few rows.
            worthwhile = _GROWTH * self._block // self._series_length()
            rows = min(stop - start, rows_left_in_key, self._fits * _GROWTH + 1, worthwhile)
            found = yield from self._batch(source, first, rows, budget)
            yield found
            if len(found.deals) < rows:
                return
            start += rows

    def _series_length(self) -> int:
        if not self._fits:
            return min(max(self._tried, 1) * _GROWTH, self._block)
        return min(int(_FITS_PER_SERIES * self._tried / self._fits) + 1, self._block)

    def _batch(
        self, source: Any, first: int, rows: int, budget: int
    ) -> Generator[None, None, Found]:
        np = self._np
        deals = np.empty((rows, self._owner._width), np.uint64)
        attempts = np.zeros(rows, np.int64)
        waiting, tried = np.arange(rows, dtype=np.uint64), 0
        while len(waiting) and tried < budget:
            # When few rows wait, the overhead of a round costs more than longer series do.
            length = self._series_length()
            length = max(length, min(_GROWTH * length, self._block // _GROWTH // len(waiting)))
            length = min(length, budget - tried)
            unlucky = []
            for at in range(0, len(waiting), self._block // length):
                some = waiting[at : at + self._block // length]
                firsts = some * frozen.CANDIDATES_PER_ROW + (first + tried)
                masks, passed = self._tested(source, firsts, length)
                left = dealer_core.take_first_fits(masks, passed, tried, some, deals, attempts)
                unlucky.append(some[:left])
                yield None
            waiting, tried = np.concatenate(unlucky), tried + length
        dealt = waiting[0] if len(waiting) else rows
        if any(self._owner._known):
            deals |= np.array(self._owner._known, np.uint64)
        return Found(deals[:dealt], attempts[:dealt])

    def _tested(self, source: Any, firsts: Any, length: int) -> tuple[Any, Any]:
        """Series of candidates, without their known cards, and whether each candidate passed."""
        owner, count = self._owner, len(firsts) * length
        masks, passed = self._masks[:count], self._passed[:count]
        owner._write(source, firsts, length, masks)
        passed[:] = owner._passes(lambda seat: masks[:, seat] | owner._known[seat])
        self._fits += int(self._np.count_nonzero(passed))
        self._tried += count
        return masks, passed


def _has_numpy() -> bool:
    try:
        return find_spec("numpy") is not None
    except ImportError:
        return False


def _candidates_of(reserved: core.Rows, index: int) -> tuple[Any, int]:
    """For one of the reserved rows, its candidates' generator and their first row."""
    group, place = divmod((reserved.row + index) % ROWS_PER_GENERATOR, _ROWS_PER_KEY)
    rng = row_generator(frozen.CANDIDATES_PURPOSE, reserved, group)
    return reserve_rows(rng, 0), place * frozen.CANDIDATES_PER_ROW


# Testing a candidate ------------------------------------------------------------------------------
# The hands of a deal share no card, so a partnership's total, such as `N.points + S.points`, is
# worked out once, from the two hands put together.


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
