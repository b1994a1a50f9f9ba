"""Weights of cards, and their totals."""

from __future__ import annotations

from collections.abc import Sequence
from math import isfinite
from numbers import Integral, Real
from typing import Any

from ..backend.constants import EACH_SUIT
from ..support.checks import short_repr
from ..support.errors import BadTypeError, BadValueError
from .card import Rank
from .hand import codes_among

_MAX_WEIGHT = 1_000_000
_ACE_DOWN_TO_TWO = range(Rank.ACE, Rank.TWO - 1, -1)

CardWeights = tuple[tuple[int, float], ...]
"""Pairs of a mask and the weight of each of its cards. The masks may overlap."""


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
