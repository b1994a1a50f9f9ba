"""Runs a job in chunks, on any executor, with one answer for a seed."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future
from contextlib import closing
from copy import copy
from numbers import Number
from typing import Any, TypeVar

from ..support.checks import checked_int, short_repr
from ..support.errors import BadTypeError, BadValueError
from ..support.progress import progress_bar
from ..support.public import PACKAGE, publish
from ..support.saved_state import State
from .rng import Rng, RngLike, rng_of

T = TypeVar("T")

MAX_PENDING = 256
_RUN_ID_BYTES = 16
_WIDE_TYPES = {"b": "int64", "i": "int64", "u": "int64", "f": "float64"}
"""By the letter for a kind of NumPy type."""


def simulate(
    job: Callable[[Rng, int], T],
    n: int,
    *,
    rng: RngLike = None,
    chunk: int = 100_000,
    executor: Executor | None = None,
    progress: bool = False,
) -> T:
    """Calls `job(rng, count)` for each chunk of `n` trials, and adds up the results in order.

    Each chunk has a generator of its own, so the answer depends on the seed and on `chunk`, but not
    on the executor. Tuples and mappings add item by item, and all else with `+`.
    """
    n, chunk = checked_int(n, "n", 0, 2**63), checked_int(chunk, "chunk", 1)
    if not callable(job):
        raise BadTypeError(f"job must be a function of (rng, count), not {short_repr(job)}")
    if executor is not None and not isinstance(executor, Executor):
        raise BadTypeError(
            f"executor must be a concurrent.futures.Executor, not {short_repr(executor)}; "
            "for Dask, pass client.get_executor()"
        )
    [root] = rng_of(rng).spawn(1)
    # A state, not a generator: a chunk that is run again must start from the same place.
    chunks = (
        (root.spawn(1)[0].to_state(), min(chunk, n - done)) for done in range(0, n or 1, chunk)
    )
    total: Any = None
    done = 0
    with (
        progress_bar(n, "trials", is_wanted=progress, at_once=True, leave=True) as show,
        closing(_results(job, chunks, executor)) as results,
    ):
        for result, count in results:
            total = _add(total, _widened(result)) if done else _widened(result)
            done += count
            show(done)
    return total  # type: ignore[no-any-return]


def _run(job: Callable[[Rng, int], T], state: State, count: int, run_id: str = "") -> tuple[T, int]:
    """Runs one chunk. `run_id` only makes the call differ from those of every other run.

    Dask takes equal calls for one task, whose result and cancellation they would then share.
    """
    result = job(Rng.from_state(state), count)
    if result is None:
        raise BadTypeError("the job returned None; it must return something to add up")
    return result, count


def _results(
    job: Callable[[Rng, int], T], chunks: Iterator[tuple[State, int]], executor: Executor | None
) -> Generator[tuple[T, int], None, None]:
    pending: deque[Future[tuple[T, int]]] = deque()
    run_id = os.urandom(_RUN_ID_BYTES).hex()
    try:
        for state, count in chunks:
            if executor is None:
                yield _run(job, state, count)
                continue
            pending.append(executor.submit(_run, job, state, count, run_id))
            while pending and (pending[0].done() or len(pending) == MAX_PENDING):
                yield _take_result(pending)
        while pending:
            yield _take_result(pending)
    finally:
        for future in pending:
            future.cancel()


def _take_result(pending: deque[Future[T]]) -> T:
    """The first future stays pending while we wait, so that Ctrl-C cancels it with the rest."""
    result = pending[0].result()
    pending.popleft()
    return result


def _tuple_like(model: tuple[Any, ...], items: Iterable[Any]) -> Any:
    return getattr(model, "_make", tuple)(items)


def _dict_like(mapping: Mapping[Any, Any]) -> dict[Any, Any]:
    return copy(mapping) if isinstance(mapping, dict) else dict(mapping)


def _widened(result: Any) -> Any:
    """The result with its arrays in 64 bits, since a narrower sum would wrap round or stall."""
    if isinstance(result, tuple):
        return _tuple_like(result, map(_widened, result))
    if isinstance(result, Mapping):
        widened = _dict_like(result)
        for key, value in result.items():
            widened[key] = _widened(value)
        return widened
    dtype = getattr(result, "dtype", None)
    wide_type = _WIDE_TYPES.get(getattr(dtype, "kind", ""))
    return result.astype(wide_type) if wide_type and result.dtype.itemsize < 8 else result


def _add(total: Any, result: Any) -> Any:
    if isinstance(total, tuple):
        if len(total) != len(result):
            raise BadValueError(f"the job returned {len(total)} values, and then {len(result)}")
        return _tuple_like(total, map(_add, total, result))
    if isinstance(total, Mapping):
        # Not Counter's own +, which drops counts that are not positive.
        merged = _dict_like(total)
        for key, value in result.items():
            merged[key] = _add(merged[key], value) if key in merged else value
        return merged
    if _is_array(total) or _is_array(result):
        _check_shapes(total, result)
    return total + result


def _is_array(value: Any) -> bool:
    return hasattr(value, "shape") and hasattr(value, "ndim")


def _check_shapes(total: Any, result: Any) -> None:
    """Refuses what `+` would broadcast, and so count more than once. A plain 0 adds nothing."""
    if any(isinstance(value, Number) and not value for value in (total, result)):
        return
    before, after = _shape_of(total), _shape_of(result)
    if before != after:
        raise BadValueError(
            f"the job returned an array of shape {before}, and then one of shape {after}; "
            "give them one shape, as minlength does for np.bincount"
        )


def _shape_of(value: Any) -> tuple[int, ...]:
    if isinstance(value, list | tuple):
        return (len(value), *_shape_of(value[0])) if value else (0,)
    return tuple(value.shape) if _is_array(value) else ()


publish(PACKAGE, simulate)
