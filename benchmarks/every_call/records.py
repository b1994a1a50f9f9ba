"""The records in which the surface is written, and the floors that it must keep."""

from typing import NamedTuple


class Floor(NamedTuple):
    """How fast a kind of call must be, beside its yardstick."""

    kind: str
    speed: float


BUILT_IN = Floor("what a list or frozenset also does", 0.4)
BUILT_IN_MEAN = 0.75
"""The least geometric mean of those."""
PLAIN = Floor("other calls", 0.5)
DEEP_COPY = Floor("deep copies", 1)
DEEP_COPY_OF_CARDS = Floor("deep copies", 0.5)
PICKLE = Floor("pickles", 0.15)
PICKLED_STATE = Floor("pickles of saved state", 0.05)
PILE = Floor("calls of a Pile, which is plain Python", 0.15)
COLD = Floor("calls that no inner loop makes", 0.05)
TEXT = Floor("the usual text", 1)
SHUFFLE = Floor("shuffling a list", 10)
HAND_TOTAL = Floor("the total of a Hand", 4)
MEASURE = Floor("measures of arrays", 0.7)
CONVERSION = Floor("conversions of arrays", 0.5)
FEW_ROWS = Floor("calls on 16 rows, beside one operation of NumPy", 0.12)
FEW_ROWS_DRAWN = Floor("calls on 16 rows that draw, or take a condition", 0.05)
ONE_STEP_COPY = Floor("what a list does by one copy of its memory", 0)


TOOLS = """
from collections import deque
from copy import copy, deepcopy
from itertools import combinations, cycle, islice
from math import comb
from pickle import dumps, loads
"""
PLAIN_TOOLS = TOOLS + "from every_call.plain import *\n"


class Setups(NamedTuple):
    """What runs before the two statements of a call."""

    ours: str
    plain: str


class Call(NamedTuple):
    names: tuple[str, ...]  # of the public calls that it times, such as "Hand.choice"
    ours: str
    plain: str
    floor: Floor
    setups: Setups
    job: str


def calls(setups: Setups, floor: Floor, *rows: tuple[str, ...], label: str = "") -> list[Call]:
    """Each row has the names timed, our statement and, unless it is the same, the plain one.

    `label` tells these from other calls that have the same statements.
    """
    return [
        Call(
            tuple(names.split()),
            ours,
            plain[0] if plain else ours,
            floor,
            setups,
            _job(ours, label),
        )
        for names, ours, *plain in rows
    ]


def _job(statement: str, label: str) -> str:
    return f"`{statement}`, {label}" if label else f"`{statement}`"
