"""The 13 x 13 chart of starting hands: aces first, with suited hands above the diagonal."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from itertools import product, starmap
from typing import TYPE_CHECKING, Any, NamedTuple

from .._core.cards.hand import hand_of
from .._core.support.plots import pyplot
from .._core.text.notation import RANK_LETTERS
from ._backend.records import ACE, RANKS_PER_SUIT
from ._starting_hands import ALL_HANDS, KINDS, hands_of_kind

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
_LEAST_LIGHT_FOR_BLACK_TEXT = 0.5


class Scale(NamedTuple):
    """How a chart shows numbers from 0 to 1."""

    name: str
    colors: str
    format: str


EQUITY = Scale("equity", "RdYlBu", ".1%")
_SHARE = Scale("share of the cell's hands", "Greens", ".0%")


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


def grid_of(values: Mapping[Cell, float]) -> NDArray[float64]:
    from .._core.cards.arrays import np

    grid = np.full((CELLS_PER_SIDE, CELLS_PER_SIDE), np.nan)
    for cell, value in values.items():
        grid[cell] = value
    return grid


def draw_range(weights: Mapping[int, float], axes: Axes | None) -> Figure:
    shares: dict[Cell, float] = defaultdict(float)
    for hole, weight in weights.items():
        cell = cell_of(hole)
        shares[cell] += weight / len(hands_of_kind(*KINDS[cell_name(cell)]))
    total = sum(weights.values())
    return draw_chart(shares, _SHARE, f"{total:.4g} hands, {total / ALL_HANDS:.1%} of all", axes)


def draw_chart(values: Mapping[Cell, float], scale: Scale, title: str, axes: Axes | None) -> Figure:
    if axes is None:
        _, axes = pyplot().subplots(figsize=_FIGURE_INCHES, layout="constrained")
    colors = pyplot().get_cmap(scale.colors).with_extremes(bad=_EMPTY_COLOR)
    grid = grid_of(values)
    mesh = axes.pcolormesh(grid, cmap=colors, vmin=0, vmax=1, edgecolors="white", linewidth=0.5)
    for cell in starmap(Cell, product(range(CELLS_PER_SIDE), repeat=2)):
        label, color = cell_name(cell), _EMPTY_LABEL_COLOR
        if cell in values:
            label += f"\n{values[cell]:{scale.format}}"
            red, green, blue, _ = colors(values[cell])
            color = "black" if (red + green + blue) / 3 > _LEAST_LIGHT_FOR_BLACK_TEXT else "white"
        middle = cell.column + 0.5, cell.row + 0.5
        axes.text(*middle, label, color=color, size=_LABEL_POINTS, ha="center", va="center")
    axes.set(title=title, aspect="equal", xticks=[], yticks=[], ylim=(CELLS_PER_SIDE, 0))
    axes.set_frame_on(False)
    figure: Any = axes.get_figure(root=True)
    figure.colorbar(mesh, ax=axes, label=scale.name, format="{x:.0%}", shrink=0.8)
    return figure  # type: ignore[no-any-return]
