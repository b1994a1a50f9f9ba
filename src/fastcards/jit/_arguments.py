"""Checks the types of arguments, and gives what the table of C functions takes.

Each function has two forms. Python runs the plain one. Numba calls the overload with the types of
the arguments, so that a wrong type is refused as the caller is compiled.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numba import types
from numba.core.errors import TypingError
from numba.extending import overload, register_jitable
from numba.np.numpy_support import as_dtype

from .._random.rng import Rng
from .._support.checks import as_int
from .._support.errors import BadTypeError, BadValueError
from . import _table
from ._rng_type import RngType

_NOT_AN_RNG = "rng must be a fastcards.Rng, not {}"
_NOT_AN_ARRAY = "{} must be a {}one-dimensional array of {}, not {}"
_HAS_GAPS = "the items of an array must lie side by side; copy a slice that has a step"


def generator_of(rng: Rng) -> int:
    if not isinstance(rng, Rng):
        raise BadTypeError(_NOT_AN_RNG.format(type(rng).__name__))
    return int(_table.rng_of(rng))


@overload(generator_of, strict=False)
def _compile_generator_of(rng: Any) -> Any:
    if not isinstance(rng, RngType):
        raise TypingError(_NOT_AN_RNG.format(rng))
    return lambda rng: rng._generator_address


def as_uint64(number: Any, name: str) -> int:
    """A negative number keeps its bits, since Numba holds most integers as int64."""
    whole = as_int(number, name)
    if not -(2**63) <= whole < 2**64:
        raise BadValueError(f"{name} must fit in 64 bits")
    return whole % 2**64


@overload(as_uint64, strict=False, prefer_literal=True)
def _compile_as_uint64(number: Any, name: Any) -> Any:
    if not isinstance(name, types.Literal):
        return None
    if not isinstance(number, types.Integer):
        raise TypingError(f"{name.literal_value} must be an integer, not {number}")
    return lambda number, name: np.uint64(number)


def address_of(array: Any, name: str, dtype: str, is_written: bool) -> int:
    is_array = isinstance(array, np.ndarray)
    fits = is_array and array.ndim == 1 and array.dtype == dtype and array.flags.aligned
    if not fits or (is_written and not array.flags.writeable):
        given = type(array).__name__
        if is_array:
            access = "" if array.flags.writeable else "read-only "
            given = f"a {access}{array.ndim}-dimensional array of {array.dtype}"
        raise BadTypeError(_NOT_AN_ARRAY.format(name, "writable " * is_written, dtype, given))
    return int(_address_if_contiguous(array))


@overload(address_of, strict=False, prefer_literal=True)
def _compile_address_of(array: Any, name: Any, dtype: Any, is_written: Any) -> Any:
    if not isinstance(name, types.Literal):
        return None
    name, dtype, is_written = name.literal_value, dtype.literal_value, is_written.literal_value
    is_array = isinstance(array, types.Array)
    fits = is_array and array.ndim == 1 and as_dtype(array.dtype) == dtype and array.aligned
    if not fits or (is_written and not array.mutable):
        raise TypingError(_NOT_AN_ARRAY.format(name, "writable " * is_written, dtype, array))
    return lambda array, name, dtype, is_written: _address_if_contiguous(array)


@register_jitable
def _address_if_contiguous(array: Any) -> Any:
    if len(array) > 1 and array.strides[0] != array.itemsize:
        raise BadValueError(_HAS_GAPS)
    return array.ctypes.data
