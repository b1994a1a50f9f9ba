"""Saved state, with versions and a checksum. It is plain JSON data, and a pickle holds it."""

from __future__ import annotations

import struct
from collections.abc import Callable
from functools import cache
from typing import Any, ClassVar, Self, TypeVar, cast

from ..backend import frozen
from .checks import check_length, short_repr
from .errors import CardsError, StateError
from .public import PACKAGE

FORMAT = 1
"""The next must be 3, since the pickles of release 1.2 had 2; see format_2.py."""
STREAM = frozen.VERSION

State = dict[str, Any]
T = TypeVar("T")


def checksum(state: State) -> str:
    """CRC-32 of the other fields, as compact JSON with sorted keys."""
    fields = dict(state)
    fields.pop("checksum", None)
    return f"{_crc_of_json()(fields):08x}"


@cache
def _crc_of_json() -> Callable[[State], int]:
    """These modules are slow to import, and an encoder is slow to make."""
    import json
    import zlib

    encode = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode
    return lambda fields: zlib.crc32(encode(fields).encode())


def copy_by_pickling(cls: type, *names: str) -> None:
    """Disables these methods on a user's subclass, so that `copy` uses its way of pickling."""
    for name in names:
        method = getattr(cls, name, None)
        if method and _is_ours(method) and not _is_ours(cls):
            setattr(cls, name, None)


def _is_ours(definition: Any) -> bool:
    return bool(definition.__module__.partition(".")[0] == PACKAGE)


def own_attributes(value: object) -> State:
    """What a user's subclass has added, in `__dict__` or in slots."""
    if _is_ours(type(value)):
        return {}
    plain: Any = object.__getstate__(value)
    attributes, slots = plain if isinstance(plain, tuple) else (plain, {})
    ours = {
        name
        for base in type(value).__mro__
        if _is_ours(base)
        for name in base.__dict__.get("__slots__", ())
    }
    return {**(attributes or {}), **{name: slots[name] for name in slots.keys() - ours}}


def set_attributes(value: object, attributes: State) -> None:
    """Restores what `own_attributes` gave, on a frozen dataclass too."""
    for name, attribute in attributes.items():
        object.__setattr__(value, name, attribute)


class Fields:
    """The fields of a state, each checked for its type as it is taken."""

    def __init__(self, state: State) -> None:
        self.state = state

    def take(self, name: str, kind: type[T], *other_kinds: type) -> T:
        if name not in self.state:
            raise ValueError(f"{name!r} is missing")
        value = self.state[name]
        if type(value) is not kind and type(value) not in other_kinds:
            raise ValueError(f"{name!r} must be {kind.__name__}, not {short_repr(value)}")
        return cast(T, value)

    def optional(self, name: str, kind: type[T], *other_kinds: type) -> T | None:
        """A field that must be present, but may be null."""
        if name in self.state and self.state[name] is None:
            return None
        return self.take(name, kind, *other_kinds)


class Saved:
    """`to_state`, `from_state` and pickling, for a class that can list and restore its fields."""

    __slots__ = ()
    _kind: ClassVar[str]

    def _saved_fields(self) -> State:
        raise NotImplementedError

    def _restore(self, fields: Fields) -> None:
        raise NotImplementedError

    def to_state(self) -> State:
        """Plain JSON data for `from_state`. It reveals all future cards, so keep it secret."""
        return self._sealed_state(self._saved_fields())

    @classmethod
    def from_state(cls, state: State) -> Self:
        """Rebuilds what `to_state` saved, under any backend."""
        if not isinstance(state, dict):
            raise StateError(
                f"state is a dict, as from to_state or json.loads; not {short_repr(state)}"
            )
        return cls.__new__(cls)._load(state)

    def _sealed_state(self, fields: State) -> State:
        """The fields, with the type, the versions and the checksum added."""
        state = {"type": self._kind, "format": FORMAT, "stream": STREAM} | fields
        return state | {"checksum": checksum(state)}

    def _load(self, state: State | bytes) -> Self:
        """Bytes are from a pickle of format 2."""
        try:
            if isinstance(state, bytes):
                from .format_2 import fields_of

                self._restore(Fields(fields_of(state, self._kind)))
            else:
                self._restore(self._verified(Fields(state)))
        except StateError:
            raise
        except (
            CardsError,
            ValueError,
            TypeError,
            LookupError,
            RecursionError,
            struct.error,
        ) as error:
            raise StateError(f"the saved {self._kind} is damaged: {error}") from None
        return self

    def _verified(self, fields: Fields) -> Fields:
        """The fields, once their versions, type and checksum have been checked."""
        _check_version("format", fields.take("format", int), FORMAT)
        _check_version("stream", fields.take("stream", int), STREAM)
        if (kind := fields.take("type", str)) != self._kind:
            raise StateError(f"the state is of a {short_repr(kind)}, not a {self._kind}")
        for value in fields.state.values():
            if isinstance(value, str):
                check_length(value)
        if fields.take("checksum", str) != checksum(fields.state):
            raise ValueError("its checksum does not match")
        return fields

    def __getstate__(self) -> tuple[Any, ...]:
        return Saved.to_state(self), own_attributes(self)

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        self._load(saved[0])
        set_attributes(self, saved[1])


def _check_version(name: str, version: int, known: int) -> None:
    if version > known:
        raise StateError(
            f"the state has {name} version {short_repr(version)}, newer than the {known} that "
            "this release knows; upgrade fastcards"
        )
    if version < 1:
        raise ValueError(f"there is no {name} version {short_repr(version)}")
