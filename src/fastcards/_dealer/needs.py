"""What each seat still needs once the known cards are dealt."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from .._backend.constants import NO_JOKERS
from .._backend.plan import CardWeight, Check, Lengths
from .._cards.card import Suit
from .._cards.hand import hand_of, suit_mask
from .._cards.masks import lengths_of
from .._cards.points import HONOURS, points_of
from .._support.errors import ImpossibleDealError
from .seat import Seat
from .spans import ANY, VOID, Span

_POINT_WEIGHTS = tuple(CardWeight(cards, points) for points, cards in enumerate(HONOURS, 1))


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
    known = [seat._has | (seat._has_suits & deck) for seat in seats]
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
    # If too few cards are allowed at all, feasibility.py gives the better reason.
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
