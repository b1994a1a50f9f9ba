"""Refuses seats that plainly cannot be dealt, with a better reason than a count of zero gives."""

from __future__ import annotations

from typing import NamedTuple

from .._cards.card import Suit
from .._cards.masks import lengths_of
from .._cards.points import HONOURS, points_of
from .._support.errors import ImpossibleDealError
from .needs import Need, Problem
from .spans import Span


class _Group(NamedTuple):
    """Some seats, how many cards they want in all, and the cards that any of them is allowed."""

    seats: tuple[int, ...] = ()
    wanted: int = 0
    allowed: int = 0

    def plus(self, need: Need) -> _Group:
        return _Group(
            (*self.seats, need.seat), self.wanted + need.wanted, self.allowed | need.allowed
        )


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
    """Hall's condition: each group of seats must be allowed as many cards as it wants."""
    everyone = _Group()
    for need in needs:
        everyone = everyone.plus(need)
    # A group with a seat that is allowed every card can fail only if `everyone` does.
    groups = [_Group()]
    for need in needs:
        if need.allowed != everyone.allowed:
            groups += [group.plus(need) for group in groups]
    groups.sort(key=lambda group: len(group.seats))  # to name as few seats as possible
    for group in [*groups, everyone]:
        if group.wanted > group.allowed.bit_count():
            noun = "seats" if len(group.seats) > 1 else "seat"
            numbers = ", ".join(str(seat) for seat in group.seats)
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
