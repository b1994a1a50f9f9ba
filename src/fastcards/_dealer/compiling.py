"""Turns a table of counts into the forks and moves of a plan.

A fork at every step would be right, but slow to walk. So steps are joined into *stages*, and one
fork chooses a whole path through a stage. Where the stages end shapes seeded deals.
"""

from __future__ import annotations

from functools import cache
from math import comb
from typing import NamedTuple

from .._backend import stream
from .._backend.plan import END, Branch, Fork, Move, Run
from .alias import alias_table
from .counting import CountTable, Node

_EMPTY_MOVE = Move(seat=0)
"""Gives no cards. A backend needs a move in every run, and spends one word on this one."""


class Graph(NamedTuple):
    """The fields of a Plan that come from the table."""

    start: Branch
    forks: list[Fork]
    runs: list[Run]


class _Take(NamedTuple):
    """What one step does: it takes `taken` of the `left` cards in its pool."""

    left: int
    taken: int


_take = cache(_Take)  # a large table has the same few takes many times over


class _Path(NamedTuple):
    """One way through a stage."""

    takes: tuple[_Take, ...]  # one for each step
    ways: int  # to choose the cards for those takes
    end: Node


class _Stage(NamedTuple):
    first_step: int
    stop_step: int  # the first step of the next stage
    paths: dict[Node, list[_Path]]  # from each node at which the stage can be entered


class _Onward(NamedTuple):
    """How a deal goes on from a node: by moves that need no fork, and then to a fork or END."""

    moves: Run
    fork: int


_FINISHED = _Onward((), END)
"""How a deal goes on after the last stage."""


def compile_table(table: CountTable, checked_seats: set[int], spare_seat: int) -> Graph:
    """A graph whose walk gives each deal of the table with equal chance."""
    return _Compiler(table, checked_seats, spare_seat).compile()


def _stages(table: CountTable) -> list[_Stage]:
    stages = []
    step, entrances = 0, [table.start]
    while step < len(table.steps):
        stage = _longest_stage(entrances, step, len(table.steps))
        stages.append(stage)
        ends = [path.end for paths in stage.paths.values() for path in paths]
        step, entrances = stage.stop_step, list(dict.fromkeys(ends))
    return stages


def _longest_stage(entrances: list[Node], first_step: int, steps: int) -> _Stage:
    """Takes one step, however many paths it has, and then more while the paths stay few."""
    paths_from = {
        node: [
            _Path((_take(node.left, taken),), comb(node.left, taken), after)
            for taken, after in node.options.items()
        ]
        for node in entrances
    }
    few = min(stream.BRANCHES_PER_FORK * len(entrances), stream.BRANCHES_PER_STAGE)
    max_paths = max(few, sum(len(node.options) for node in entrances))
    step = first_step + 1
    while step < steps:
        extended = sum([len(path.end.options) for paths in paths_from.values() for path in paths])
        if extended > max_paths:
            break
        paths_from = {node: _one_step_longer(paths) for node, paths in paths_from.items()}
        step += 1
    return _Stage(first_step, step, paths_from)


def _one_step_longer(paths: list[_Path]) -> list[_Path]:
    return [
        _Path((*takes, _take(end.left, taken)), ways * comb(end.left, taken), after)
        for takes, ways, end in paths
        for taken, after in end.options.items()
    ]


class _Compiler:
    """Builds the stages last to first, so that each branch knows the fork that follows it."""

    def __init__(self, table: CountTable, checked_seats: set[int], spare_seat: int) -> None:
        self._table, self._spare_seat = table, spare_seat
        last_steps = {step.seat: index for index, step in enumerate(table.steps)}
        self._checked_steps = {last_steps[seat] for seat in checked_seats if seat in last_steps}
        self._forks: list[Fork] = []
        self._run_numbers: dict[Run, int] = {}
        self._onward: dict[Node, _Onward] = {}

    def compile(self) -> Graph:
        for stage in reversed(_stages(self._table)):
            self._compile_stage(stage)
        moves, fork = self._onward.get(self._table.start, _FINISHED)
        start = Branch(self._run_number(moves), fork)
        return Graph(start, self._forks, list(self._run_numbers))

    def _compile_stage(self, stage: _Stage) -> None:
        @cache
        def moves_of(takes: tuple[_Take, ...]) -> Run:
            return self._moves(stage.first_step, takes)

        later, self._onward = self._onward, {}
        for node, paths in stage.paths.items():
            if len(paths) == 1:  # nothing to choose, so the moves join those of the stage before
                onward = later.get(paths[0].end, _FINISHED)
                self._onward[node] = _Onward(moves_of(paths[0].takes) + onward.moves, onward.fork)
                continue
            weights, branches = [], []
            for takes, ways, end in paths:
                onward = later.get(end, _FINISHED)
                run = self._run_number(moves_of(takes) + onward.moves)
                branches.append(Branch(run, onward.fork))
                weights.append(ways * end.deals)
            self._onward[node] = _Onward((), len(self._forks))
            self._forks.append(alias_table(weights, branches))

    def _moves(self, first_step: int, takes: tuple[_Take, ...]) -> Run:
        """The moves for a path. One move gives a seat any whole pools, and part of one more."""
        moves: list[Move] = []
        for index, (left, taken) in enumerate(takes, first_step):
            seat, pool = self._table.steps[index]
            checked = index in self._checked_steps
            if seat == self._spare_seat or (taken == 0 and not checked):
                continue
            takes_part = 0 < taken < left
            if moves and moves[-1].seat == seat and not (takes_part and moves[-1].pool):
                move = moves.pop()  # this step joins the last move
            else:
                move = _EMPTY_MOVE
            if takes_part:
                moves.append(Move(seat, move.whole_pools, pool, left, taken, checked))
            else:
                whole_pools = move.whole_pools | pool if taken else move.whole_pools
                moves.append(Move(seat, whole_pools, move.pool, move.left, move.taken, checked))
        return tuple(moves)

    def _run_number(self, moves: Run) -> int:
        """Branches with the same moves share one run."""
        return self._run_numbers.setdefault(moves or (_EMPTY_MOVE,), len(self._run_numbers))
