"""What can be measured of one hand. A new measure is a HandMeasure, listed in PICKLED_AS.

Each takes a mask that is an int, or a block of them in a NumPy array of uint64.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import astuple, dataclass
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from ..._core.backend.constants import EACH_SUIT, SUIT_SHIFTS
from ..._core.cards.card import Rank
from ..._core.cards.hand import hand_of
from ..._core.cards.masks import SUIT_MASKS, lengths_of
from ..._core.cards.points import CardWeights, total_of
from ..backend.records import BITS_PER_LENGTH
from . import four_cs
from .shapes import SHAPE_NUMBERS, shape_number
from .strength import losers_of, suit_losers

_MOST_LOSERS_IN_A_SUIT = 3
_PLACE_OF_EACH_LENGTH = tuple(1 << BITS_PER_LENGTH * suit for suit in range(4))
_INTEGER_TYPES = ("int8", "int16", "int32", "int32", *["int64"] * 4)
"""Item n has more than n bytes."""


class Limits(NamedTuple):
    """The least and the most that a value can be. They are floats if the value is."""

    least: float
    most: float


@cache
def _totals() -> Any:
    """NumPy is loaded only for arrays, and an import statement is slow to repeat."""
    from ..._core.cards import totals

    return totals


@cache
def _losers_by_holding() -> Any:
    from ..._core.cards.arrays import np

    return suit_losers(_totals().lengths_by_holding(), np.arange(2**16)).astype(np.uint8)


def _number_type(limits: Limits) -> str:
    """The smallest of NumPy's types that holds the limits."""
    if isinstance(limits.least, float) or isinstance(limits.most, float):
        return "float64"
    size = max(-limits.least, limits.most)
    return _INTEGER_TYPES[int(size).bit_length() // 8]


def widened(values: Any, limits: Limits) -> Any:
    """An array in the smallest type that holds the limits."""
    return values.astype(_number_type(limits), copy=False)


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

    @_CachedProperty
    def shape_numbers(self) -> Any:
        """For an array of masks, the `shape_number` of each, as an index."""
        totals = _totals()
        numbers = totals.sums_by_suit(
            self.masks, totals.lengths_by_holding(), _PLACE_OF_EACH_LENGTH
        )
        return numbers.astype("intp")


@dataclass(frozen=True)
class HandMeasure:
    """A number, or a truth, that depends on one hand. Its fields must be plain data."""

    is_truth = False

    @classmethod
    def from_pickled(cls, *fields: Any) -> HandMeasure:
        return cls(*fields)

    def pickled(self) -> tuple[Any, ...]:
        return astuple(self)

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
        return _totals().totals_of_run(held.masks, self.weights, _number_type(self.limits))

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

    @classmethod
    def from_pickled(cls, *fields: Any) -> HasShape:
        [shape_set] = fields
        return cls(shape_set if isinstance(shape_set, int) else int.from_bytes(shape_set, "little"))

    def pickled(self) -> tuple[Any, ...]:
        """Bytes, since protocols 0 and 1 write an int in decimal, and refuse one this long."""
        return (self._bytes.rstrip(b"\0"),)

    def of_held(self, held: Held) -> Any:
        if isinstance(held.masks, int):
            number = shape_number(lengths_of(held.masks))
            return bool(self._bytes[number // 8] >> number % 8 & 1)
        return self._table.take(held.shape_numbers)

    @_CachedProperty
    def _bytes(self) -> bytes:
        return self.shape_set.to_bytes(SHAPE_NUMBERS // 8, "little")

    @_CachedProperty
    def _table(self) -> Any:
        from ..._core.cards.arrays import np

        return np.unpackbits(np.frombuffer(self._bytes, np.uint8), bitorder="little").view(bool)

    @property
    def limits(self) -> Limits:
        return Limits(0, 1)

    @property
    def card_sets(self) -> tuple[int, ...]:
        return SUIT_MASKS

    def __str__(self) -> str:
        return "shape(...)"


@dataclass(frozen=True)
class Losers(HandMeasure):
    """The losing-trick count of some suits."""

    suits: tuple[int, ...] = (0, 1, 2, 3)

    def of_held(self, held: Held) -> Any:
        if isinstance(held.masks, int):
            return losers_of(held.masks, self.suits)
        totals, factors = _totals(), tuple(map(self.suits.count, range(4)))
        return totals.sums_by_suit(held.masks, _losers_by_holding(), factors).astype("int8")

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


@dataclass(frozen=True)
class FourCs(HandMeasure):
    """One suit's part in Kaplan and Rubens's count, in hundredths; see four_cs.py."""

    suit: int
    is_quality_alone: bool

    def of_held(self, held: Held) -> Any:
        value_of = four_cs.quality if self.is_quality_alone else four_cs.suit_value
        holdings = held.masks >> SUIT_SHIFTS[self.suit] + int(Rank.TWO) & four_cs.WHOLE_SUIT
        if isinstance(holdings, int):
            return value_of(holdings)
        return four_cs.table_of(value_of).take(holdings.astype("intp"))

    @property
    def limits(self) -> Limits:
        return Limits(0, four_cs.suit_value(four_cs.WHOLE_SUIT))

    @property
    def card_sets(self) -> tuple[int, ...]:
        suit = SUIT_MASKS[self.suit]
        return (suit, *(suit & EACH_SUIT << rank for rank in range(Rank.EIGHT, Rank.ACE + 1)))

    def __str__(self) -> str:
        return f"{'quality' if self.is_quality_alone else 'cccc'}({'CDHS'[self.suit]!r})"


PICKLED_AS: dict[type[HandMeasure], str] = {
    WeightedCards: "WeightedCards",
    HasShape: "HasShape",
    Losers: "Losers",
    FourCs: "FourCs",
}
"""Stored pickles hold these names, and each measure's fields in order, so neither may change."""
