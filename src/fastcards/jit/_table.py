"""The table of include/fastcards_api.h, as functions that Python and compiled code can call."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from ctypes import CFUNCTYPE, PYFUNCTYPE, c_int, c_int64, c_size_t, c_uint64, c_void_p, py_object
from typing import Any

from llvmlite.binding import add_symbol
from numba import types
from numba.core.typing.ctypes_utils import from_ctypes
from numba.extending import overload

from .. import _c_api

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
