"""The 13 x 13 chart of starting hands: aces first, with suited hands above the diagonal."""

from __future__ import annotations

from itertools import product
from math import isnan
from typing import TYPE_CHECKING, Any, NamedTuple

from .._core.cards.hand import hand_of
from .._core.text.notation import RANK_LETTERS
from ._backend.records import ACE, RANKS_PER_SUIT

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from numpy import float64
    from numpy.typing import NDArray


CELLS_PER_SIDE = RANKS_PER_SUIT

_FIGURE_INCHES = (8, 7)
_LABEL_POINTS = 7
_EMPTY_COLOR = "0.85"
_EMPTY_LABEL_COLOR = "0.45"
_DARK_BEYOND = 0.3
"""Where an equity is further than this from a half, its colour is dark and needs white text."""


class Cell(NamedTuple):
    row: int
    column: int


def cell_of(hole: int) -> Cell:
    first, second = hand_of(hole)
    high, low = sorted([ACE - first.rank, ACE - second.rank])
    return Cell(high, low) if first.suit == second.suit else Cell(low, high)


def cell_name(cell: Cell) -> str:
    """Such as "AA", "AKs" or "AKo"."""
    ranks = RANK_LETTERS[ACE - min(cell)] + RANK_LETTERS[ACE - max(cell)]
    if cell.row == cell.column:
        return ranks
    return ranks + ("s" if cell.row < cell.column else "o")


def draw_chart(grid: NDArray[float64], title: str, axes: Axes | None) -> Figure:
    try:
        from matplotlib import pyplot, ticker
    except ImportError as error:
        raise ImportError("plots need Matplotlib: install fastcards[plot]") from error
    if axes is None:
        _, axes = pyplot.subplots(figsize=_FIGURE_INCHES, layout="constrained")
    colors = pyplot.get_cmap("RdYlBu").with_extremes(bad=_EMPTY_COLOR)
    mesh = axes.pcolormesh(grid, cmap=colors, vmin=0, vmax=1, edgecolors="white", linewidth=0.5)
    for row, column in product(range(CELLS_PER_SIDE), repeat=2):
        _label_cell(axes, Cell(row, column), grid[row, column])
    axes.set(title=title, aspect="equal", xticks=[], yticks=[], ylim=(CELLS_PER_SIDE, 0))
    axes.set_frame_on(False)
    figure: Any = axes.get_figure(root=True)
    figure.colorbar(mesh, ax=axes, label="equity", format=ticker.PercentFormatter(1), shrink=0.8)
    return figure  # type: ignore[no-any-return]


def _label_cell(axes: Axes, cell: Cell, equity: float) -> None:
    label, color = cell_name(cell), _EMPTY_LABEL_COLOR
    if not isnan(equity):
        label += f"\n{equity:.1%}"
        color = "white" if abs(equity - 0.5) > _DARK_BEYOND else "black"
    middle = cell.column + 0.5, cell.row + 0.5
    axes.text(*middle, label, color=color, size=_LABEL_POINTS, ha="center", va="center")
