"""Card lists in C. The twin documents each function."""

from functools import partial
from typing import Any

from ..constants import MAX_CARDS, PART_BUILT
from ..records import WHOLE, Recipe, RngState, Slice
from .common import ffi, lib, shortcuts
from .rng import state_of

ListHolder = shortcuts.ListHolder

list_init = lib.py_list_init
list_copy = lib.py_list_copy
list_slice = lib.py_list_slice
list_join = lib.py_list_join
list_settings = lib.py_list_settings
list_set_read_only = lib.py_list_set_read_only
list_set_unique = lib.py_list_set_unique
list_set_flag = lib.py_list_set_flag
list_replace = lib.py_list_replace
list_find = lib.py_list_find
list_exchange = lib.py_list_exchange
list_length = lib.py_list_length
list_count = lib.py_list_count
list_equal = lib.py_list_equal
list_hash = lib.py_list_hash
list_fill = lib.py_list_fill
list_fill_shuffled = lib.py_list_fill_shuffled
list_reverse = lib.py_list_reverse
list_sort = lib.py_list_sort
list_shuffle = lib.py_list_shuffle
list_get = lib.py_list_get
list_set = lib.py_list_set
list_append = lib.py_list_append
list_pop = lib.py_list_pop
list_pop_random = lib.py_list_pop_random
list_remove = lib.py_list_remove
list_cut_card_reached = lib.py_list_cut_card_reached
list_draw = lib.py_list_draw
list_reset = lib.py_list_reset
list_record = lib.py_list_record
list_cut = lib.py_list_cut
list_cut_at_random = lib.py_list_cut_at_random
list_put = lib.py_list_put
list_recycle = lib.py_list_recycle

# Borrowing a buffer is much quicker than allocating one, and a borrower has it to itself.
_spare_buffers: list[Any] = []
_unpack = ffi.unpack


def codes_from(function: Any, *arguments: Any) -> Any:
    """The codes that a C function writes to its last argument, or its status."""
    try:
        buffer = _spare_buffers.pop()
    except IndexError:
        buffer = ffi.new("char[]", MAX_CARDS)
    count = function(*arguments, buffer)
    result = count if count < 0 else _unpack(buffer, count)
    _spare_buffers.append(buffer)
    return result


_WHOLE = ffi.new("fc_slice *", WHOLE)[0]  # cffi is slow to convert a tuple.


def list_read(cards: Any, where: Slice) -> Any:
    return codes_from(lib.py_list_read, cards, _WHOLE if where is WHOLE else where, MAX_CARDS)


list_take = partial(codes_from, lib.py_list_take)
list_deal = partial(codes_from, lib.py_list_deal)


def list_read_part(cards: Any, part: int) -> Any:
    return codes_from(lib.py_list_read_part, cards, part, MAX_CARDS)


def list_snapshot(cards: Any, target: Any, rng: Any) -> RngState | int:
    position = ffi.new("fc_rng *")
    status: int = lib.py_list_snapshot(cards, target, rng, position)
    return status or state_of(position)


def list_refill(cards: Any, rng: Any) -> Any:
    return lib.py_list_refill(cards, rng or ffi.NULL)


def list_set_recipe(cards: Any, recipe: Recipe) -> Any:
    options = {"shuffled": recipe.shuffled, "burn": recipe.burn, "behind_cut": recipe.behind_cut}
    return lib.py_list_set_recipe(cards, recipe.cards, len(recipe.cards), options)


def list_recipe(cards: Any) -> Recipe:
    options = lib.py_list_recipe(cards)
    return Recipe(
        list_read_part(cards, PART_BUILT), options.shuffled, options.burn, options.behind_cut
    )
