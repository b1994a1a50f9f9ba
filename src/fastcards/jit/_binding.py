"""Binds the C core to Numba: its functions, the Rng type, and the checks of arguments."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from ctypes import CFUNCTYPE, PYFUNCTYPE, c_int, c_int64, c_size_t, c_uint64, c_void_p, py_object
from typing import Any

import numpy as np
from llvmlite import ir
from llvmlite.binding import add_symbol
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.core.typing.ctypes_utils import from_ctypes
from numba.extending import (
    NativeValue,
    box,
    make_attribute_wrapper,
    models,
    overload,
    register_jitable,
    register_model,
    typeof_impl,
    unbox,
)
from numba.np.numpy_support import as_dtype

from .. import _c_api
from .._core.random.rng import Rng
from .._core.support.checks import as_int
from .._core.support.errors import BadTypeError, BadValueError

# The table of functions ---------------------------------------------------------------------------
# The table of include/fastcards_api.h, as functions that Python and compiled code can call.


REFUSED = -1
_CAPSULE_NAME = b"fastcards._c_api.table"
_Address = c_size_t  # Numba gives an array's address as an integer.


class _Api(ctypes.Structure):
    _fields_ = (
        ("version", c_int),
        ("rng_of", PYFUNCTYPE(_Address, py_object)),
        ("shuffle", CFUNCTYPE(c_int, _Address, c_size_t, _Address)),
        ("below", CFUNCTYPE(c_int64, c_uint64, _Address)),
        ("choice", CFUNCTYPE(c_int, c_uint64, _Address)),
        ("count", CFUNCTYPE(c_int, c_uint64)),
        ("evaluate", CFUNCTYPE(c_int, c_uint64)),
        ("deal", CFUNCTYPE(c_int, c_uint64, _Address, c_size_t, _Address, _Address)),
    )


_open_capsule = PYFUNCTYPE(c_void_p, py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)
_api = _Api.from_address(_open_capsule(_c_api.table, _CAPSULE_NAME))


def _add_symbol(name: str) -> str:
    """Tells the compiler of a function. Code that calls it by name, not address, can be cached."""
    symbol = f"fastcards_api_{name}"
    add_symbol(symbol, ctypes.cast(getattr(_api, name), c_void_p).value)
    return symbol


def _function(name: str) -> Callable[..., int]:
    """One function of the table. Python calls it through ctypes, and compiled code directly."""
    c_function = getattr(_api, name)
    signature = from_ctypes(c_function.restype)(*map(from_ctypes, c_function.argtypes))
    external = types.ExternalFunction(_add_symbol(name), signature)

    def call(*arguments: Any) -> Any:
        return c_function(*arguments)

    def compiled_call(*arguments: Any) -> Any:
        return external(*arguments)

    call.__qualname__ = compiled_call.__qualname__ = f"call_{name}"
    overload(call, strict=False)(lambda *arguments: compiled_call)
    return call


RNG_OF_SYMBOL = _add_symbol("rng_of")
rng_of = _api.rng_of
shuffle = _function("shuffle")
below = _function("below")
choice = _function("choice")
count = _function("count")
evaluate = _function("evaluate")
deal = _function("deal")


# The Rng type -------------------------------------------------------------------------------------
# Teaches Numba to pass an Rng into compiled code and out again.
#
# Compiled code holds the Rng itself, and works on the generator inside it. Nothing is copied, so
# Python goes on from wherever compiled code left off, even after an exception.


class RngType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="fastcards.Rng")


@typeof_impl.register(Rng)
def _type_of_rng(rng: Rng, context: object) -> RngType:
    return RngType()


@register_model(RngType)
class _RngModel(models.StructModel):
    def __init__(self, manager: object, rng_type: RngType) -> None:
        members = [
            ("generator", types.uintp),
            ("rng", types.pyobject),
            ("meminfo", types.MemInfoPointer(types.voidptr)),  # keeps `rng` alive
        ]
        super().__init__(manager, rng_type, members)


make_attribute_wrapper(RngType, "generator", "_generator_address")


@unbox(RngType)
def _from_python(rng_type: RngType, rng: Any, call: Any) -> Any:
    builder = call.builder
    signature = ir.FunctionType(cgutils.voidptr_t, [call.pyapi.pyobj])
    rng_of = cgutils.get_or_insert_function(builder.module, signature, RNG_OF_SYMBOL)
    generator = builder.call(rng_of, [rng])

    native = cgutils.create_struct_proxy(rng_type)(call.context, builder)
    native.generator = builder.ptrtoint(generator, cgutils.intp_t)
    native.rng = rng
    with builder.if_then(cgutils.is_not_null(builder, generator)):
        native.meminfo = call.pyapi.nrt_meminfo_new_from_pyobject(generator, rng)
    return NativeValue(native._getvalue(), is_error=cgutils.is_null(builder, generator))


@box(RngType)
def _to_python(rng_type: RngType, value: Any, call: Any) -> Any:
    rng = cgutils.create_struct_proxy(rng_type)(call.context, call.builder, value=value).rng
    call.pyapi.incref(rng)
    call.context.nrt.decref(call.builder, rng_type, value)
    return rng


# Arguments ----------------------------------------------------------------------------------------
# Checks the types of arguments, and gives what the table of C functions takes.
#
# Each function has two forms. Python runs the plain one. Numba calls the overload with the types of
# the arguments, so that a wrong type is refused as the caller is compiled.


_NOT_AN_RNG = "rng must be a fastcards.Rng, not {}"
_NOT_AN_ARRAY = "{} must be a {}one-dimensional array of {}, not {}"
_HAS_GAPS = "the items of an array must lie side by side; copy a slice that has a step"


def generator_of(rng: Rng) -> int:
    if not isinstance(rng, Rng):
        raise BadTypeError(_NOT_AN_RNG.format(type(rng).__name__))
    return int(rng_of(rng))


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
