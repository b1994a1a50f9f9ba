"""The value of a poker hand, singly and in arrays.

Pickles made by release 1.0 name the functions here by this module, so they must stay reachable.
"""

from __future__ import annotations

from functools import total_ordering
from typing import TYPE_CHECKING, Any, NamedTuple

from .._backend.constants import STANDARD
from .._backend.poker_types import (
    ACE,
    CATEGORY_SHIFT,
    HAND_CARDS,
    HOLDEM,
    MAJOR_SHIFT,
    NO_VALUE,
    TWO,
    Category,
)
from .._backend.shortcuts import as_c_type, shortcut
from .._cards.card import Card
from .._cards.collection import Cards
from .._cards.hand import hand_of, mask_of
from .._support.checks import named_option
from .._support.errors import BadValueError
from .._support.warning import warn
from .._text.notation import RANK_NAMES
from ._checks import join_distinct, why_not_standard
from ._engine import engine

if TYPE_CHECKING:
    from numpy import int8, int32
    from numpy.typing import ArrayLike, NDArray


# The values of 7-5-4-3-2 and of a royal flush.
_WEAKEST = sum(1 << (rank - TWO) for rank in (7, 5, 4, 3, 2))
_STRONGEST = (Category.STRAIGHT_FLUSH << CATEGORY_SHIFT) | (1 << (ACE - TWO))


_OMAHA_HOLE_CARDS = 4


class _DefaultGame(str):
    """Tells `game` left out from the same game given."""


_HOLDEM_BY_DEFAULT = _DefaultGame("holdem")


class _Form(NamedTuple):
    copies: tuple[int, ...]
    """How many cards the hand has of each of its ranks, most important first."""
    wording: str
    """A template for the names of those ranks."""


_FORMS = {
    Category.HIGH_CARD: _Form((1, 1, 1, 1, 1), "{0} high"),
    Category.PAIR: _Form((2, 1, 1, 1), "pair of {0}s"),
    Category.TWO_PAIR: _Form((2, 2, 1), "two pair, {0}s and {1}s"),
    Category.THREE_OF_A_KIND: _Form((3, 1, 1), "three of a kind, {0}s"),
    Category.STRAIGHT: _Form((1, 1, 1, 1, 1), "straight, {0} high"),
    Category.FLUSH: _Form((1, 1, 1, 1, 1), "flush, {0} high"),
    Category.FULL_HOUSE: _Form((3, 2), "full house, {0}s full of {1}s"),
    Category.FOUR_OF_A_KIND: _Form((4, 1), "four of a kind, {0}s"),
    Category.STRAIGHT_FLUSH: _Form((1, 1, 1, 1, 1), "straight flush, {0} high"),
}


@as_c_type
@total_ordering
class Value:
    """What `evaluate` returns. Stronger is greater; `int(value)` is as in `evaluate_many`."""

    __slots__ = ("_mask", "_number")

    def __init__(self, cards: Cards, board: Cards = ()) -> None:
        mask = mask_of(cards)
        # To save time, skip the default board. An array cannot be tested for truth.
        if type(board) is not tuple or board:
            mask = join_distinct(mask, mask_of(board))
        self._mask = mask
        self._number = engine.value(HOLDEM.number, mask, 0)
        if self._number == NO_VALUE:
            raise BadValueError(_why_no_value(mask))

    @property
    def category(self) -> Category:
        """From `Category.HIGH_CARD`, 0, to `Category.STRAIGHT_FLUSH`, 8."""
        return Category(self._number >> CATEGORY_SHIFT)

    def _ranks(self) -> list[int]:
        """The ranks of the best five cards, in order of importance."""
        major = _ranks_in(self._number >> MAJOR_SHIFT)
        minor = _ranks_in(self._number)
        if self.category not in (Category.STRAIGHT, Category.STRAIGHT_FLUSH):
            return major + minor
        top = minor[0]
        run = range(top, top - HAND_CARDS, -1)
        return [ACE if rank < TWO else rank for rank in run]

    @property
    def best(self) -> list[Card]:
        """The five cards that make the hand, most important first."""
        hand = hand_of(self._mask)
        cards = sorted(hand, reverse=True)
        if self.category in (Category.FLUSH, Category.STRAIGHT_FLUSH):
            cards = [card for card in cards if len(hand & card.suit) >= HAND_CARDS]
        best = []
        for rank, copies in zip(self._ranks(), _FORMS[self.category].copies, strict=True):
            of_rank = [card for card in cards if card.rank == rank]
            best += of_rank[:copies]
        return best

    @property
    def description(self) -> str:
        """The hand in words, such as "two pair, kings and jacks"."""
        names = [RANK_NAMES[rank] for rank in self._ranks()]
        text = _FORMS[self.category].wording.format(*names)
        return text.replace("sixs", "sixes").replace("straight flush, ace high", "royal flush")

    def __int__(self) -> int:
        return self._number

    def __eq__(self, other: object) -> bool:
        return self._number == other._number if isinstance(other, Value) else NotImplemented

    def __lt__(self, other: Value) -> bool:
        return self._number < other._number if isinstance(other, Value) else NotImplemented

    def __hash__(self) -> int:
        return self._number

    def __str__(self) -> str:
        return self.description

    def __repr__(self) -> str:
        return f"<{self.description}: {' '.join(map(str, self.best))}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (hand_of(self._mask),)


def _ranks_in(bits: int) -> list[int]:
    """The ranks in the lowest 13 bits of a value, highest first."""
    return [rank for rank in range(ACE, TWO - 1, -1) if (bits >> (rank - TWO)) & 1]


def _why_no_value(mask: int) -> str:
    if mask & ~STANDARD:
        return why_not_standard(mask)
    return f"a poker hand has 5 to 7 cards, not {mask.bit_count()}"


@shortcut
def evaluate(cards: Cards, board: Cards = (), *, game: str = _HOLDEM_BY_DEFAULT) -> Value:
    """The value of the best five among five to seven cards."""
    named_option(game, {"holdem": None}, "game")
    hole, shared = mask_of(cards), mask_of(board)
    value = Value(hand_of(hole), hand_of(shared))
    if game is _HOLDEM_BY_DEFAULT and shared and hole.bit_count() == _OMAHA_HOLE_CARDS:
        warn(
            "four hole cards usually mean Omaha, but this is the best five of all the cards, as in "
            'hold\'em; pass game="holdem" if you mean that, or game="omaha"'
        )
    return value


def evaluate_many(masks: ArrayLike) -> NDArray[int32]:
    """The value of each mask of five to seven cards, as an integer. Stronger is greater."""
    from .._cards import arrays

    np = arrays.np
    array = arrays.as_masks(masks)
    out = arrays.allocate((array.size,), np.int32)
    for start, run in arrays.blocks(array, np.uint64):
        if not engine.values(HOLDEM.number, run, None, out[start : start + len(run)]):
            bad = (
                i
                for i, mask in enumerate(run.tolist())
                if engine.value(HOLDEM.number, mask, 0) == NO_VALUE
            )
            at = next(bad, 0)  # There is none if another thread has changed the array since.
            where = arrays.place(start + at, array.shape)
            raise BadValueError(f"{_why_no_value(int(run[at]))}, {where}")
    return out.reshape(array.shape)


def categories(values: ArrayLike) -> NDArray[int8]:
    """The category of each value from `evaluate_many`: 0 for high card to 8 for straight flush."""
    from .._cards import arrays

    np = arrays.np
    array = arrays.integers(values, "values")
    out = arrays.allocate((array.size,), np.int8)
    for start, run in arrays.blocks(array, np.int64):
        bad = (run < _WEAKEST) | (run > _STRONGEST)
        if bad.any():
            at = start + int(bad.argmax())
            where = arrays.place(at, array.shape)
            raise BadValueError(f"{array.flat[at]} is no value from evaluate_many, {where}")
        out[start : start + len(run)] = run >> CATEGORY_SHIFT
    return out.reshape(array.shape)
