"""Generators in C. The twin documents each function."""

from struct import Struct, pack, unpack
from typing import Any

from ..records import RngState
from . import common
from .common import ffi, kernel_result, lib, shortcuts

RngHolder = shortcuts.RngHolder

_KEY = Struct("<8I")
_POSITION = ffi.typeof("fc_rng *")

after_fork = lib.py_after_fork
rng_below = lib.py_rng_below
rng_give_back = lib.py_rng_give_back
rng_undo_draw = lib.py_rng_undo_draw


def rng_set(rng: Any, key: bytes, rounds: int, row: int, drawn: int, spawned: int) -> None:
    kernel_result(lib.py_rng_set(common.backend, rng, key, rounds, row, drawn, spawned))


def rng_reserve(rng: Any, rows: int) -> Any:
    before = ffi.new(_POSITION)
    lib.py_rng_reserve(rng, rows, before)
    return before


def rng_mark(rng: Any) -> Any:
    return rng_reserve(rng, 0)


def rng_reserve_children(rng: Any, children: int) -> Any:
    before = ffi.new(_POSITION)
    lib.py_rng_reserve_children(rng, children, before)
    return before


def child_key(reserved: Any, number: int) -> bytes:
    key = ffi.new("uint8_t[32]")
    lib.py_child_key(reserved, number, key)
    return bytes(key)


def state_of(reserved: Any) -> RngState:
    key = _KEY.pack(*ffi.unpack(reserved.key, 8))
    return RngState(key, reserved.rounds, reserved.row, reserved.drawn, reserved.spawned)


def rng_get(rng: Any) -> RngState:
    return state_of(rng_reserve(rng, 0))


def rng_below_big(rng: Any, bound: int, words: int) -> int:
    layout = f"<{words}I"
    most = unpack(layout, (bound - 1).to_bytes(4 * words, "little"))
    out = ffi.new("uint32_t[]", 4 * words)
    lib.py_rng_up_to(rng, words, most, out)
    return int.from_bytes(pack(layout, *ffi.unpack(out, words)), "little")
