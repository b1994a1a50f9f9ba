"""Chooses the group of a condition that is counted and walked. The rest of it is filtered.

All that is here shapes seeded deals. It rests on counts and on trials with a fixed key, never on a
clock, so every machine makes the same choice.
"""

from __future__ import annotations

from array import array
from collections.abc import Generator, Iterable, Iterator
from itertools import combinations
from math import inf
from typing import Any, NamedTuple

from .._core.backend import core
from .._core.random.rng import Rng, reserve_rows
from . import refusals
from .backend import dealer_core
from .conditions.program import program_for_tests
from .conditions.terms import Term, conjuncts, seats_of
from .counting import MAX_WORK, Count, count_deals
from .groups import EVERY_SEAT, EVERYTHING, KNOWN_CARDS, LACKS, RANKS, SUITS, Groups, seat_bit
from .trackers import TooDear

_WORK_WORTH_A_CHECK = 200_000
_TRIAL_DEALS = 4
_MARGIN_OF_BUDGET = 20
"""A source is good enough only if the budget is at least this many times its attempts."""

# What a candidate costs, in steps of a walk
_COST_OF_A_PLAIN_DEAL = 20
_COST_OF_DEALING_POOLS = 15
_COST_OF_A_DEAR_WALK = 60


class Source:
    """Deals: the candidates that a count's graph gives, less those that fail some tests."""

    def __init__(self, count: Count, tests: list[Term]) -> None:
        self.candidates, self.tests = count.total, tests
        self.attempts = 1.0
        """For each deal, as far as the last trial could tell."""
        graph = count.graph()
        self.seats = graph.seats
        self._graph = dealer_core.prepare_graph(graph)
        self._program = dealer_core.prepare_program(program_for_tests(tests))
        self._trials: dict[int, bool] = {}

    def search(
        self,
        reserved: core.Rows,
        rows: range,
        budget: int,
        out: Any,
        attempts: array[int] | None = None,
    ) -> Generator[None, None, int]:
        """Deals some rows of `out`; see the twin's `search`."""
        return dealer_core.search(self._graph, self._program, reserved, rows, budget, out, attempts)

    def passes_trial(self, attempts: int) -> bool:
        """Makes a few deals, and notes their attempts. Were those at most so many, on average?"""
        if not self.tests:
            return True
        if attempts and attempts not in self._trials:
            reserved = reserve_rows(Rng(0, rounds=8), _TRIAL_DEALS)
            out = array("Q", [0]) * (_TRIAL_DEALS * self.seats)
            allowed = left = attempts * _TRIAL_DEALS
            tried = array("q", [allowed + 1]) * _TRIAL_DEALS
            for row in range(_TRIAL_DEALS):
                if left > 0:
                    run(self.search(reserved, range(row, row + 1), left, out, tried))
                left -= tried[row]
            self._trials[attempts] = left >= 0
            self.attempts = (allowed - max(left, 0)) / _TRIAL_DEALS
        return self._trials.get(attempts, False)


def run(search: Iterator[None]) -> None:
    """Runs a search to its end."""
    for _pause in search:
        pass


# Choosing -----------------------------------------------------------------------------------------


class _Stage(NamedTuple):
    """Groups that are worth counting if a deal takes more than so many attempts."""

    attempts: int
    work: int  # for each group
    views: list[int]


def choose_source(groups: Groups, budget: int) -> Source:
    """Counts ever dearer groups, until the rest of the condition is common enough to filter."""
    choice, has_checked = _Choice(groups), False
    for stage in choice.stages():
        if choice.source.passes_trial(min(stage.attempts, budget // _MARGIN_OF_BUDGET)):
            break
        if stage.work > _WORK_WORTH_A_CHECK and not has_checked:
            refusals.check_totals(groups)  # What follows is slow, and may be in vain.
            has_checked = True
        choice.try_stage(stage)
    return choice.source


class _Choice:
    """The groups that have been counted, and the source of the one that deals fastest."""

    def __init__(self, groups: Groups) -> None:
        self._groups = groups
        self._totals: dict[Term, int] = {}
        self._least_cost: float = inf
        self.try_stage(_Stage(0, MAX_WORK, [KNOWN_CARDS]))

    def stages(self) -> Iterator[_Stage]:
        """The cheap groups come first, and what they show guides the choice of dearer ones."""
        seats = [seat_bit(seat) for seat in range(len(self._groups.sizes))]
        of_ranks, of_suits = ([kind | seat for seat in seats] for kind in (RANKS, SUITS))
        of_all_seats = [RANKS | EVERY_SEAT, SUITS | EVERY_SEAT, LACKS]
        yield _Stage(2, 8_000, of_all_seats)
        yield _Stage(2, 25_000, [*of_ranks, *of_suits])
        if len(seats_of(self._groups.condition)) == 1:
            yield _Stage(4, 100_000, [EVERYTHING])
        two_seats = [*combinations(of_ranks, 2), *combinations(of_suits, 2)]
        yield _Stage(12, 60_000, self._rarest_first(two_seats)[:1])
        own = self._rarest_first(zip(of_ranks, of_suits, strict=True))
        yield _Stage(1_000, 150_000, [*of_all_seats, *own[:1]])

        of_one_seat = [RANKS | SUITS | seat for seat in seats]
        with_lacks = [view | LACKS for view in of_one_seat]
        for view in EVERYTHING, *own[:1], *of_all_seats, *of_one_seat, *with_lacks:
            yield _Stage(5_000, 600_000, [view])
        for view in EVERYTHING, LACKS:
            yield _Stage(50_000, MAX_WORK, [view])

    def _rarest_first(self, pairs: Iterable[tuple[int, int]]) -> list[int]:
        """The joint views of the pairs that promise to deal faster, if they are independent."""
        everything = self._totals[self._groups.group(KNOWN_CARDS)]
        guesses = []
        for pair in pairs:
            first, second = (self._totals.get(self._groups.group(v), everything) for v in pair)
            if first * second // everything * _COST_OF_A_DEAR_WALK < self._least_cost:
                guesses.append((first * second, pair[0] | pair[1]))
        return [view for _, view in sorted(guesses)]

    def try_stage(self, stage: _Stage) -> None:
        groups, best = self._groups, None
        for group in dict.fromkeys(map(groups.group, stage.views)):
            if group in self._totals:
                continue
            try:
                count = count_deals(groups.deck, groups.sizes, group, stage.work)
            except TooDear:
                continue
            if not count.total:
                refusals.refuse(groups)
            self._totals[group] = count.total
            met = set(conjuncts(group))
            tests = [test for test in groups.tests if test not in met]
            if not tests or _cost(count) < self._least_cost:
                best, self._least_cost = (count, tests), _cost(count)
            if not tests:
                break
        if best:
            self.source = Source(*best)


def _cost(count: Count) -> int:
    """In proportion to the time for each deal, since every group has all the deals that fit."""
    walk = _COST_OF_DEALING_POOLS + len(count.steps) if count.has_shared_pools else 0
    return count.total * (_COST_OF_A_PLAIN_DEAL + walk)
