"""Lists and generators as their pickles hold them. The twin documents each function."""

from typing import Any

from . import common
from .cardlist import BUFFER_BYTES, codes_from
from .common import ffi, lib

list_unpack = lib.py_list_unpack


def rng_pack(rng: Any) -> Any:
    return codes_from(lib.py_rng_pack, rng)


def rng_unpack(rng: Any, packed: bytes, size: int) -> Any:
    return lib.py_rng_unpack(common.backend, rng, packed, size)


def list_pack(cards: Any, rng: Any) -> Any:
    return codes_from(lib.py_list_pack, cards, rng or ffi.NULL, BUFFER_BYTES)
