"""Weights of cards, high-card points and losers, which Points, dealers and bridge share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import isfinite
from numbers import Integral, Real
from typing import Any

from .._backend.constants import EACH_SUIT, SUIT_SHIFTS
from .._support.checks import short_repr
from .._support.errors import BadTypeError, BadValueError
from .card import Rank
from .hand import codes_among
from .masks import SUIT_MASKS

# Weights ------------------------------------------------------------------------------------------

MILTON_WORK = (4, 3, 2, 1)
"""The usual point count, named for the man who made it popular."""
_MAX_WEIGHT = 1_000_000
_ACE_DOWN_TO_TWO = range(Rank.ACE, Rank.TWO - 1, -1)
_TOP_HONOURS = tuple(enumerate(_ACE_DOWN_TO_TWO[:3]))
"""The ace, king and queen, each after the number of honours above it."""
ONE_SUIT = SUIT_MASKS[0]
"""The cards of a suit, without jokers, once it is shifted to the lowest bits."""

CardWeights = tuple[tuple[int, float], ...]
"""Pairs of a mask and the weight of each of its cards. The masks may overlap."""

HONOURS = tuple(EACH_SUIT << rank for rank in (Rank.JACK, Rank.QUEEN, Rank.KING, Rank.ACE))
"""The masks of the cards worth 1, 2, 3 and 4 points."""
HIGH_CARD_POINTS = tuple((cards, points) for points, cards in enumerate(HONOURS, 1))


def total_of(mask: int, weights: CardWeights) -> Any:
    """The sum of the weights of a hand's cards."""
    total: float = 0
    for cards, weight in weights:
        total += weight * (mask & cards).bit_count()
    return total


def total_of_codes(codes: bytes, weights: CardWeights) -> Any:
    """The same for cards that may repeat."""
    total: float = 0
    for cards, weight in weights:
        total += weight * len(codes_among(codes, cards))
    return total


def points_of(mask: int) -> int:
    return int(total_of(mask, HIGH_CARD_POINTS))


def card_weights(table: Sequence[float]) -> CardWeights:
    """From a weight for each code. Cards of one weight share a mask, which is then counted once."""
    cards_worth: dict[float, int] = {}
    for code, weight in enumerate(table):
        if weight:
            cards_worth[weight] = cards_worth.get(weight, 0) | 1 << code
    return tuple(sorted((cards, weight) for weight, cards in cards_worth.items()))


def rank_weights(weights: Any) -> CardWeights:
    """The mask of each rank from the ace down, with its weight."""
    is_list = hasattr(weights, "__len__") and not isinstance(weights, str)
    if not is_list or len(weights) > len(_ACE_DOWN_TO_TWO):
        raise BadTypeError(
            "weights are Points, up to 13 numbers from the ace down, or map ranks to them"
        )
    by_rank = zip(_ACE_DOWN_TO_TWO, weights, strict=False)
    return tuple((EACH_SUIT << rank, checked_weight(weight)) for rank, weight in by_rank)


def checked_weight(weight: Any) -> float:
    """A plain int or float."""
    if not (isinstance(weight, Real) and abs(weight) <= _MAX_WEIGHT and isfinite(weight)):  # type: ignore[operator]
        raise BadValueError(
            f"a weight is a number within ±{_MAX_WEIGHT:,}, not {short_repr(weight)}"
        )
    return int(weight) if isinstance(weight, Integral) else float(weight)


# Losers -------------------------------------------------------------------------------------------


def losers_of(mask: int, suits: Iterable[int] = range(4)) -> int:
    """The losing-trick count of a hand, in some of its suits."""
    holdings = [mask >> SUIT_SHIFTS[suit] & ONE_SUIT for suit in suits]
    return sum([suit_losers(holding.bit_count(), holding) for holding in holdings])


def suit_losers(length: Any, suit: Any) -> Any:
    """For ints or arrays. Each of the first three cards loses unless its top honour is held."""
    losers = 0
    for honours_above, rank in _TOP_HONOURS:
        is_missing = 1 - ((suit >> rank) & 1)
        losers += (length > honours_above) * is_missing
    return losers
