"""Counts the deals that meet any condition. docs/internals/exact-counts.md has a worked example.

The deck is divided into pools of cards that the condition cannot tell apart, and each pool is
shared out among the seats in turn. Part-made deals are counted together if each seat wants as many
more cards in both, and the condition has made the same progress.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from math import comb, gcd
from typing import Any, NamedTuple, Protocol, TypeVar

from .._core.backend.constants import NO_JOKERS
from .._core.cards.masks import SUIT_MASKS
from .._core.support.errors import CannotCountError
from .conditions import terms
from .conditions.measures import HandMeasure, HasShape, Limits, Losers, WeightedCards
from .conditions.shapes import shapes_in
from .conditions.terms import CONSTANT, MEASURE, OPERATORS, Term, in_order
from .filter import all_deals
from .problem import Need
from .table import FIELD_BITS, FIELD_MASK, NO_TALLY, Step, Tallier, Tally, split_into_pools

_WORK_PER_ENTRY = 4

Progress = tuple[int, ...]
"""The number of each tracker's state. Part-made deals with equal progress are counted together."""

_Layer = dict[Progress, dict[int, int]]
"""The number of part-made deals, by the condition's progress and then by the cards wanted."""


def count_deals(deck_mask: int, sizes: Sequence[int], term: Term) -> int:
    """The number of ways to deal hands of these sizes for which the term is not zero.

    Raises CannotCountError if that would take more than `MAX_WORK`.
    """
    return sum(count_by_value(deck_mask, sizes, term, None).values())


def count_by_value(
    deck_mask: int, sizes: Sequence[int], term: Term, measure: Term | None
) -> dict[Any, int]:
    """The deals of `count_deals`, by the value that a measure has. No count is zero.

    With no measure, they all have the value True.
    """
    for each in filter(None, [term, measure]):
        terms.check_seats(each, len(sizes))
    undealt = deck_mask.bit_count() - sum(sizes)
    if undealt < 0:
        return {}
    sizes = [*sizes, undealt]  # An extra seat takes the undealt cards.
    work = _Allowance(is_by_value=measure is not None)
    allowed, condition = _without_placed_cards(terms.truth(term), deck_mask, len(sizes))
    digits = _digits_for(measure, sizes, work) if measure else None
    # The follower needs the measure only if there is one, and the digits do not keep it.
    follower = _Follower(condition, measure if measure and not digits else condition, work)
    trackers = [*follower.trackers, digits.tracker] if digits else follower.trackers
    sizes, ways_to_part = _merge_alike_seats(sizes, allowed, trackers)

    pools = _pools(deck_mask, allowed, trackers)
    # The largest seat goes last, where it has no choice but to take the rest of each pool.
    seats = sorted((seat for seat, size in enumerate(sizes) if size), key=sizes.__getitem__)
    steps = [Step(seat, pool) for pool in pools for seat in seats if pool & allowed[seat]]
    if {step.pool for step in steps} != set(pools):
        return {}  # No seat may have some of the cards.
    if (first := follower.start(steps, sizes)) is None:
        return {}

    wanted = sum(size * _one_card_for(seat) for seat, size in enumerate(sizes))
    layer: _Layer = {first: {wanted: 1}}
    for index, bits_per_card in enumerate(digits.start(steps) if digits else [0] * len(steps)):
        layer = _take_step(layer, steps, index, bits_per_card, follower, work)

    counts: dict[Any, int] = defaultdict(int)
    for progress, by_wanted in layer.items():
        if finished := by_wanted.get(0):
            counts[follower.final_value(progress)] += ways_to_part * finished
    if digits:
        counts = digits.read(sum(counts.values()))
    return {_as_value_of(measure or condition, value): count for value, count in counts.items()}


def _as_value_of(measure: Term, value: float) -> float:
    """The value, in the type that `Measure.of` gives. Adding zero also turns -0.0 into 0.0."""
    if measure.is_truth:
        return bool(value)
    return value + 0.0 if isinstance(measure.limits.most, float) else int(value)


def _one_card_for(seat: int) -> int:
    """The numbers of cards wanted are fields of one int, so that a take is one subtraction.

    The lowest field is for all the seats together, and then there is one for each.
    """
    return (1 << FIELD_BITS * (seat + 1)) + 1


def _without_placed_cards(condition: Term, deck: int, seats: int) -> tuple[list[int], Term]:
    """Takes out the demands that a seat has all, or none, of some cards.

    Returns the cards that each seat may have, and the rest of the condition.
    """
    allowed = [deck] * seats
    others = []
    for part in terms.conjuncts(condition):
        match part.kind, part.operands:
            case "==", (
                Term(kind=terms.MEASURE, value=WeightedCards(weights=[(cards, 1)]), seat=holder),
                Term(kind=terms.CONSTANT, value=count),
            ) if count in (0, (cards & deck).bit_count()):
                lacking = set(range(seats)) - {holder} if count else {holder}
                for seat in lacking:
                    allowed[seat] &= ~cards
            case _:
                others.append(part)
    return allowed, reduce(partial(terms.apply, "and"), others) if others else terms.constant(True)


def _merge_alike_seats(
    sizes: Sequence[int], allowed: list[int], trackers: list[Tracker]
) -> tuple[list[int], int]:
    """Deals seats that the condition cannot tell apart as one large hand, at the first of them.

    Returns the new sizes, and the number of ways to part the large hands again.
    """
    first_with_view: dict[Hashable, int] = {}
    merged = [0] * len(sizes)
    ways_to_part = 1
    for seat, size in enumerate(sizes):
        view = allowed[seat], *(tracker.view_of(seat) for tracker in trackers)
        first = first_with_view.setdefault(view, seat)
        merged[first] += size
        ways_to_part *= comb(merged[first], size)
    return merged, ways_to_part


def _pools(deck: int, allowed: list[int], trackers: list[Tracker]) -> list[int]:
    """The classes of alike cards. Those of a suit are together, so that its length settles soon."""
    card_sets = [cards for tracker in trackers for cards in tracker.card_sets]
    suits = [suit for suit in SUIT_MASKS if suit in card_sets]
    return split_into_pools(deck, dict.fromkeys([*suits, *card_sets, *allowed]))


def _take_step(
    layer: _Layer,
    steps: list[Step],
    index: int,
    bits_per_card: int,
    follower: _Follower,
    work: _Allowance,
) -> _Layer:
    """The layer after a seat has taken each number of cards that it can from a pool.

    Each card taken shifts the count up by `bits_per_card`, which is zero except for `_Digits`.
    """
    seat, pool = steps[index]
    later = steps[index + 1 :]
    is_last_taker = not later or later[0].pool != pool
    in_later_pools = sum({step.pool for step in later} - {pool}).bit_count()
    room_later = sum(step.pool for step in later if step.seat == seat).bit_count()
    shift, one_card = FIELD_BITS * (seat + 1), _one_card_for(seat)
    follower.begin_step(index)

    following: _Layer = defaultdict(lambda: defaultdict(int))
    for progress, by_wanted in layer.items():
        # For each number of cards taken, the counts that it adds to; None if no deal then fits.
        targets: dict[int, dict[int, int] | None] = {}
        additions = 0
        for wanted, deals in by_wanted.items():
            seat_wants = (wanted >> shift) & FIELD_MASK
            left = (wanted & FIELD_MASK) - in_later_pools
            fewest = max(seat_wants - room_later, left if is_last_taker else 0)
            takes = range(fewest, min(seat_wants, left) + 1)
            additions += len(takes)
            for taken in takes:
                if taken not in targets:
                    after = follower.after(progress, taken)
                    targets[taken] = None if after is None else following[after]
                if (target := targets[taken]) is not None:
                    target[wanted - taken * one_card] += (
                        deals * comb(left, taken) << taken * bits_per_card
                    )
        work.spend(additions + _WORK_PER_ENTRY * len(by_wanted))
    return following


# The limit on work --------------------------------------------------------------------------------
# The allowance of one exact count is the same on every machine.


MAX_WORK = 3_000_000
"""In units of about one addition to a table of counts."""

MAX_WORK_BY_VALUE = 2 * MAX_WORK
"""A distribution has more, since it cannot drop the part-made deals that miss some one value."""

_TOO_DEAR_TO_COUNT = (
    "cannot count these deals: the condition follows too many things at once, such as both the "
    f"points and the shapes of several hands, and would pass the limit of {MAX_WORK:,} units of "
    "work. Estimate it by sampling instead: deal without the condition, and take "
    "where.holds(deals).mean()"
)
_TOO_DEAR_BY_VALUE = (
    "cannot count this distribution: the seats, the condition and the measure follow too many "
    f"things at once, and would pass the limit of {MAX_WORK_BY_VALUE:,} units of work. Estimate it "
    "by sampling instead: numpy.unique(measure.of(dealer.deals(100_000)), return_counts=True)"
)


class _Allowance:
    """What is left of the allowance."""

    def __init__(self, is_by_value: bool) -> None:
        self._left = MAX_WORK_BY_VALUE if is_by_value else MAX_WORK
        self._refusal = _TOO_DEAR_BY_VALUE if is_by_value else _TOO_DEAR_TO_COUNT

    def spend(self, units: int) -> None:
        self._left -= units
        if self._left < 0:
            raise CannotCountError(self._refusal)


# Sums ---------------------------------------------------------------------------------------------
# Finds the parts of a condition that are sums, so that each is followed as one running total.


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


def sums_among(parts: list[Term], work: _Allowance) -> dict[Term, Sum]:
    """The Sum of each term that is exactly one. Operands must come before their users."""
    sums: dict[Term, Sum] = {}
    for term in parts:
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


# Trackers -----------------------------------------------------------------------------------------
# Each follows one part of a condition while a deal is made step by step.
#
# A tracker's *state* is what it must remember of the steps so far. Once no later step can change
# its value, the state is `Settled`.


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

    def start(self, steps: list[Step], sizes: Sequence[int], work: _Allowance) -> Hashable:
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

    def start(self, steps: list[Step], sizes: Sequence[int], work: _Allowance) -> Hashable:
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

    def start(self, steps: list[Step], sizes: Sequence[int], work: _Allowance) -> Hashable:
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


# Counts as digits ---------------------------------------------------------------------------------
# Counts the deals for every total of a sum at once, with no more entries than one count has.


_MAX_BITS_OF_DIGITS = 10_000


class _Digits:
    """Keeps a count for each total as the digits of one long int, the lowest total first.

    To add to the total of some part-made deals is then to shift their count.
    """

    def __init__(self, followed: Sum, unit: float, bits_per_digit: int) -> None:
        self.tracker = SumTracker(followed)
        self._lowest, self._unit, self._bits_per_digit = followed.constant, unit, bits_per_digit

    def start(self, steps: list[Step]) -> list[int]:
        """For each step, the bits by which a card taken shifts a count. They are at least 0."""
        weights = {step: self.tracker.weight_per_card(step) for step in steps}
        # Some seat takes each card, so every total includes the card's lightest weight.
        lightest: dict[int, float] = {}
        for (_, pool), weight in weights.items():
            lightest[pool] = min(weight, lightest.get(pool, weight))
        self._lowest += sum(weight * pool.bit_count() for pool, weight in lightest.items())
        places = [int((weights[step] - lightest[step.pool]) / self._unit) for step in steps]
        return [place * self._bits_per_digit for place in places]

    def read(self, digits: int) -> dict[float, int]:
        """The count for each total that occurs."""
        counts, total = {}, self._lowest
        while digits:
            digits, count = divmod(digits, 1 << self._bits_per_digit)
            if count:
                counts[total] = count
            total += self._unit
        return counts


def _digits_for(measure: Term, sizes: list[int], work: _Allowance) -> _Digits | None:
    """None unless the measure is a sum of cards' weights that has few totals."""
    found = sums_among(in_order(measure), work).get(measure)
    if found is None or found.multiples or not found.weights:
        return None
    weights = found.weights.items()
    unit = gcd(*(int(weight / _EXACT_FRACTION) for _, weight in weights)) * _EXACT_FRACTION
    span = sum(abs(weight) * cards.bit_count() for (_, cards), weight in weights)
    bits_per_digit = all_deals(sum(sizes), sizes).bit_length()
    if not unit or span / unit * bits_per_digit > _MAX_BITS_OF_DIGITS:
        return None
    return _Digits(found, unit, bits_per_digit)


# Following a whole condition ----------------------------------------------------------------------
# The follower forgets whatever can no longer matter.


_FORGOTTEN = 0
"""The number of the state of a tracker that can no longer change the result."""

_MIRRORED = {"<": ">", "<=": ">=", "==": "==", "!=": "!=", ">": "<", ">=": "<="}
_DECIDING_VALUES = {"and": False, "or": True}

_WORK_PER_PROGRESS = 8
_WORK_PER_STATE = 25
_WORK_PER_TERM = 10


class _Follower:
    """A condition and a measure, as trackers and the operators that join their values."""

    def __init__(self, condition: Term, measure: Term, work: _Allowance) -> None:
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
        key = state, type(state.total if isinstance(state, _Running) else value)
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
