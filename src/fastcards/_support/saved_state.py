"""Saved state, with versions and a checksum: as plain JSON data, and packed for pickles."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, ClassVar, Self, TypeVar

from .._backend import frozen
from .._backend.constants import NO_MEMORY, PACKED_FORMAT
from .._backend.shortcuts import shortcut
from .checks import check_length, short_repr
from .errors import CardsError, StateError
from .public import PACKAGE

FORMAT = 1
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
    """Takes our quick ways to copy from a user's subclass, which may pickle in its own way."""
    for name in names:
        method = getattr(cls, name, None)
        if method and _is_ours(method) and not _is_ours(cls):
            setattr(cls, name, None)


def _is_ours(definition: Any) -> bool:
    return bool(definition.__module__.partition(".")[0] == PACKAGE)


def own_attributes(value: object) -> State:
    """What a user's subclass has added, in `__dict__` or in slots."""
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

    def take(self, name: str, kind: type[T]) -> T:
        if name not in self.state:
            raise ValueError(f"{name!r} is missing")
        value = self.state[name]
        if type(value) is not kind:
            raise ValueError(f"{name!r} must be {kind.__name__}, not {short_repr(value)}")
        return value

    def optional(self, name: str, kind: type[T]) -> T | None:
        """A field that must be present, but may be null."""
        if name in self.state and self.state[name] is None:
            return None
        return self.take(name, kind)


class Saved:
    """`to_state`, `from_state` and pickling, for a class that can list and restore its fields."""

    __slots__ = ()
    _kind: ClassVar[str]

    def _pack(self) -> bytes:
        raise NotImplementedError

    def _unpack(self, packed: bytes) -> int:
        """Returns the core's status."""
        raise NotImplementedError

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
        restored = cls.__new__(cls)
        restored._load(state)
        return restored

    def _sealed_state(self, fields: State) -> State:
        """The fields, with the type, the versions and the checksum added."""
        state = {"type": self._kind, "format": FORMAT, "stream": STREAM} | fields
        return state | {"checksum": checksum(state)}

    def _load(self, state: object) -> None:
        if not isinstance(state, dict):
            raise StateError(
                f"state is a dict, as from to_state or json.loads; not {short_repr(state)}"
            )
        try:
            self._restore(self._verified(Fields(state)))
        except StateError:
            raise
        except (CardsError, ValueError, TypeError, RecursionError) as error:
            raise StateError(f"the saved {self._kind} is damaged: {error}") from None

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

    def _load_pickled(self, saved: object) -> None:
        """Releases 1.0 and 1.1 pickled what `to_state` gives."""
        if not isinstance(saved, bytes):
            self._load(saved)
        elif (status := self._unpack(saved)) == NO_MEMORY:
            raise MemoryError
        elif status:
            raise self._why_unreadable(saved)

    def _why_unreadable(self, packed: bytes) -> StateError:
        """The versions are the two words after the checksum, in every format."""
        message = f"the pickled {self._kind} is damaged"
        for name, start, known in (("format", 4, PACKED_FORMAT), ("stream", 8, STREAM)):
            if (version := int.from_bytes(packed[start : start + 4], "little")) > known:
                message += f", or has {_too_new(name, version, known)}"
        return StateError(message)

    @shortcut
    def __getstate__(self) -> tuple[Any, ...]:
        return self._pack(), own_attributes(self)

    @shortcut
    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        self._load_pickled(saved[0])
        set_attributes(self, saved[1])


def _check_version(name: str, version: int, known: int) -> None:
    if version > known:
        raise StateError(f"the state has {_too_new(name, version, known)}")
    if version < 1:
        raise ValueError(f"there is no {name} version {short_repr(version)}")


def _too_new(name: str, version: int, known: int) -> str:
    return (
        f"{name} version {short_repr(version)}, newer than the {known} that this release knows; "
        "upgrade fastcards"
    )
