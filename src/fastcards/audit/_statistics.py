"""Chi-squared tests for tables whose margins are fixed by the nature of a shuffle."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import special

Array = NDArray[Any]
Squares = tuple[float, int]
"""A chi-squared statistic, and its degrees of freedom."""

BLOCK = 2_048
ROWS_KEPT = 1 << 22
"""Repeats are looked for among this many rows at the start."""

_LEAST_EXPECTED = 20
_ALL_BUT_IMPOSSIBLE = 1e-6


def chi_squared(*parts: Squares) -> tuple[float, float] | None:
    """The statistic and p-value of independent parts; None if there is nothing to test."""
    statistic, freedom = sum(part[0] for part in parts), sum(part[1] for part in parts)
    return (float(statistic), float(special.chdtrc(freedom, statistic))) if freedom else None


def deviations(counts: Array, chances: Array | float) -> Array:
    """Each card's count in each place, in standard deviations from what is expected."""
    expected = counts.sum(axis=1, keepdims=True) * chances
    return np.asarray((counts - expected) / np.sqrt(np.maximum(expected * (1 - chances), 1e-9)))


def placement(counts: Array, chances: Array | float) -> Squares:
    """For a card-by-place table. Every trial fills each row and column exactly, which costs degrees
    of freedom, and makes Pearson's sum too large by the factor cards / (cards - 1)."""
    cards, places = counts.shape
    expected = counts[0].sum() * chances
    pearson = ((counts - expected) ** 2 / expected).sum()
    return pearson * (cards - 1) / cards, (cards - 1) * (places - 1)


def pair_squares(table: Array) -> Squares:
    """Over the unordered pairs of a symmetric table, what no single card's total explains."""
    cards = len(table)
    if cards < 4:
        return 0.0, 0
    table = table - np.diag(np.diag(table))
    totals = table.sum(axis=1)
    rest = table - (totals[:, None] + totals) / (cards - 2)
    rest += totals.sum() / ((cards - 1) * (cards - 2))
    return (np.triu(rest, 1) ** 2).sum(), cards * (cards - 3) // 2


def fit(counts: Array, chances: Array) -> Squares:
    """Goodness of fit, with the rarest outcomes pooled until each class is expected often."""
    order = np.argsort(chances, kind="stable")
    observed, expected = counts[order], chances[order] * counts.sum()
    pooled = max(
        int(np.searchsorted(expected, _LEAST_EXPECTED)),
        int(np.searchsorted(expected.cumsum(), _LEAST_EXPECTED)) + 1,
    )
    if pooled >= len(expected):
        return 0.0, 0
    observed, expected = (np.append(x[pooled:], x[:pooled].sum()) for x in (observed, expected))
    return ((observed - expected) ** 2 / expected).sum(), len(expected) - 1


def fingerprints(rows: Array) -> Array:
    """A 64-bit hash of each row."""
    hashes = np.zeros(len(rows), np.uint64)
    for column in rows.T:
        hashes = (hashes ^ column.astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
        hashes ^= hashes >> np.uint64(29)
    return hashes


def whole_repeats(hashes: list[Array], outcomes: int) -> tuple[float, float] | None:
    """The number of repeated rows and its p-value, if chance cannot explain them."""
    rows = np.concatenate(hashes)
    repeats = len(rows) - len(np.unique(rows))
    expected = comb(len(rows), 2) / min(outcomes, 2**64)
    p_value = float(special.pdtrc(repeats - 1, expected)) if repeats else 1.0
    return (repeats, p_value) if p_value < _ALL_BUT_IMPOSSIBLE else None


def in_blocks(source: Any, check: Callable[[Any], Array]) -> Iterator[Array]:
    """Blocks of rows, from an array or from an iterator of arrays, each passed through `check`."""
    for part in source if isinstance(source, Iterator) else [source]:
        array = check(part)
        for start in range(0, len(array), BLOCK):
            yield array[start : start + BLOCK]
