"""Seat: what is asked of one hand."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from .._core.backend.constants import CODES
from .._core.cards.card import Rank, Suit, suit_named
from .._core.cards.hand import (
    Selection,
    hand_of,
    mask_of,
    selected_mask,
    split_selection,
    whole_mask,
)
from .._core.cards.masks import SUIT_MASKS
from .._core.support.checks import checked_int, short_repr
from .._core.support.errors import BadTypeError, BadValueError, ImpossibleDealError
from .._core.support.public import PACKAGE, publish
from .._core.support.saved_state import own_attributes, set_attributes
from .._core.text.notation import SUIT_LETTERS
from .conditions import terms
from .conditions.expressions import Condition, Measure, hand
from .conditions.measures import HasShape
from .conditions.shapes import read_shapes, shape_number, write_shapes
from .conditions.small_cards import WrittenHand, read_written_hand
from .conditions.terms import Term

# Spans --------------------------------------------------------------------------------------------
# The least and the most points, or cards of a suit, that a hand may have.


SpanLike = int | range | tuple[int | None, int | None]
"""A span as a user gives it."""

UNBOUNDED = 64
"""More points, and more cards, than any hand has."""


class Span(NamedTuple):
    """Both ends are included."""

    least: int
    most: int


ANY = Span(0, UNBOUNDED)


def read_span(bounds: Any, name: str) -> Span:
    """The span that `bounds` means. `name` is what an error calls it."""
    if bounds is None:
        return ANY
    if isinstance(bounds, range) and bounds.step == 1:
        bounds = bounds.start, bounds.stop - 1
    if not isinstance(bounds, tuple | list):
        bounds = bounds, bounds
    if len(bounds) != 2:
        raise BadValueError(f"{name} takes a number, or a pair of the least and the most")
    given_least, given_most = bounds
    least = 0 if given_least is None else checked_int(given_least, name)
    most = max(least, UNBOUNDED) if given_most is None else checked_int(given_most, name)
    if least > most:
        raise BadValueError(
            f"{name} runs backwards, from {short_repr(least)} to {short_repr(most)}"
        )
    return Span(min(least, UNBOUNDED), min(most, UNBOUNDED))


# Seats --------------------------------------------------------------------------------------------


_SuitKey = TypeVar("_SuitKey", bound=Suit | str)  # a Mapping is invariant in its keys


class Seat:
    """A hand of `size` cards, and what it must be like. Ranges are inclusive.

    `has` and `lacks` take cards, suits or ranks. `points` counts 4-3-2-1, and `lengths` maps suits
    to their lengths; each takes a number or a pair, with None for an open end. `shape` takes
    patterns in any suit order ("4432", "5-4-3-1"), exact ones from spades down ("4=5=3=1"),
    "balanced", and more, such as "5xxx + any 4333". In the text of `has`, each x is a card from two
    to nine, and a void holds.
    """

    __slots__ = (
        "_has",
        "_has_whole",
        "_lacks",
        "_lengths",
        "_points",
        "_shapes",
        "_size",
        "_small",
    )

    def __init__(
        self,
        size: int = 13,
        *,
        has: Selection = (),
        lacks: Selection = (),
        points: SpanLike | None = None,
        lengths: Mapping[_SuitKey, SpanLike] | None = None,
        shape: str | Iterable[str] | None = None,
    ) -> None:
        self._size = checked_int(size, "a seat's size", 0, CODES)
        # A named card must be in the deck, but a suit or rank means those that the deck has.
        (self._has, self._small, voids), self._has_whole = _read_has(has)
        self._lacks = selected_mask(lacks) | voids
        self._points = read_span(points, "points")
        self._lengths = _read_lengths({} if lengths is None else lengths)
        self._shapes = None if shape is None else read_shapes(shape, self._size)

    @property
    def size(self) -> int:
        """The number of cards."""
        return self._size

    def _arguments(self) -> dict[str, Any]:
        """Keyword arguments that make an equal seat. Pickles hold them, so none is private."""
        arguments: dict[str, Any] = {}
        if any(self._small):
            exes = [
                f"x{letter}"
                for letter, n in zip(SUIT_LETTERS, self._small, strict=True)
                for _ in range(n)
            ]
            arguments["has"] = " ".join([*map(str, hand_of(self._has)), *exes])
        elif self._has_whole:
            arguments["has"] = [*hand_of(self._has), *_suits_and_ranks_in(self._has_whole)]
        elif self._has:
            arguments["has"] = hand_of(self._has)
        if self._lacks:
            arguments["lacks"] = hand_of(self._lacks)
        if self._points != ANY:
            arguments["points"] = tuple(self._points)
        by_suit = zip(Suit, self._lengths, strict=True)
        if lengths := {str(suit): tuple(span) for suit, span in by_suit if span != ANY}:
            arguments["lengths"] = lengths
        if self._shapes:
            arguments["shape"] = write_shapes(self._shapes)
        return arguments

    def _key(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in Seat.__slots__)

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Seat) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        conditions = [f", {name}={value!r}" for name, value in self._arguments().items()]
        return f"Seat({self._size}{''.join(conditions)})"

    def __getstate__(self) -> tuple[Any, ...]:
        return self._size, self._arguments(), own_attributes(self)

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        size, arguments, *added = saved
        Seat.__init__(self, size, **arguments)
        set_attributes(self, added[0] if added else {})  # Release 1.0 saved none.


def _suits_and_ranks_in(mask: int) -> list[Suit | Rank]:
    kinds: list[Suit | Rank] = [*Suit, *Rank]
    return [kind for kind in kinds if not whole_mask(kind) & ~mask]


def _read_has(has: Selection) -> tuple[WrittenHand, int]:
    """The hand, and the mask of any whole suits and ranks in it."""
    if written := read_written_hand(has):
        return written, 0
    # "A" is more likely to be a card without its suit than a wish for all four aces.
    held = split_selection(has, ranks_as_text=False)
    return WrittenHand(mask_of(held.cards), (0,) * len(Suit)), held.whole


def _read_lengths(lengths: Any) -> tuple[Span, ...]:
    """A span for each suit, clubs first."""
    if not isinstance(lengths, Mapping):
        raise BadTypeError("lengths maps suits to ranges, as in {SPADES: (5, 13)}")
    by_suit: dict[Suit, Any] = {}
    for name, bounds in lengths.items():
        suit = suit_named(name)
        if suit is None:
            raise BadValueError(
                f"the keys of lengths must be suits, not {short_repr(name)}; to limit other cards, "
                "give the Dealer a condition such as where=hand(0).count(Rank.ACE) >= 2"
            )
        if suit in by_suit and by_suit[suit] is not bounds:
            raise BadValueError(f"lengths names {suit} twice")
        by_suit[suit] = bounds
    return tuple(read_span(by_suit.get(suit), f"the length of {suit}") for suit in Suit)


# A seat as a condition ----------------------------------------------------------------------------
# In this form it is counted or filtered together with a `where`.


def seat_condition(index: int, seat: Seat, deck_mask: int) -> Term:
    """Whether hand `index` fits the seat, apart from its size.

    The deck matters because a seat that has a suit has whichever of its cards the deck has.
    """
    check_in_deck(index, seat._has, deck_mask)
    held = hand(index)
    parts = []
    if known := seat._has | (seat._has_whole & deck_mask):
        parts.append(held._count(known) == known.bit_count())
    for cards, least in WrittenHand(seat._has, seat._small).least_small_cards():
        parts.append(held._count(cards) >= least)
    if seat._lacks:
        parts.append(held._count(seat._lacks) == 0)
    for cards, span in zip(SUIT_MASKS, seat._lengths, strict=True):
        if span != ANY:
            parts += _within(held._count(cards), span)
    if seat._points != ANY:
        parts += _within(held.points, seat._points)
    tests = [part._term for part in parts]
    if seat._shapes:
        shape_set = sum(1 << shape_number(shape) for shape in seat._shapes)
        tests.append(terms.measured(HasShape(shape_set), index))
    return terms.all_of(tests)


def check_in_deck(seat: int, held: int, deck: int) -> None:
    if foreign := held & ~deck:
        raise ImpossibleDealError(f"seat {seat} has {hand_of(foreign)}, which is not in the deck")


def _within(measure: Measure, span: Span) -> list[Condition]:
    at_least = [measure >= span.least] if span.least else []
    return at_least if span.most == UNBOUNDED else [*at_least, measure <= span.most]


publish(PACKAGE, Seat)
