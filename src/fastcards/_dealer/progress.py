"""Follows a whole condition while a deal is made, and forgets what can no longer matter."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any

from .._conditions.measures import HasShape
from .._conditions.operators import OPERATORS
from .._conditions.terms import CONSTANT, MEASURE, Term, in_order
from .steps import Step
from .sums import Sum, sums_among
from .trackers import Comparison, Settled, ShapeTracker, SumTracker, Tracker
from .work import Allowance

Progress = tuple[int, ...]
"""The number of each tracker's state. Part-made deals with equal progress are counted together."""

_FORGOTTEN = 0
"""The number of the state of a tracker that can no longer change the result."""

_MIRRORED = {"<": ">", "<=": ">=", "==": "==", "!=": "!=", ">": "<", ">=": "<="}
_DECIDING_VALUES = {"and": False, "or": True}

_WORK_PER_PROGRESS = 8
_WORK_PER_STATE = 25
_WORK_PER_TERM = 10


class Follower:
    """A condition, as trackers and the operators that join their values."""

    def __init__(self, condition: Term, work: Allowance) -> None:
        self._condition, self._work = condition, work
        terms = in_order(condition)
        work.spend(_WORK_PER_TERM * len(terms))
        sums = sums_among(terms, work)
        self._places: dict[Term, int] = {}  # of each tracked term in a Progress
        self.trackers: list[Tracker] = []
        used = {condition}
        for term in reversed(terms):
            if term in used and term.kind != CONSTANT:
                if tracker := _tracker_of(term, sums):
                    work.spend(len(tracker.card_sets))
                    self._places[term] = len(self.trackers)
                    self.trackers.append(tracker)
                else:
                    used.update(term.operands)
        self._terms = [term for term in terms if term in used]

        # States are numbered, because small ints are quick to compare. A value is None if unknown.
        self._states: list[Hashable] = [None]
        self._values: list[Any] = [None]
        self._numbers: dict[object, int] = {}
        self._places_that_matter: dict[tuple[Any, ...], set[int] | None] = {}

    def start(self, steps: list[Step], sizes: Sequence[int]) -> Progress | None:
        """The progress before the first step, or None if no deal can fit."""
        states = [tracker.start(steps, sizes, self._work) for tracker in self.trackers]
        return self._simplified([self._number(state) for state in states])

    def begin_step(self, index: int) -> None:
        """Makes `after` apply to the step with this index."""
        self._index = index
        self._moving = [place for place, each in enumerate(self.trackers) if each.follows(index)]
        self._moves: dict[tuple[int, int, int], int] = {}

    def after(self, progress: Progress, taken: int) -> Progress | None:
        """The progress after the step takes so many cards, or None if no deal can then fit."""
        if not self._moving:
            return progress
        self._work.spend(_WORK_PER_PROGRESS + 2 * len(progress))
        numbers = list(progress)
        has_settled = False
        for place in self._moving:
            number = numbers[place]
            if number == _FORGOTTEN or self._values[number] is not None:
                continue
            move = place, number, taken
            if move not in self._moves:
                self._work.spend(_WORK_PER_STATE)
                state = self.trackers[place].after(self._states[number], self._index, taken)
                self._moves[move] = self._number(state)
            numbers[place] = self._moves[move]
            has_settled |= self._values[numbers[place]] is not None
        return self._simplified(numbers) if has_settled else tuple(numbers)

    def _number(self, state: Hashable) -> int:
        value = state.value if isinstance(state, Settled) else None
        # Python calls 1 and 1.0 equal, but they differ in arithmetic on very large numbers.
        key = state, type(value)
        if key not in self._numbers:
            self._numbers[key] = len(self._states)
            self._states.append(state)
            self._values.append(value)
        return self._numbers[key]

    def _simplified(self, numbers: list[int]) -> Progress | None:
        known = tuple([self._values[number] for number in numbers])
        if known not in self._places_that_matter:
            self._work.spend(_WORK_PER_TERM * len(self._terms))
            self._places_that_matter[known] = self._find_places_that_matter(known)
        if (places := self._places_that_matter[known]) is None:
            return None
        return tuple([n if place in places else _FORGOTTEN for place, n in enumerate(numbers)])

    def _find_places_that_matter(self, known: tuple[Any, ...]) -> set[int] | None:
        """The trackers that the result rests on, or None if it is already false."""
        values: dict[Term, Any] = {}
        rests_on: dict[Term, Sequence[Term]] = {}
        for term in self._terms:
            if term in self._places:
                values[term] = known[self._places[term]]
            elif term.kind == CONSTANT:
                values[term] = term.value
            else:
                values[term], rests_on[term] = _partly_applied(term, values)
        if values[self._condition] is not None and not values[self._condition]:
            return None
        mattering = {self._condition}
        for term in reversed(self._terms):
            if term in mattering:
                mattering.update(rests_on.get(term, ()))
        return {place for term, place in self._places.items() if term in mattering}


def _partly_applied(term: Term, values: dict[Term, Any]) -> tuple[Any, Sequence[Term]]:
    """An operator's value, or None if it is not yet known; and the operands that it rests on."""
    if term.kind in _DECIDING_VALUES:
        for operand in term.operands:
            if values[operand] == _DECIDING_VALUES[term.kind]:
                return values[operand], [operand]
    operands = [values[operand] for operand in term.operands]
    return None if None in operands else OPERATORS[term.kind].apply(*operands), term.operands


def _tracker_of(term: Term, sums: dict[Term, Sum]) -> Tracker | None:
    """A tracker of the whole term, or None if its operands must be followed one by one."""
    if term in sums:
        return SumTracker(sums[term])
    if term.kind == MEASURE:
        if isinstance(term.value, HasShape):
            return ShapeTracker(term.seat, term.value.shape_set)
        return SumTracker(Sum(0, {}, {(term.seat, term.value): 1}))
    if term.kind in _MIRRORED:
        left, right = term.operands
        if left in sums and right.kind == CONSTANT:
            return SumTracker(sums[left], Comparison(term.kind, right.value))
        if right in sums and left.kind == CONSTANT:
            return SumTracker(sums[right], Comparison(_MIRRORED[term.kind], left.value))
        if left in sums and right in sums:
            return SumTracker(sums[left].plus(sums[right], -1), Comparison(term.kind, 0))
    return None
