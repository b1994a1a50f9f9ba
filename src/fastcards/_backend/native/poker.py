"""Poker in C. The twin's functions of the same names say what these do."""

from collections.abc import Sequence
from typing import Any

from .. import native
from ..poker_types import Matchup, Player, SampleProgress, Table
from . import ffi, lib

value = lib.py_poker_value
low = lib.py_poker_low

# Borrowing scratch memory is quicker than allocating it, and a borrower has it to itself.
_spare_scratch: list[Any] = []


def _borrow_scratch() -> Any:
    try:
        return _spare_scratch.pop()
    except IndexError:
        return ffi.new("fc_poker_scratch *")


def values(game: int, holes: Any, boards: Any, out: Any) -> bool:
    c_boards = ffi.NULL if boards is None else native.masks_in(boards)
    results = ffi.from_buffer("int32_t[]", out)
    all_valid = lib.py_poker_values(
        native.backend, game, native.masks_in(holes), c_boards, len(holes), results
    )
    return bool(native.kernel_result(all_valid))


def enumerate_boards(table: Table, matchups: Sequence[Matchup], shares: Any) -> None:
    holes = [hole for matchup in matchups for hole in matchup.holes]
    weights = [matchup.weight for matchup in matchups]
    counts = ffi.from_buffer("int64_t[]", shares)
    scratch = _borrow_scratch()
    # cffi passes a list of one tuple as a pointer to a struct.
    status = lib.py_poker_enumerate(
        native.backend, [table], holes, weights, len(matchups), scratch, counts
    )
    _spare_scratch.append(scratch)
    native.kernel_result(status)


def _bounds_of(player: Player) -> Any:
    bounds = player.draw_bounds()
    return ffi.new("uint64_t[]", bounds) if bounds else ffi.NULL


def sample(
    table: Table,
    players: Sequence[Player],
    reserved: Any,
    start: SampleProgress,
    stop: int,
    shares: Any,
) -> SampleProgress:
    # These lists own the arrays, and keep them alive while C reads them.
    ranges = [ffi.new("uint64_t[]", player.range) for player in players]
    bounds = [_bounds_of(player) for player in players]
    c_players = [
        {"is_random": player.is_random, "range_size": len(hands), "range": hands, "bounds": ends}
        for player, hands, ends in zip(players, ranges, bounds, strict=True)
    ]
    counts = ffi.from_buffer("int64_t[]", shares)
    scratch = _borrow_scratch()
    done = ffi.new("py_sample_progress *", start)
    status = lib.py_poker_sample(
        native.backend, [table], c_players, reserved, done, stop, scratch, counts
    )
    _spare_scratch.append(scratch)
    native.kernel_result(status)
    return SampleProgress(done.next_trial, done.out_of_attempts, done.words_used, done.attempts)
