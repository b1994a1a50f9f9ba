"""States what a Seat asks as a condition, so that it can be counted together with `where`."""

from __future__ import annotations

from functools import reduce
from operator import and_

from .._cards.masks import SUIT_MASKS
from .._conditions import terms
from .._conditions.expressions import Condition
from .._conditions.hands import hand
from .._conditions.measures import HasShape
from .._conditions.shapes import shape_number
from .._conditions.small_cards import WithSmallCards
from .seat import Seat
from .spans import ANY


def seat_condition(index: int, seat: Seat, deck_mask: int) -> Condition:
    """Whether hand `index` fits the seat, apart from its size.

    The deck matters because a seat that has a suit has whichever of its cards the deck has.
    """
    held = hand(index)
    parts = []
    if known := seat._has | (seat._has_suits & deck_mask):
        parts.append(held._count(known) == known.bit_count())
    for cards, least in WithSmallCards(seat._has, seat._small).least_small_cards():
        parts.append(held._count(cards) >= least)
    if seat._lacks:
        parts.append(held._count(seat._lacks) == 0)
    measures = [held.points, *map(held._count, SUIT_MASKS)]
    for measure, span in zip(measures, [seat._points, *seat._lengths], strict=True):
        if span.least == span.most:
            parts.append(measure == span.least)
        elif span != ANY:
            parts.append(measure.between(*span))
    if seat._shapes:
        shape_set = sum(1 << shape_number(shape) for shape in seat._shapes)
        parts.append(Condition._of_term(terms.measured(HasShape(shape_set), index)))
    return reduce(and_, parts) if parts else Condition._of_term(terms.constant(True))
