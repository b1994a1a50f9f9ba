"""Points: a table of what each card is worth."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from numbers import Integral
from struct import Struct
from typing import TYPE_CHECKING, Any, NamedTuple, overload

from ..backend.constants import CODES
from ..backend.shortcuts import shortcut_with
from ..support.checks import short_repr
from ..support.errors import BadTypeError, BadValueError
from ..support.lazy import LazyModule
from ..support.public import PACKAGE, publish
from ..support.saved_state import own_attributes, set_attributes
from .card import CARDS, CardLike, Rank, code_of
from .collection import Cards, codes_of
from .hand import Hand, hand_of, rereadable, selected_mask, split_selection
from .points import (
    CardWeights,
    card_weights,
    checked_weight,
    rank_weights,
    total_of,
    total_of_codes,
)

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from . import totals

    ManyHands = NDArray[Any] | Sequence[Hand]
else:
    NDArray = ManyHands = Sequence  # so that the hints can be read without NumPy
    totals = LazyModule(".totals", __package__)


_LAYOUT = Struct(f"={CODES}d{CODES}Q2i")
"""The layout of `points_table` in csrc/glue/shortcuts/points.c."""

_FEW_HANDS = 64

_with_table = shortcut_with("_packed", "_table")


class Points:
    """A value for each card: `Points({HEARTS: 1, "Qs": 13})`.

    The keys are ranks, suits or cards. Where they overlap, the one with the fewest cards wins.
    Other cards are worth 0.
    """

    __slots__ = ("_packed", "_table", "_weights")

    def __init__(self, values: Mapping[Any, float]) -> None:
        if not isinstance(values, Mapping):
            raise BadTypeError(
                "Points maps ranks, suits or cards to numbers, as in {HEARTS: 1, 'Qs': 13}; "
                f"not {short_repr(values)}"
            )
        numbers = [
            value if type(value) is int else checked_weight(value) for value in values.values()
        ]
        # The cache tells a Rank from the int that it equals, but not inside another key.
        has_nested_keys = not {tuple, frozenset}.isdisjoint(map(type, values))
        forms_of = _forms_of.__wrapped__ if has_nested_keys else _forms_of
        self._table, self._weights, self._packed = forms_of(*values, *numbers)

    @property
    def table(self) -> tuple[float, ...]:
        """The values of the 64 cards, by code."""
        return self._table

    @_with_table
    def __getitem__(self, card: CardLike) -> float:
        return self._table[code_of(card)]

    __iter__ = None  # Python would otherwise try to iterate by points[0], points[1]...

    @overload
    def total(self, cards: Cards) -> float: ...
    @overload
    def total(self, cards: ManyHands) -> NDArray[Any]: ...
    @_with_table
    def total(self, cards: Cards | ManyHands) -> float | NDArray[Any]:
        """The sum of the values of some cards, which may repeat; or of each mask of an array."""
        total: float | NDArray[Any]
        cards = rereadable(cards)
        if isinstance(cards, Hand):
            total = total_of(cards.mask, self._weights)
        elif is_many_hands(cards):
            total = self._totals(cards)
        else:
            total = total_of_codes(codes_of(cards), self._weights)
        return total

    def _totals(self, hands: Any) -> NDArray[Any]:
        # One deal's Hands, as a playout gives them, are too few to repay the kernel's set-up.
        if (
            type(hands) in (tuple, list)
            and len(hands) <= _FEW_HANDS
            and {*map(type, hands)} == {Hand}
        ):
            from .arrays import np

            kind = np.float64 if isinstance(self._table[0], float) else np.int32
            return np.array([Points.total(self, hand) for hand in hands], kind)
        return totals.totals(hands, self._weights)

    def _values(self) -> dict[str, float]:
        """An argument that makes equal Points."""
        return {str(hand_of(cards)): weight for cards, weight in self._weights}

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._values()})"

    def __eq__(self, other: object) -> bool:
        return self._table == other._table if isinstance(other, Points) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._table)

    def __getstate__(self) -> tuple[Any, ...]:
        return self._values(), own_attributes(self)

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        values, attributes = saved
        Points.__init__(self, values)
        set_attributes(self, attributes)


class _Forms(NamedTuple):
    """The same values by code, for the kernel, and for the shortcuts."""

    table: tuple[float, ...]
    weights: CardWeights
    packed: bytes


@lru_cache(maxsize=64, typed=True)
def _forms_of(*keys_then_values: Any) -> _Forms:
    """A game whose values depend on the trumps makes the same few Points again and again."""
    half = len(keys_then_values) // 2
    keys = keys_then_values[:half]
    table = _table_of(zip(keys, keys_then_values[half:], strict=True))
    _check_aces(keys)
    weights = card_weights(table)
    is_whole = isinstance(table[0], int)
    masks = [cards for cards, _ in weights]
    packed = _LAYOUT.pack(*table, *masks, *[0] * (CODES - len(masks)), len(masks), is_whole)
    if not (weights or is_whole):
        weights = ((0, 0.0),)  # so that every total is a float
    return _Forms(table, weights, packed)


def _table_of(values: Iterable[tuple[Any, Any]]) -> tuple[float, ...]:
    """A value for each code. If any is a float, all are."""
    keyed = [(_mask_of_key(key), checked_weight(value)) for key, value in values]
    kind = float if any(isinstance(value, float) for _, value in keyed) else int
    table: dict[int, float] = {}
    key_sizes: dict[int, int] = {}  # of the key that gave each code its value
    for cards, value in sorted(keyed, key=lambda pair: pair[0].bit_count()):
        size = cards.bit_count()
        for code in hand_of(cards).codes():
            if key_sizes.setdefault(code, size) == size and table.setdefault(code, value) != value:
                raise BadValueError(f"{CARDS[code]} is given two values, {table[code]} and {value}")
    return tuple([kind(table.get(code) or 0) for code in range(CODES)])


def _check_aces(keys: Iterable[Any]) -> None:
    """Refuses values that were meant for the aces, but would miss them."""
    wholes = [split_selection(key).whole for key in keys]
    low, high = Rank.LOW_ACE.mask, Rank.ACE.mask
    names_low_aces = any(whole & low == low for whole in wholes)
    if names_low_aces and not any(whole & high == high for whole in wholes):
        raise BadValueError(
            "rank 1 is Rank.LOW_ACE, but a deck's aces are Rank.ACE even where they are low; "
            "give Rank.ACE the value, or a 0 of its own"
        )


def _mask_of_key(key: Any) -> int:
    if isinstance(key, Integral) and not isinstance(key, Rank):
        raise BadTypeError(
            f"the key {short_repr(key)} is a bare number, which could be a rank or a code; "
            "write Rank(number) or Card.from_code(number)"
        )
    return selected_mask(key)


def rank_if_number(selection: Any) -> Any:
    return Rank(int(selection)) if isinstance(selection, Integral) else selection


def is_many_hands(cards: object) -> bool:
    """Whether this is an array of masks or a sequence of Hands, and not a single hand."""
    if isinstance(cards, list | tuple):
        return bool(cards) and isinstance(cards[0], Hand)
    return hasattr(cards, "__array__")


def weights_of(weights: Any) -> CardWeights:
    """From Points, from the ace down, or from a mapping for Points whose numbers are ranks."""
    if isinstance(weights, Mapping):
        weights = Points({rank_if_number(key): value for key, value in weights.items()})
    return weights._weights if isinstance(weights, Points) else rank_weights(weights)


publish(PACKAGE, Points)
