"""Measures and conversions of arrays of masks, in C. The twin documents each function."""

from functools import lru_cache
from typing import Any

from . import common
from .common import codes_in, ffi, kernel_result, lib, masks_in

_INTEGERS_BY_SIZE = {1: lib.FC_INT8, 2: lib.FC_INT16, 4: lib.FC_INT32, 8: lib.FC_INT64}


@lru_cache(maxsize=512)
def _sets(weights: tuple[tuple[int, float], ...]) -> Any:
    return ffi.new("fc_weighted_set[]", weights)


def totals(hands: Any, weights: tuple[tuple[int, float], ...], out: Any) -> None:
    number_type = lib.FC_FLOAT64 if out.dtype.kind == "f" else _INTEGERS_BY_SIZE[out.itemsize]
    sets, result = (_sets(weights), len(weights)), (number_type, ffi.from_buffer(out))
    kernel_result(lib.py_totals(common.backend, masks_in(hands), len(hands), *sets, *result))


def look_up_suits(hands: Any, table: Any, factors: tuple[int, ...], out: Any) -> None:
    sums = ffi.from_buffer("uint32_t[]", out)
    lib.fc_look_up_suits(masks_in(hands), len(hands), codes_in(table), factors, sums)


def one_hot(hands: Any, columns: bytes, out: Any) -> None:
    lib.fc_one_hot(masks_in(hands), len(hands), columns, len(columns), codes_in(out))
