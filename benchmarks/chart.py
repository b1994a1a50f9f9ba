"""Draws the chart of the central question."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cases.central import (
    FALLBACK,
    ONE_DEAL,
    PLAIN_CFFI,
    PLAIN_LIST,
    POP_RANDOM,
    SHORTCUTS,
    SHUFFLE_AND_POP,
    depths,
)
from crossover import Line, Times, packs_label

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# A dealer or a way keeps its colour in every panel. These suit colour-blind readers.
DEALER_COLORS = {
    FALLBACK: "#CC79A7",
    PLAIN_LIST: "#666666",
    PLAIN_CFFI: "#E69F00",
    SHORTCUTS: "#0072B2",
}
WAY_COLORS = {POP_RANDOM: "#D55E00", SHUFFLE_AND_POP: "#0072B2", ONE_DEAL: "#009E73"}

LABEL_HEIGHT = 0.075  # as a share of a panel's height


class Curve(NamedTuple):
    label: str
    color: str
    line: Line


def label_ends(axes: "Axes") -> None:
    """Names each line at its right end. A label moves up if it would cover the one below it."""
    axes.get_ylim()  # settles the limits, which the transforms depend on
    to_panel = axes.transData + axes.transAxes.inverted()
    lowest_free = 0.0
    for line in sorted(axes.lines, key=lambda line: line.get_ydata()[-1]):
        _, end = to_panel.transform(line.get_xydata()[-1])
        height = max(end, lowest_free)
        style = {"color": line.get_color(), "weight": "bold", "va": "center"}
        axes.text(1.02, height, line.get_label(), transform=axes.transAxes, **style)
        lowest_free = height + LABEL_HEIGHT


def draw_panel(axes: "Axes", times: Times, packs: int, curves: list[Curve]) -> None:
    for label, color, line in curves:
        microseconds = [line.time(times, packs, depth) / 1000 for depth in depths(packs)]
        axes.plot(depths(packs), microseconds, label=label, color=color, linewidth=2)
    axes.set(xlabel="cards dealt", ylabel="µs", xlim=(0, depths(packs)[-1]))
    axes.yaxis.set_major_formatter("{x:g}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.3)


def draw_chart(times: Times, path: Path) -> None:
    """The upper panels compare the dealers, and the lower ones the ways to deal."""
    from matplotlib.figure import Figure  # slow to import, and most short runs draw nothing

    figure = Figure(figsize=(11, 7), layout="constrained")
    figure.suptitle("Time to refill a deck and deal (lower is faster)", weight="bold")
    upper, lower = figure.subplots(2, 2)
    upper[1].sharey(upper[0])
    for axes, way in zip(upper, (SHUFFLE_AND_POP, POP_RANDOM), strict=True):
        axes.set(title=f"{way.capitalize()}, 1 pack (log scale)", yscale="log")
        curves = [Curve(who, color, Line(who, way)) for who, color in DEALER_COLORS.items()]
        draw_panel(axes, times, 1, curves)
    for axes, packs in zip(lower, (1, 8), strict=True):
        axes.set(title=f"The three ways with shortcuts, {packs_label(packs)}")
        curves = [Curve(way, color, Line(SHORTCUTS, way)) for way, color in WAY_COLORS.items()]
        draw_panel(axes, times, packs, curves)
        axes.set_ylim(bottom=0)
    for axes in figure.axes:
        label_ends(axes)
    figure.savefig(path, dpi=90)
