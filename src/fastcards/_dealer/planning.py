"""Chooses what to count and what to filter, and turns the counts into a plan for a core."""

from __future__ import annotations

from fractions import Fraction
from math import comb, inf

from .._backend import stream
from .._backend.plan import END, Branch, Fork, Move, Plan
from .._support.errors import ImpossibleDealError
from . import counting
from .counting import State, Table
from .needs import Need

_Path = tuple[tuple[tuple[int, int], ...], int, State]
"""The cards left and taken at each step of a stage, the ways to take them, and the state after."""


def make_plan(needs: list[Need], free: int, budget: int) -> tuple[Plan, int | str]:
    """The plan, with the number of deals that fit or else the reason that it is not given."""
    spare = Need(len(needs), free.bit_count() - sum(need.cards for need in needs), free)
    fussy, chances = [need for need in needs if need.has_conditions], {}
    if len(fussy) > 1:
        chances = {need: _chance(need, free, spare.seat) for need in fussy}
        fussy = sorted((need for need in fussy if chances[need] < 1), key=chances.__getitem__)

    def table_for(leads: int, lacks: int, bound: float) -> tuple[Table, set[int]] | None:
        """Counts so many seats' conditions, and other seats' lacks. Returns the seats to filter."""
        rest = [need.unconditional() for need in needs if need not in fussy[:leads]]
        filtered = [need.seat for need in fussy[leads:]]
        # Seats with lacks come next, alike ones together; then those to filter, to fail early.
        choosy = sorted((need for need in rest if need.allowed != free), key=lambda n: n.allowed)
        relaxed = [need._replace(allowed=free) for need in choosy[lacks:]]
        easy = [need for need in rest if need.allowed == free]
        easy.sort(key=lambda need: [*filtered, need.seat].index(need.seat))
        table = _count([*fussy[:leads], *choosy[:lacks], *relaxed, *easy, spare], free, bound)
        return table and (table, {*filtered, *(need.seat for need in relaxed)})

    lacks = sum(need.allowed != free for need in needs if need not in fussy[:1])
    while not (best := table_for(1, lacks, stream.MAX_TABLE if lacks else inf)):
        lacks //= 2
    # A further seat is counted too, if its table is small beside the attempts that it saves.
    for leads, need in enumerate(fussy[1:], 2):
        bound = min(stream.OPTIONS_PER_ATTEMPT // chances[need], stream.MAX_FURTHER_TABLE)
        if not (better := table_for(leads, lacks, bound)):
            break
        best = better
    table, filtered = best
    if not table.total:
        if len(fussy) == 1:
            raise _nothing_fits(fussy[0])
        raise ImpossibleDealError("no deal meets the conditions of all the seats together")

    start, forks, runs = _Compiler(table, filtered, spare.seat).run()
    checks, known = [need.check(free) for need in needs], [need.known for need in needs]
    plan = Plan(start, forks, runs, checks, known, budget)
    if len(fussy) > 1:
        return plan, "more than one seat has conditions on its shape, lengths or points"
    if filtered:
        return plan, f"the counting table would have more than {stream.MAX_TABLE:,} entries"
    return plan, table.total


def _count(needs: list[Need], free: int, bound: float) -> Table | None:
    by_seat, by_class = counting.steps_by_seat(needs), counting.steps_by_class(needs, free)
    table = counting.count(needs, by_seat, bound)
    return table if table or by_class == by_seat else counting.count(needs, by_class, bound)


def _nothing_fits(need: Need) -> ImpossibleDealError:
    return ImpossibleDealError(
        f"no hand that seat {need.seat} could be dealt has the points and shape asked of it"
    )


def _chance(need: Need, free: int, spare_seat: int) -> Fraction:
    """The share of the hands open to a seat that meet its conditions."""
    table = _count([need, Need(spare_seat, free.bit_count() - need.cards, free)], free, inf)
    if not table or not table.total:
        raise _nothing_fits(need)
    return Fraction(table.total, comb(need.allowed.bit_count(), need.cards))


class _Compiler:
    """Joins steps into stages, so that a deal passes few forks."""

    def __init__(self, table: Table, checked_seats: set[int], spare_seat: int) -> None:
        self.table, self.spare_seat = table, spare_seat
        last_steps = {step.seat: i for i, step in enumerate(table.steps)}
        self.checked_steps = {last_steps[seat] for seat in checked_seats & last_steps.keys()}
        self.forks: list[Fork] = []
        self.runs: dict[tuple[Move, ...], int] = {}

    def run(self) -> tuple[Branch, list[Fork], list[tuple[Move, ...]]]:
        stages, step, entries = [], 0, [self.table.start]
        while step < len(self.table.steps):
            end, paths = self.stage(step, entries)
            stages.append((step, end, paths))
            step, entries = end, list(dict.fromkeys(p[2] for ps in paths.values() for p in ps))

        # A way on from each state: moves that need no choice, and the fork after them
        onward: dict[State, tuple[tuple[Move, ...], int]] = dict.fromkeys(entries, ((), END))
        for step, end, paths in reversed(stages):
            known: dict[tuple[tuple[int, int], ...], tuple[Move, ...]] = {}
            later, onward = onward, {}
            for state, choices in paths.items():
                ways_on = []
                for takes, _, to in choices:
                    if takes not in known:
                        known[takes] = self.moves(step, takes)
                    ways_on.append((known[takes] + later[to][0], later[to][1]))
                if len(choices) == 1:
                    onward[state] = ways_on[0]
                    continue
                weights = [ways * self.table.deals[end][to] for _, ways, to in choices]
                onward[state] = (), len(self.forks)
                self.forks.append(alias_table(weights, [self.branch(*way) for way in ways_on]))
        start = self.branch(*onward[self.table.start])
        return start, self.forks, list(self.runs)

    def stage(self, step: int, entries: list[State]) -> tuple[int, dict[State, list[_Path]]]:
        """All the paths from each entry, through as many steps as keep them few."""
        paths: dict[State, list[_Path]] = {state: [((), 1, state)] for state in entries}
        limit, first = min(stream.BRANCHES_PER_FORK * len(entries), stream.BRANCHES_PER_STAGE), step
        for layer in self.table.options[step:]:
            size = sum([len(layer[path[2]]) for choices in paths.values() for path in choices])
            if step > first and size > limit:
                break
            step, limit = step + 1, max(limit, size)
            paths = {
                state: [
                    ((*takes, (left, k)), ways * comb(left, k), to)
                    for takes, ways, at in choices
                    for left, k, to in layer[at]
                ]
                for state, choices in paths.items()
            }
        return step, paths

    def moves(self, first: int, takes: tuple[tuple[int, int], ...]) -> tuple[Move, ...]:
        """The moves for some steps. One move takes any number of whole pools, and part of one."""
        moves: list[Move] = []
        for i, (left, k) in enumerate(takes, first):
            (seat, pool), checked = self.table.steps[i], i in self.checked_steps
            if seat == self.spare_seat or not (k or checked):
                continue
            partly = 0 < k < left
            joins = moves and moves[-1].seat == seat and not (partly and moves[-1].pool)
            whole, *part = moves.pop()[1:5] if joins else (0, 0, 0, 0)
            if partly:
                part = [pool, left, k]
            elif k:
                whole |= pool
            moves.append(Move(seat, whole, part[0], part[1], part[2], checked))
        return tuple(moves)

    def branch(self, moves: tuple[Move, ...], fork: int) -> Branch:
        return self.runs.setdefault(moves or (Move(0),), len(self.runs)), fork


def alias_table(weights: list[int], branches: list[Branch]) -> Fork:
    """Walker's alias table, in whole numbers so that it is exact."""
    total = sum(weights)
    shares = [weight * len(weights) for weight in weights]
    short = [i for i, share in enumerate(shares) if share < total]
    tall = [i for i, share in enumerate(shares) if share >= total]
    columns = []
    while short:
        low, high = short.pop(), tall[-1]
        columns.append((shares[low], branches[low], branches[high]))
        shares[high] -= total - shares[low]
        if shares[high] < total:
            short.append(tall.pop())
    return Fork(total, columns + [(0, branches[i], branches[i]) for i in tall])
