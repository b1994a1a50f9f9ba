"""The shuffle of any sequence. The new order is built aside, so Ctrl-C leaves the old one."""

from __future__ import annotations

import sys
from array import array
from collections import deque
from collections.abc import Callable, MutableSequence, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from ..backend import core
from ..backend.shortcuts import shortcut
from ..random.rng import RngLike, generator_of
from ..support.checks import checked_int, short_repr
from ..support.errors import BadTypeError, BadValueError, ReadOnlyError
from .cardlist import CardList

if TYPE_CHECKING:
    from numpy.typing import NDArray
else:
    NDArray = Sequence  # so that the hints can be read without NumPy

MAX_ITEMS = 2**25
"""The longest sequence that `shuffle` takes."""

# Ctrl-C is heard between slices of at most this size.
_ITEMS_PER_SLICE = 2**16
_BYTES_PER_SLICE = 2**24


@shortcut
def shuffle(items: MutableSequence[Any] | NDArray[Any], rng: RngLike = None) -> None:
    """Shuffles any mutable sequence in place, or the rows of a NumPy array."""
    numpy = sys.modules.get("numpy")
    sequence: Any = items
    if isinstance(items, CardList):
        items.shuffle(rng)
    elif type(items) in (list, bytearray, array):
        sequence[:] = _prepare(_reordered_items, items, rng).new
    elif isinstance(items, deque) and type(items).__setitem__ is deque.__setitem__:
        _refill_deque(items, _prepare(_reordered_list, items, rng))
    elif isinstance(items, MutableSequence):
        _assign_one_by_one(items, _prepare(_reordered_list, items, rng))
    elif numpy and isinstance(items, numpy.ndarray) and sequence.ndim:
        if not sequence.flags.writeable:
            raise ReadOnlyError("the array is read-only")
        sequence[...] = _prepare(_reordered_rows, items, rng).new
    else:
        raise BadTypeError(f"only a mutable sequence can be shuffled, not {short_repr(items)}")


class _Prepared(NamedTuple):
    """A shuffle that is worked out, but not yet stored."""

    old: Any
    new: Any
    give_back_row: Callable[[], None]


def _prepare(
    reorder: Callable[[Any, Sequence[int]], tuple[Any, Any]], items: Any, rng: RngLike
) -> _Prepared:
    """`reorder(items, order)` returns the items as they are, and a copy in the new order."""
    count = checked_int(len(items), "the number of items to shuffle", 0, MAX_ITEMS)
    generator = generator_of(rng)
    reserved = core.rng_reserve(generator, 1)
    give_back_row = partial(core.rng_give_back, generator, reserved, 1, 0)
    try:
        old, new = reorder(items, core.shuffle_indices(reserved, count))
        return _Prepared(old, new, give_back_row)
    except BaseException:
        give_back_row()
        raise


def _reordered_list(items: Any, order: Sequence[int]) -> tuple[Any, Any]:
    return _reordered_items(list(items) if order else [], order)


def _reordered_items(items: Any, order: Sequence[int]) -> tuple[Any, Any]:
    old, new = items[:], items[:0]
    if len(old) != len(order):
        raise BadValueError("the sequence changed its length while it was being shuffled")
    for start in range(0, len(order), _ITEMS_PER_SLICE):
        new.extend([old[index] for index in order[start : start + _ITEMS_PER_SLICE]])
    return old, new


def _reordered_rows(rows: Any, order: Sequence[int]) -> tuple[Any, Any]:
    numpy = sys.modules["numpy"]
    indices = numpy.asarray(order, numpy.uint32)
    rows_that_fit = _BYTES_PER_SLICE // max(rows[:1].nbytes, 1)
    step = max(1, min(rows_that_fit, _ITEMS_PER_SLICE))
    if len(rows) <= step:
        return rows, rows[indices]
    new = numpy.empty_like(rows)
    for start in range(0, len(rows), step):
        new[start : start + step] = rows[indices[start : start + step]]
    return rows, new


def _refill_deque(items: deque[Any], prepared: _Prepared) -> None:
    """Each assignment to the middle of a deque would take linear time."""
    try:
        deque.clear(items)
        deque.extend(items, prepared.new)
    except BaseException:
        deque.clear(items)
        deque.extend(items, prepared.old)
        prepared.give_back_row()
        raise


def _assign_one_by_one(items: MutableSequence[Any], prepared: _Prepared) -> None:
    """For a sequence that may not take slices. If an assignment fails, the others are undone."""
    place = -1
    try:
        for place, item in enumerate(prepared.new):
            items[place] = item
    except BaseException:
        with suppress(Exception):  # The assignment that failed may fail again.
            for written in range(place + 1):
                items[written] = prepared.old[written]
        prepared.give_back_row()
        raise
