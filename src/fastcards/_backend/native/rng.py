"""Generators in C, and the single deals that take one. The twin documents each function."""

from typing import Any

from .. import native
from ..records import RngState
from .extension import ffi, lib, shortcuts

RngHolder = shortcuts.RngHolder

after_fork = lib.py_after_fork
rng_below = lib.py_rng_below
random_subset = lib.py_random_subset


def rng_set(rng: Any, key: bytes, rounds: int, row: int, drawn: int, spawned: int) -> None:
    lib.py_rng_set(native.backend, rng, key, rounds, row, drawn, spawned)


def rng_reserve(rng: Any, rows: int) -> Any:
    before = ffi.new("fc_rng *")
    lib.py_rng_reserve(rng, rows, before)
    return before


def rng_get(rng: Any) -> RngState:
    state = rng_reserve(rng, 0)
    key = b"".join(word.to_bytes(4, "little") for word in state.key)
    return RngState(key, state.rounds, state.row, state.drawn, state.spawned)


def rng_spawn(rng: Any) -> bytes:
    key = ffi.new("uint8_t[32]")
    lib.py_rng_spawn(rng, key)
    return bytes(key)


def deal(rng: Any, deck: int, sizes: bytes) -> Any:
    out = ffi.new("uint64_t[]", len(sizes))
    lib.py_deal(rng, deck, sizes, len(sizes), out)
    return ffi.unpack(out, len(sizes))


def shuffle_indices(rng: Any, count: int) -> Any:
    out = ffi.new("uint32_t[]", count)
    lib.py_shuffle_indices(rng_reserve(rng, 1), out, count)
    return memoryview(ffi.buffer(out)).cast("I")
