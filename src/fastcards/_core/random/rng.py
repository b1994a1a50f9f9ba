"""Rng: seeds, the process's own generator, and new keys after a fork."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from operator import index
from typing import TYPE_CHECKING, Any, Self, SupportsIndex, TypeAlias
from weakref import WeakValueDictionary

from ..backend import core
from ..backend.constants import ROUNDS, ROWS_PER_GENERATOR, WORD_BITS
from ..backend.records import RngState
from ..backend.shortcuts import provide, shortcut
from ..support import saved_state
from ..support.checks import as_int, checked_int, short_repr
from ..support.errors import BadTypeError, BadValueError
from ..support.saved_state import Fields, State

if TYPE_CHECKING:
    import random

    import numpy as np

    Seed: TypeAlias = (
        SupportsIndex | str | bytes | random.Random | np.random.Generator | np.random.SeedSequence
    )
    RngLike: TypeAlias = "Rng | Seed | None"
else:
    Seed = RngLike = Any

MAX_CHILDREN = 1_000_000
_KEY_BYTES = 32
_WORD_VALUES = 2**WORD_BITS
_COUNTERS = ("row", "drawn", "spawned")

_unseeded: WeakValueDictionary[int, Rng] = WeakValueDictionary()
"""The generators that take a new key in a forked child, by `id`: a subclass may redefine `==`."""


class Rng(saved_state.Saved, core.RngHolder):
    """A ChaCha generator with 8, 12 or 20 rounds and a 256-bit key.

    A seed is an int of any size, str or bytes. A NumPy Generator or SeedSequence, or a
    random.Random, gives a key. Without a seed, the key comes from the operating system.
    """

    __slots__ = ("__weakref__", "_restored_at")
    _kind = "Rng"

    def __init__(self, seed: Seed | None = None, *, rounds: int = 8) -> None:
        if (rounds := as_int(rounds, "rounds")) not in ROUNDS:
            raise BadValueError(f"rounds must be 8, 12 or 20, not {short_repr(rounds)}")
        self._set(_key_from(seed), rounds)
        if seed is None:
            _unseeded[id(self)] = self

    def _set(self, key: bytes, rounds: int, row: int = 0, drawn: int = 0, spawned: int = 0) -> Self:
        self._allocate()
        core.rng_set(self._generator, key, rounds, row, drawn, spawned)
        return self

    @property
    def rounds(self) -> int:
        """The number of ChaCha rounds."""
        return core.rng_get(self._generator).rounds

    @shortcut
    def below(self, n: int) -> int:
        """A uniform integer from 0 to `n` - 1, for any positive `n`."""
        return below(self._generator, n if type(n) is int and n > 0 else checked_int(n, "n", 1))

    def skip(self, rows: int) -> None:
        """Passes over `rows` shuffles or deals, in constant time."""
        core.rng_reserve(self._generator, checked_int(rows, "rows", 0, 2**64 - 1))

    def spawn(self, n: int) -> list[Rng]:
        """`n` new, independent generators. A later call gives others."""
        n, rounds = checked_int(n, "n", 0, MAX_CHILDREN), self.rounds
        reserved = core.rng_reserve_children(self._generator, n)
        try:
            keys = (core.child_key(reserved, number) for number in range(n))
            children = [Rng.__new__(Rng)._set(key, rounds) for key in keys]
            self._hand_down_seeding(children)
            return children
        except BaseException:
            core.rng_give_back(self._generator, reserved, 0, n)
            raise

    def _hand_down_seeding(self, heirs: list[Any]) -> None:
        """The children and copies of an unseeded generator are unseeded too."""
        if id(self) in _unseeded:
            _unseeded.update({id(heir): heir for heir in heirs})

    def __repr__(self) -> str:
        state = core.rng_get(self._generator)
        return f"<{type(self).__name__}: ChaCha{state.rounds} at row {state.row}>"

    def _saved_fields(self) -> State:
        state = core.rng_get(self._generator)
        # Counters are text, since JSON numbers lose digits past 2**53 in many languages.
        counters = {name: str(getattr(state, name)) for name in _COUNTERS}
        return {"key": state.key.hex(), "rounds": state.rounds} | counters

    def _restore(self, fields: Fields) -> None:
        key, rounds = bytes.fromhex(fields.take("key", str)), fields.take("rounds", int)
        if len(key) != _KEY_BYTES or rounds not in ROUNDS:
            raise ValueError("the key must have 64 digits, and the rounds be 8, 12 or 20")
        counters = [
            checked_int(int(fields.take(name, str)), name, 0, 2**64 - 1) for name in _COUNTERS
        ]
        self._set(key, rounds, *counters)

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        super().__setstate__(saved)
        self._note_restored()

    def _note_restored(self) -> None:
        saved_state.set_attributes(self, {"_restored_at": core.rng_get(self._generator)})

    def _move_if_just_restored(self, seen: RngState) -> None:
        """Goes to where a deck or pile saw this generator, when the two were saved together."""
        restored_at = getattr(self, "_restored_at", None)
        if restored_at is None or restored_at == seen:
            return
        is_unused_since = core.rng_get(self._generator) == restored_at
        if is_unused_since and restored_at.key == seen.key:
            self._set(*seen)._note_restored()

    def __copy__(self) -> Self:
        return self._copied_into(core.RngHolder.__new__(type(self)), lambda state: state)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        copy = memo[id(self)] = core.RngHolder.__new__(type(self))
        return self._copied_into(copy, lambda state: deepcopy(state, memo))

    def _copied_into(self, copy: Self, copy_state: Callable[[Any], Any]) -> Self:
        if type(self) is Rng:
            copy._set(*core.rng_get(self._generator))._note_restored()
        else:  # A subclass may save its state in its own way.
            copy.__setstate__(copy_state(self.__getstate__()))
        self._hand_down_seeding([copy])
        return copy


def position_in(saved: State | bytes) -> RngState:
    """Where a generator was when this was saved."""
    return core.rng_get(Rng.__new__(Rng)._load(saved)._generator)


def saved_state_at(position: RngState) -> State:
    return Rng.__new__(Rng)._set(*position).to_state()


def _key_from(seed: Any) -> bytes:
    if seed is None:
        return os.urandom(_KEY_BYTES)
    if isinstance(seed, bool):
        raise BadTypeError(f"{seed} is no seed; write None for unpredictable cards, or a number")
    if isinstance(seed, str | bytes | bytearray) and not seed:
        raise BadValueError(
            "the seed is empty, as an unset variable is; write None for unpredictable cards"
        )
    if isinstance(seed, str):
        return _hashed(b"str:", str.encode(seed, "utf-8", "surrogatepass"))
    if isinstance(seed, bytes | bytearray):
        return _hashed(b"bytes:", seed)
    try:
        return _hashed(b"int:", b"%x" % index(seed))
    except TypeError:
        pass
    # Whoever passes one of these has imported its module already.
    standard, numpy = sys.modules.get("random"), sys.modules.get("numpy.random")
    if standard and isinstance(seed, standard.Random):
        return int.to_bytes(seed.getrandbits(8 * _KEY_BYTES), _KEY_BYTES, "little")
    if numpy and isinstance(seed, numpy.Generator):
        return _hashed(b"bytes:", seed.bytes(_KEY_BYTES))
    if numpy and isinstance(seed, numpy.SeedSequence):
        return _hashed(b"bytes:", seed.generate_state(8).astype("<u4").tobytes())
    if isinstance(seed, Rng):
        raise BadTypeError("an Rng is not a seed; use rng.spawn(1) or copy.copy(rng)")
    raise BadTypeError(
        "a seed is an int, str or bytes, a random.Random, or a NumPy Generator or SeedSequence; "
        f"not {short_repr(seed)}"
    )


def check_rng(rng: RngLike) -> None:
    """Refuses what is no `rng=` argument, without drawing from one that is."""
    if not (rng is None or isinstance(rng, Rng) or hasattr(rng, "random")):
        _key_from(rng)


def _hashed(kind: bytes, data: bytes | bytearray) -> bytes:
    from hashlib import sha256  # Slow to import, and unseeded programs never need it.

    return sha256(kind + data).digest()


def below(generator: core.Rng, bound: int) -> int:
    """Multiply-and-reject, on as many words as `bound` needs."""
    if bound <= _WORD_VALUES:
        return core.rng_below(generator, bound)
    words = ((bound - 1).bit_length() + WORD_BITS - 1) // WORD_BITS
    return core.rng_below_big(generator, bound, words)


PROCESS_RNG = Rng()
provide("Rng", Rng)
provide("process_rng", PROCESS_RNG)


def rng_of(rng: RngLike) -> Rng:
    """The generator that an `rng=` argument means. Call it last: it may draw from the argument."""
    if rng is None:
        return PROCESS_RNG
    return rng if isinstance(rng, Rng) else Rng(rng)


def generator_of(rng: RngLike) -> core.Rng:
    return rng_of(rng)._generator


def reserve_rows(rng: RngLike, count: int) -> core.Rows:
    """Takes the next rows of the generator that an `rng=` argument means. Call it last."""
    return core.rng_reserve(generator_of(rng), count)


@contextmanager
def one_row(generator: core.Rng) -> Iterator[core.Rows]:
    """Takes the next row, and gives it back if the block fails."""
    reserved = core.rng_reserve(generator, 1)
    try:
        yield reserved
    except BaseException:
        core.rng_give_back(generator, reserved, 1, 0)
        raise


class RewindOnError:
    """If its block fails, this gives back the one row or number that it took from a generator.

    If more has been taken meanwhile, as by another thread, the generator stays where it is.
    """

    __slots__ = ("_generator", "_mark")

    def __init__(self, rng: Rng) -> None:
        self._generator = rng._generator

    def __enter__(self) -> None:
        self._mark = core.rng_mark(self._generator)

    def __exit__(self, error_type: object, error: object, traceback: object) -> None:
        if error_type is not None:
            core.rng_undo_draw(self._generator, self._mark)


def row_generator(purpose: bytes, reserved: core.Rows, number: int) -> Rng:
    """A generator made from the key of some reserved rows, and a `number`, such as a row's.

    It is independent of the rows' own words, which failed attempts may have spent.
    """
    state = core.state_of(reserved)
    digest = _hashed(purpose, state.key + (number % ROWS_PER_GENERATOR).to_bytes(8))
    return Rng(int.from_bytes(digest), rounds=state.rounds)


def _rekey_after_fork() -> None:
    core.after_fork()
    for rng in list(_unseeded.values()):
        rng._set(os.urandom(_KEY_BYTES), rng.rounds)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_rekey_after_fork)
