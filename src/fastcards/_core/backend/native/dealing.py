"""Shuffles and deals in C. The twin documents each function."""

from typing import Any

from . import common
from .common import codes_in, ffi, kernel_result, lib, masks_in

random_subset = lib.py_random_subset

_MAX_INDICES_IN_THIS_THREAD = 2**23


def shuffles(reserved: Any, start: int, stop: int, cards: bytes, top: int, out: Any) -> None:
    status = lib.py_shuffles(
        common.backend, reserved, start, stop, cards, len(cards), top, codes_in(out)
    )
    kernel_result(status)


def permutations(reserved: Any, start: int, stop: int, size: int, top: int, out: Any) -> None:
    pile, rows = ffi.new("uint32_t[]", size), ffi.from_buffer("uint16_t[]", out)
    lib.py_permutations(reserved, start, stop, size, top, pile, rows)


def deals(reserved: Any, start: int, stop: int, deck: int, sizes: bytes, out: Any) -> None:
    status = lib.py_deals(
        common.backend, reserved, start, stop, deck, sizes, len(sizes), masks_in(out)
    )
    kernel_result(status)


def deal(rng: Any, deck: int, sizes: bytes) -> Any:
    out = ffi.new("uint64_t[]", len(sizes))
    kernel_result(lib.py_deal(rng, deck, sizes, len(sizes), out))
    return ffi.unpack(out, len(sizes))


def shuffle_indices(reserved: Any, count: int) -> Any:
    out = ffi.new("uint32_t[]", count)
    if count <= _MAX_INDICES_IN_THIS_THREAD:
        lib.py_shuffle_indices(reserved, out, count)
    else:  # This thread only waits, and so hears Ctrl-C.
        from concurrent.futures import ThreadPoolExecutor  # Slow to import

        pool = ThreadPoolExecutor(1, "fastcards")
        done = pool.submit(lib.py_shuffle_indices, reserved, out, count)
        pool.shutdown(wait=False)
        done.result()
    return memoryview(ffi.buffer(out)).cast("I")
