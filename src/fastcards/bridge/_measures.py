"""Points, shape and losers, for one hand or an array of masks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, overload

from .._core.cards.collection import Cards
from .._core.cards.hand import Hand, hand_of, mask_of
from .._core.cards.point_table import Points, is_many_hands, weights_of
from .._core.cards.points import rank_weights, total_of
from .._core.support.errors import BadTypeError
from .._core.support.lazy import LazyModule
from .._dealer.conditions.strength import MILTON_WORK, losers_of, suit_losers

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from .._core.cards import totals
    from .._core.cards.arrays import Masks

    Many = Masks | Sequence[Hand]
else:
    totals = LazyModule(".._core.cards.totals", __package__)

Weights = Points | Sequence[float] | Mapping[int, float]


def _is_many_hands(hand: object) -> bool:
    if isinstance(hand, Hand):
        return False
    if hasattr(hand, "north") and hasattr(hand, "hands"):  # Deal itself imports this module.
        raise BadTypeError(
            "a Deal is four hands; give one, such as deal.north, or all as deal.hands"
        )
    return is_many_hands(hand)


_USUAL_WEIGHTS = rank_weights(MILTON_WORK)


@overload
def points(hand: Many, weights: Weights = ...) -> NDArray[Any]: ...
@overload
def points(hand: Cards, weights: Weights = ...) -> float: ...
def points(hand: Many | Cards, weights: Weights = MILTON_WORK) -> NDArray[Any] | float:
    """High-card points: 4-3-2-1, or other `weights`, as Points or from the ace down."""
    weighted_ranks = _USUAL_WEIGHTS if weights is MILTON_WORK else weights_of(weights)
    if not _is_many_hands(hand):
        total: float = total_of(mask_of(hand), weighted_ranks)
        return total
    return totals.totals(hand, weighted_ranks)


@overload
def shape(hand: Many) -> NDArray[Any]: ...
@overload
def shape(hand: Cards) -> tuple[int, ...]: ...
def shape(hand: Many | Cards) -> NDArray[Any] | tuple[int, ...]:
    """The lengths of spades, hearts, diamonds and clubs; for an array, on a new last axis.

    `Hand.suit_lengths` runs in the opposite order, clubs first.
    """
    if not _is_many_hands(hand):
        return hand_of(mask_of(hand)).suit_lengths()[::-1]
    return totals.values_by_suit(hand, totals.lengths_by_holding())[..., ::-1]


@overload
def losers(hand: Many) -> NDArray[Any]: ...
@overload
def losers(hand: Cards) -> int: ...
def losers(hand: Many | Cards) -> NDArray[Any] | int:
    """The losing-trick count. A void has no losers, a bare king one, and Qxx two."""
    if not _is_many_hands(hand):
        return losers_of(mask_of(hand))
    return totals.sums_by_suit(hand, _losers_by_holding())


@cache
def _losers_by_holding() -> NDArray[Any]:
    from .._core.cards.arrays import np

    lengths = totals.lengths_by_holding()
    return np.asarray(suit_losers(lengths, np.arange(len(lengths))), np.uint8)
