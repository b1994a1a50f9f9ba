"""What is left to deal once the known cards are dealt, and whether that is plainly impossible."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations, product
from typing import NamedTuple

from .._core.backend.constants import NO_JOKERS
from .._core.cards.card import Suit
from .._core.cards.hand import hand_of, suit_mask
from .._core.cards.masks import lengths_of
from .._core.support.errors import ImpossibleDealError
from .backend.plan import CardWeight, Check, Lengths
from .conditions.expressions import COMPASS
from .conditions.strength import HIGH_CARD_POINTS, HONOURS, points_of
from .redeal import Group, short_group
from .seat import ANY, VOID, Seat, Span

# What each seat needs -----------------------------------------------------------------------------


_POINT_WEIGHTS = tuple(CardWeight(*pair) for pair in HIGH_CARD_POINTS)


class Need(NamedTuple):
    """One seat, as the planner sees it. Sets of cards are masks.

    A *condition* limits the points or the suit lengths of the whole hand, known cards included.
    A *lack* is no condition: it only takes cards out of `allowed`.
    """

    seat: int
    wanted: int  # how many more cards it takes
    allowed: int  # the free cards that it does not lack
    known: int = 0  # the cards that it has already
    points: Span = ANY
    shapes: frozenset[Lengths] | None = None  # the suit lengths that it may have, or None for any
    measured: int = 0  # the suits whose lengths decide whether a hand has one of the shapes

    @property
    def has_conditions(self) -> bool:
        return self.points != ANY or self.shapes is not None

    def has_lacks(self, free: int) -> bool:
        return self.allowed != free

    def meets_conditions(self, hand: int) -> bool:
        if self.shapes is not None and lengths_of(hand) not in self.shapes:
            return False
        return self.points.least <= points_of(hand) <= self.points.most

    def without_conditions(self) -> Need:
        return self._replace(points=ANY, shapes=None, measured=0)

    def without_lacks(self, free: int) -> Need:
        return self._replace(allowed=free)

    def check(self, free: int) -> Check:
        """The test of this seat's finished hand, for when the counting leaves something out."""
        return Check(
            lacks=free & ~self.allowed,
            weights=() if self.points == ANY else _POINT_WEIGHTS,
            least_score=self.points.least,
            most_score=self.points.most,
            shapes=self.shapes,
        )


class Problem(NamedTuple):
    """All that is left to deal."""

    needs: list[Need]
    free: int  # the cards of the deck that no seat is known to have

    @property
    def spare(self) -> Need:
        """An extra seat that takes the undealt cards, so that every free card goes somewhere."""
        undealt = self.free.bit_count() - sum(need.wanted for need in self.needs)
        return Need(seat=len(self.needs), wanted=undealt, allowed=self.free)


def problem_of(seats: Sequence[Seat], deck: int) -> Problem:
    """Deals the known cards. Refuses seats that contradict themselves or each other."""
    wanted = sum(seat._size for seat in seats)
    if wanted > deck.bit_count():
        raise ImpossibleDealError(f"the seats need {wanted} cards; the deck has {deck.bit_count()}")
    known = [seat._has | (seat._has_whole & deck) for seat in seats]
    for i, j in combinations(range(len(seats)), 2):
        if shared := known[i] & known[j]:
            raise ImpossibleDealError(f"seats {i} and {j} both have {hand_of(shared)}")
    free = deck & ~sum(known)
    return Problem([_need(i, seat, known[i], deck, free) for i, seat in enumerate(seats)], free)


def _need(number: int, seat: Seat, known: int, deck: int, free: int) -> Need:
    lacks, measured = seat._lacks, 0
    for suit, span in zip(Suit, seat._lengths, strict=True):
        if span == VOID:  # as a lack, a void is cheaper to count than as a condition
            lacks |= suit_mask(suit)
        elif span != ANY:
            measured |= suit_mask(suit)
    if seat._shapes:
        measured = NO_JOKERS

    if foreign := known & ~deck:
        raise ImpossibleDealError(f"seat {number} has {hand_of(foreign)}, which is not in the deck")
    if lacked := known & lacks:
        raise ImpossibleDealError(f"seat {number} has {hand_of(lacked)}, which it also lacks")
    if known.bit_count() > seat._size:
        raise ImpossibleDealError(
            f"seat {number} has {known.bit_count()} known cards, but room for {seat._size}"
        )
    need = Need(number, seat._size - known.bit_count(), free & ~lacks, known, seat._points)
    if not measured:
        return need
    return need._replace(shapes=_possible_shapes(seat, need), measured=measured)


def _possible_shapes(seat: Seat, need: Need) -> frozenset[Lengths]:
    """The shapes that fit the seat's `shape` and `lengths`, and the cards open to it."""
    held, available = lengths_of(need.known), lengths_of(need.known | need.allowed)
    ranges = [
        range(max(span.least, held[suit]), min(span.most, available[suit]) + 1)
        for suit, span in enumerate(seat._lengths)
    ]
    in_clubs, in_diamonds, in_hearts, in_spades = ranges
    shapes = frozenset(
        (clubs, diamonds, hearts, spades)
        for clubs, diamonds, hearts, spades in seat._shapes or _candidate_shapes(need, ranges)
        if clubs in in_clubs and diamonds in in_diamonds
        if hearts in in_hearts and spades in in_spades
    )
    # If too few cards are allowed at all, `check_feasible` gives the better reason.
    if not shapes and need.wanted <= need.allowed.bit_count():
        raise ImpossibleDealError(f"no {seat._size} cards fit the suit lengths of seat {need.seat}")
    return shapes


def _candidate_shapes(need: Need, ranges: list[range]) -> Iterator[Lengths]:
    """Each choice of three suits' lengths, with as many spades as fill the hand."""
    most_suited = need.wanted + (need.known & NO_JOKERS).bit_count()
    jokers = (need.allowed & ~NO_JOKERS).bit_count()
    for suited in range(most_suited - jokers, most_suited + 1):
        for clubs, diamonds, hearts in product(*ranges[:3]):
            yield clubs, diamonds, hearts, suited - clubs - diamonds - hearts


# Feasibility --------------------------------------------------------------------------------------
# Refuses seats that plainly cannot be dealt, with a better reason than a count of zero gives.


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


# Seats by name ------------------------------------------------------------------------------------


_NUMBERED_SEATS = re.compile(r"\bseats? (?P<numbers>[0-3](?:(?:, | and )[0-3])*)\b")


@contextmanager
def naming_seats() -> Iterator[None]:
    """Has a refusal say "South" for "seat 2", for a user who knows at most four seats by name."""
    names = {ord(str(seat)): point.title() for seat, point in enumerate(COMPASS)}
    try:
        yield
    except ImpossibleDealError as error:
        message = _NUMBERED_SEATS.sub(lambda found: found["numbers"].translate(names), str(error))
        raise ImpossibleDealError(message) from None
