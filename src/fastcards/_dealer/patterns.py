"""Reads and writes the `shape` of a Seat. Text runs from spades down, and Lengths from clubs up."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import islice, permutations
from typing import Any

from .._backend.plan import Lengths
from .._support.checks import check_length, short_repr
from .._support.errors import BadTypeError, ParseError
from .._text.folding import plain

_MAX_PATTERNS = 10_000
_MAX_CHARACTERS = 40_000
_BALANCED = ("4333", "4432", "5332")

# A word ends at a space, quote, bracket or list mark, but "=" and "-" may have a space each side.
_WORD = re.compile(r"""(?:[^\s,;|"'\[\]\ufeff=-]| ?[=-] ?)+""")
# Four digits, or four numbers with the same separator between them.
_PATTERN = re.compile(
    r"[0-9]{4}|[0-9]{1,2}(?P<separator>[=-])[0-9]{1,2}(?:(?P=separator)[0-9]{1,2}){2}"
)


def read_shapes(shape: Any, size: int) -> frozenset[Lengths]:
    """The suit lengths that `shape` allows a hand of `size` cards."""
    text = _as_one_text(shape)
    check_length(text, _MAX_CHARACTERS)
    shapes: set[Lengths] = set()
    for found in _WORD.finditer(plain(text).lower()):
        shapes.update(_shapes_of_word(found[0].replace(" ", ""), found.start(), size))
    if not shapes:
        raise ParseError("shape names no pattern; leave it out to allow any")
    return frozenset(shapes)


def write_shapes(shapes: Iterable[Lengths]) -> str:
    """Text that `read_shapes` reads back."""
    patterns = ["=".join(str(length) for length in reversed(shape)) for shape in sorted(shapes)]
    return " ".join(patterns)


def _as_one_text(shape: Any) -> str:
    if isinstance(shape, str):
        return shape
    parts = list(islice(shape, _MAX_PATTERNS)) if isinstance(shape, Iterable) else [shape]
    if not all(isinstance(part, str) for part in parts):
        raise BadTypeError("shape takes text, such as '4432', '4=5=3=1' or 'balanced'")
    return " ".join(parts)


def _shapes_of_word(word: str, position: int, size: int) -> list[Lengths]:
    def refusal(why: str) -> ParseError:
        return ParseError(f"cannot use the shape {short_repr(word)}: {why}", word, position)

    shapes: list[Lengths] = []
    for pattern in _BALANCED if word == "balanced" else [word]:
        found = _PATTERN.fullmatch(pattern)
        if not found:
            raise refusal("write 4432, 5-4-3-1, 4=5=3=1 or balanced")
        separator = found["separator"]
        numbers = pattern.split(separator) if separator else list(pattern)
        lengths = tuple(int(number) for number in numbers)
        if sum(lengths) != size:
            raise refusal(f"it has {sum(lengths)} cards, not {size}")
        if separator == "=":
            shapes.append(lengths[::-1])
        else:
            shapes.extend(permutations(lengths))
    return shapes
