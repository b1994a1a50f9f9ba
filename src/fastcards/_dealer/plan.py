"""Makes the plan that a backend walks: chooses what to count, and compiles the counts to forks."""

from __future__ import annotations

from fractions import Fraction
from functools import cache
from math import comb, inf
from typing import NamedTuple

from .._core.support.errors import ImpossibleDealError
from .backend import frozen
from .backend.plan import END, Branch, Column, Fork, Move, Plan, Run
from .problem import Need, Problem
from .table import CountTable, Node, count_table, steps_by_pool, steps_by_seat

# Choosing what to count ---------------------------------------------------------------------------
# Chooses which conditions and lacks to count, and which to check after dealing.
#
# What is counted is met at the first attempt, but makes the table larger. What is left out is
# checked, and a failed check starts the whole deal again. Deals are equally likely either way.
# Every choice made here shapes seeded deals.


class Planned(NamedTuple):
    problem: Problem
    table: CountTable
    checked_seats: set[int]
    omits_lacks: bool  # whether the table leaves out any seat's lacks
    budget: int

    def compile(self) -> Plan:
        """The plan itself. It is slow to make, and a filter of plain deals does without it."""
        needs, free = self.problem
        graph = compile_table(self.table, self.checked_seats, self.problem.spare.seat)
        return Plan(
            start=graph.start,
            forks=graph.forks,
            runs=graph.runs,
            checks=[need.check(free) for need in needs],
            known=[need.known for need in needs],
            budget=self.budget,
        )

    @property
    def walks(self) -> int:
        """How many deals the plan makes before any check."""
        return self.table.total

    @property
    def deals(self) -> int | None:
        """How many deals fit, or None if the table does not say."""
        return None if self.checked_seats else self.walks


class Strategy(NamedTuple):
    table: CountTable  # of the deals that meet all that is counted
    checked_seats: set[int]  # the seats with a condition or a lack that the table leaves out
    omits_lacks: bool


def make_plan(problem: Problem, budget: int) -> Planned:
    """All that the plan is compiled from, with the number of deals that fit if it is known."""
    seats_with_conditions, chances = _rarest_first(problem)
    table, checked_seats, omits_lacks = _choose_strategy(problem, seats_with_conditions, chances)
    if table.total == 0:
        if len(seats_with_conditions) == 1:
            raise _nothing_fits(seats_with_conditions[0])
        raise ImpossibleDealError("no deal meets the conditions of all the seats together")

    return Planned(problem, table, checked_seats, omits_lacks, budget)


def _rarest_first(problem: Problem) -> tuple[list[Need], dict[int, Fraction]]:
    """The seats with conditions and, if there are several, the chance of each by seat number.

    Of several, a seat whose conditions always hold is left out.
    """
    needs = [need for need in problem.needs if need.has_conditions]
    if len(needs) <= 1:
        return needs, {}
    chances = {need.seat: _chance(need, problem) for need in needs}
    needs = [need for need in needs if chances[need.seat] < 1]
    return sorted(needs, key=lambda need: chances[need.seat]), chances


def _chance(need: Need, problem: Problem) -> Fraction:
    """The share of the hands open to a seat that meet its conditions."""
    everyone_else = problem.spare._replace(wanted=problem.free.bit_count() - need.wanted)
    table = _table_within([need, everyone_else], problem.free, inf)
    if table is None or table.total == 0:
        raise _nothing_fits(need)
    return Fraction(table.total, comb(need.allowed.bit_count(), need.wanted))


def _choose_strategy(
    problem: Problem, seats_with_conditions: list[Need], chances: dict[int, Fraction]
) -> Strategy:
    def counting_the_rarest(seats: int, lacks: int, max_entries: float) -> Strategy | None:
        counted, checked = seats_with_conditions[:seats], seats_with_conditions[seats:]
        return _strategy(problem, counted, checked, lacks, max_entries)

    # The rarest seat is always counted, and with it the lacks of as many others as fit.
    others = [need for need in problem.needs if need not in seats_with_conditions[:1]]
    lacks = sum(need.has_lacks(problem.free) for need in others)
    while (best := counting_the_rarest(1, lacks, frozen.MAX_TABLE if lacks else inf)) is None:
        lacks //= 2

    # Each further seat is counted too, while its table is small beside the attempts that it saves.
    for seats, need in enumerate(seats_with_conditions[1:], start=2):
        max_entries = min(
            frozen.OPTIONS_PER_ATTEMPT // chances[need.seat], frozen.MAX_FURTHER_TABLE
        )
        better = counting_the_rarest(seats, lacks, max_entries)
        if better is None:
            break
        best = better
    return best


def _strategy(
    problem: Problem, counted: list[Need], checked: list[Need], lacks: int, max_entries: float
) -> Strategy | None:
    """Counts the `counted` seats in full, and the lacks of `lacks` others. None if too large.

    The `checked` seats are those whose conditions are left out.
    """
    free = problem.free
    others = [need.without_conditions() for need in problem.needs if need not in counted]

    # Sorting brings seats with the same lacks together.
    seats_with_lacks = [need for need in others if need.has_lacks(free)]
    seats_with_lacks.sort(key=lambda need: need.allowed)
    lacks_counted = seats_with_lacks[:lacks]
    lacks_checked = [need.without_lacks(free) for need in seats_with_lacks[lacks:]]

    # Of the rest, those to check go first, rarest first, so that a bad attempt fails early.
    rarity = {need.seat: rank for rank, need in enumerate(checked)}
    rest = [need for need in others if not need.has_lacks(free)]
    rest.sort(key=lambda need: rarity.get(need.seat, len(checked)))

    in_order = [*counted, *lacks_counted, *lacks_checked, *rest, problem.spare]
    table = _table_within(in_order, free, max_entries)
    if table is None:
        return None
    return Strategy(table, {need.seat for need in checked + lacks_checked}, bool(lacks_checked))


def _table_within(needs: list[Need], free: int, max_entries: float) -> CountTable | None:
    """The table for the first order of steps that keeps it within `max_entries`."""
    by_seat = steps_by_seat(needs)
    table = count_table(needs, by_seat, max_entries)
    if table is not None:
        return table
    by_pool = steps_by_pool(needs, free)
    return None if by_pool == by_seat else count_table(needs, by_pool, max_entries)


def _nothing_fits(need: Need) -> ImpossibleDealError:
    return ImpossibleDealError(
        f"no hand that seat {need.seat} could be dealt has the points and shape asked of it"
    )


# Compiling ----------------------------------------------------------------------------------------
# Turns a table of counts into the forks and moves of a plan.
#
# A fork at every step would be right, but slow to walk. So steps are joined into *stages*, and one
# fork chooses a whole path through a stage. Where the stages end shapes seeded deals.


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
    few = min(frozen.BRANCHES_PER_FORK * len(entrances), frozen.BRANCHES_PER_STAGE)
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


# Alias tables -------------------------------------------------------------------------------------
# Walker's alias method, which makes a weighted choice with one die and one comparison.


def alias_table(weights: list[int], branches: list[Branch]) -> Fork:
    """A fork that takes each branch in proportion to its weight. Whole numbers keep it exact.

    There is a column for each branch, and each column holds `total`. A branch too short to fill
    its column is topped up from a tall one. The order of the columns shapes seeded deals.
    """
    total = sum(weights)
    heights = [weight * len(weights) for weight in weights]
    short = [i for i, height in enumerate(heights) if height < total]
    tall = [i for i, height in enumerate(heights) if height >= total]
    columns = []
    while short:
        owner, donor = short.pop(), tall[-1]
        columns.append(Column(heights[owner], branches[owner], branches[donor]))
        heights[donor] -= total - heights[owner]
        if heights[donor] < total:
            short.append(tall.pop())
    # Each branch that is still tall now fills a column exactly.
    columns += [Column(0, branches[i], branches[i]) for i in tall]
    return Fork(total, columns)
