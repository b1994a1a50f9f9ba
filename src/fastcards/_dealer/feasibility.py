"""Refuses seats that plainly cannot be dealt, with a better reason than a count of zero gives."""

from __future__ import annotations

from .._cards.card import Suit
from .._cards.masks import lengths_of
from .._cards.points import HONOURS, points_of
from .._piles.shortages import Group, short_group
from .._support.errors import ImpossibleDealError
from .needs import Need, Problem
from .spans import Span


def check_feasible(problem: Problem, deck: int) -> None:
    needs = problem.needs
    _check_groups(needs)
    if not any(need.has_conditions for need in needs):
        return
    all_dealt = problem.spare.wanted == 0
    _check_total("points", points_of(deck), [_point_span(need) for need in needs], all_dealt)
    for suit, supply in zip(Suit, lengths_of(deck), strict=True):
        spans = [_length_span(need, suit.value) for need in needs]
        _check_total(str(suit), supply, spans, all_dealt)


def _check_groups(needs: list[Need]) -> None:
    seats = [Group((need.seat,), need.wanted, need.allowed) for need in needs]
    if group := short_group(seats, int.bit_count):
        noun = "seats" if len(group.hands) > 1 else "seat"
        numbers = ", ".join(str(seat) for seat in group.hands)
        raise ImpossibleDealError(
            f"too many voids or lacks: {noun} {numbers} must take {group.wanted} more cards, "
            f"from only {group.allowed.bit_count()} that are allowed"
        )


def _check_total(what: str, supply: int, spans: list[Span], all_dealt: bool) -> None:
    least = sum(span.least for span in spans)
    most = sum(span.most for span in spans)
    if least > supply:
        raise ImpossibleDealError(f"the seats need {least} {what}; the deck has {supply}")
    if all_dealt and most < supply:
        raise ImpossibleDealError(f"the seats can take {most} {what}; the deck has {supply}")


def _point_span(need: Need) -> Span:
    """The points that a seat could end with. Refuses a seat that asks for none of those."""
    values = [0] * (need.allowed & ~sum(HONOURS)).bit_count()  # of each allowed card, rising
    for value, cards in enumerate(HONOURS, 1):
        values += [value] * (need.allowed & cards).bit_count()
    held = points_of(need.known)
    least = held + sum(values[: need.wanted])
    most = held + sum(values[::-1][: need.wanted])
    if need.points.least > most or need.points.most < least:
        raise ImpossibleDealError(f"seat {need.seat} can only have from {least} to {most} points")
    return Span(max(least, need.points.least), min(most, need.points.most))


def _length_span(need: Need, suit: int) -> Span:
    """The cards of a suit that a seat could end with."""
    if need.shapes:
        lengths = [shape[suit] for shape in need.shapes]
        return Span(min(lengths), max(lengths))
    held, in_suit = lengths_of(need.known)[suit], lengths_of(need.allowed)[suit]
    elsewhere = need.allowed.bit_count() - in_suit
    return Span(held + max(need.wanted - elsewhere, 0), held + min(need.wanted, in_suit))
