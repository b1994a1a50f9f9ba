"""Blackjack in pure Python."""

from typing import Any

from ..._core.backend.constants import PART_DEALT
from ..._core.backend.twin.cardlist import List, list_read_part
from .records import ANY_OUTCOME, Formula

_SHOES_AT_ONCE = 1024


def count_dealt(shoe: List, tags: bytes) -> int:
    """The running count of the cards that a shoe has dealt, without those that it burned.

    `tags` has a signed byte for each card code, and is padded to 256 bytes.
    """
    dealt = list_read_part(shoe, PART_DEALT)
    return sum(memoryview(dealt.translate(tags)).cast("b"))


def prepare(formula: Formula) -> Any:
    return formula


def chances(formula: Formula, unseen: Any, draws: Any, out: Any) -> None:
    """For each draw from the unseen cards, writes its chance in one order and then each outcome.

    `unseen` is ten int64, and each draw ten uint8. `out` has a row of floats for each outcome.
    """
    for start in range(0, len(draws), _SHOES_AT_ONCE):
        some = slice(start, start + _SHOES_AT_ONCE)
        _write_chances(formula, unseen, draws[some].astype(int), out[:, some])


def _write_chances(formula: Formula, unseen: Any, draws: Any, out: Any) -> None:
    import numpy as np

    def ways_to_take(cards: Any, most: int, fewest_left: int) -> Any:
        """Row k has the ways to take k in order. Where there are too few, a divisor may be any."""
        left = np.maximum(cards - np.arange(-1.0, most)[:, None], fewest_left)
        left[0] = 1
        return left.cumprod(axis=0)

    sizes, left = draws.sum(axis=1), (unseen - draws).T
    ways = ways_to_take(unseen, draws.max(), 0)[draws, range(len(unseen))].prod(axis=1)
    out[:] = 0
    out[ANY_OUTCOME] = ways / ways_to_take(unseen.sum(), sizes.max(), 1)[sizes, 0]
    scales = out[ANY_OUTCOME] / ways_to_take(left.sum(axis=0), formula.groups[:, 2].max(), 1)

    products = np.ones((len(formula.products) + 1, len(draws)))
    for number, (earlier, value, taken) in enumerate(formula.products.tolist(), 1):
        products[number] = products[earlier] * (left[value] - taken)
    first = 0
    for count, outcome, size in formula.groups.tolist():
        orders, low, high = formula.terms[first : first + count].T
        out[outcome] += (
            np.einsum("t,ts,ts->s", orders, products[low], products[high]) * scales[size]
        )
        first += count
