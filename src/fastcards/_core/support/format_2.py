"""Reads the bytes that the pickles of release 1.2 hold. See docs/stored-formats.md."""

from struct import Struct
from typing import Any
from zlib import adler32

_HEADER = Struct("<3I")
_RNG = Struct("<I32s3Q")
_LIST = Struct("<i9I")
_VERSIONS = (2, 1)  # of the format and of the stream

_READ_ONLY, _UNIQUE, _SORTED = 1, 2, 4
_PUT_BACK = bytes([64])  # in the place of a burned card


def fields_of(packed: bytes, kind: str) -> dict[str, Any]:
    """The fields that `to_state` would have given. A deck's Rng is left as bytes."""
    if kind == "Rng":
        rounds, key, *counters = _RNG.unpack(_checked_body(packed))
        by_name = zip(("row", "drawn", "spawned"), map(str, counters), strict=True)
        return {"key": key.hex(), "rounds": rounds, **dict(by_name)}

    capacity, flags, persistent, ephemeral, *rest = _LIST.unpack_from(packed, _HEADER.size)
    shuffled, burn, behind_cut, in_list, in_recipe, in_record = rest
    size = _HEADER.size + _LIST.size + in_list + in_recipe + in_record
    codes, rng = _checked_body(packed[:size])[_LIST.size :], packed[size:]
    record = codes[in_list + in_recipe :]
    return {
        "cards": _text(codes[:in_list]),
        "capacity": None if capacity < 0 else capacity,
        "readonly": bool(flags & _READ_ONLY),
        "unique": bool(flags & _UNIQUE),
        "sorted": bool(flags & _SORTED),
        "flags": persistent,
        "ephemeral_flags": ephemeral,
        "built": _text(codes[in_list : in_list + in_recipe]),
        "shuffled": bool(shuffled),
        "burn": burn,
        "burned": _text(record[:burn].replace(_PUT_BACK, b"")),
        "dealt": _text(record[burn:]),
        "behind_cut": behind_cut,
        "rng": rng or None,
    }


def _checked_body(packed: bytes) -> bytes:
    checksum, *versions = _HEADER.unpack_from(packed)
    if checksum != adler32(packed[4:]) or tuple(versions) != _VERSIONS:
        raise ValueError("its checksum or its versions do not match")
    return packed[_HEADER.size :]


def _text(codes: bytes) -> str:
    return " ".join("YL23456789TJQKAZ"[code % 16] + "cdhs"[code // 16] for code in codes)
