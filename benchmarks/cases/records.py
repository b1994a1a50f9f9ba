"""The records in which the benchmarks are written.

A Table holds Races. A Race is one job, such as shuffling a deck, with an Entry for each way of
doing it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple


class Key(NamedTuple):
    """Names one timing."""

    job: str
    who: str


@dataclass(frozen=True)
class Entry:
    """One way of doing a job. `setup` runs once, and then `statement` is timed.

    Both can use `fc`, `np`, the functions of `random`, and the programs of programs.py.
    """

    who: str
    statement: str
    setup: str = ""
    _: KW_ONLY
    jobs: int = 1  # how many times one statement does the job
    backend: str = ""  # the backend of `fc`; by default the active one
    shortcuts: bool = True  # False leaves `fc` with plain cffi
    goal: float = 0  # how many times as fast as the yardstick it should be, if it has a goal
    goal_backend: str = ""  # the backend that the goal was set for; by default all


class Case(NamedTuple):
    """An entry with its place: one row of a table."""

    table: str
    key: Key
    yardstick: Key
    entry: Entry


class Race:
    """The entries for one job. The first is the yardstick, unless one from elsewhere is named."""

    def __init__(self, job: str, *entries: Entry, yardstick: Key | None = None) -> None:
        self.job = job
        self.entries = entries
        self.yardstick = yardstick or Key(job, entries[0].who)


@dataclass(frozen=True)
class Table:
    """One section of the results."""

    name: str  # that of its module
    title: str
    method: str  # what a reader must know of how it was measured
    races: Sequence[Race]

    def cases(self) -> Iterator[Case]:
        for race in self.races:
            for entry in race.entries:
                yield Case(self.name, Key(race.job, entry.who), race.yardstick, entry)
