"""Lays a dealer's plan out for C, and walks it there."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from .. import native
from ..constants import MAX_SEATS
from ..plan import END, SUBSETS, Check, Plan, subset_span
from . import ffi, lib

_DEALT, _PAUSED, _OVER_BUDGET, _TOO_CLOSE = range(4)
_SUBSETS = ffi.new("uint16_t[]", SUBSETS)


class Prepared(NamedTuple):
    plan: Plan
    pointer: Any
    parts: tuple[Any, ...]  # the memory that `pointer` points into


def _columns(plan: Plan) -> Any:
    first_moves = [0, *accumulate(map(len, plan.runs))]
    sizes = [len(fork.columns) for fork in plan.forks]
    forks = dict(enumerate(zip(accumulate(sizes, initial=1), sizes, strict=False))) | {END: (0, 0)}
    words = array("I", [0, first_moves[plan.start[0]], *forks[plan.start[1]], 0, 0, 0])
    for total, columns in plan.forks:
        for share, (run, fork), (other_run, other_fork) in columns:
            words.extend(((share << 32) // total, first_moves[run], *forks[fork]))
            words.extend((first_moves[other_run], *forks[other_fork]))
    return ffi.from_buffer("fc_column[]", words)


def _check(check: Check) -> tuple[Any, ...]:
    shapes = bytearray(b"\xff" if check.shapes is None else b"\0") * 2**13
    for clubs, diamonds, hearts, spades in check.shapes or ():
        shape = clubs | diamonds << 4 | hearts << 8 | spades << 12
        shapes[shape // 8] |= 1 << shape % 8
    return check.lacks, check.least_points, check.most_points, bytes(shapes)


def prepare(plan: Plan) -> Prepared:
    moves = [
        (whole, pool, *subset_span(size, count), seat, size, count, checked, i == len(run))
        for run in plan.runs
        for i, (seat, whole, pool, size, count, checked) in enumerate(run, 1)
    ]
    parts = (
        _columns(plan),
        ffi.new("fc_move[]", moves),
        ffi.new("fc_check[]", [_check(check) for check in plan.checks]),
        ffi.new(f"uint64_t[{MAX_SEATS}]", plan.known),
        _SUBSETS,
    )
    return Prepared(plan, ffi.new("fc_plan *", (*parts, len(plan.known), plan.budget)), parts)


def deals(prepared: Prepared, rows: Any, start: int, stop: int, out: Any) -> Iterator[bool]:
    progress, masks = ffi.new("fc_progress *", (start,)), native.masks_in(out)
    while outcome := lib.py_dealer_rows(
        native.backend, prepared.pointer, rows, progress, stop, masks
    ):
        if outcome == _TOO_CLOSE:
            # About one fork in four billion. The twin has the big integers to settle it.
            from ..twin import dealer, rng

            key, at = rng.Key(tuple(rows.key), rows.rounds), progress.row
            yield from dealer.deal_row(prepared.plan, key, rows.row + at, out, at)
            progress[0] = (at + 1, 0, 0)
        else:
            yield outcome == _PAUSED
