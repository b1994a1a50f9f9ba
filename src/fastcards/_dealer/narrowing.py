"""Divides a condition into narrower seats, for the planner, and the rest, for the filter.

All that is here shapes seeded deals.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from copy import copy
from functools import reduce
from typing import NamedTuple

from .._backend.plan import Lengths
from .._cards.masks import SUIT_MASKS
from .._conditions.terms import CONSTANT, Term, conjuncts
from .._support.errors import ImpossibleDealError
from .bounds import Bound, Implied, implied_by, possible_shapes
from .seat import Seat
from .spans import ANY, UNBOUNDED, Span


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

    known = narrower._has | seat._has_suits & deck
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
