"""Reads and writes the `shape` of a Seat. Text runs from spades down, and Lengths from clubs up."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import islice, permutations
from typing import Any

from .._backend.plan import Lengths
from .._support.checks import check_length, short_repr
from .._support.errors import BadTypeError, ParseError
from .._support.warning import warn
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
    words = []
    for found in _WORD.finditer(plain(text).lower()):
        words.append(found[0].replace(" ", ""))
        shapes.update(_shapes_of_word(words[-1], found.start(), size))
    if not shapes:
        raise ParseError("shape names no pattern; leave it out to allow any")
    _warn_if_meant_by_suit(words)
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


def _lengths_in(pattern: re.Match[str]) -> tuple[int, ...]:
    """The numbers of a pattern, as they are written."""
    separator = pattern["separator"]
    numbers = pattern[0].split(separator) if separator else list(pattern[0])
    return tuple(int(number) for number in numbers)


def _warn_if_meant_by_suit(words: list[str]) -> None:
    """Players write a pattern for any suits longest first, so one in another order names suits."""
    for word in words:
        found = _PATTERN.fullmatch(word)
        if not found or found["separator"] == "=":
            continue
        lengths = _lengths_in(found)
        falling = tuple(sorted(lengths, reverse=True))
        if lengths != falling:
            by_suit, any_suits = "=".join(map(str, lengths)), "-".join(map(str, falling))
            warn(
                f"the shape {word!r} allows these lengths in any suits. Write {by_suit} for "
                f"spades, hearts, diamonds and clubs in that order, or {any_suits} for any suits"
            )
            return


def _shapes_of_word(word: str, position: int, size: int) -> list[Lengths]:
    def refusal(why: str) -> ParseError:
        return ParseError(f"cannot use the shape {short_repr(word)}: {why}", word, position)

    shapes: list[Lengths] = []
    for pattern in _BALANCED if word == "balanced" else [word]:
        found = _PATTERN.fullmatch(pattern)
        if not found:
            raise refusal("write 4432, 5-4-3-1, 4=5=3=1 or balanced")
        lengths = _lengths_in(found)
        if sum(lengths) != size:
            raise refusal(f"it has {sum(lengths)} cards, not {size}")
        if found["separator"] == "=":
            shapes.append(lengths[::-1])
        else:
            shapes.extend(permutations(lengths))
    return shapes
