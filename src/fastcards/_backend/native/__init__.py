"""The C core. Most functions are C's own; the rest only manage memory. The twin documents them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from ..constants import MAX_CARDS, PART_BUILT
from ..records import Recipe, RngState
from ._cffi import ffi as ffi  # type: ignore[import-not-found,unused-ignore]
from ._cffi import lib as lib

backend = 0
"""The fc_backend that bulk calls use."""

after_fork = lib.py_after_fork

rng_set = lib.py_rng_set
rng_below = lib.py_rng_below

list_length = lib.py_list_length
list_capacity = lib.py_list_capacity
list_flags = lib.py_list_flags
list_user_flags = lib.py_list_user_flags
list_set_read_only = lib.py_list_set_read_only
list_set_unique = lib.py_list_set_unique
list_set_flag = lib.py_list_set_flag
list_get = lib.py_list_get
list_count = lib.py_list_count
list_equal = lib.py_list_equal
list_hash = lib.py_list_hash
list_replace = lib.py_list_replace
list_pop = lib.py_list_pop
list_draw = lib.py_list_draw
list_pop_random = lib.py_list_pop_random
list_draw_random = lib.py_list_draw_random
list_append = lib.py_list_append
list_insert = lib.py_list_insert
list_extend = lib.py_list_extend
list_remove = lib.py_list_remove
list_truncate = lib.py_list_truncate
list_copy_from = lib.py_list_copy_from
list_exchange = lib.py_list_exchange
list_fill = lib.py_list_fill
list_fill_shuffled = lib.py_list_fill_shuffled
list_cut_card_reached = lib.py_list_cut_card_reached
list_reset = lib.py_list_reset
list_reverse = lib.py_list_reverse
list_sort = lib.py_list_sort
list_shuffle = lib.py_list_shuffle
list_shuffle_default = lib.py_list_shuffle_default

hand_get = lib.fc_hand_get
random_subset = lib.py_random_subset

_read, _deal, _unpack = lib.py_list_read, lib.py_list_deal, ffi.unpack

# Borrowing a buffer is much quicker than allocating one, and a borrower has it to itself.
_spare_buffers: list[Any] = []


class Backend(NamedTuple):
    """An entry of C's table of backends."""

    number: int
    name: str
    supported: bool


def list_backends() -> list[Backend]:
    """The backends of this build, slowest first."""
    found: list[Backend] = []
    while name := lib.py_backend_name(number := len(found)):
        found.append(Backend(number, ffi.string(name).decode(), lib.py_backend_supported(number)))
    return found


def take_recorded_kernel() -> str | None:
    """The backend of the last kernel that this thread ran, as the kernel itself recorded it."""
    name = lib.py_take_recorded_kernel()
    return ffi.string(name).decode() if name else None


def _owned(pointer: Any, free: Callable[..., None]) -> Any:
    if not pointer:
        raise MemoryError
    return ffi.gc(pointer, free)


def rng_new() -> Any:
    return _owned(lib.py_rng_new(), lib.py_rng_free)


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


def _owned_list(pointer: Any, rng: Any) -> Any:
    return _owned(pointer, lambda cards, _kept_alive=rng: lib.py_list_free(cards))


def list_new(capacity: int, has_tray: bool, rng: Any) -> Any:
    return _owned_list(lib.py_list_new(capacity, has_tray, rng), rng)


def list_copy(cards: Any, rng: Any) -> Any:
    return _owned_list(lib.py_list_copy(cards, rng), rng)


def _borrow_buffer() -> Any:
    try:
        return _spare_buffers.pop()
    except IndexError:
        return ffi.new("char[]", MAX_CARDS)


def list_read(cards: Any, part: int) -> Any:
    buffer = _borrow_buffer()
    codes = _unpack(buffer, _read(cards, part, buffer, MAX_CARDS))
    _spare_buffers.append(buffer)
    return codes


def list_set_recipe(cards: Any, recipe: Recipe) -> Any:
    options = {"shuffled": recipe.shuffled, "burn": recipe.burn, "behind_cut": recipe.behind_cut}
    return lib.py_list_set_recipe(cards, recipe.cards, len(recipe.cards), options)


def list_recipe(cards: Any) -> Recipe:
    options = lib.py_list_recipe(cards)
    return Recipe(list_read(cards, PART_BUILT), options.shuffled, options.burn, options.behind_cut)


def list_deal(cards: Any, count: int) -> Any:
    buffer = _borrow_buffer()
    status = _deal(cards, count, buffer)
    result = status if status < 0 else _unpack(buffer, count)
    _spare_buffers.append(buffer)
    return result


def hand_to_cards(hand: int) -> Any:
    out = ffi.new("char[64]")
    return ffi.unpack(out, lib.py_hand_to_cards(hand, out))


def deal(rng: Any, deck: int, sizes: bytes) -> Any:
    out = ffi.new("uint64_t[]", len(sizes))
    lib.py_deal(rng, deck, sizes, len(sizes), out)
    return ffi.unpack(out, len(sizes))


def shuffle_indices(rng: Any, count: int) -> Any:
    out = ffi.new("uint32_t[]", count)
    lib.py_shuffle_indices(rng_reserve(rng, 1), out, count)
    return memoryview(ffi.buffer(out)).cast("I")


def codes_in(array: Any) -> Any:
    return ffi.from_buffer("uint8_t[]", array)


def masks_in(array: Any) -> Any:
    return ffi.from_buffer("uint64_t[]", array)


def shuffles(reserved: Any, start: int, stop: int, cards: bytes, top: int, out: Any) -> None:
    lib.py_shuffles(backend, reserved, start, stop, cards, len(cards), top, codes_in(out))


def deals(reserved: Any, start: int, stop: int, deck: int, sizes: bytes, out: Any) -> None:
    lib.py_deals(backend, reserved, start, stop, deck, sizes, len(sizes), masks_in(out))


def hands_to_cards(hands: Any, width: int, out: Any) -> Any:
    return lib.py_hands_to_cards(masks_in(hands), len(hands), width, codes_in(out))


def hands_from_cards(cards: Any, width: int, out: Any) -> Any:
    return lib.py_hands_from_cards(codes_in(cards), len(out), width, masks_in(out))
