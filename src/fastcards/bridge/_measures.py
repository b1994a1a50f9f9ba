"""Points, shape and losers, for one hand or an array of masks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import isfinite
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, overload

from .._backend.constants import EACH_SUIT
from .._cards.collection import Cards
from .._cards.hand import Hand, hand_of, mask_of
from .._support.checks import checked_int, short_repr
from .._support.errors import BadTypeError, BadValueError

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from .._cards.arrays import Masks

    Many = Masks | Sequence[Hand]

Weights = Sequence[float] | Mapping[int, float]

_MILTON_WORK = (4, 3, 2, 1)
_MAX_WEIGHT = 1_000_000


def _is_array(hand: object) -> bool:
    """An array of masks, or several Hands."""
    several = isinstance(hand, list | tuple) and hand and isinstance(hand[0], Hand)
    return bool(several) or hasattr(hand, "__array__")


def _rank_weights(weights: Any) -> list[tuple[int, Any]]:
    """The mask of each rank that has a weight, with the weight."""
    if isinstance(weights, Mapping):
        by_rank = {checked_int(rank, "a rank", 0, 15): weight for rank, weight in weights.items()}
    elif hasattr(weights, "__len__") and not isinstance(weights, str) and len(weights) <= 13:
        by_rank = dict(zip(range(14, 1, -1), weights, strict=False))
    else:
        raise BadTypeError("weights are up to 13 numbers from the ace down, or map ranks to them")
    for weight in by_rank.values():
        if not (isinstance(weight, Real) and abs(weight) <= _MAX_WEIGHT and isfinite(weight)):  # type: ignore[operator]
            raise BadValueError(
                f"a weight is a number within ±{_MAX_WEIGHT:,}, not {short_repr(weight)}"
            )
    return [
        (EACH_SUIT << rank, int(weight) if isinstance(weight, Integral) else float(weight))
        for rank, weight in by_rank.items()
    ]


_USUAL_WEIGHTS = _rank_weights(_MILTON_WORK)


@overload
def points(hand: Many, weights: Weights = ...) -> NDArray[Any]: ...
@overload
def points(hand: Cards, weights: Weights = ...) -> float: ...
def points(hand: Many | Cards, weights: Weights = _MILTON_WORK) -> NDArray[Any] | float:
    """High-card points: 4-3-2-1, or other `weights` from the ace down."""
    ranks = _USUAL_WEIGHTS if weights is _MILTON_WORK else _rank_weights(weights)
    if not _is_array(hand):
        mask = mask_of(hand)
        total: float = sum([weight * (mask & cards).bit_count() for cards, weight in ranks])
        return total
    from .._cards.arrays import map_masks, np

    dtype = np.float64 if any(isinstance(weight, float) for _, weight in ranks) else np.int32

    def weigh(masks: Masks) -> Any:
        sums: Any = np.zeros(len(masks), dtype)
        for cards, weight in ranks:
            sums += np.bitwise_count(masks & np.uint64(cards)) * dtype(weight)
        return sums

    return map_masks(hand, weigh, dtype)


@overload
def shape(hand: Many) -> NDArray[Any]: ...
@overload
def shape(hand: Cards) -> tuple[int, ...]: ...
def shape(hand: Many | Cards) -> NDArray[Any] | tuple[int, ...]:
    """The lengths of spades, hearts, diamonds and clubs; for an array, on a new last axis."""
    if not _is_array(hand):
        return hand_of(mask_of(hand)).suit_lengths()[::-1]
    from ..bulk import suit_lengths

    return suit_lengths(hand)[..., ::-1]  # type: ignore[arg-type]


def _suit_losers(length: Any, suit: Any) -> Any:
    """For ints or arrays. Each of the first three cards loses unless its top honour is held."""
    return sum((length > i) * (1 - (suit >> 14 - i & 1)) for i in range(3))


@overload
def losers(hand: Many) -> NDArray[Any]: ...
@overload
def losers(hand: Cards) -> int: ...
def losers(hand: Many | Cards) -> NDArray[Any] | int:
    """The losing-trick count. A void has no losers, a bare king one, and Qxx two."""
    if not _is_array(hand):
        mask = mask_of(hand)
        suits = [mask >> shift & 0x7FFE for shift in (0, 16, 32, 48)]
        return int(sum(_suit_losers(suit.bit_count(), suit) for suit in suits))
    from .._cards.arrays import map_masks, np, suit_fields

    def count(masks: Masks) -> Any:
        suits = suit_fields(masks) & 0x7FFE
        return sum(_suit_losers(np.bitwise_count(suits), suits).T)

    return map_masks(hand, count, np.int8)
