"""Counts deals, in steps that each give one seat some of a pool of interchangeable cards.

Pools are arranged so that each lies wholly inside any later pool that it touches. All that the
future needs to know of a step is then one number, carried to the next pool round it: how many of
its cards are gone. Those numbers and the seats' needs make a state, packed into one int.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import comb
from typing import NamedTuple

from .._backend.plan import HONOURS, Lengths, lengths_of, points_of
from .._cards.card import Suit
from .._cards.hand import suit_mask
from .needs import ANY_POINTS, Need

_FIELD = 7
_FIELD_MASK = 2**_FIELD - 1
_SUITS = [suit_mask(suit) for suit in Suit]


class Step(NamedTuple):
    seat: int
    pool: int


State = tuple[int, int]
"""The packed numbers, and the number of the tally of the seat being filled."""

Option = tuple[int, int, State]
"""How many cards the pool has left, how many to take, and where that leads."""


class Table(NamedTuple):
    """The options at each step that lead to a deal, and the number of deals from each state."""

    steps: list[Step]
    start: State
    options: list[dict[State, list[Option]]]
    deals: list[dict[State, int]]

    @property
    def total(self) -> int:
        return self.deals[0].get(self.start, 0)


def split(cards: int, by: Iterable[int]) -> list[int]:
    """The classes of `cards` that the masks in `by` do not tell apart."""
    classes = [cards] if cards else []
    for mask in by:
        classes = [part for whole in classes for part in (whole & mask, whole & ~mask) if part]
    return classes


def steps_by_seat(needs: Sequence[Need]) -> list[Step]:
    """Each seat in turn. The table stays small if the seats divide the cards into few classes."""
    steps, needs = [], [need for need in needs if need.cards]
    for i, need in enumerate(needs):
        by = [suit for suit in _SUITS if any(suit & later.measured for later in needs[i:])]
        by += HONOURS * any(later.points != ANY_POINTS for later in needs[i:])
        by += [later.allowed for later in needs[i + 1 :]]
        steps += [Step(need.seat, pool) for pool in split(need.allowed, by)]
    return steps


def steps_by_class(needs: Sequence[Need], free: int) -> list[Step]:
    """Each class in turn, among the seats with lacks. The table stays small if those are few."""
    choosy = [n for n in needs if n.cards and n.allowed != free and not n.has_conditions]
    shared = [
        Step(need.seat, pool)
        for pool in split(free, [need.allowed for need in choosy])
        for need in choosy
        if pool & need.allowed
    ]
    steps, seats = steps_by_seat(needs), {need.seat for need in choosy}
    first = next((i for i, step in enumerate(steps) if step.seat in seats), 0)
    return steps[:first] + shared + [step for step in steps[first:] if step.seat not in seats]


class _Tallies:
    """A seat's points so far, with the suit lengths that would still complete a shape."""

    def __init__(self, need: Need, steps: list[Step]) -> None:
        self.need, self.pools = need, [step.pool for step in steps if step.seat == need.seat]
        later = [sum(self.pools[step:]) for step in range(len(self.pools) + 1)]
        self.points_left = [points_of(cards) for cards in later]
        self.lengths_left = [lengths_of(cards & need.measured) for cards in later]
        self.numbers: dict[tuple[int, frozenset[Lengths] | None], int] = {(0, None): 0}
        self.tallies = list(self.numbers)
        self.remaining: dict[tuple[frozenset[Lengths], int, int], frozenset[Lengths]] = {}
        shapes, held, counts = need.shapes, lengths_of(need.known), lengths_of(need.measured)
        if shapes is not None:
            shapes = frozenset(
                tuple((n - h) * bool(c) for n, h, c in zip(shape, held, counts, strict=True))
                for shape in shapes
            )
        self.first = self.after(-1, points_of(need.known), shapes, 0)

    def options(self, pool: int, tally: int) -> list[int | None]:
        """The tally after taking each number of cards, or None where no hand could then fit."""
        step = self.pools.index(pool)
        points, shapes = self.tallies[tally if step else self.first or 0]
        value = points_of(pool & -pool) * (self.need.points != ANY_POINTS)
        most = min(pool.bit_count(), self.need.cards)
        return [self.after(step, points + k * value, shapes, k) for k in range(most + 1)]

    def after(
        self, step: int, points: int, shapes: frozenset[Lengths] | None, k: int
    ) -> int | None:
        low, high = self.need.points
        if points > high or points + self.points_left[step + 1] < low:
            return None
        if shapes is not None:
            if (key := (shapes, step, k)) not in self.remaining:
                pool = self.pools[step] & self.need.measured if k else 0
                taken = [k * bool(pool & suit) for suit in _SUITS]
                room = self.lengths_left[step + 1]
                rest = (tuple(map(int.__sub__, shape, taken)) for shape in shapes)
                self.remaining[key] = frozenset(
                    shape for shape in rest if min(shape) >= 0 and all(map(int.__le__, shape, room))
                )
            if not (shapes := self.remaining[key]):
                return None
        tally = (points, shapes) if step + 1 < len(self.pools) else (0, None)
        if tally not in self.numbers:
            self.numbers[tally] = len(self.tallies)
            self.tallies.append(tally)
        return self.numbers[tally]


def count(needs: Sequence[Need], steps: list[Step], bound: float) -> Table | None:
    """The table, or None if it has over `bound` options. A seat with conditions has its steps
    together, since the state has room for one tally."""
    tallies = {need.seat: _Tallies(need, steps) for need in needs if need.has_conditions}
    start = sum(need.cards << _FIELD * need.seat for need in needs), 0
    first_field = max(need.seat for need in needs) + 1
    states = [start] * all(each.first is not None for each in tallies.values())
    options: list[dict[State, list[Option]]] = []
    for i, (seat, pool) in enumerate(steps):
        # The later steps that can take these cards, and the cards that this seat can take later
        takers = [j for j in range(i + 1, len(steps)) if steps[j].pool & pool]
        taker_shifts = {_FIELD * steps[j].seat for j in takers}
        room = sum(step.pool for step in steps[i + 1 :] if step.seat == seat).bit_count()
        need_shift, own_shift = _FIELD * seat, _FIELD * (first_field + i)
        carry = 1 << _FIELD * (first_field + takers[0]) if takers else 0
        stride, size = carry - (1 << need_shift), pool.bit_count()
        next_tallies = {
            tally: tallies[seat].options(pool, tally) if seat in tallies else [0] * 65
            for tally in {tally for _, tally in states}
        }
        layer: dict[State, list[Option]] = {}
        for state in states:
            packed, after = state[0], next_tallies[state[1]]
            need, gone = packed >> need_shift & _FIELD_MASK, packed >> own_shift & _FIELD_MASK
            demand = sum([packed >> shift & _FIELD_MASK for shift in taker_shifts])
            left, base = size - gone, packed - (gone << own_shift) + gone * carry
            layer[state] = choices = [
                (left, k, (base + k * stride, tally))
                for k in range(max(need - room, left - demand, 0), min(need, left) + 1)
                if (tally := after[k]) is not None
            ]
            if (bound := bound - len(choices) - 1) < 0:
                return None
        options.append(layer)
        states = list(dict.fromkeys(to for choices in layer.values() for _, _, to in choices))
    return Table(steps, start, options, _count_back(options, states))


def _count_back(
    options: list[dict[State, list[Option]]], ends: list[State]
) -> list[dict[State, int]]:
    """The deals from each state. Drops the options that lead to none."""
    deals = [{state: 1 for state in ends if state[0] == 0}]
    for layer in reversed(options):
        later, here = deals[-1], {}
        for state, choices in layer.items():
            choices[:] = [choice for choice in choices if choice[2] in later]
            if choices:
                here[state] = sum([comb(left, k) * later[to] for left, k, to in choices])
        deals.append(here)
    return deals[::-1]
