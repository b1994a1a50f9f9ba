"""Trackers, each of which follows one part of a condition while a deal is made step by step.

A tracker's *state* is what it must remember of the steps so far. Once no later step can change
its value, the state is `Settled`.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from .._backend.constants import NO_JOKERS
from .._cards.masks import SUIT_MASKS
from .._conditions.measures import HandMeasure, Limits
from .._conditions.operators import OPERATORS
from .._conditions.shapes import shapes_in
from .needs import Need
from .steps import Step
from .sums import Sum
from .tallies import NO_TALLY, Tallier, Tally
from .work import Allowance

_WORK_TO_LIST_SHAPES = 15_000
_WORK_PER_STEP_PREPARED = 15


@dataclass(frozen=True)
class Settled:
    value: Any


class Tracker(Protocol):
    card_sets: list[int]
    """The sets of cards that it tells apart."""

    def view_of(self, seat: int) -> Hashable:
        """Equal for two seats only if it does not matter which of them holds a card."""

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
            return seat
        weights = self._sum.weights.items()
        return frozenset((cards, weight) for (holder, cards), weight in weights if holder == seat)

    def start(self, steps: list[Step], sizes: Sequence[int], work: Allowance) -> Hashable:
        work.spend(len(steps) * (_WORK_PER_STEP_PREPARED + len(self.card_sets)))
        self._weights = [self._weight_per_card(step) for step in steps]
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

    def _weight_per_card(self, step: Step) -> float:
        weights = self._sum.weights.items()
        return sum(w for (seat, cards), w in weights if seat == step.seat and cards & step.pool)

    def _limits_to_come(self, steps: list[Step]) -> list[Limits]:
        """Item i bounds what the steps from i on can add. A pool's steps must be together."""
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
        if step.seat == seat and any(cards & step.pool for cards in card_sets):
            alike[index] = ~0
            for cards in card_sets:
                alike[index] &= cards if cards & step.pool else ~cards
    return alike


def _lowest_cards(cards: int, count: int) -> int:
    others = cards
    for _ in range(count):
        others &= others - 1  # drops the lowest
    return cards & ~others


class ShapeTracker:
    """Follows whether one seat has a shape of a shape set, as a Seat's own tally does."""

    def __init__(self, seat: int, shape_set: int) -> None:
        self._seat, self._shape_set = seat, shape_set
        self.card_sets = list(SUIT_MASKS)

    def view_of(self, seat: int) -> Hashable:
        return seat == self._seat

    def start(self, steps: list[Step], sizes: Sequence[int], work: Allowance) -> Hashable:
        self._work = work
        self._pools = {i: step.pool for i, step in enumerate(steps) if step.seat == self._seat}
        self._after_each_take: dict[tuple[Tally, int], list[Tally | None]] = {}
        size, allowed = sizes[self._seat], sum(self._pools.values())
        fewest_suited = max(size - (allowed & ~NO_JOKERS).bit_count(), 0)
        suited = range(fewest_suited, size + 1)
        work.spend(_WORK_TO_LIST_SHAPES * len(suited))
        shapes = frozenset(shape for cards in suited for shape in shapes_in(self._shape_set, cards))
        need = Need(self._seat, size, allowed, shapes=shapes, measured=NO_JOKERS)
        self._tallier = Tallier(need, list(self._pools.values()))
        return self._state(self._tallier.first)

    def follows(self, index: int) -> bool:
        return index in self._pools

    def after(self, state: Tally, index: int, taken: int) -> Hashable:
        if (state, index) not in self._after_each_take:
            tallies = self._tallier.after_each_take(state, self._pools[index])
            self._work.spend(len(tallies) * (_WORK_PER_STEP_PREPARED + len(state.missing or ())))
            self._after_each_take[state, index] = tallies
        return self._state(self._after_each_take[state, index][taken])

    @staticmethod
    def _state(tally: Tally | None) -> Hashable:
        if tally is None:
            return Settled(False)
        return Settled(True) if tally == NO_TALLY else tally
