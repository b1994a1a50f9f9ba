"""Divides a `where` into narrower seats, for the planner, and further tests, for the filter.

All that is here shapes seeded deals: to find one more bound would change the plan.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cache, reduce
from itertools import accumulate, product
from typing import Any, NamedTuple

from .._core.backend.constants import NO_JOKERS
from .._core.cards.masks import SUIT_MASKS
from .._core.support.errors import ImpossibleDealError
from .backend import frozen
from .backend.plan import Lengths
from .conditions.measures import HandMeasure, WeightedCards
from .conditions.strength import points_of
from .conditions.terms import CONSTANT, MEASURE, Evaluator, Term, conjuncts, in_order
from .seat import ANY, UNBOUNDED, Seat, Span

# Bounds -------------------------------------------------------------------------------------------
# What a condition implies about single seats, in the forms that the planner can count.


class Bound(NamedTuple):
    """What one seat's hand must be like. None allows anything."""

    points: frozenset[int] | None = None
    shapes: frozenset[Lengths] | None = None
    has: int = 0
    lacks: int = 0
    at_least: frozenset[tuple[int, int]] = frozenset()  # pairs of a mask and a number of its cards

    def both(self, other: Bound) -> Bound:
        return Bound(
            _in_both(self.points, other.points),
            _in_both(self.shapes, other.shapes),
            self.has | other.has,
            self.lacks | other.lacks,
            self.at_least | other.at_least,
        )

    def either(self, other: Bound) -> Bound:
        """A bound that allows all that either does, and perhaps more."""
        return Bound(
            _in_either(self.points, other.points),
            _in_either(self.shapes, other.shapes),
            self.has & other.has,
            self.lacks & other.lacks,
            self.at_least & other.at_least,
        )


def _in_both(a: frozenset[Any] | None, b: frozenset[Any] | None) -> frozenset[Any] | None:
    if a is None or b is None:
        return b if a is None else a
    return a & b


def _in_either(a: frozenset[Any] | None, b: frozenset[Any] | None) -> frozenset[Any] | None:
    return None if a is None or b is None else a | b


class Implied(NamedTuple):
    """Every deal that meets a condition is within these bounds."""

    by_seat: dict[int, Bound]
    is_exact: bool = False  # whether every deal within them meets the condition, too

    def both(self, other: Implied) -> Implied:
        by_seat = {
            seat: self.by_seat.get(seat, Bound()).both(other.by_seat.get(seat, Bound()))
            for seat in self.by_seat | other.by_seat
        }
        return Implied(by_seat, self.is_exact and other.is_exact)

    def either(self, other: Implied) -> Implied:
        by_seat = {
            seat: bound.either(other.by_seat[seat])
            for seat, bound in self.by_seat.items()
            if seat in other.by_seat
        }
        limited = self._limited() | other._limited()
        is_one_set = len(limited) == 1 and limited.pop()[1] in ("points", "shapes")
        return Implied(by_seat, self.is_exact and other.is_exact and is_one_set)

    def _limited(self) -> set[tuple[int, str]]:
        """The seat and the field's name, for each field that rules anything out."""
        return {
            (seat, name)
            for seat, bound in self.by_seat.items()
            for name, value, default in zip(Bound._fields, bound, Bound(), strict=True)
            if value != default
        }


def implied_by(conditions: Sequence[Term], sizes: Sequence[int], deck: int) -> list[Implied]:
    """What each of the conditions implies."""
    reader = _Reader(sizes, deck)
    terms = in_order(*conditions)
    joined = {*conditions}
    for term in reversed(terms):
        if term in joined and term.kind in ("and", "or"):
            joined.update(term.operands)
    implied: dict[Term, Implied] = {}
    for term in filter(joined.__contains__, terms):
        if term.kind in ("and", "or"):
            a, b = (implied[operand] for operand in term.operands)
            implied[term] = a.both(b) if term.kind == "and" else a.either(b)
        else:
            implied[term] = reader.read(term)
    return [implied[condition] for condition in conditions]


class _Reader:
    """Reads a test of one seat by trying it on a sample hand for each shape, or each total."""

    def __init__(self, sizes: Sequence[int], deck: int) -> None:
        self._sizes, self._deck = sizes, deck
        self._parts_left = frozen.MAX_PARTS_READ
        self._by_shape = cache(lambda size: _samples_by_shape(size, deck))
        self._values = cache(self._values_by_shape)

    def read(self, test: Term) -> Implied:
        if self._parts_left <= 0:
            return Implied({})
        parts = in_order(test)
        self._parts_left -= len(parts)
        measured = [part for part in parts if part.kind == MEASURE]
        if self._parts_left < 0 or len({part.seat for part in measured}) != 1:
            return Implied({})
        seat, measures = measured[0].seat, [part.value for part in measured]
        evaluate = Evaluator(test)

        def passing(samples: dict[Any, int]) -> frozenset[Any]:
            return frozenset(key for key, hand in samples.items() if evaluate({seat: hand})[0])

        if all(map(self._depends_on_shape, measures)):
            # Shapes that the measures do not tell apart share one trial.
            samples = self._by_shape(self._sizes[seat])
            columns = [self._values(measure, self._sizes[seat]) for measure in measures]
            values = list(zip(*columns, strict=True))
            good = passing(dict(zip(values, samples.values(), strict=True)))
            shapes = [shape for shape, value in zip(samples, values, strict=True) if value in good]
            return Implied({seat: Bound(shapes=frozenset(shapes))}, is_exact=True)
        if all(map(self._is_points, measures)):
            points = passing(_samples_by_points(self._deck))
            return Implied({seat: Bound(points=points)}, is_exact=True)
        card_sets = {cards & self._deck for measure in measures for cards in measure.card_sets}
        if len(card_sets) != 1:
            return Implied({})
        [cards] = card_sets
        counts = passing(dict(enumerate(_first_cards(cards))))
        if counts == {0}:
            return Implied({seat: Bound(lacks=cards)}, is_exact=True)
        if counts == {cards.bit_count()}:
            return Implied({seat: Bound(has=cards)}, is_exact=True)
        if not counts:
            return Implied({seat: Bound(points=frozenset())}, is_exact=True)
        return Implied({seat: Bound(at_least=frozenset({(cards, min(counts))}))})

    def _values_by_shape(self, measure: HandMeasure, size: int) -> list[Any]:
        return [measure.of(hand) for hand in self._by_shape(size).values()]

    def _depends_on_shape(self, measure: HandMeasure) -> bool:
        suits = [suit & self._deck for suit in SUIT_MASKS]
        return all(
            cards & self._deck == sum(suit for suit in suits if suit & cards)
            for cards in measure.card_sets
        )

    def _is_points(self, measure: HandMeasure) -> bool:
        return isinstance(measure, WeightedCards) and all(
            isinstance(value := measure.of(card), int) and value == points_of(card)
            for card in _single_cards(self._deck)
        )


def _single_cards(cards: int) -> list[int]:
    return [1 << code for code in range(cards.bit_length()) if cards >> code & 1]


def _first_cards(cards: int) -> list[int]:
    """Item k is the mask of the lowest k of the cards."""
    return [0, *accumulate(_single_cards(cards))]


def possible_shapes(size: int, deck: int) -> frozenset[Lengths]:
    return frozenset(_samples_by_shape(size, deck))


def _samples_by_shape(size: int, deck: int) -> dict[Lengths, int]:
    """For each shape that `size` cards of the deck can have, cards with those suit lengths."""
    clubs, diamonds, hearts, spades = (_first_cards(deck & suit)[: size + 1] for suit in SUIT_MASKS)
    jokers = (deck & ~NO_JOKERS).bit_count()
    return {
        (c, d, h, s): clubs[c] | diamonds[d] | hearts[h] | spades[s]
        for suited in range(size - jokers, size + 1)
        for c, d, h in product(range(len(clubs)), range(len(diamonds)), range(len(hearts)))
        if 0 <= (s := suited - c - d - h) < len(spades)
    }


def _samples_by_points(deck: int) -> dict[int, int]:
    """For each number of points that cards of the deck can have, some such cards."""
    samples = {0: 0}
    for card in _single_cards(deck):
        if value := points_of(card):
            samples = {total + value: cards | card for total, cards in samples.items()} | samples
    return samples


# Narrowing the seats ------------------------------------------------------------------------------


class Narrowed(NamedTuple):
    """A deal fits if and only if it fits these seats and passes these tests."""

    seats: list[Seat]
    tests: list[Term]


def narrow(seats: Sequence[Seat], where: Term, deck: int) -> Narrowed:
    parts = conjuncts(where)
    if any(part.kind == CONSTANT and not part.value for part in parts):
        raise ImpossibleDealError("no deal meets the condition: a part of it is always false")
    parts = [part for part in parts if part.kind != CONSTANT]
    implied = implied_by(parts, [seat.size for seat in seats], deck)
    bounds = reduce(Implied.both, implied, Implied({})).by_seat
    narrower = [
        _within(seat, number, bounds[number], deck) if number in bounds else seat
        for number, seat in enumerate(seats)
    ]
    tests = [part for part, each in zip(parts, implied, strict=True) if not _seats_can_hold(each)]
    return Narrowed(narrower, tests)


def _seats_can_hold(implied: Implied) -> bool:
    """Whether narrower seats say all that the condition does. Their points can have no gap."""
    point_sets = [bound.points for bound in implied.by_seat.values() if bound.points]
    return implied.is_exact and all(max(each) - min(each) < len(each) for each in point_sets)


def _within(seat: Seat, number: int, bound: Bound, deck: int) -> Seat:
    """A copy of the seat that is within the bound."""
    narrower = Seat.__new__(Seat)
    for name in Seat.__slots__:
        setattr(narrower, name, copy(getattr(seat, name)))
    narrower._has |= bound.has
    narrower._lacks |= bound.lacks
    if bound.points is not None:
        points = [each for each in bound.points if seat._points.least <= each <= seat._points.most]
        if not points:
            raise ImpossibleDealError(f"no hand of seat {number} meets the condition")
        narrower._points = Span(min(points), max(points))

    known = narrower._has | seat._has_whole & deck
    further = _further_cards(bound, known)
    if further and known.bit_count() + sum(further.values()) == seat.size:
        narrower._lacks |= deck & ~known & ~sum(further)
    if bound.shapes is None and not further:
        return narrower
    least_lengths = [
        (known & suit).bit_count() + sum(n for cards, n in further.items() if not cards & ~suit)
        for suit in SUIT_MASKS
    ]
    possible = possible_shapes(seat.size, deck)
    shapes = _with_lengths(possible, [Span(least, UNBOUNDED) for least in least_lengths])
    shapes = _with_lengths(shapes, seat._lengths)
    for allowed in (bound.shapes, seat._shapes):
        shapes = shapes if allowed is None else shapes & allowed
    if not shapes:
        raise ImpossibleDealError(f"no suit lengths of seat {number} meet the condition")
    spans = _as_spans(shapes, possible)
    narrower._lengths, narrower._shapes = (spans, None) if spans else ((ANY,) * 4, shapes)
    return narrower


def _further_cards(bound: Bound, known: int) -> dict[int, int]:
    """Sets of unknown cards that do not overlap, and how many of each the hand must hold."""
    further: dict[int, int] = {}
    for cards, least in sorted(bound.at_least, reverse=True):
        unknown, wanted = cards & ~known, least - (cards & known).bit_count()
        if wanted > 0 and not unknown & sum(further):
            further[unknown] = wanted
    return further


def _with_lengths(shapes: Iterable[Lengths], spans: Sequence[Span]) -> frozenset[Lengths]:
    for suit, (least, most) in enumerate(spans):
        shapes = [shape for shape in shapes if least <= shape[suit] <= most]
    return frozenset(shapes)


def _as_spans(shapes: frozenset[Lengths], possible: frozenset[Lengths]) -> tuple[Span, ...] | None:
    """Limits on few suits that allow just these shapes, if there are any. They count faster."""
    spans = [Span(min(lengths), max(lengths)) for lengths in zip(*shapes, strict=True)]
    if _with_lengths(possible, spans) != shapes:
        return None
    for suit in range(len(spans)):
        fewer = [*spans[:suit], ANY, *spans[suit + 1 :]]
        if _with_lengths(possible, fewer) == shapes:
            spans = fewer
    return tuple(spans)
