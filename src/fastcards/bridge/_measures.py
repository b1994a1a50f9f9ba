"""Points, shape and losers, for one hand or an array of masks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import isfinite
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, overload

from .._backend.constants import EACH_SUIT
from .._cards.card import Rank
from .._cards.collection import Cards
from .._cards.hand import Hand, hand_of, mask_of
from .._cards.masks import SUIT_MASKS, SUIT_SHIFTS
from .._support.checks import checked_int, short_repr
from .._support.errors import BadTypeError, BadValueError

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from .._cards.arrays import Masks

    Many = Masks | Sequence[Hand]

Weights = Sequence[float] | Mapping[int, float]

_MILTON_WORK = (4, 3, 2, 1)
"""The usual point count, named for the man who made it popular."""
_MAX_WEIGHT = 1_000_000
_MAX_RANK = 15
_ACE_DOWN_TO_TWO = range(Rank.ACE, Rank.TWO - 1, -1)
_TOP_HONOURS = tuple(enumerate(_ACE_DOWN_TO_TWO[:3]))
"""The ace, king and queen, each after the number of honours above it."""
_ONE_SUIT = SUIT_MASKS[0]
"""The cards of a suit, without jokers, once it is shifted to the lowest bits."""


def _is_many_hands(hand: object) -> bool:
    """Whether this is an array of masks or a sequence of Hands, and not a single hand."""
    if isinstance(hand, list | tuple) and hand and isinstance(hand[0], Hand):
        return True
    return hasattr(hand, "__array__")


def _rank_weights(weights: Any) -> list[tuple[int, Any]]:
    """The mask of each rank that has a weight, with the weight."""
    if isinstance(weights, Mapping):
        by_rank = {
            checked_int(rank, "a rank", 0, _MAX_RANK): weight for rank, weight in weights.items()
        }
    elif (
        hasattr(weights, "__len__")
        and not isinstance(weights, str)
        and len(weights) <= len(_ACE_DOWN_TO_TWO)
    ):
        by_rank = dict(zip(_ACE_DOWN_TO_TWO, weights, strict=False))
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
    weighted_ranks = _USUAL_WEIGHTS if weights is _MILTON_WORK else _rank_weights(weights)
    if not _is_many_hands(hand):
        mask = mask_of(hand)
        total: float = sum(
            [weight * (mask & cards).bit_count() for cards, weight in weighted_ranks]
        )
        return total
    from .._cards.arrays import map_masks, np

    dtype = (
        np.float64 if any(isinstance(weight, float) for _, weight in weighted_ranks) else np.int32
    )

    def weigh(masks: Masks) -> Any:
        sums: Any = np.zeros(len(masks), dtype)
        for cards, weight in weighted_ranks:
            sums += np.bitwise_count(masks & np.uint64(cards)) * dtype(weight)
        return sums

    return map_masks(hand, weigh, dtype)


@overload
def shape(hand: Many) -> NDArray[Any]: ...
@overload
def shape(hand: Cards) -> tuple[int, ...]: ...
def shape(hand: Many | Cards) -> NDArray[Any] | tuple[int, ...]:
    """The lengths of spades, hearts, diamonds and clubs; for an array, on a new last axis."""
    if not _is_many_hands(hand):
        return hand_of(mask_of(hand)).suit_lengths()[::-1]
    from ..bulk import suit_lengths

    return suit_lengths(hand)[..., ::-1]  # type: ignore[arg-type]


def _suit_losers(length: Any, suit: Any) -> Any:
    """For ints or arrays. Each of the first three cards loses unless its top honour is held."""
    losers = 0
    for honours_above, rank in _TOP_HONOURS:
        is_missing = 1 - ((suit >> rank) & 1)
        losers += (length > honours_above) * is_missing
    return losers


@overload
def losers(hand: Many) -> NDArray[Any]: ...
@overload
def losers(hand: Cards) -> int: ...
def losers(hand: Many | Cards) -> NDArray[Any] | int:
    """The losing-trick count. A void has no losers, a bare king one, and Qxx two."""
    if not _is_many_hands(hand):
        mask = mask_of(hand)
        suits = [(mask >> shift) & _ONE_SUIT for shift in SUIT_SHIFTS]
        return int(sum(_suit_losers(suit.bit_count(), suit) for suit in suits))
    from .._cards.arrays import map_masks, np, suit_fields

    def count(masks: Masks) -> Any:
        suits = suit_fields(masks) & _ONE_SUIT
        by_suit = _suit_losers(np.bitwise_count(suits), suits).T
        return sum(by_suit)  # Quicker than NumPy's sum along so short an axis

    return map_masks(hand, count, np.int8)
