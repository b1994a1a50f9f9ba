"""Poker's sweeps in C. The twin's functions of the same names say what these do."""

from typing import Any

from .. import native
from ..sweep_types import Sweep
from . import ffi, lib, masks_in

_new_uncleared = ffi.new_allocator(should_clear_after_alloc=False)


def _as_struct(request: Sweep) -> list[tuple[Any, ...]]:
    """cffi passes a list of one tuple as a pointer to a struct. The tuple holds the buffers."""
    hands, opposing = masks_in(request.hands), masks_in(request.range)
    weights = ffi.from_buffer("int64_t[]", request.weights) if request.weights else ffi.NULL
    fields = request.table, hands, len(hands), opposing, weights, len(opposing), request.suit_groups
    return [fields]


def sweep(request: Sweep, start: int, stop: int, counts: Any) -> None:
    scratch = _new_uncleared("fc_sweep_scratch *")
    out = ffi.from_buffer("int64_t[]", counts)
    status = lib.py_poker_sweep(native.backend, _as_struct(request), start, stop, scratch, out)
    native.kernel_result(status)


def sweep_boards(request: Sweep, boards: Any, finishes: int, counts: Any) -> None:
    scratch = _new_uncleared("fc_sweep_scratch *")
    out = ffi.from_buffer("int64_t[]", counts)
    status = lib.py_poker_sweep_boards(
        native.backend, _as_struct(request), masks_in(boards), finishes, scratch, out
    )
    native.kernel_result(status)
