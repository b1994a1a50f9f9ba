"""What two hole cards have made of a board, and what they are drawing to."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import fsum
from typing import TYPE_CHECKING, Any

from .._core.cards.collection import Cards
from .._core.cards.hand import hand_of, mask_of
from .._core.support.errors import BadTypeError, BadValueError, CardsError
from .._core.support.lazy import LazyModule
from ._backend import poker_core
from ._backend.records import (
    BOARD_CARDS,
    FLOP_CARDS,
    HOLDEM,
    HOLE_CARDS,
    NO_HOLDING,
    Category,
    Holding,
)
from ._table import given_twice, why_not_standard
from ._values import masks_of

if TYPE_CHECKING:
    from numpy import int32
    from numpy.typing import ArrayLike, NDArray

    from .._core.cards import arrays
    from .._core.cards.arrays import Masks
else:
    arrays = LazyModule(".._core.cards.arrays", __package__)

_holding_of = cache(Holding)  # Several times quicker than the class's own look-up


def holding(hole: Cards, board: Cards) -> Holding:
    """The one made hand, and any draws, that two hole cards have on a flop, turn or river."""
    hole_mask, board_mask = mask_of(hole), mask_of(board)
    flags = poker_core.holding(hole_mask, board_mask)
    if flags == NO_HOLDING:
        raise _why_no_holding(hole_mask, board_mask)
    return _holding_of(flags)


def holding_many(holes: ArrayLike | Cards, boards: ArrayLike | Cards) -> NDArray[int32]:
    """`int(holding(...))` for each mask of hole cards on its board. The two are broadcast."""
    hole_array, board_array = arrays.broadcast(masks_of(holes), masks_of(boards), "boards")

    def fill(hole_run: Masks, board_run: Masks, out: NDArray[int32]) -> int:
        poker_core.holdings(hole_run, board_run, out)
        return arrays.first_true(out == NO_HOLDING)

    def refuse(offset: int) -> Exception:
        error = _why_no_holding(hole_array.item(offset), board_array.item(offset))
        return type(error)(f"{error}, {arrays.place(offset, hole_array.shape)}")

    inputs = [(hole_array, arrays.MASK), (board_array, arrays.MASK)]
    return arrays.map_rows(fill, inputs, hole_array.shape, arrays.np.int32, refuse=refuse)


def holdings_on(board: int, holes: Sequence[int]) -> Sequence[int]:
    """The flags of each of some hands that the board does not block, without NumPy."""
    # With no hands, a stand-in still lets the board be checked.
    example = holes[0] if holes else hand_of(HOLDEM.deck & ~board)[:HOLE_CARDS].mask
    if poker_core.holding(example, board) == NO_HOLDING:
        raise _why_no_holding(example, board)
    flags = array("i", [0]) * len(holes)
    poker_core.holdings(array("Q", holes), array("Q", [board]) * len(holes), flags)
    return flags


class Breakdown(Mapping[Holding, float]):
    """What `Range.breakdown` returns: each Holding's share, best first. It prints as a table."""

    def __init__(self, shares: dict[Holding, float]) -> None:
        self._shares = shares

    def __getitem__(self, holding: Holding) -> float:
        if isinstance(holding, str | Category):
            raise BadTypeError("the keys of a breakdown are members such as Holding.TOP_PAIR")
        if isinstance(holding, Holding) and len(holding) > 1:
            raise BadValueError("a breakdown has single holdings; for several, use Range.having")
        return self._shares[holding]

    def __iter__(self) -> Iterator[Holding]:
        return iter(self._shares)

    def __len__(self) -> int:
        return len(self._shares)

    def __repr__(self) -> str:
        found = [(each, share) for each, share in self._shares.items() if share]
        made = [line for line in found if line[0] >= Holding.NO_MADE_HAND]
        draws = found[len(made) :]
        return _table("made hand", made) + (f"\n\n{_table('draw', draws)}" if draws else "")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._shares,)


def breakdown_of(weight_of_flags: Mapping[int, float]) -> Breakdown:
    whole = fsum(weight_of_flags.values())
    parts: dict[Holding, list[float]] = {each: [] for each in _EVERY_HOLDING}
    for flags, weight in weight_of_flags.items():
        for each in _split(flags):
            parts[each].append(weight)
    return Breakdown({each: fsum(weights) / whole for each, weights in parts.items()})


def _table(heading: str, rows: list[tuple[Holding, float]]) -> str:
    lines = [f"{each!s:20} {share:7.2%}" for each, share in rows]
    return "\n".join([f"{heading:20} {'share':>7}", *lines])


_EVERY_HOLDING = tuple(Holding)


@cache
def _split(flags: int) -> tuple[Holding, ...]:
    return tuple(Holding(flags))


def _why_no_holding(hole: int, board: int) -> CardsError:
    if (size := hole.bit_count()) != HOLE_CARDS:
        return BadValueError(f"a holding is of hold'em's {HOLE_CARDS} hole cards, not {size}")
    if not FLOP_CARDS <= (size := board.bit_count()) <= BOARD_CARDS:
        return BadValueError(f"a holding needs a board of 3 to {BOARD_CARDS} cards, not {size}")
    if hole & board:
        return given_twice(hole & board)
    return BadValueError(why_not_standard(hole | board))
