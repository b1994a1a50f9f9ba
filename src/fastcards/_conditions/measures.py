"""What can be measured of one hand. A new measure is a HandMeasure, listed in PICKLED_AS.

Each is written once, for a mask that is either an int or a NumPy array of uint64.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from .._backend.constants import EACH_SUIT, SUIT_SHIFTS
from .._cards.card import Rank
from .._cards.hand import hand_of
from .._cards.masks import SUIT_MASKS
from .._cards.points import ONE_SUIT, CardWeights, losers_of, suit_losers, total_of
from .shapes import SHAPE_NUMBERS, shape_number

_MOST_LOSERS_IN_A_SUIT = 3
_MOST_COUNTS_KEPT = 32  # for each seat, so that a huge condition does not fill the memory
_INTEGER_TYPES = ("int8", "int16", "int32", "int32", *["int64"] * 4)
"""Item n has more than n bytes."""


class Limits(NamedTuple):
    """The least and the most that a value can be. They are floats if the value is."""

    least: float
    most: float


def count_bits(masks: Any) -> Any:
    """The number of cards in a mask, or an int8 array of those in an array."""
    if isinstance(masks, int):
        return masks.bit_count()
    return _numpy().bitwise_count(masks).view("int8")


@cache
def _numpy() -> Any:
    """NumPy is loaded only for arrays, and an import statement is slow to repeat."""
    from .._cards.arrays import np

    return np


def widened(values: Any, limits: Limits) -> Any:
    """An array in the smallest type that holds the limits. A number stays as it is."""
    if not hasattr(values, "astype"):
        return values
    if isinstance(limits.least, float) or isinstance(limits.most, float):
        return values.astype("float64", copy=False)
    size = max(-limits.least, limits.most)
    return values.astype(_INTEGER_TYPES[int(size).bit_length() // 8], copy=False)


_Value = TypeVar("_Value")


class _CachedProperty(Generic[_Value]):
    """As `functools.cached_property`, whose lock on Python 3.11 can hang a forked child."""

    def __init__(self, method: Callable[[Any], _Value]) -> None:
        self._method = method

    def __get__(self, instance: object, owner: type | None = None) -> _Value:
        if instance is None:
            return self  # type: ignore[return-value]
        value = vars(instance)[self._method.__name__] = self._method(instance)
        return value


class Held:
    """One seat's cards, as a mask or an array of masks. It keeps what several measures need."""

    def __init__(self, masks: Any) -> None:
        self.masks = masks
        self._counts: dict[int, Any] = {}
        self._bytes: dict[int, Any] = {}

    def count(self, cards: int) -> Any:
        """How many of the cards are held. An array may be shared, so it must not be changed."""
        if isinstance(self.masks, int):
            return (self.masks & cards).bit_count()
        if cards.bit_count() == 1:
            return self._count_one(cards.bit_length() - 1)
        counts = self._counts.get(cards)
        if counts is None:
            counts = count_bits(self.masks & cards)
            if len(self._counts) < _MOST_COUNTS_KEPT:
                self._counts[cards] = counts
        return counts

    def _count_one(self, code: int) -> Any:
        """Looks at only the byte of each mask that has the card, which is an eighth of the work."""
        byte, bit = divmod(code, 8)
        if byte not in self._bytes:
            self._bytes[byte] = (self.masks >> 8 * byte).astype("uint8")
        is_held = (self._bytes[byte] & (1 << bit)) != 0
        return is_held.view("int8")

    @_CachedProperty
    def shape_numbers(self) -> Any:
        """For an array of masks, the `shape_number` of each, as an index."""
        lengths = (self.count(suit).astype("uint16") for suit in SUIT_MASKS)
        return shape_number(lengths).astype("intp")


@dataclass(frozen=True)
class HandMeasure:
    """A number, or a truth, that depends on one hand. Its fields must be plain data."""

    is_truth = False

    def of(self, masks: Any) -> Any:
        return self.of_held(Held(masks))

    def of_held(self, held: Held) -> Any:
        raise NotImplementedError

    @property
    def limits(self) -> Limits:
        raise NotImplementedError

    @property
    def card_sets(self) -> tuple[int, ...]:
        """Masks such that the measure depends only on how many cards a hand has of each."""
        raise NotImplementedError


@dataclass(frozen=True)
class WeightedCards(HandMeasure):
    """The sum, over some sets of cards, of the set's weight for each of its cards that is held."""

    weights: CardWeights

    def of_held(self, held: Held) -> Any:
        if isinstance(held.masks, int):
            return total_of(held.masks, self.weights)
        total = None
        for cards, weight in self.weights or ((0, 1),):
            part = widened(held.count(cards), self.limits)
            part = part if weight == 1 and isinstance(weight, int) else part * weight
            total = part if total is None else total + part
        return total

    @_CachedProperty
    def limits(self) -> Limits:
        # A set with no cards still counts once, so that the type holds its weight.
        totals = [weight * max(cards.bit_count(), 1) for cards, weight in self.weights]
        zero = 0.0 if any(isinstance(total, float) for total in totals) else 0
        return Limits(
            sum((total for total in totals if total < 0), zero),
            sum((total for total in totals if total > 0), zero),
        )

    @property
    def card_sets(self) -> tuple[int, ...]:
        return tuple(cards for cards, _ in self.weights)

    def __str__(self) -> str:
        if len(self.weights) == 1 and self.weights[0][1] == 1:
            return f"count({str(hand_of(self.weights[0][0]))!r})"
        return f"weigh({ {str(hand_of(cards)): weight for cards, weight in self.weights} })"


@dataclass(frozen=True)
class HasShape(HandMeasure):
    """Whether the hand's suit lengths are in a shape set; see shapes.py."""

    shape_set: int

    is_truth = True

    def of_held(self, held: Held) -> Any:
        if isinstance(held.masks, int):
            number = shape_number(map(held.count, SUIT_MASKS))
            return bool(self._bytes[number // 8] >> number % 8 & 1)
        return self._table.take(held.shape_numbers)

    @_CachedProperty
    def _bytes(self) -> bytes:
        return self.shape_set.to_bytes(SHAPE_NUMBERS // 8, "little")

    @_CachedProperty
    def _table(self) -> Any:
        np = _numpy()
        return np.unpackbits(np.frombuffer(self._bytes, np.uint8), bitorder="little").view(bool)

    @property
    def limits(self) -> Limits:
        return Limits(0, 1)

    @property
    def card_sets(self) -> tuple[int, ...]:
        return SUIT_MASKS

    def __str__(self) -> str:
        return "shape(...)"


@cache
def _losers_by_holding() -> Any:
    """The losers of every holding in one suit, indexed by its bits."""
    holdings = _numpy().arange(ONE_SUIT + 1)
    return suit_losers(count_bits(holdings), holdings).astype("int8")


@dataclass(frozen=True)
class Losers(HandMeasure):
    """The losing-trick count of some suits."""

    suits: tuple[int, ...] = (0, 1, 2, 3)

    def of_held(self, held: Held) -> Any:
        if isinstance(held.masks, int):
            return losers_of(held.masks, self.suits)
        holdings = (held.masks >> SUIT_SHIFTS[suit] & ONE_SUIT for suit in self.suits)
        return sum(_losers_by_holding().take(cards.view("int64")) for cards in holdings)

    @property
    def limits(self) -> Limits:
        return Limits(0, _MOST_LOSERS_IN_A_SUIT * len(self.suits))

    @property
    def card_sets(self) -> tuple[int, ...]:
        honours = [EACH_SUIT << rank for rank in (Rank.ACE, Rank.KING, Rank.QUEEN)]
        suits = [SUIT_MASKS[suit] for suit in self.suits]
        return (*suits, *(suit & honour for suit in suits for honour in honours))

    def __str__(self) -> str:
        return "losers"


PICKLED_AS: dict[type[HandMeasure], tuple[str, tuple[str, ...]]] = {
    WeightedCards: ("WeightedCards", ("weights",)),
    HasShape: ("HasShape", ("shape_set",)),
    Losers: ("Losers", ("suits",)),
}
"""FROZEN: the name under which a pickle holds each measure, and the order of its fields there."""
