"""Generators in C, and the single deals that take one. The twin documents each function."""

import threading
from struct import pack, unpack
from typing import Any

from .. import native
from ..records import RngState
from .extension import ffi, lib, shortcuts

RngHolder = shortcuts.RngHolder

after_fork = lib.py_after_fork
rng_below = lib.py_rng_below
rng_give_back = lib.py_rng_give_back
random_subset = lib.py_random_subset

_MAX_INDICES_IN_THIS_THREAD = 2**20
_WAIT_SECONDS = 0.05  # On Windows, Ctrl-C is heard only between waits.


def rng_set(rng: Any, key: bytes, rounds: int, row: int, drawn: int, spawned: int) -> None:
    native.kernel_result(lib.py_rng_set(native.backend, rng, key, rounds, row, drawn, spawned))


def rng_reserve(rng: Any, rows: int) -> Any:
    before = ffi.new("fc_rng *")
    lib.py_rng_reserve(rng, rows, before)
    return before


def rng_reserve_children(rng: Any, children: int) -> Any:
    before = ffi.new("fc_rng *")
    lib.py_rng_reserve_children(rng, children, before)
    return before


def child_key(reserved: Any, number: int) -> bytes:
    key = ffi.new("uint8_t[32]")
    lib.py_child_key(reserved, number, key)
    return bytes(key)


def state_of(reserved: Any) -> RngState:
    key = pack("<8I", *reserved.key)
    return RngState(key, reserved.rounds, reserved.row, reserved.drawn, reserved.spawned)


def rng_get(rng: Any) -> RngState:
    return state_of(rng_reserve(rng, 0))


def rng_below_big(rng: Any, bound: int, words: int) -> int:
    layout, size, bits = f"<{words}I", 4 * words, 32 * words
    values = 1 << bits
    # A bound of exactly `values` does not fit. It goes as 0, which gives the same low part.
    bound_words = unpack(layout, (bound % values).to_bytes(size, "little"))
    least_fair = unpack(layout, (values % bound).to_bytes(size, "little"))
    draw, scratch = ffi.new("uint32_t[]", words), ffi.new("uint32_t[]", words)
    lib.py_rng_fair_draw(rng, words, bound_words, least_fair, draw, scratch)
    return int.from_bytes(pack(layout, *draw), "little") * bound >> bits


def deal(rng: Any, deck: int, sizes: bytes) -> Any:
    out = ffi.new("uint64_t[]", len(sizes))
    native.kernel_result(lib.py_deal(rng, deck, sizes, len(sizes), out))
    return ffi.unpack(out, len(sizes))


def shuffle_indices(reserved: Any, count: int) -> Any:
    out = ffi.new("uint32_t[]", count)
    if count <= _MAX_INDICES_IN_THIS_THREAD:
        lib.py_shuffle_indices(reserved, out, count)
    else:
        _call_aside(lib.py_shuffle_indices, reserved, out, count)
    return memoryview(ffi.buffer(out)).cast("I")


def _call_aside(function: Any, *arguments: Any) -> None:
    """Makes a long call to C in another thread, so that this one can hear Ctrl-C."""
    thread = threading.Thread(target=function, args=arguments, name="fastcards")
    try:
        thread.start()
    except RuntimeError:  # The system will not give another thread.
        function(*arguments)
    while thread.is_alive():
        thread.join(_WAIT_SECONDS)
