"""Follows a condition while a deal is made step by step, and remembers as little as it can."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cache
from typing import Any, NamedTuple, Protocol, TypeVar

from .._core.backend.constants import NO_JOKERS
from .._core.cards.masks import SUIT_MASKS, lengths_of
from .backend.records import BITS_PER_LENGTH
from .conditions.measures import HandMeasure, HasShape, Limits, Losers, WeightedCards
from .conditions.shapes import MAX_LENGTH, shape_set_of
from .conditions.terms import CONSTANT, MEASURE, OPERATORS, Term, in_order

Progress = tuple[int, ...]
"""The number of each tracker's state. Part-made deals with equal progress are counted together."""


class Step(NamedTuple):
    """A team, known by its first seat, takes some cards of a pool."""

    team: int
    pool: int


class TooDear(Exception):
    """A count has used up its allowance."""


class Allowance:
    """The work that is left for a count. It is the same on every machine."""

    def __init__(self, units: int) -> None:
        self._left = units

    def spend(self, units: int) -> None:
        self._left -= units
        if self._left < 0:
            raise TooDear


# Sums ---------------------------------------------------------------------------------------------
# Finds the parts of a condition that are sums, so that each is followed as one running total.


# Floats add exactly, in any order, if they are multiples of this fraction and below this size.
EXACT_FRACTION = 2**-10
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


def sums_among(parts: list[Term], work: Allowance) -> dict[Term, Sum]:
    """The Sum of each term that is exactly one. Operands must come before their users."""
    sums: dict[Term, Sum] = {}
    for term in parts:
        if (found := _sum_of(term, sums)) is None:
            continue
        numbers = [found.constant, *found.weights.values(), *found.multiples.values()]
        work.spend(_WORK_PER_WEIGHT * len(numbers))
        is_small = max(-term.limits.least, term.limits.most) < _EXACT_SIZE
        if is_small and all(number % EXACT_FRACTION == 0 for number in numbers):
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
            if weight % EXACT_FRACTION:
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


# Trackers -----------------------------------------------------------------------------------------
# Each follows one part of a condition while a deal is made step by step.
#
# A tracker's *state* is what it must remember of the steps so far. Once no later step can change
# its value, the state is `Settled`.


_WORK_PER_SET_OF_SHAPES = 200
_WORK_PER_STEP_PREPARED = 15


class Settled(NamedTuple):
    value: Any


class Tracker(Protocol):
    card_sets: list[int]
    """The sets of cards that it tells apart."""

    def view_of(self, seat: int) -> Hashable:
        """Equal for two seats only if it does not matter which holds a card. False if unseen."""

    def start(self, steps: list[Step], sizes: Sequence[int], work: Allowance) -> Hashable:
        """Prepares for these steps. Returns the state before the first."""

    def follows(self, index: int) -> bool:
        """Whether the step with this index can change the state."""

    def after(self, state: Any, index: int, taken: int) -> Hashable:
        """The state after a step that it follows takes so many cards."""


class Comparison(NamedTuple):
    kind: str  # a key of OPERATORS
    bound: float  # the right-hand side

    def outcome(self, least: float, most: float) -> bool | None:
        """The result for every left-hand side from `least` to `most`, or None if it varies."""
        compare = OPERATORS[self.kind].apply
        nearest = min(max(self.bound, least), most)
        result: bool = compare(nearest, self.bound)
        return result if compare(least, self.bound) == result == compare(most, self.bound) else None


class _Running(NamedTuple):
    total: float
    hands: tuple[int, ...]  # for each _Part under way, a hand that it cannot tell from the real one


class _Part(NamedTuple):
    """A measure in a sum that is known only when its seat has taken the last of its cards."""

    measure: HandMeasure
    factor: float
    alike: dict[int, int]  # by the index of a step: the cards that, to the measure, are as its pool
    last_step: int


class SumTracker:
    """Follows a sum, or whether it compares with a number as asked."""

    def __init__(self, followed: Sum, comparison: Comparison | None = None) -> None:
        self._sum, self._comparison = followed, comparison
        self.card_sets = [cards for _, cards in followed.weights]
        self.card_sets += [cards for _, part in followed.multiples for cards in part.card_sets]

    def view_of(self, seat: int) -> Hashable:
        if any(holder == seat for holder, _ in self._sum.multiples):
            return (seat,)
        weights = self._sum.weights.items()
        return frozenset((cards, weight) for (holder, cards), weight in weights if holder == seat)

    def start(self, steps: list[Step], sizes: Sequence[int], work: Allowance) -> Hashable:
        work.spend(len(steps) * (_WORK_PER_STEP_PREPARED + len(self.card_sets)))
        self._weights = [self.weight_per_card(step) for step in steps]
        total = self._sum.constant
        self._parts = []
        for (seat, measure), factor in self._sum.multiples.items():
            if alike := _alike_cards(measure, seat, steps):
                self._parts.append(_Part(measure, factor, alike, max(alike)))
            else:
                total += factor * measure.of(0)
        self._followed = {index for index, weight in enumerate(self._weights) if weight}
        self._followed.update(*(part.alike for part in self._parts))
        self._last_step = max(self._followed, default=-1)
        self._to_come = self._limits_to_come(steps)
        return self._state(total, (0,) * len(self._parts), steps_done=0)

    def follows(self, index: int) -> bool:
        return index in self._followed

    def after(self, state: _Running, index: int, taken: int) -> Hashable:
        total = state.total + taken * self._weights[index]
        hands = list(state.hands)
        for place, part in enumerate(self._parts):
            if index in part.alike:
                hands[place] |= _lowest_cards(part.alike[index] & ~hands[place], taken)
            if index == part.last_step:
                total += part.factor * part.measure.of(hands[place])
                hands[place] = 0
        return self._state(total, tuple(hands), index + 1)

    def _state(self, total: float, hands: tuple[int, ...], steps_done: int) -> Hashable:
        if self._comparison is None:
            return Settled(total) if steps_done > self._last_step else _Running(total, hands)
        least, most = self._to_come[steps_done]
        outcome = self._comparison.outcome(total + least, total + most)
        return _Running(total, hands) if outcome is None else Settled(outcome)

    def weight_per_card(self, step: Step) -> float:
        weights = self._sum.weights.items()
        return sum(w for (seat, cards), w in weights if seat == step.team and cards & step.pool)

    def _limits_to_come(self, steps: list[Step]) -> list[Limits]:
        """Item i bounds what the steps from i on can add."""
        limits = [Limits(0, 0)]
        lightest = heaviest = 0.0  # of the weights in the later steps of the same pool
        for index in reversed(range(len(steps))):
            pool, weight = steps[index].pool, self._weights[index]
            if index + 1 < len(steps) and steps[index + 1].pool != pool:
                lightest = heaviest = 0
            least, most = limits[-1]
            least += pool.bit_count() * min(weight - lightest, 0)
            most += pool.bit_count() * max(weight - heaviest, 0)
            lightest, heaviest = min(lightest, weight), max(heaviest, weight)
            for part in self._parts:
                if part.last_step == index:
                    ends = [part.factor * end for end in part.measure.limits]
                    least, most = least + min(ends), most + max(ends)
            limits.append(Limits(least, most))
        return limits[::-1]


def _alike_cards(measure: HandMeasure, seat: int, steps: list[Step]) -> dict[int, int]:
    """For each step that the measure depends on, the cards in the same card sets as its pool."""
    card_sets = measure.card_sets
    alike = {}
    for index, step in enumerate(steps):
        if step.team == seat and any(cards & step.pool for cards in card_sets):
            alike[index] = ~0
            for cards in card_sets:
                alike[index] &= cards if cards & step.pool else ~cards
    return alike


def _lowest_cards(cards: int, count: int) -> int:
    others = cards
    for _ in range(count):
        others &= others - 1  # drops the lowest
    return cards & ~others


class _Shapes(NamedTuple):
    """Two shape sets of the lengths that a seat may yet take: those that fit, and the others."""

    fitting: int
    others: int


class ShapeTracker:
    """Follows whether one seat has a shape of a shape set. It takes from spades down to clubs.

    The suit under way is then the highest digit of a shape's number, so a take is one shift.
    """

    def __init__(self, seat: int, shape_set: int) -> None:
        self._seat, self._shape_set = seat, shape_set
        self.card_sets = list(SUIT_MASKS)

    def view_of(self, seat: int) -> Hashable:
        return seat == self._seat

    def start(self, steps: list[Step], sizes: Sequence[int], work: Allowance) -> Hashable:
        pools = {index: step.pool for index, step in enumerate(steps) if step.team == self._seat}
        size, allowed = sizes[self._seat], sum(pools.values())
        suited = range(max(size - (allowed & ~NO_JOKERS).bit_count(), 0), size + 1)
        work.spend(_WORK_PER_SET_OF_SHAPES * (len(suited) + 1))
        possible = sum(_shapes_of_size(cards, suits=len(SUIT_MASKS)) for cards in suited)
        possible &= shape_set_of(tuple(range(n + 1) for n in reversed(lengths_of(allowed))))
        # For each step: the shift for a card, and the set of the lengths that are left to take
        self._moves: dict[int, tuple[int, int]] = {}
        for index, pool in pools.items():
            allowed &= ~pool
            for suit, cards in enumerate(SUIT_MASKS):
                if pool & cards:
                    shift = 1 << BITS_PER_LENGTH * suit
                    lengths = (allowed & cards).bit_count() + 1
                    self._moves[index] = shift, (1 << shift * lengths) - 1
        return self._state(possible & self._shape_set, possible & ~self._shape_set)

    def follows(self, index: int) -> bool:
        return index in self._moves

    def after(self, state: _Shapes, index: int, taken: int) -> Hashable:
        shift, left = self._moves[index]
        shift *= taken
        return self._state(state.fitting >> shift & left, state.others >> shift & left)

    @staticmethod
    def _state(fitting: int, others: int) -> Hashable:
        return _Shapes(fitting, others) if fitting and others else Settled(bool(fitting))


@cache
def _shapes_of_size(cards: int, suits: int) -> int:
    """The shape set of all the ways to hold so many cards in the lowest suits."""
    if not suits:
        return int(cards == 0)
    shift = 1 << BITS_PER_LENGTH * (suits - 1)
    lengths = range(min(cards, MAX_LENGTH) + 1)
    return sum(_shapes_of_size(cards - length, suits - 1) << shift * length for length in lengths)


# Following a whole condition ----------------------------------------------------------------------
# The follower forgets whatever can no longer matter.


_FORGOTTEN = 0
"""The number of the state of a tracker that can no longer change the result."""

_MIRRORED = {"<": ">", "<=": ">=", "==": "==", "!=": "!=", ">": "<", ">=": "<="}
_DECIDING_VALUES = {"and": False, "or": True}

_WORK_PER_PROGRESS = 8
_WORK_PER_STATE = 25
_WORK_PER_TERM = 10


class Follower:
    """A condition and a measure, as trackers and the operators that join their values."""

    def __init__(self, condition: Term, measure: Term, work: Allowance) -> None:
        self._condition, self._measure, self._work = condition, measure, work
        parts = in_order(condition, measure)
        work.spend(_WORK_PER_TERM * len(parts))
        sums = sums_among(parts, work)
        self._places: dict[Term, int] = {}  # of each tracked term in a Progress
        self.trackers: list[Tracker] = []
        used = {condition, measure}
        for term in reversed(parts):
            if term in used and term.kind != CONSTANT:
                if tracker := _tracker_of(term, sums):
                    work.spend(len(tracker.card_sets))
                    self._places[term] = len(self.trackers)
                    self.trackers.append(tracker)
                else:
                    used.update(term.operands)
        self._terms = [term for term in parts if term in used]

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

    def final_value(self, progress: Progress) -> Any:
        """The measure's value after the last step."""
        values, _ = self._evaluated([self._values[number] for number in progress])
        return values[self._measure]

    def _number(self, state: Hashable) -> int:
        value = state.value if isinstance(state, Settled) else None
        # Python calls 1 and 1.0 equal, but they differ in arithmetic on very large numbers.
        key = state, type(state), type(state.total if isinstance(state, _Running) else value)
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

    def _evaluated(
        self, known: Sequence[Any]
    ) -> tuple[dict[Term, Any], dict[Term, Sequence[Term]]]:
        """From the trackers' values: each term's value, and the operands that it rests on."""
        values: dict[Term, Any] = {}
        rests_on: dict[Term, Sequence[Term]] = {}
        for term in self._terms:
            if term in self._places:
                values[term] = known[self._places[term]]
            elif term.kind == CONSTANT:
                values[term] = term.value
            else:
                values[term], rests_on[term] = _partly_applied(term, values)
        return values, rests_on

    def _find_places_that_matter(self, known: tuple[Any, ...]) -> set[int] | None:
        """The trackers that the result rests on, or None if the condition is already false."""
        values, rests_on = self._evaluated(known)
        if values[self._condition] is not None and not values[self._condition]:
            return None
        mattering = {self._condition, self._measure}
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
