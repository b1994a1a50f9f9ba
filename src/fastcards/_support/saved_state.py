"""Saved state: plain JSON data, with versions and a checksum. Pickles hold the same data."""

from __future__ import annotations

from typing import Any, ClassVar, Self, TypeVar

from .._backend import frozen
from .checks import check_length, short_repr
from .errors import CardsError, StateError
from .public import PACKAGE

FORMAT = 1
STREAM = frozen.VERSION

State = dict[str, Any]
T = TypeVar("T")


def checksum(state: State) -> str:
    """CRC-32 of the other fields, as compact JSON with sorted keys."""
    import json
    import zlib

    fields = {name: value for name, value in state.items() if name != "checksum"}
    text = json.dumps(fields, sort_keys=True, separators=(",", ":"))
    return f"{zlib.crc32(text.encode()):08x}"


def own_attributes(value: object) -> State:
    """What a user's subclass has added, in `__dict__` or in slots."""
    plain: Any = object.__getstate__(value)
    attributes, slots = plain if isinstance(plain, tuple) else (plain, {})
    ours = {
        name
        for base in type(value).__mro__
        if base.__module__.partition(".")[0] == PACKAGE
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
        for name, known in (("format", FORMAT), ("stream", STREAM)):
            if (version := fields.take(name, int)) > known:
                raise StateError(
                    f"the state has {name} version {short_repr(version)}, newer than the {known} "
                    "that this release knows; upgrade fastcards"
                )
            if version < 1:
                raise ValueError(f"there is no {name} version {short_repr(version)}")
        if (kind := fields.take("type", str)) != self._kind:
            raise StateError(f"the state is of a {short_repr(kind)}, not a {self._kind}")
        for value in fields.state.values():
            if isinstance(value, str):
                check_length(value)
        if fields.take("checksum", str) != checksum(fields.state):
            raise ValueError("its checksum does not match")
        return fields

    def __getstate__(self) -> tuple[Any, ...]:
        return self.to_state(), own_attributes(self)

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        self._load(saved[0])
        set_attributes(self, saved[1])
