"""Every draw of up to 21 points, and the dealer's chances after each.

A *draw* is some cards in no order, as a count of each value from the ace to the ten. The table of
draws is sorted by points, so all that a hand can draw without busting is its first rows.
"""

from __future__ import annotations

from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from .._core.cards.arrays import NDArray, np
from ._backend import blackjack_core
from ._backend.records import ANY_OUTCOME, NATURAL, Formula
from ._totals import ACE, BEST_TOTAL, total_of

DEALER_STANDS = 17
POINTS = np.arange(1, 11)
_LOW_VALUES = POINTS <= 3
_PLACES = 32 ** np.arange(len(POINTS))


def _list_draws() -> NDArray[np.uint8]:
    draws: list[tuple[int, tuple[int, ...]]] = [(0, ())]
    for value in POINTS.tolist():
        draws = [
            (points + count * value, (*counts, count))
            for points, counts in draws
            for count in range((BEST_TOTAL - points) // value + 1)
        ]
    return np.array([counts for _, counts in sorted(draws)], np.uint8)


DRAWS = _list_draws()
SUMS, SIZES = DRAWS @ POINTS, DRAWS.sum(axis=1, dtype=int)
_KEYS = DRAWS @ _PLACES
_BY_KEY = _KEYS.argsort()


def rows_of(draws: NDArray[Any]) -> NDArray[np.intp]:
    """The row of each draw, or the one past the end for what is not in the table."""
    keys = draws @ _PLACES
    rows = _BY_KEY.take(_KEYS.searchsorted(keys, sorter=_BY_KEY), mode="clip")
    return np.where(_KEYS[rows] == keys, rows, len(DRAWS))


CARD = np.eye(len(POINTS), dtype=int)
"""Row `points - 1` is the draw of one card."""
WITH_CARD, _WITHOUT_CARD = rows_of(DRAWS + CARD[:, None]), rows_of(DRAWS - CARD[:, None])
"""By the card's value, and then by the row that it joins or leaves."""
_ENDS = SUMS.searchsorted(range(-1, BEST_TOTAL + 1), side="right").tolist()
LEVELS = [slice(start, stop) for start, stop in pairwise(_ENDS)]
"""The rows of each number of points."""


def gather(values: NDArray[Any], rows: NDArray[np.intp]) -> NDArray[Any]:
    """Sums over the first axis of `rows`. The values' last row is 0, and stands for all later."""
    total: NDArray[Any] = np.add.reduce(values.take(rows, axis=0, mode="clip"))
    return total


class Reach(NamedTuple):
    """What a hand can become, with an item for each draw that does not bust it."""

    levels: list[slice]
    totals: NDArray[Any]
    is_soft: NDArray[np.bool_]


@cache
def reach_of(hard_total: int, has_ace: bool) -> Reach:
    levels = LEVELS[: BEST_TOTAL - hard_total + 1]
    table = np.array(
        [
            [total_of(hard_total + points, ace) for ace in (has_ace, True)]
            for points in range(len(levels))
        ]
    )
    rows = slice(levels[-1].stop)
    totals, is_soft = table[SUMS[rows], np.minimum(DRAWS[rows, ACE - 1], 1)].T
    return Reach(levels, totals, is_soft == 1)


def follow(
    orders: NDArray[Any], hits: NDArray[np.bool_], levels: list[slice]
) -> tuple[NDArray[Any], NDArray[Any]]:
    """In how many orders a player who `hits` just those draws ends with each, and goes on from it.

    `orders` has the draws that the player starts with. Like the results, it ends with a row of 0.
    """
    ending, going_on = orders.copy(), np.zeros_like(orders)
    for rows in levels:
        reaching = orders[rows] + gather(going_on, _WITHOUT_CARD[:, rows])
        going_on[rows] = reaching * hits[rows]
        ending[rows] = reaching - going_on[rows]
    return ending, going_on


# The dealer ---------------------------------------------------------------------------------------


class Dealer:
    """A dealer who shows one card. Drawing the hole card last changes no chance."""

    def __init__(self, upcard: int, hit_soft_17: bool) -> None:
        self.upcard = upcard
        levels, totals, is_soft = reach_of(upcard, upcard == ACE)
        hits = totals < DEALER_STANDS + (is_soft & hit_soft_17)
        start = np.zeros(len(totals) + 1, int)
        start[0] = 1
        orders, self._going_on = follow(start, hits, levels)
        rows = np.flatnonzero(orders)
        is_natural = (totals[rows] == BEST_TOTAL) & (SIZES[rows] == 1)
        outcomes = np.where(is_natural, NATURAL, totals[rows] - DEALER_STANDS)
        self._formula = blackjack_core.prepare(_formula(rows, orders[rows], outcomes))

    def chances(self, unseen: NDArray[np.int64], draws: NDArray[np.uint8]) -> NDArray[np.float64]:
        """For each outcome but a bust, the chance of each draw in one order and then of that."""
        out = np.empty((ANY_OUTCOME + 1, len(draws)))
        blackjack_core.chances(self._formula, unseen, draws, out)
        return out

    def may_want_more(self, cards: NDArray[Any]) -> bool:
        """Whether the dealer could take all of one of these draws, and have to hit again."""
        return bool(self._going_on.take(rows_of(cards), mode="clip").any())


dealer_showing = cache(Dealer)


def _formula(rows: NDArray[Any], orders: NDArray[Any], outcomes: NDArray[Any]) -> Formula:
    number_of_row, products = {0: 0}, []

    def product(row: int) -> int:
        if row not in number_of_row:
            value = int(DRAWS[row].argmax())
            products.append((product(int(_WITHOUT_CARD[value, row])), value, DRAWS[row, value] - 1))
            number_of_row[row] = len(products)
        return number_of_row[row]

    low, high = (
        [product(row) for row in rows_of(DRAWS[rows] * half).tolist()]
        for half in (_LOW_VALUES, ~_LOW_VALUES)
    )
    terms = np.column_stack([orders, low, high])[np.lexsort((SIZES[rows], outcomes))]
    kinds, counts = np.unique(np.column_stack([outcomes, SIZES[rows]]), axis=0, return_counts=True)
    return Formula(
        *[
            np.array(each, np.int32, order="C")
            for each in (products, terms, np.column_stack([counts, kinds]))
        ]
    )
