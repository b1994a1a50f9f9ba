"""Chooses which conditions and lacks to count, and which to check after dealing.

What is counted is met at the first attempt, but makes the table larger. What is left out is
checked, and a failed check starts the whole deal again. Deals are equally likely either way.
Every choice made here shapes seeded deals.
"""

from __future__ import annotations

from fractions import Fraction
from math import comb, inf
from typing import NamedTuple

from .._backend import stream
from .._backend.plan import Plan
from .._support.errors import ImpossibleDealError
from .compiling import compile_table
from .counting import CountTable, count_table
from .needs import Need, Problem
from .steps import steps_by_pool, steps_by_seat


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
    while (best := counting_the_rarest(1, lacks, stream.MAX_TABLE if lacks else inf)) is None:
        lacks //= 2

    # Each further seat is counted too, while its table is small beside the attempts that it saves.
    for seats, need in enumerate(seats_with_conditions[1:], start=2):
        max_entries = min(
            stream.OPTIONS_PER_ATTEMPT // chances[need.seat], stream.MAX_FURTHER_TABLE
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
