"""The answer to the central question: a table, the crossover points and a chart."""

from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path

from cases import DEALERS, ONE_DEAL, PACKS, POP_RANDOM, SHUFFLE_AND_POP, central_job, depths
from matplotlib import pyplot
from pages import duration, table

Times = Mapping[tuple[str, str], float]

_LINES = [(who, way) for who in DEALERS for way in (SHUFFLE_AND_POP, POP_RANDOM)]
_LINES.insert(2, ("C core", ONE_DEAL))


def _curve(times: Times, packs: int, who: str, way: str) -> list[float]:
    return [times[central_job(packs, k, way), who] for k in depths(packs)]


def _crossover(times: Times, packs: int, who: str, way: str) -> str:
    """The depth from which `way` stays ahead of pop-random, between the depths measured."""
    curves = (_curve(times, packs, who, each) for each in (way, POP_RANDOM))
    gaps = [(k, a - b) for k, a, b in zip(depths(packs), *curves, strict=True)]
    if gaps[-1][1] > 0:
        return "never"
    for (k, behind), (later, ahead) in reversed(list(pairwise(gaps))):
        if behind > 0:
            return f"{k + (later - k) * behind / (behind - ahead):.0f} cards"
    return "always"


def _packs(packs: int) -> str:
    return f"{packs} pack" + "s" * (packs > 1)


def crossovers(times: Times) -> str:
    return table(
        ["Beats pop-random from", *map(_packs, PACKS)],
        [
            [f"{who}, {way}", *(_crossover(times, packs, who, way) for packs in PACKS)]
            for who, way in _LINES
            if way != POP_RANDOM
        ],
    )


def timings(times: Times) -> str:
    points = [(packs, k) for packs in PACKS for k in (5, 26 * packs, 52 * packs)]
    return table(
        ["Cards dealt", *(f"{k} of {52 * packs}" for packs, k in points)],
        [
            [f"{who}, {way}", *(duration(times[central_job(*point, way), who]) for point in points)]
            for who, way in _LINES
        ],
    )


def chart(times: Times, path: Path) -> None:
    figure, panels = pyplot.subplots(
        1, len(PACKS), figsize=(11, 4.4), sharey=True, layout="constrained"
    )
    styles = {SHUFFLE_AND_POP: "-", POP_RANDOM: "--", ONE_DEAL: ":"}
    for axes, packs in zip(panels, PACKS, strict=True):
        for who, way in _LINES:
            microseconds = [ns / 1000 for ns in _curve(times, packs, who, way)]
            look = {"color": f"C{DEALERS.index(who)}", "linestyle": styles[way]}
            axes.loglog(depths(packs), microseconds, label=f"{who}, {way}", **look)
        axes.set(title=_packs(packs), xlabel="cards dealt")
        axes.xaxis.set_major_formatter("{x:g}")
        axes.yaxis.set_major_formatter("{x:g}")
        axes.grid(alpha=0.3)
    panels[0].set_ylabel("µs to refill and deal (lower is faster)")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    figure.savefig(path, dpi=90)
