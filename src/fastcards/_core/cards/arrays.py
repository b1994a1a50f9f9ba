"""NumPy, and the checks that an array passes before C may see it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from math import prod
from typing import Any

from ..backend import backend, core
from ..random.rng import RngLike, reserve_rows
from ..support import parallel
from ..support.checks import checked_int, short_repr
from ..support.errors import BadTypeError, BadValueError
from .hand import Hand, check_mask_type

try:
    import numpy as np
except ImportError as error:
    raise ImportError("arrays of cards need NumPy: install fastcards[numpy]") from error

from numpy.typing import ArrayLike, DTypeLike, NDArray

__all__ = ["ArrayLike", "Codes", "DTypeLike", "Masks", "NDArray", "np"]

Codes = NDArray[np.uint8]
Masks = NDArray[np.uint64]

CODE, MASK = np.dtype(np.uint8), np.dtype(np.uint64)

Input = tuple[NDArray[Any], DTypeLike | None]
"""An array, and the type in which C reads it; or None if only NumPy does."""

BLOCK = 2_048 if backend() == "python" else 16_384
"""Rows at a time for conversions: temporaries stay small, and Ctrl-C is heard."""


def allocate(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """An uninitialised array. A shape too large in any way is a MemoryError."""
    try:
        return np.empty(shape, dtype)
    except (ValueError, OverflowError, MemoryError):
        size = " x ".join(map(short_repr, shape))
        raise MemoryError(f"cannot allocate {size} values of {np.dtype(dtype)}") from None


def output(out: object, shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """A new array, or the caller's once it is sure to be safe to write."""
    if out is None:
        return allocate(shape, dtype)
    if not isinstance(out, np.ndarray):
        raise BadTypeError(f"out must be a NumPy array, not {short_repr(out)}")
    plain = np.asarray(out)  # A subclass could misreport any of what follows.
    if plain.dtype != np.dtype(dtype):
        raise BadTypeError(f"out must hold native {np.dtype(dtype)}, not {plain.dtype}")
    if plain.shape != shape:
        wanted = ", ".join(map(short_repr, shape))
        raise BadValueError(f"out must have the shape ({wanted}), not {plain.shape}")
    if not plain.flags.c_contiguous:
        raise BadValueError("out must be in C order, without gaps")
    if not plain.flags.aligned:
        raise BadValueError("out must be aligned")
    if not plain.flags.writeable:
        raise BadValueError("out must be writable")
    return plain.view()  # A view keeps its shape, and its base cannot be resized meanwhile.


def map_rows(
    fill: Callable[..., Any],
    inputs: Sequence[Input],
    shape: tuple[int, ...],
    dtype: DTypeLike,
    tail: tuple[int, ...] = (),
    *,
    refuse: Callable[[int], Exception] | None = None,
    out: NDArray[Any] | None = None,
    block: int = BLOCK,
) -> NDArray[Any]:
    """What every call on arrays does: makes a result of `shape + tail`, and fills it in blocks.

    Each input has the axes `shape`, and perhaps one more that is not empty. `fill(*runs, rows)`
    gets a flat run of each input, and writes those rows of the result. If there is a `refuse`,
    `fill` returns how many rows were good, and `refuse(offset)` gives the error for the next.
    """
    if out is None:
        result = allocate(shape + tail, dtype)
    else:
        result = output(out, shape + tail, dtype)
        inputs = [(a.copy() if np.may_share_memory(a, result) else a, kind) for a, kind in inputs]
    rows = result.reshape(prod(shape), *tail) if tail else result.ravel()
    count = len(rows)
    if count > block:
        runs = [blocks(array, kind, array.size // count * block) for array, kind in inputs]
        for start in range(0, count, block):
            some_rows = rows[start : start + block]
            done = fill(*[next(each)[1] for each in runs], some_rows)
            if refuse and done < len(some_rows):
                raise refuse(start + done)
    elif count:
        whole = []
        for array, kind in inputs:
            run = array if array.ndim == 1 else array.ravel()
            is_usual = run.dtype is kind and run.flags.carray  # Quicker than `_fit_for_c`'s test
            whole.append(run if is_usual else _fit_for_c(run, kind))
        done = fill(*whole, rows)
        if refuse and done < count:
            raise refuse(done)
    return result if out is None else out


def first_true(flags: NDArray[np.bool_]) -> int:
    """The index of the first flag that is set, or else their number."""
    index = int(flags.argmax())
    return index if flags[index] else len(flags)


def is_within(array: NDArray[Any], low: int, high: int) -> bool:
    """Whether every integer is from `low` to `high`."""
    if array.size > BLOCK:
        return bool(low <= array.min() and array.max() <= high)
    if not array.size:
        return True
    # These start several times sooner, but may copy the array.
    return bool(low <= array.item(array.argmin()) and array.item(array.argmax()) <= high)


def broadcast(masks: NDArray[Any], other: NDArray[Any], name: str) -> Sequence[NDArray[Any]]:
    """The two arrays in one shape. `name` is that of the other, for the message."""
    if masks.shape == other.shape:
        return masks, other
    try:
        both = np.broadcast(masks, other)
    except ValueError:
        raise BadValueError(
            f"masks of shape {masks.shape} and {name} of shape {other.shape} do not broadcast; "
            f"for one in each row of several hands, pass {name}[:, None]"
        ) from None
    spread = np.broadcast_to if both.size > BLOCK else _copy_to_shape
    return [
        each if each.shape == both.shape else spread(each, both.shape) for each in (masks, other)
    ]


def _copy_to_shape(array: NDArray[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    """For a small shape, this is quicker than a view."""
    copy = np.empty(shape, array.dtype)
    copy[...] = array
    return copy


def fill_rows(
    fill: Callable[[core.Rows, Any, int, int], Iterator[None] | None],
    n: int,
    width: int,
    dtype: DTypeLike,
    row_ns: float,
    rng: RngLike,
    threads: int | None,
    out: NDArray[Any] | None,
) -> NDArray[Any]:
    """What every call that deals does: checks common arguments, reserves `n` rows, fills them.

    `fill(reserved, result, start, stop)` writes some rows; see `parallel.Work` and `parallel.run`.
    """
    threads = parallel.check_threads(threads)
    n = checked_int(n, "n")
    result = output(out, (n, width), dtype)
    work = partial(fill, reserve_rows(rng, n), result)
    parallel.run(work, n if width else 0, row_ns, threads)
    return result if out is None else out


def as_array(values: Any, name: str) -> NDArray[Any]:
    """The values as a plain array. `name` is for the message."""
    try:
        return np.asarray(values)
    except ValueError:
        raise BadValueError(f"{name} must have rows of equal length") from None


def integers(values: Any, name: str) -> NDArray[Any]:
    """The values as an array of any integer type."""
    array = as_array(values, name)
    if array.size and array.dtype.kind not in "iu":
        raise BadTypeError(f"{name} must be integers, not {array.dtype}")
    return array


def as_masks(masks: Any) -> NDArray[Any]:
    """An array of 64-bit integers, from masks, Hands or Deals."""
    if type(masks) is np.ndarray and masks.dtype == MASK:
        return masks
    array = integers(masks if hasattr(masks, "__array__") else _nested_uint64(masks), "masks")
    if array.size:
        check_mask_type(array)
    if array.dtype.kind == "i" and array.size and array.min() < 0:
        raise BadValueError(f"the mask {place(int(array.argmin()), array.shape)} is negative")
    return array


def _nested_uint64(masks: Any) -> Any:
    """Nested lists with each mask a uint64. NumPy would turn a mix of large ints into floats."""
    if isinstance(masks, list | tuple):
        return [_nested_uint64(mask) for mask in masks]
    if isinstance(masks, Hand):
        return np.uint64(masks.mask)
    if isinstance(masks, int | np.integer):
        return np.uint64(Hand.from_mask(masks).mask)  # type: ignore[arg-type]
    if hasattr(masks, "__array__"):
        return as_masks(masks).astype(np.uint64)
    if hasattr(masks, "hands"):  # a bridge Deal
        return _nested_uint64(masks.hands)
    return masks


def place(offset: int, shape: tuple[int, ...]) -> str:
    """Where an element is, for a message."""
    row, *rest = map(int, np.unravel_index(offset, shape)) if shape else [0]
    return f"in row {row}" + "".join(f", column {index}" for index in rest)


def blocks(
    array: NDArray[Any], dtype: DTypeLike | None, size: int = BLOCK
) -> Iterator[tuple[int, NDArray[Any]]]:
    """The elements in C order, as aligned, native, contiguous runs, each with its offset.

    Without a `dtype` the runs are for NumPy's own use: they keep their type, and may have gaps.
    """
    if 0 < array.size <= size:
        yield 0, _fit_for_c(array.ravel(), dtype)
        return
    with suppress(ValueError):
        array = array.reshape(-1, copy=False)
    width = prod(array.shape[1:])
    for start in range(0, array.size, size):
        if array.ndim == 1:
            run = array[start : start + size]
        elif array.ndim == 2 and not array.strides[1] and not size % width:  # A broadcast column
            run = array[start // width : (start + size) // width, 0].repeat(width)
        elif width <= size:  # To copy whole rows is several times quicker than `flat`.
            first_row, skipped = divmod(start, width)
            rows = array[first_row : (start + size - 1) // width + 1]
            run = rows.reshape(-1)[skipped : skipped + size]
        else:
            run = array.flat[start : start + size]
        yield start, _fit_for_c(run, dtype)


def _fit_for_c(run: NDArray[Any], dtype: DTypeLike | None) -> NDArray[Any]:
    """The run itself if it is aligned, contiguous and of this native type, or else such a copy."""
    if dtype is None or (
        run.dtype == dtype and (flags := run.flags).aligned and flags.c_contiguous
    ):
        return run
    return np.array(run, dtype)


def map_masks(
    fill: Callable[[Masks, NDArray[Any]], object],
    masks: Any,
    dtype: DTypeLike,
    tail: tuple[int, ...] = (),
) -> NDArray[Any]:
    """`map_rows` for a caller's masks, of which none can be refused."""
    array = as_masks(masks)
    return map_rows(fill, [(array, MASK)], array.shape, dtype, tail)


def suit_fields(masks: Masks) -> NDArray[np.uint16]:
    """Each mask as its four 16-bit suits, clubs first."""
    return masks.astype("<u8", copy=False).view("<u2").reshape(-1, 4)
