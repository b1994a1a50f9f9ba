"""Checks on plain arguments, and the wording of their refusals."""

import reprlib
from collections.abc import Mapping
from operator import index
from typing import Any, TypeVar

from ..backend.constants import MAX_CARDS, OPEN_END
from ..backend.records import Slice
from .errors import BadTypeError, BadValueError, FullError, ParseError

T = TypeVar("T")

MAX_TEXT = 2_000_000
"""Characters; enough for a full list by the cards' longest names."""

_MAX_CHARACTERS_SHOWN = 40
_MAX_BITS_SHOWN = 128
_MAX_OPTION_LENGTH = 64


def short_repr(value: object) -> str:
    """A repr that is short enough for a message, however large the value."""
    if isinstance(value, str):
        shown = repr(value[:_MAX_CHARACTERS_SHOWN])
        return shown + "..." if len(value) > _MAX_CHARACTERS_SHOWN else shown
    if isinstance(value, int) and value.bit_length() > _MAX_BITS_SHOWN:
        return f"a number of {value.bit_length()} bits"
    if value is None or isinstance(value, int | float):
        return repr(value)
    return type(value).__name__


def as_int(value: Any, name: str) -> int:
    """An int from anything that can index a list."""
    try:
        return index(value)
    except TypeError:
        raise BadTypeError(f"{name} must be an integer, not {short_repr(value)}") from None


def checked_int(value: Any, name: str, low: int = 0, high: int | None = None) -> int:
    """An int from `low` to `high` inclusive."""
    number = value if type(value) is int else as_int(value, name)
    if number < low or (high is not None and number > high):
        allowed = f"at least {low}" if high is None else f"from {low} to {high:,}"
        raise BadValueError(f"{name} must be {allowed}, not {short_repr(number)}")
    return number


def c_index(value: Any) -> int:
    """An index that fits C's int. One that is too large becomes another that is out of range."""
    number = as_int(value, "an index")
    if -OPEN_END < number < OPEN_END:
        return number
    return OPEN_END if number > 0 else -OPEN_END


def c_slice(where: slice) -> Slice:
    """A slice as the cores take it."""
    step = 1 if where.step is None else c_index(where.step)
    if not step:
        raise BadValueError("a slice's step cannot be zero")
    first, last = (-OPEN_END, OPEN_END) if step > 0 else (OPEN_END, -OPEN_END)
    start = first if where.start is None else c_index(where.start)
    return start, last if where.stop is None else c_index(where.stop), step, 0


def option_key(name: str) -> str:
    """An option's name without its letter case and outer spaces."""
    return name[:_MAX_OPTION_LENGTH].strip().lower()


def named_option(value: object, options: Mapping[str, T], name: str) -> T:
    """The option that `value` names, in any letter case."""
    if isinstance(value, str) and (key := option_key(value)) in options:
        return options[key]
    error = BadValueError if isinstance(value, str) else BadTypeError
    raise error(f"{name} must be one of {', '.join(map(repr, options))}; not {short_repr(value)}")


def check_length(text: str, most: int = MAX_TEXT) -> None:
    """Refuses text that is too long to read quickly."""
    if len(text) > most:
        raise ParseError(f"the text has {len(text):,} characters, and the limit is {most:,}")


def check_count(count: int) -> None:
    """Refuses more cards than a list can hold."""
    if count > MAX_CARDS:
        raise FullError(f"there are more cards than the limit of {MAX_CARDS:,}")


def counted_out(counts: Mapping[T, int]) -> list[T]:
    """Each key of a mapping, as often as its value says."""
    items: list[T] = []
    for item, count in counts.items():
        if type(count) is not int or count < 0:
            count = checked_int(count, f"the count of {reprlib.repr(item)}")
        check_count(len(items) + count)
        items += [item] * count
    return items
