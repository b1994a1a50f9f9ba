"""Lays a dealer's plan out as the structs of csrc/dealer/dealer.h, and has C walk it."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

from ..._core.backend.native import common
from ..._core.backend.native.common import codes_in, ffi, kernel_result, lib, masks_in
from .plan import END, SUBSETS, Check, Move, Plan, subset_indices
from .records import BITS_PER_LENGTH, MAX_SEATS

_DEALT, _PAUSED, _OVER_BUDGET, _TOO_CLOSE = range(4)  # enum fc_outcome
_THRESHOLD_BITS = 32
_SHAPE_BYTES = (1 << (4 * BITS_PER_LENGTH)) // 8  # a bit for any lengths of four suits
_SUBSETS = ffi.new("uint16_t[]", SUBSETS)


class Prepared(NamedTuple):
    plan: Plan
    pointer: Any  # to its fc_plan
    memory: list[Any]  # all that the fc_plan points into, which must live as long as it does


def prepare(plan: Plan) -> Prepared:
    """The plan in the form that `deals` takes."""
    weights = [_weights(check) for check in plan.checks]
    checks = [_check_fields(*pair) for pair in zip(plan.checks, weights, strict=True)]
    arrays = {
        "columns": _columns(plan),
        "moves": _moves(plan),
        "checks": ffi.new("fc_check[]", checks),
        "known": ffi.new(f"uint64_t[{MAX_SEATS}]", plan.known),
        "subsets": _SUBSETS,
    }
    pointer = ffi.new("fc_plan *", {**arrays, "seats": len(plan.known), "budget": plan.budget})
    return Prepared(plan, pointer, memory=[*arrays.values(), *weights])


def deals(prepared: Prepared, reserved: Any, start: int, stop: int, out: Any) -> Iterator[bool]:
    """Does what the twin's `deals` does."""
    progress, masks = ffi.new("fc_progress *"), masks_in(out)
    progress.row = start
    while True:
        result = lib.py_dealer_rows(
            common.backend, prepared.pointer, reserved, progress, stop, masks
        )
        outcome = kernel_result(result)
        if outcome == _DEALT:
            return
        if outcome == _TOO_CLOSE:
            row = reserved.row + progress.row
            yield from _deal_exactly(prepared.plan, reserved, row, out, progress.row)
            progress[0] = {"row": progress.row + 1, "attempts": 0, "words": 0}
        else:
            yield outcome != _OVER_BUDGET


def plain_candidates(
    deck: int, sizes: bytes, source: Any, firsts: Any, length: int, out: Any
) -> None:
    all_series = masks_in(firsts), len(firsts), length
    status = lib.py_plain_candidates(
        common.backend, source, *all_series, deck, sizes, len(sizes), masks_in(out)
    )
    kernel_result(status)


def planned_candidates(prepared: Prepared, source: Any, firsts: Any, length: int, out: Any) -> None:
    all_series, done = (masks_in(firsts), len(firsts), length), ffi.new("size_t *")
    while True:
        status = lib.py_planned_candidates(
            common.backend, prepared.pointer, source, *all_series, done, masks_in(out)
        )
        kernel_result(status)
        series, place = divmod(done[0], length)
        if series == len(firsts):
            return
        for _ in _deal_exactly(prepared.plan, source, int(firsts[series]) + place, out, done[0]):
            pass
        done[0] += 1


def take_first_fits(
    candidates: Any, passed: Any, tried: int, waiting: Any, deals: Any, attempts: Any
) -> Any:
    sizes = len(waiting), len(passed) // len(waiting), deals.shape[1]
    written = map(masks_in, (waiting, deals, attempts))
    return lib.py_take_first_fits(masks_in(candidates), codes_in(passed), *sizes, tried, *written)


def _deal_exactly(plan: Plan, reserved: Any, row: int, out: Any, index: int) -> Iterator[bool]:
    """About one fork in four billion is too close for C. The twin has the big integers for it."""
    from ..._core.backend.twin import rng
    from . import twin as dealer

    key = rng.Key(tuple(reserved.key), reserved.rounds)
    return dealer.deal_row(plan, key, row, out, index)


def _moves(plan: Plan) -> Any:
    """The moves of all the runs, end to end."""

    @cache  # most moves are in many runs
    def struct(move: Move, last: bool) -> Any:
        subsets = subset_indices(move.left, move.taken)
        fields = {
            "whole_pools": move.whole_pools,
            "pool": move.pool,
            "first_subset": subsets.start,
            "subsets": len(subsets),
            "seat": move.seat,
            "left": move.left,
            "taken": move.taken,
            "checked": move.checked,
            "last": last,
        }
        return ffi.new("fc_move *", fields)[0]

    structs = [
        struct(move, number == len(run))
        for run in plan.runs
        for number, move in enumerate(run, start=1)
    ]
    return ffi.new("fc_move[]", structs)


def _columns(plan: Plan) -> Any:
    """The columns of all the forks, end to end, after one that holds the plan's start.

    There can be half a million, so they are written as plain words, which is much quicker than
    through cffi. An fc_column is a threshold and two fc_branch; an fc_branch is its first move,
    and then its fork's first column and number of columns.
    """
    first_moves = [0, *accumulate(len(run) for run in plan.runs)]
    fork_words = {END: (0, 0)}
    first_column = 1
    for index, fork in enumerate(plan.forks):
        fork_words[index] = first_column, len(fork.columns)
        first_column += len(fork.columns)

    start_words = first_moves[plan.start.run], *fork_words[plan.start.fork]
    words = array("I", [0, *start_words, *start_words])
    for total, columns in plan.forks:
        for share, first, second in columns:
            threshold = (share << _THRESHOLD_BITS) // total
            words.extend((threshold, first_moves[first.run], *fork_words[first.fork]))
            words.extend((first_moves[second.run], *fork_words[second.fork]))
    return ffi.from_buffer("fc_column[]", words)


def _weights(check: Check) -> Any:
    return ffi.new("fc_weighted_cards[]", [weighted._asdict() for weighted in check.weights])


def _check_fields(check: Check, weights: Any) -> dict[str, Any]:
    return {
        "lacks": check.lacks,
        "weights": weights,
        "weight_count": len(weights),
        "least_score": check.least_score,
        "most_score": check.most_score,
        "shapes": _shape_bits(check),
    }


def _shape_bits(check: Check) -> bytes:
    """A bit for each shape that passes, at the index made by packing its lengths, clubs lowest."""
    if check.shapes is None:
        return b"\xff" * _SHAPE_BYTES
    bits = bytearray(_SHAPE_BYTES)
    for lengths in check.shapes:
        index = 0
        for length in reversed(lengths):
            index = (index << BITS_PER_LENGTH) | length
        bits[index // 8] |= 1 << (index % 8)
    return bytes(bits)
