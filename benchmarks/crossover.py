"""Presents the central question: the timings and the crossover points."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from cases import central
from cases.central import ONE_DEAL, PACKS, POP_RANDOM, SHUFFLE_AND_POP, depths
from cases.records import Key
from pages import duration, table

Times = Mapping[Key, float]


class Line(NamedTuple):
    """A line of the chart, and a row of the tables."""

    who: str
    way: str

    def __str__(self) -> str:
        return f"{self.who}, {self.way}"

    def time(self, times: Times, packs: int, depth: int) -> float:
        return times[Key(central.job_name(packs, depth, self.way), self.who)]


LINES = [
    Line(who, way)
    for who in central.DEALERS
    for way in (SHUFFLE_AND_POP, POP_RANDOM, ONE_DEAL)
    if way != ONE_DEAL or who in central.FASTCARDS_DEALERS
]


def was_measured(times: Times) -> bool:
    return all(case.key in times for case in central.TABLE.cases())


def crossover(times: Times, packs: int, line: Line) -> str:
    """The depth from which the line stays faster than pop-random."""
    pop_random = Line(line.who, POP_RANDOM)
    slower_by = {
        depth: line.time(times, packs, depth) - pop_random.time(times, packs, depth)
        for depth in depths(packs)
    }
    if slower_by[depths(packs)[-1]] > 0:
        return "never"
    for shallow, deep in reversed(list(pairwise(depths(packs)))):
        if slower_by[shallow] > 0:
            # The difference reaches zero this far along a straight line between the two depths.
            share = slower_by[shallow] / (slower_by[shallow] - slower_by[deep])
            return f"{shallow + share * (deep - shallow):.0f} cards"
    return "always"


def packs_label(packs: int) -> str:
    return "1 pack" if packs == 1 else f"{packs} packs"


def crossover_table(times: Times) -> str:
    rows = [
        [str(line), *(crossover(times, packs, line) for packs in PACKS)]
        for line in LINES
        if line.way != POP_RANDOM
    ]
    return table(["Beats pop-random from", *map(packs_label, PACKS)], rows)


def timing_table(times: Times) -> str:
    """The times for five cards, for half of the shoe, and for all of it."""
    columns = [(packs, depth) for packs in PACKS for depth in (5, 26 * packs, 52 * packs)]
    rows = [
        [str(line), *(duration(line.time(times, packs, depth)) for packs, depth in columns)]
        for line in LINES
    ]
    return table(["Cards dealt", *(f"{depth} of {52 * packs}" for packs, depth in columns)], rows)
