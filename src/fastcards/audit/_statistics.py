"""Chi-squared tests for tables whose margins are fixed by the nature of a shuffle."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

Array = NDArray[Any]

BLOCK_ROWS = 2_048
ROWS_KEPT = 1 << 22
"""Repeats are looked for among this many rows at the start."""

_LEAST_EXPECTED = 20
"""The least expected count of a class, for the chi-squared approximation to hold."""
_ALL_BUT_IMPOSSIBLE = 1e-6
_LEAST_VARIANCE = 1e-9
"""Stands in for a variance of zero, which cannot be divided by."""

_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio
_HASH_SHIFT = np.uint64(29)
_HASH_VALUES = 2**64


class Squares(NamedTuple):
    """A sum of squared deviations, and its degrees of freedom."""

    total: float
    freedom: int


NOTHING_TO_TEST = Squares(0.0, 0)


class Result(NamedTuple):
    """A test's statistic, and the chance that a fair source gives one as large."""

    statistic: float
    p_value: float


def chi_squared(*parts: Squares) -> Result | None:
    """The chi-squared test of independent parts together; None if there is nothing to test."""
    statistic = sum(part.total for part in parts)
    freedom = sum(part.freedom for part in parts)
    if not freedom:
        return None
    return Result(float(statistic), float(special.chdtrc(freedom, statistic)))


def deviations(counts: Array, chances: Array | float) -> Array:
    """Each card's count in each place, in standard deviations from what is expected."""
    expected = counts.sum(axis=1, keepdims=True) * chances
    variance = np.maximum(expected * (1 - chances), _LEAST_VARIANCE)
    return np.asarray((counts - expected) / np.sqrt(variance))


def placement(counts: Array, chances: Array | float) -> Squares:
    """How far a card-by-place table of counts is from what is expected.

    Every trial fills each row and column exactly, which costs degrees of freedom, and makes
    Pearson's sum too large by the factor cards / (cards - 1).
    """
    cards, places = counts.shape
    expected = counts[0].sum() * chances
    pearson = ((counts - expected) ** 2 / expected).sum()
    return Squares(pearson * (cards - 1) / cards, (cards - 1) * (places - 1))


def pair_squares(table: Array) -> Squares:
    """The variation among the pairs of a symmetric table that no single card's total explains.

    The caller scales it by the variance of a pair's count.
    """
    cards = len(table)
    if cards < 4:
        return NOTHING_TO_TEST
    table = table - np.diag(np.diag(table))
    totals = table.sum(axis=1)
    residuals = table - (totals[:, None] + totals) / (cards - 2)
    residuals += totals.sum() / ((cards - 1) * (cards - 2))
    return Squares((np.triu(residuals, 1) ** 2).sum(), cards * (cards - 3) // 2)


def fit(counts: Array, chances: Array) -> Squares:
    """Goodness of fit, with the rarest outcomes pooled until each class is expected often."""
    order = np.argsort(chances, kind="stable")
    observed, expected = counts[order], chances[order] * counts.sum()
    pooled = max(
        int(np.searchsorted(expected, _LEAST_EXPECTED)),
        int(np.searchsorted(expected.cumsum(), _LEAST_EXPECTED)) + 1,
    )
    if pooled >= len(expected):
        return NOTHING_TO_TEST
    observed = np.append(observed[pooled:], observed[:pooled].sum())
    expected = np.append(expected[pooled:], expected[:pooled].sum())
    return Squares(((observed - expected) ** 2 / expected).sum(), len(expected) - 1)


def fit_in_order(counts: Array, chances: Array) -> Squares:
    """Goodness of fit, with neighbouring outcomes pooled until each class is expected often.

    Unlike `fit`, it still has classes to compare when every single outcome is rare.
    """
    expected = chances * counts.sum()
    starts, in_class = [0], 0.0
    for outcome, times in enumerate(expected):
        in_class += times
        if in_class >= _LEAST_EXPECTED:
            starts.append(outcome + 1)
            in_class = 0.0
    starts.pop()  # What is left over joins the last full class.
    if len(starts) < 2:
        return NOTHING_TO_TEST
    observed, expected = np.add.reduceat(counts, starts), np.add.reduceat(expected, starts)
    return Squares(((observed - expected) ** 2 / expected).sum(), len(starts) - 1)


def fingerprints(rows: Array) -> Array:
    """A 64-bit hash of each row."""
    hashes = np.zeros(len(rows), np.uint64)
    for column in rows.T:
        hashes = (hashes ^ column.astype(np.uint64)) * _HASH_MULTIPLIER
        hashes ^= hashes >> _HASH_SHIFT
    return hashes


def whole_repeats(hashes: list[Array], outcomes: int) -> Result | None:
    """The number of repeated rows and its p-value, if chance cannot explain them."""
    rows = np.concatenate(hashes)
    repeats = len(rows) - len(np.unique(rows))
    expected = comb(len(rows), 2) / min(outcomes, _HASH_VALUES)
    p_value = float(special.pdtrc(repeats - 1, expected)) if repeats else 1.0
    return Result(repeats, p_value) if p_value < _ALL_BUT_IMPOSSIBLE else None


def in_blocks(source: Any, check: Callable[[Any], Array]) -> Iterator[Array]:
    """Blocks of rows, from an array or from an iterator of arrays, each passed through `check`."""
    for part in source if isinstance(source, Iterator) else [source]:
        array = check(part)
        for start in range(0, len(array), BLOCK_ROWS):
            yield array[start : start + BLOCK_ROWS]
