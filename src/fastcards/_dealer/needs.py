"""What each seat still needs once the known cards are dealt, and the plain reasons it cannot be."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

from .._backend.constants import NO_JOKERS, STANDARD
from .._backend.plan import HONOURS, Check, Lengths, lengths_of, points_of
from .._cards.card import Suit
from .._cards.hand import hand_of, suit_mask
from .._support.errors import ImpossibleDealError
from .seat import UNBOUNDED, Seat

ANY_POINTS = (0, UNBOUNDED)


class Need(NamedTuple):
    seat: int
    cards: int  # how many more
    allowed: int  # where they may come from
    known: int = 0
    points: tuple[int, int] = ANY_POINTS
    shapes: frozenset[Lengths] | None = None
    measured: int = 0  # the suits whose lengths decide whether a hand has one of the shapes

    @property
    def has_conditions(self) -> bool:
        return self.points != ANY_POINTS or self.shapes is not None

    def unconditional(self) -> Need:
        return self._replace(points=ANY_POINTS, shapes=None, measured=0)

    def check(self, free: int) -> Check:
        return Check(free & ~self.allowed, *self.points, self.shapes)


def needs_of(seats: Sequence[Seat], deck: int) -> tuple[list[Need], int]:
    """Each seat's need, and the free cards: those that no seat is known to have."""
    if (wanted := sum(seat._size for seat in seats)) > deck.bit_count():
        raise ImpossibleDealError(f"the seats need {wanted} cards; the deck has {deck.bit_count()}")
    known = [seat._has | seat._has_suits & deck for seat in seats]
    for (i, first), (j, second) in combinations(enumerate(known), 2):
        if first & second:
            raise ImpossibleDealError(f"seats {i} and {j} both have {hand_of(first & second)}")
    free = deck & ~sum(known)
    needs = [_need(i, seat, known[i], deck, free) for i, seat in enumerate(seats)]
    _check_supply(needs)
    _check_totals(needs, deck, everything_dealt=wanted == deck.bit_count())
    return needs, free


def _need(number: int, seat: Seat, known: int, deck: int, free: int) -> Need:
    # A void is counted as a lack, which leaves the seat free of conditions.
    voids = [suit for suit in Suit if seat._lengths[suit.value][1] == 0]
    lacks = seat._lacks | sum(map(suit_mask, voids))
    for cards, fault in ((known & ~deck, "is not in the deck"), (known & lacks, "it also lacks")):
        if cards:
            raise ImpossibleDealError(f"seat {number} has {hand_of(cards)}, which {fault}")
    if known.bit_count() > seat._size:
        raise ImpossibleDealError(
            f"seat {number} has {known.bit_count()} known cards, but room for {seat._size}"
        )
    need = Need(number, seat._size - known.bit_count(), free & ~lacks, known, seat._points)
    bounded = [suit for suit in Suit if seat._lengths[suit.value] not in ((0, 0), (0, UNBOUNDED))]
    measured = NO_JOKERS if seat._patterns else sum(map(suit_mask, bounded))
    return need._replace(shapes=_shapes(seat, need), measured=measured) if measured else need


def _shapes(seat: Seat, need: Need) -> frozenset[Lengths]:
    spans = [
        range(max(low, least), min(high, most) + 1)
        for (low, high), least, most in zip(
            seat._lengths,
            lengths_of(need.known),
            lengths_of(need.known | need.allowed),
            strict=True,
        )
    ]
    suited = seat._size - (need.known & ~NO_JOKERS).bit_count()
    totals = range(suited - (need.allowed & ~NO_JOKERS).bit_count(), suited + 1)
    candidates = seat._patterns or (
        (*three, total - sum(three)) for three in product(*spans[:3]) for total in totals
    )
    shapes = frozenset(shape for shape in candidates if all(map(range.__contains__, spans, shape)))
    if not shapes and need.cards <= need.allowed.bit_count():
        raise ImpossibleDealError(f"no {seat._size} cards fit the suit lengths of seat {need.seat}")
    return shapes


def _check_supply(needs: list[Need]) -> None:
    """Hall's condition: each group of seats must be allowed as many cards as it needs."""
    groups: list[tuple[list[int], int, int]] = [([], 0, 0)]
    everything = 0
    for need in needs:
        everything |= need.allowed
    for need in (need for need in needs if need.allowed != everything):
        groups += [([*s, need.seat], n + need.cards, a | need.allowed) for s, n, a in groups]
    groups.sort(key=lambda group: len(group[0]))
    groups.append(([need.seat for need in needs], sum(need.cards for need in needs), everything))
    for seats, cards, allowed in groups:
        if cards > allowed.bit_count():
            who = "seat" + "s" * (len(seats) > 1) + " " + ", ".join(map(str, seats))
            raise ImpossibleDealError(
                f"too many voids or lacks: {who} must take {cards} more cards, "
                f"from only {allowed.bit_count()} that are allowed"
            )


def _point_span(need: Need) -> tuple[int, int]:
    values = [0] * (need.allowed & ~(sum(HONOURS) & STANDARD)).bit_count()
    for value, cards in enumerate(HONOURS, 1):
        values += [value] * (need.allowed & cards).bit_count()
    least, most = (points_of(need.known) + sum(v[: need.cards]) for v in (values, values[::-1]))
    if need.points[0] > most or need.points[1] < least:
        raise ImpossibleDealError(f"seat {need.seat} can only have from {least} to {most} points")
    return max(least, need.points[0]), min(most, need.points[1])


def _length_span(need: Need, suit: int) -> tuple[int, int]:
    if need.shapes:
        lengths = [shape[suit] for shape in need.shapes]
        return min(lengths), max(lengths)
    held, allowed = lengths_of(need.known)[suit], lengths_of(need.allowed)[suit]
    elsewhere = need.allowed.bit_count() - allowed
    return held + max(need.cards - elsewhere, 0), held + min(need.cards, allowed)


def _check_totals(needs: list[Need], deck: int, everything_dealt: bool) -> None:
    if not any(need.has_conditions for need in needs):
        return
    totals = [("points", points_of(deck), [_point_span(need) for need in needs])]
    for suit, supply in zip(Suit, lengths_of(deck), strict=True):
        totals.append((str(suit), supply, [_length_span(need, suit.value) for need in needs]))
    for what, supply, spans in totals:
        least, most = map(sum, zip(*spans, strict=True))
        if least > supply:
            raise ImpossibleDealError(f"the seats need {least} {what}; the deck has {supply}")
        if everything_dealt and most < supply:
            raise ImpossibleDealError(f"the seats can take {most} {what}; the deck has {supply}")
