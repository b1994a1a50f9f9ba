"""The value of a poker hand, singly and in arrays."""

from __future__ import annotations

from enum import IntEnum
from functools import total_ordering
from typing import TYPE_CHECKING, Any

from .. import _backend
from .._backend.constants import STANDARD
from .._cards.card import Card
from .._cards.collection import Cards
from .._cards.hand import hand_of, mask_of
from .._support.errors import BadValueError, DuplicateError
from .._text.notation import RANK_NAMES

if TYPE_CHECKING:
    from numpy import int8, int32
    from numpy.typing import ArrayLike, NDArray

    from .._backend.twin import poker as engine
else:
    engine = _backend.load("poker")

__all__ = ["engine"]


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


# For each category: how many cards each of its ranks takes, and how to say it.
_FORMS = (
    ((1, 1, 1, 1, 1), "{0} high"),
    ((2, 1, 1, 1), "pair of {0}s"),
    ((2, 2, 1), "two pair, {0}s and {1}s"),
    ((3, 1, 1), "three of a kind, {0}s"),
    ((1, 1, 1, 1, 1), "straight, {0} high"),
    ((1, 1, 1, 1, 1), "flush, {0} high"),
    ((3, 2), "full house, {0}s full of {1}s"),
    ((4, 1), "four of a kind, {0}s"),
    ((1, 1, 1, 1, 1), "straight flush, {0} high"),
)


@total_ordering
class Value:
    """What `evaluate` returns. Stronger is greater; `int(value)` is as in `evaluate_many`."""

    __slots__ = ("_mask", "_number")

    def __init__(self, cards: Cards, board: Cards = ()) -> None:
        mask = mask_of(cards)
        if type(board) is not tuple or board:
            mask = join(mask, mask_of(board))
        self._mask, self._number = mask, engine.value(mask)
        if self._number < 0:
            raise BadValueError(fault(mask))

    @property
    def category(self) -> Category:
        """From `Category.HIGH_CARD`, 0, to `Category.STRAIGHT_FLUSH`, 8."""
        return Category(self._number >> 26)

    def _ranks(self) -> list[int]:
        """The ranks of the best five cards, in order of importance."""
        ranks = [bit % 13 + 2 for bit in range(25, -1, -1) if self._number >> bit & 1]
        if self.category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH):
            return [rank if rank > 1 else 14 for rank in range(ranks[0], ranks[0] - 5, -1)]
        return ranks

    @property
    def best(self) -> list[Card]:
        """The five cards that make the hand, most important first."""
        hand = hand_of(self._mask)
        cards = sorted(hand, reverse=True)
        if self.category in (Category.FLUSH, Category.STRAIGHT_FLUSH):
            cards = [card for card in cards if len(hand & card.suit) >= 5]
        return [
            card
            for rank, copies in zip(self._ranks(), _FORMS[self.category][0], strict=True)
            for card in [card for card in cards if card.rank == rank][:copies]
        ]

    @property
    def description(self) -> str:
        """The hand in words, such as "two pair, kings and jacks"."""
        text = _FORMS[self.category][1].format(*(RANK_NAMES[rank] for rank in self._ranks()))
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


def join(mask: int, other: int) -> int:
    if mask & other:
        raise DuplicateError(f"{hand_of(mask & other)} is given twice")
    return mask | other


def not_standard(mask: int) -> str:
    odd = hand_of(mask & ~STANDARD)
    return f"poker uses the 52 standard cards, without jokers or low aces: {odd}" if odd else ""


def fault(mask: int) -> str:
    """Why a hand has no value."""
    return not_standard(mask) or f"a poker hand has 5 to 7 cards, not {mask.bit_count()}"


def evaluate(cards: Cards, board: Cards = ()) -> Value:
    """The value of the best five among five to seven cards."""
    return Value(cards, board)


def evaluate_many(masks: ArrayLike) -> NDArray[int32]:
    """The value of each mask of five to seven cards, as an integer. Stronger is greater."""
    from .._cards import arrays

    np, array = arrays.np, arrays.as_masks(masks)
    out = arrays.allocate((array.size,), np.int32)
    for start, run in arrays.blocks(array, np.uint64):
        if not engine.values(run, out[start : start + len(run)]):
            at = next((i for i, mask in enumerate(run.tolist()) if engine.value(mask) < 0), 0)
            raise BadValueError(f"{fault(int(run[at]))}, {arrays.place(start + at, array.shape)}")
    return out.reshape(array.shape)


def categories(values: ArrayLike) -> NDArray[int8]:
    """The category of each value from `evaluate_many`: 0 for high card to 8 for straight flush."""
    from .._cards import arrays

    np, array = arrays.np, arrays.integers(values, "values")
    out = arrays.allocate((array.size,), np.int8)
    for start, run in arrays.blocks(array, np.int64):
        # The weakest hand is 7-5-4-3-2, and the strongest a royal flush.
        if (bad := (run < 0b101111) | (run > 8 << 26 | 1 << 12)).any():
            at = start + int(bad.argmax())
            where = arrays.place(at, array.shape)
            raise BadValueError(f"{array.flat[at]} is no value from evaluate_many, {where}")
        out[start : start + len(run)] = run >> 26
    return out.reshape(array.shape)
