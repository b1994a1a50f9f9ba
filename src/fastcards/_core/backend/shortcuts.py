"""Puts shortcuts, written in C, in front of the wrapper's busiest methods.

With the twin, or with FASTCARDS_SHORTCUTS=0, all of this does nothing, and the wrapper's own
methods run. docs/internals/shortcuts.md explains the design.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import WRAPPER_ASSIGNMENTS, update_wrapper
from types import WrapperDescriptorType
from typing import TYPE_CHECKING, Any, TypeVar, cast

from . import PYTHON, backend, core

__all__ = [
    "ENABLED",
    "CardBase",
    "CardListBase",
    "MemberBase",
    "as_c_type",
    "provide",
    "remembered",
    "shortcut",
    "shortcut_with",
    "with_slots",
]

F = TypeVar("F", bound=Callable[..., Any])
C = TypeVar("C", bound=type)

_OFF = ("0", "false", "no", "off")
ENABLED = backend() != PYTHON and os.getenv("FASTCARDS_SHORTCUTS", "").strip().lower() not in _OFF

# With these, `inspect` takes a shortcut for the function that it stands in for. From Python 3.14,
# functools no longer copies the annotations.
_FUNCTION_ATTRIBUTES = (
    "__annotations__",
    "__code__",
    "__defaults__",
    "__globals__",
    "__kwdefaults__",
)

if ENABLED:
    from .native.common import shortcuts as _c

if ENABLED and not TYPE_CHECKING:
    CardBase, CardListBase, MemberBase = _c.CardBase, _c.CardListBase, _c.MemberBase
else:
    CardListBase = core.ListHolder

    class CardBase:
        __slots__ = ()

    class MemberBase:
        """The first base of an Enum whose members store their hash as `_hash`."""


def provide(name: str, *objects: object) -> None:
    """Gives the shortcuts objects of the wrapper's, under a name from shortcuts/module.c."""
    if ENABLED:
        _c.provide(name, objects)


def _in_front_of(function: Any, name: str, *data: object) -> Any:
    """The C function of that name, made to stand in for `function`."""
    if not ENABLED:
        return function
    code = function.__code__
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    # Positional defaults belong to the last positional parameters.
    last_first = reversed(names[: code.co_argcount])
    defaults = dict(zip(last_first, reversed(function.__defaults__ or ()), strict=False))
    defaults.update(function.__kwdefaults__ or {})
    quick = _c.make_shortcut(name, function, names, code.co_argcount, defaults, data)
    return update_wrapper(quick, function, WRAPPER_ASSIGNMENTS + _FUNCTION_ATTRIBUTES)


def shortcut_with(*data: object) -> Callable[[F], F]:
    """As `shortcut`, for one whose C function needs `data`."""

    def decorate(function: Any) -> Any:
        return _in_front_of(function, function.__qualname__, *data)

    return decorate


def shortcut(function: F) -> F:
    """Puts the C function of the same qualified name in front of a function or method."""
    return shortcut_with()(function)


def remembered(function: F) -> F:
    """A shortcut for any pure function of a few cards, suits, ranks, numbers or short texts.

    It keeps the function's results, which must never change, and finds them again in C: up to 256
    values of each argument. Equal arguments, such as `Rank(2)` and 2, must give the same result.
    """
    return cast(F, _in_front_of(function, "remembered", {}))


def _slots_of(c_type: type) -> dict[str, object]:
    """The special methods, such as `__len__`, that a type has in C."""
    return {
        name: method
        for name, method in vars(c_type).items()
        if isinstance(method, WrapperDescriptorType)
    }


def with_slots(c_base: type) -> Callable[[C], C]:
    """Puts the slots of a class's C base in front of the class's own special methods."""

    def decorate(cls: Any) -> Any:
        # A slot pickles by the path of the type that has it. This one serves on every backend.
        cls._slot_owner = c_base if ENABLED else cls
        if ENABLED:
            c_base.__qualname__ = f"{cls.__name__}._slot_owner"
            slots = _slots_of(c_base)
            # A slot hands over to these: what the class would have had without its C base.
            others = [vars(each) for each in reversed(cls.__mro__) if each is not c_base]
            cls._wrapper_methods = {name: value for each in others for name, value in each.items()}
            for name, slot in slots.items():
                setattr(cls, name, slot)
        return cls

    return decorate


def as_c_type(cls: C) -> C:
    """Rebuilds Hand or Value as a C type, with C's slots and fields and the class's own methods."""
    if not ENABLED:
        return cls
    c_type = _c.make_type(cls.__name__, cls.__bases__)
    slots = _slots_of(c_type)
    for name, attribute in vars(cls).items():
        if name not in slots and name not in vars(cls)["__slots__"]:
            setattr(c_type, name, attribute)
    c_type.__name__ = cls.__name__  # so that messages do not give the dotted name
    c_type._wrapper_methods = {name: getattr(cls, name) for name in slots}
    rebuilt: C = c_type
    return rebuilt
