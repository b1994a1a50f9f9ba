"""The language of shapes. Text runs from spades down, and Lengths from clubs up.

A *shape set* is an int with one bit for each set of four suit lengths, so that `|` and `&` join
them. The bit's number has four bits for each length, with clubs lowest.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice, permutations, product
from typing import Any, NamedTuple

from ..._core.support.checks import check_length, short_repr
from ..._core.support.errors import BadTypeError, ParseError
from ..._core.text.vocabulary import plain
from ..backend.records import BITS_PER_LENGTH

SHAPE_NUMBERS = 1 << 4 * BITS_PER_LENGTH
MAX_LENGTH = 14
"""A suit has 13 cards and a low ace."""

Lengths = tuple[int, ...]
"""The number of cards in each suit, clubs first."""
Length = int | range | None
"""A range stands for `5+`, and None for any length."""
Pattern = tuple[Length, ...]
"""Four lengths from spades down."""

_CACHED_PATTERNS = 1_024
"""Each shape set takes up to 8 kB."""
_MAX_CHARACTERS = 40_000
_BALANCED = ("4333", "4432", "5332")
_NAMED = {"balanced": _BALANCED, "semibalanced": (*_BALANCED, "5422", "6322")}
_PLACES_OF_SUITS = {"M": (0, 1), "m": (2, 3)}  # the majors and the minors, in a Pattern
_ADVICE = "write 4432, 5-4-3-1, 4=5=3=1, 5xxx, any 5+xxx, (54)xx, 5M4m, balanced or semibalanced"

_LENGTH = r"(?:[0-9]{1,2}\+?|[xX])"
_SHORT_LENGTH = r"(?:[0-9]\+?|[xX])"
_IN_SUIT = r"[0-9]\+?[Mm]"
_TOKEN = re.compile(
    rf"""
      (?P<gap>[\s,;|"'\[\]\ufeff]+)
    | (?P<sign>[+-])
    | (?P<any>(?i:any)\s*)?
      (?P<word>
          (?i:semi[- ]?balanced)
        | (?: {_LENGTH} [ ]?(?P<separator>[=-])[ ]? {_LENGTH}
              (?:[ ]?(?P=separator)[ ]?{_LENGTH}){{2}}
            | (?:\(?{_SHORT_LENGTH}\)?){{4}}
            | (?:{_IN_SUIT}){{1,4}} \(?{_SHORT_LENGTH}{{0,3}}\)?
              (?!(?<=\+.)(?:[ ]?-[ ]?{_LENGTH}){{3}})  # 5M4+5-4-3-1 is two patterns.
          )
          (?![\w=()]) (?!(?<=\+)\s+[\w(])  # A last + joins this pattern to one that follows.
        | (?:[0-9]{{1,2}}[=-])* (?:[0-9]\+|[^\s,;|"'\[\]\ufeff+-])+
      )
    """,
    re.VERBOSE,
)
_GROUP = re.compile(rf"\({_SHORT_LENGTH}+\)|{_SHORT_LENGTH}")
_WITH_SUITS = re.compile(rf"(?:{_IN_SUIT}){{1,4}}(?:\({_SHORT_LENGTH}+\)|{_SHORT_LENGTH}*)")


def shape_number(lengths: Iterable[int]) -> int:
    """The number of the bit for these lengths, clubs first."""
    return sum(length << BITS_PER_LENGTH * suit for suit, length in enumerate(lengths))


@lru_cache(maxsize=_CACHED_PATTERNS)
def shape_set_of(pattern: Pattern) -> int:
    """The shape set of all the lengths that fit the pattern, suit by suit."""
    shapes = 1
    for suit, length in enumerate(reversed(pattern)):
        lengths = (each for each in _as_range(length) if each <= MAX_LENGTH)
        shapes = sum(shapes << (each << BITS_PER_LENGTH * suit) for each in lengths)
    return shapes


def _as_range(length: Length) -> range:
    if length is None:
        return range(MAX_LENGTH + 1)
    return length if isinstance(length, range) else range(length, length + 1)


def shapes_in(shape_set: int, size: int) -> frozenset[Lengths]:
    """The members of a shape set that have `size` cards."""
    bits = shape_set.to_bytes(SHAPE_NUMBERS // 8, "little")
    found = []
    for three in product(range(min(size, MAX_LENGTH) + 1), repeat=3):
        if 0 <= (spades := size - sum(three)) <= MAX_LENGTH:
            number = shape_number((*three, spades))
            if bits[number // 8] >> number % 8 & 1:
                found.append((*three, spades))
    return frozenset(found)


def read_shape_set(shape: Any, size: int | None = None) -> int:
    """The shape set that text names. If `size` is given, each pattern must suit so many cards."""
    text = _as_one_text(shape)
    check_length(text, _MAX_CHARACTERS)
    tokens = [token for token in _TOKEN.finditer(plain(text)) if not token["gap"]]
    if not tokens:
        raise ParseError("shape names no pattern; leave it out to allow any")
    shapes, sign = 0, ""
    previous: _Word | None = None
    for token in tokens:
        if token["sign"]:
            if sign or token is tokens[0] or token is tokens[-1]:
                raise _refusal(token, "a + or - goes between two patterns, or a + as in 5+M")
            if previous and not previous.is_whole:
                _check_plus_joins(previous.token)
            sign = token["sign"]
            continue
        word = _read_word(token, sign, size)
        if previous and not sign:
            _check_means_or(previous, word, shapes)
        shapes = shapes & ~word.shapes if sign == "-" else shapes | word.shapes
        previous, sign = word, ""
    return shapes


def read_shapes(shape: Any, size: int) -> frozenset[Lengths]:
    """The suit lengths that `shape` allows a hand of `size` cards."""
    shapes = shapes_in(read_shape_set(shape, size), size)
    if not shapes:
        raise ParseError(f"no hand of {size} cards has the shape {short_repr(shape)}")
    return shapes


def write_shapes(shapes: Iterable[Lengths]) -> str:
    """Text that `read_shapes` reads back."""
    patterns = ["=".join(str(length) for length in reversed(shape)) for shape in sorted(shapes)]
    return " ".join(patterns)


def _as_one_text(shape: Any) -> str:
    if isinstance(shape, str):
        return shape
    parts = list(islice(shape, _MAX_CHARACTERS + 2)) if isinstance(shape, Iterable) else [shape]
    if not all(isinstance(part, str) for part in parts):
        raise BadTypeError("shape takes text, such as '4432', '4=5=3=1' or 'balanced'")
    if sum(len(part) + 1 for part in parts) - 1 > _MAX_CHARACTERS:
        raise ParseError(f"the shapes have more characters than the limit of {_MAX_CHARACTERS:,}")
    return "|".join(parts)


def _refusal(token: re.Match[str], why: str) -> ParseError:
    return ParseError(
        f"cannot use the shape {short_repr(token[0])}: {why}", token[0], token.start()
    )


def _lengths(marks: Iterable[str]) -> Pattern:
    return tuple(_length(mark.strip().lower()) for mark in marks)


def _length(mark: str) -> Length:
    if mark.endswith("+"):
        return range(int(mark[:-1]), MAX_LENGTH + 1)
    return None if mark == "x" else int(mark)


def _marks(word: str) -> list[str]:
    """The lengths in a word that has no separators, such as `5+` and `4` in `5+M4m`."""
    return re.findall(_SHORT_LENGTH, word)


def _four_marks(token: re.Match[str]) -> list[str]:
    """The lengths of a word that is just four of them, as they are written."""
    if token["separator"]:
        return token["word"].replace(" ", "").split(token["separator"])
    return _marks(token["word"]) if re.fullmatch(_SHORT_LENGTH * 4, token["word"]) else []


class _Word(NamedTuple):
    token: re.Match[str]
    sign: str
    shapes: int
    is_whole: bool
    """Whether it gives all four lengths exactly."""


def _check_plus_joins(token: re.Match[str]) -> None:
    """In `xxx5+ 4432`, the + may belong to the 5."""
    if re.compile(r"(?<=[0-9])\+\s").match(token.string, token.end()):
        raise _refusal(
            token,
            f"the + after it has two meanings. Write {token[0]}+ + for that length or more, "
            f"or {token[0]} + for exactly that length",
        )


def _check_means_or(previous: _Word, word: _Word, shapes_so_far: int) -> None:
    """Refuses a space or comma between two patterns, unless it can only mean "or"."""
    if "|" in word.token.string[previous.token.end() : word.token.start()]:
        return
    if previous.sign == "-":
        raise _refusal(word.token, "after a -, write + to add it or - to take it away too")
    if word.shapes & shapes_so_far and not (previous.is_whole and word.is_whole):
        raise _refusal(
            word.token,
            "it could be meant as well as the pattern before, or instead. Write + between them "
            "for either; for both, write one pattern, such as 5M4m or 5M332",
        )


def _read_word(token: re.Match[str], sign: str, size: int | None) -> _Word:
    patterns = set(_patterns_of_word(token))
    if not patterns:
        raise _refusal(token, _ADVICE)
    example = next(iter(patterns))  # All of a word's patterns have the same total.
    total = sum(_as_range(length).start for length in example)
    is_whole = all(isinstance(length, int) for length in example)
    if size is not None and (total > size or (total < size and is_whole)):
        raise _refusal(token, f"it has {total} cards, not {size}")
    _check_falling(token)
    if token["any"]:
        patterns = {order for pattern in patterns for order in permutations(pattern)}
    shapes = 0
    for pattern in patterns:
        shapes |= shape_set_of(pattern)
    return _Word(token, sign, shapes, is_whole)


def _patterns_of_word(token: re.Match[str]) -> Iterable[Pattern]:
    word = token["word"].replace("X", "x")
    if named := _NAMED.get(re.sub("[- ]", "", word.lower())):
        return (order for digits in named for order in permutations(_lengths(digits)))
    if pattern := _lengths(_four_marks(token)):
        is_by_suit = token["separator"] == "=" or (None in pattern and not token["separator"])
        return [pattern] if is_by_suit else permutations(pattern)
    if _WITH_SUITS.fullmatch(word):
        return _patterns_with_suits(word)
    if _GROUP.sub("", word) or len(_marks(word)) != 4:
        return []
    # Each group in brackets is in any order, and each other length is in its own place.
    groups = [permutations(_lengths(_marks(group))) for group in _GROUP.findall(word)]
    return (sum(parts, ()) for parts in product(*groups))


def _patterns_with_suits(word: str) -> Iterator[Pattern]:
    """For `5M4m` or `5M332`: lengths in a major or a minor, and those of the rest in any order."""
    lengths = _lengths(_marks(word))
    lengths += (None,) * (4 - len(lengths))
    kinds = re.findall("[Mm]", word)
    for places in permutations(range(4)) if len(lengths) == 4 else ():
        if all(place in _PLACES_OF_SUITS[kind] for kind, place in zip(kinds, places, strict=False)):
            yield tuple(lengths[places.index(place)] for place in range(4))


def _check_falling(token: re.Match[str]) -> None:
    """Players write a pattern for any suits longest first, so one in another order names suits.

    One such as `5+431` is as like `5+xxx`, which names suits, as it is like `5431`.
    """
    if token["any"] or token["separator"] == "=":
        return
    marks = [mark for mark in _four_marks(token) if mark.lower() != "x"]
    falling = sorted(marks, key=lambda mark: int(mark.rstrip("+")), reverse=True)
    has_bare_plus = "+" in token["word"] and not token["separator"]
    if len(marks) == 4 and (marks != falling or has_bare_plus):
        by_suit, any_suits = "=".join(marks), "-".join(falling)
        raise _refusal(
            token,
            f"write {by_suit} for spades, hearts, diamonds and clubs in that order, "
            f"or {any_suits} for any suits",
        )
