"""Poker in C. The twin's functions of the same names say what these do."""

from collections.abc import Sequence
from typing import Any

from ..._core.backend.native import common
from ..._core.backend.native.common import (
    ffi,
    kernel_result,
    lib,
    masks_in,
    new_uncleared,
    numbers_in,
)
from .records import Deal, Draws, Matchup, Multiway, SampleProgress, Sweep, Table

value = lib.py_poker_value
wild_value = lib.py_poker_wild_value
low = lib.py_poker_low
holding = lib.py_poker_holding

# Borrowing scratch memory is quicker than allocating it, and a borrower has it to itself.
_spare_scratch: list[Any] = []


def _borrow_scratch() -> Any:
    try:
        return _spare_scratch.pop()
    except IndexError:
        return ffi.new("fc_poker_scratch *")


def values(game: int, holes: Any, boards: Any, out: Any) -> bool:
    c_boards = ffi.NULL if boards is None else masks_in(boards)
    results = ffi.from_buffer("int32_t[]", out)
    all_valid = lib.py_poker_values(
        common.backend, game, masks_in(holes), c_boards, len(holes), results
    )
    return bool(kernel_result(all_valid))


def wild_values(game: int, holes: Any, boards: Any, out: Any, wild: int, fewest: int) -> bool:
    c_boards = ffi.NULL if boards is None else masks_in(boards)
    results = ffi.from_buffer("int32_t[]", out)
    all_valid = lib.py_poker_wild_values(
        common.backend, game, masks_in(holes), c_boards, len(holes), wild, fewest, results
    )
    return bool(kernel_result(all_valid))


def holdings(holes: Any, boards: Any, out: Any) -> None:
    given = masks_in(holes), masks_in(boards), len(holes)
    kernel_result(lib.py_poker_holdings(common.backend, *given, ffi.from_buffer("int32_t[]", out)))


def enumerate_boards(table: Table, matchups: Sequence[Matchup], shares: Any) -> None:
    holes = [hole for matchup in matchups for hole in matchup.holes]
    weights = [matchup.weight for matchup in matchups]
    counts = numbers_in(shares)
    scratch = _borrow_scratch()
    # cffi passes a list of one tuple as a pointer to a struct.
    status = lib.py_poker_enumerate(
        common.backend, [table], holes, weights, len(matchups), scratch, counts
    )
    _spare_scratch.append(scratch)
    kernel_result(status)


def sample(
    table: Table,
    players: Sequence[Draws],
    reserved: Any,
    start: SampleProgress,
    stop: int,
    shares: Any,
) -> SampleProgress:
    c_players = [
        (is_random, len(hands), masks_in(hands), masks_in(bounds) if bounds else ffi.NULL)
        for is_random, hands, bounds in players
    ]
    counts = numbers_in(shares)
    scratch = _borrow_scratch()
    done = ffi.new("py_sample_progress *", start)
    status = lib.py_poker_sample(
        common.backend, [table], c_players, reserved, done, stop, scratch, counts
    )
    _spare_scratch.append(scratch)
    kernel_result(status)
    return SampleProgress(done.next_trial, done.out_of_attempts, done.words_used, done.attempts)


# Sweeps -------------------------------------------------------------------------------------------


def _as_struct(request: Sweep) -> list[tuple[Any, ...]]:
    """cffi passes a list of one tuple as a pointer to a struct. The tuple holds the buffers."""
    hands, opposing = masks_in(request.hands), masks_in(request.range)
    weights = numbers_in(request.weights) if request.weights else ffi.NULL
    fields = request.table, hands, len(hands), opposing, weights, len(opposing), request.suit_groups
    return [fields]


def sweep(request: Sweep, start: int, stop: int, counts: Any) -> None:
    scratch = new_uncleared("fc_sweep_scratch *")
    out = numbers_in(counts)
    status = lib.py_poker_sweep(common.backend, _as_struct(request), start, stop, scratch, out)
    kernel_result(status)


def sweep_multiway(request: Multiway, groups: Sequence[Sequence[Deal]], shares: Any) -> None:
    table, hands, weights, seats = request
    c_hands, c_weights = masks_in(hands), ffi.from_buffer("uint16_t[]", weights)
    holes = ffi.new("uint64_t[]", [hole for deals in groups for deal in deals for hole in deal])
    group_of = ffi.new("uint16_t[]", [group for group, deals in enumerate(groups) for _ in deals])
    status = lib.py_poker_multiway(
        common.backend,
        [(table, c_hands, len(hands), c_weights, seats)],
        [(holes, group_of, len(group_of))],
        new_uncleared("fc_multiway_scratch *"),
        numbers_in(shares),
    )
    kernel_result(status)


def sweep_boards(request: Sweep, boards: Any, finishes: int, counts: Any) -> None:
    scratch = new_uncleared("fc_sweep_scratch *")
    out = numbers_in(counts)
    status = lib.py_poker_sweep_boards(
        common.backend, _as_struct(request), masks_in(boards), finishes, scratch, out
    )
    kernel_result(status)
