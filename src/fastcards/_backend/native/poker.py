"""Poker in C."""

from typing import Any

from .. import native
from . import ffi, lib

value = lib.py_poker_value


def values(hands: Any, out: Any) -> Any:
    results = ffi.from_buffer("int32_t[]", out)
    return lib.py_poker_values(native.backend, native.masks_in(hands), len(hands), results)


def enumerate_boards(table: Any, holes: list[int], weights: list[int], shares: Any) -> None:
    counts = ffi.from_buffer("int64_t[]", shares)
    lib.py_poker_enumerate(native.backend, [table], holes, weights, len(weights), counts)


def sample(
    table: Any, ranges: list[list[int]], reserved: Any, start: int, stop: int, shares: Any
) -> Any:
    arrays = [ffi.new("uint64_t[]", holes) for holes in ranges]
    players = [(len(holes) == 0, len(holes), holes) for holes in arrays]
    counts = ffi.from_buffer("int64_t[]", shares)
    done = lib.py_poker_sample(native.backend, [table], players, reserved, start, stop, counts)
    return -1 if done.out_of_attempts else done.next_trial
