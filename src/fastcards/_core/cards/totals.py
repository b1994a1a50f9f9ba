"""Measures of arrays of masks: totals of weighted cards, and values that are looked up by suit."""

from __future__ import annotations

from functools import cache
from typing import Any

from ..backend import masks_core
from . import arrays
from .arrays import DTypeLike, Masks, NDArray, np
from .masks import SUIT_MASKS
from .points import CardWeights

# Totals -------------------------------------------------------------------------------------------


def totals(masks: Any, weights: CardWeights, dtype: DTypeLike | None = None) -> NDArray[Any]:
    """What `total_of` gives for each of a caller's masks, in an array of the same shape.

    A `dtype` must hold every total. The default is float64 if any weight is a float, and otherwise
    int32, which is enough for checked weights of cards that do not overlap.
    """
    if dtype is None:
        dtype = np.float64 if float in [type(weight) for _, weight in weights] else np.int32
    return arrays.map_masks(lambda run, out: masks_core.totals(run, weights, out), masks, dtype)


# Looking suits up ---------------------------------------------------------------------------------
# A table has a value for each holding, which is the 16 bits of one suit.

_HOLDINGS = np.arange(2**16, dtype=np.uint16)


@cache
def lengths_by_holding() -> NDArray[np.uint8]:
    """Jokers do not count."""
    return np.asarray(np.bitwise_count(_HOLDINGS & SUIT_MASKS[0]))


def sums_by_suit(masks: Any, table: NDArray[np.uint8]) -> NDArray[np.int8]:
    """For a caller's masks, the sum of the four suits' values."""

    def fill(run: Masks, out: NDArray[np.int8]) -> None:
        sums = np.empty(len(run), np.uint32)
        masks_core.look_up_suits(run, table, (1, 1, 1, 1), sums)
        out[:] = sums

    return arrays.map_masks(fill, masks, np.int8)


_BYTE_OF_EACH_SUIT = tuple(np.eye(4, dtype=np.uint8).view(np.uint32).ravel().tolist())
"""The factors that put each suit's value in a byte of its own, with clubs first in memory."""


def values_by_suit(masks: Any, table: NDArray[np.uint8]) -> NDArray[np.int8]:
    """For a caller's masks, a new last axis with each suit's value, clubs first."""

    def fill(run: Masks, out: NDArray[np.int8]) -> None:
        masks_core.look_up_suits(run, table, _BYTE_OF_EACH_SUIT, out.view(np.uint32)[:, 0])

    return arrays.map_masks(fill, masks, np.int8, tail=(4,))
