"""Lists and generators as their pickles hold them. docs/randomness.md specifies the layout."""

from struct import Struct
from zlib import adler32

from .. import frozen
from ..constants import (
    BAD_ARGUMENT,
    CODES,
    GROWS,
    IS_READ_ONLY,
    IS_SORTED,
    IS_UNIQUE,
    MAX_CARDS,
    OK,
    PACKED_FORMAT,
    ROUNDS,
)
from ..records import Recipe
from .cardlist import List, list_copy, list_init, list_snapshot
from .rng import Rng, rng_get, rng_set

_CHECKSUM = Struct("<I")
_VERSIONS = Struct("<2I").pack(PACKED_FORMAT, frozen.VERSION)
_RNG = Struct("<I32s3Q")
_LIST = Struct("<i9I")


def _sealed(body: bytes) -> bytes:
    return _CHECKSUM.pack(adler32(_VERSIONS + body)) + _VERSIONS + body


def _body_of(packed: bytes) -> bytes:
    """What was sealed, or nothing if the versions or the checksum are wrong."""
    body = packed[_CHECKSUM.size + len(_VERSIONS) :]
    return body if _sealed(body) == packed else b""


def _packed_rng(key: bytes, rounds: int, *counters: int) -> bytes:
    return _sealed(_RNG.pack(rounds, key, *counters))


def rng_pack(rng: Rng) -> bytes:
    return _packed_rng(*rng_get(rng))


def rng_unpack(rng: Rng, packed: bytes, size: int) -> int:
    """Sets the generator from what `rng_pack` gave. If that is damaged, this is BAD_ARGUMENT."""
    if len(body := _body_of(packed[:size])) != _RNG.size:
        return BAD_ARGUMENT
    rounds, key, *counters = _RNG.unpack(body)
    if rounds not in ROUNDS:
        return BAD_ARGUMENT
    rng_set(rng, key, rounds, *counters)
    return OK


def list_pack(self: List, rng: Rng | None) -> bytes:
    """The list and then, if there is one, the generator at the same moment."""
    copy = List()
    state = list_copy(self, copy) if rng is None else list_snapshot(self, copy, rng)
    built, *options = copy.recipe
    parts = copy.cards, built, copy.tray
    settings = copy.capacity, copy.flags, copy.persistent, copy.ephemeral
    packed = _sealed(_LIST.pack(*settings, *options, *map(len, parts)) + b"".join(parts))
    return packed if isinstance(state, int) else packed + _packed_rng(*state)


def list_unpack(self: List, has_tray: bool, packed: bytes, size: int) -> int:
    """Makes the list new, from what `list_pack` gave without a generator; or else BAD_ARGUMENT."""
    if len(body := _body_of(packed[:size])) < _LIST.size:
        return BAD_ARGUMENT
    capacity, flags, persistent, ephemeral, *rest = _LIST.unpack_from(body)
    shuffled, burn, behind_cut, *lengths = rest
    codes, in_list, in_recipe = body[_LIST.size :], lengths[0], lengths[1]
    cards, built, tray = codes[:in_list], codes[in_list:][:in_recipe], codes[in_list + in_recipe :]
    is_sound = (
        sum(lengths) == len(codes)
        and max(lengths) <= MAX_CARDS
        and GROWS <= capacity <= MAX_CARDS
        and flags <= IS_READ_ONLY | IS_UNIQUE | IS_SORTED
        and shuffled <= 1
        and max(burn, behind_cut) <= len(built)
        and (has_tray or not (burn or tray))
        and max(cards + built + tray[burn:], default=0) < CODES
        and max(tray, default=0) <= CODES  # which marks a burned card that was put back
    )
    fresh = List()
    if not is_sound or list_init(fresh, capacity, has_tray, flags, cards, len(cards)) != OK:
        return BAD_ARGUMENT
    fresh.persistent, fresh.ephemeral, fresh.tray = persistent, ephemeral, tray
    fresh.recipe = Recipe(built, bool(shuffled), burn, behind_cut)
    return list_copy(fresh, self)
