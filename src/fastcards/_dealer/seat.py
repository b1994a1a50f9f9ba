"""Seat: the conditions on one hand."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from itertools import islice, permutations
from typing import Any

from .._backend.constants import MAX_CARDS
from .._backend.plan import Lengths
from .._cards.card import CardLike, Suit
from .._cards.hand import Hand, hand_of, loose_mask, mask_of, suit_mask
from .._support.checks import check_length, checked_int, short_repr
from .._support.errors import BadTypeError, BadValueError, ParseError
from .._text.folding import plain
from .._text.notation import SUIT_LETTERS, SUIT_NAMES, SUIT_SYMBOLS

Bounds = int | range | tuple[int | None, int | None]
Holding = CardLike | Suit | Iterable[CardLike | Suit]

UNBOUNDED = 64
_BALANCED = ("4333", "4432", "5332")
_SUIT_WORDS = {
    word: suit
    for suit, name in zip(Suit, SUIT_NAMES, strict=True)
    for word in (name, name[:-1], SUIT_LETTERS[suit.value], SUIT_SYMBOLS[suit.value])
}


class Seat:
    """A hand of `size` cards, and what it must be like. Ranges are inclusive.

    `has` and `lacks` take cards or suits. `points` counts 4-3-2-1, and `lengths` maps suits to
    their lengths; each takes a number or a pair, with None for an open end. `shape` takes patterns
    in any suit order ("4432", "5-4-3-1"), exact ones from spades down ("4=5=3=1"), and "balanced".
    """

    __slots__ = ("_has", "_has_suits", "_lacks", "_lengths", "_patterns", "_points", "_size")

    def __init__(
        self,
        size: int = 13,
        *,
        has: Holding = (),
        lacks: Holding = (),
        points: Bounds | None = None,
        lengths: Mapping[Suit, Bounds] | Mapping[str, Bounds] | None = None,
        shape: str | Iterable[str] | None = None,
    ) -> None:
        self._size = checked_int(size, "a seat's size", 0, 64)
        cards, self._has_suits = _cards_and_suits(has)
        self._has = mask_of(cards)
        cards, self._lacks = _cards_and_suits(lacks)
        self._lacks |= loose_mask(cards)
        self._points = _bounds(points, "points")
        self._lengths = _lengths({} if lengths is None else lengths)
        self._patterns = None if shape is None else _patterns(shape, self._size)

    @property
    def size(self) -> int:
        """The number of cards."""
        return self._size

    def _arguments(self) -> dict[str, Any]:
        """Keyword arguments that make an equal seat."""
        suits = [suit for suit in Suit if suit_mask(suit) & self._has_suits]
        has: Hand | list[Any] = [*hand_of(self._has), *suits] if suits else hand_of(self._has)
        given = {
            "has": has,
            "lacks": hand_of(self._lacks),
            "points": self._points if self._points != (0, UNBOUNDED) else None,
            "lengths": {
                str(suit): bounds
                for suit, bounds in zip(Suit, self._lengths, strict=True)
                if bounds != (0, UNBOUNDED)
            },
            "shape": " ".join("=".join(map(str, p[::-1])) for p in sorted(self._patterns or ())),
        }
        return {name: value for name, value in given.items() if value}

    def _key(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in Seat.__slots__)

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Seat) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        conditions = [f", {name}={value!r}" for name, value in self._arguments().items()]
        return f"Seat({self._size}{''.join(conditions)})"

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return self._size, self._arguments()

    def __setstate__(self, saved: tuple[int, dict[str, Any]]) -> None:
        Seat.__init__(self, saved[0], **saved[1])


def suit_named(name: object) -> Suit | None:
    if isinstance(name, str):
        return _SUIT_WORDS.get(name[:20].strip().rstrip("\ufe0f").lower())
    return name if isinstance(name, Suit) else None


def _cards_and_suits(holding: Any) -> tuple[Any, int]:
    if suit := suit_named(holding):
        return (), suit_mask(suit)
    if isinstance(holding, str | bytes | Hand) or not isinstance(holding, Iterable):
        return holding, 0
    items = list(islice(holding, MAX_CARDS + 1))
    suits = {suit for item in items if (suit := suit_named(item))}
    return [item for item in items if not suit_named(item)], sum(map(suit_mask, suits))


def _bounds(bounds: Any, name: str) -> tuple[int, int]:
    if bounds is None:
        return 0, UNBOUNDED
    if isinstance(bounds, range) and bounds.step == 1:
        bounds = bounds.start, bounds.stop - 1
    if not isinstance(bounds, tuple | list):
        bounds = bounds, bounds
    if len(bounds) != 2:
        raise BadValueError(f"{name} takes a number, or a pair of the least and the most")
    low = 0 if bounds[0] is None else checked_int(bounds[0], name)
    high = max(low, UNBOUNDED) if bounds[1] is None else checked_int(bounds[1], name)
    if low > high:
        raise BadValueError(f"{name} runs backwards, from {short_repr(low)} to {short_repr(high)}")
    return min(low, UNBOUNDED), min(high, UNBOUNDED)


def _lengths(lengths: Any) -> tuple[tuple[int, int], ...]:
    if not isinstance(lengths, Mapping):
        raise BadTypeError("lengths maps suits to ranges, as in {SPADES: (5, 13)}")
    by_suit: dict[Suit, Any] = {}
    for name, bounds in lengths.items():
        if (suit := suit_named(name)) is None:
            raise BadValueError(f"the keys of lengths must be suits, not {short_repr(name)}")
        if by_suit.setdefault(suit, bounds) is not bounds:
            raise BadValueError(f"lengths names {suit} twice")
    return tuple(_bounds(by_suit.get(suit), f"the length of {suit}") for suit in Suit)


def _patterns(shape: Any, size: int) -> frozenset[Lengths]:
    """The suit lengths that `shape` allows, clubs first."""
    if not isinstance(shape, str):
        parts = list(islice(shape, 10_000)) if isinstance(shape, Iterable) else [shape]
        if not all(isinstance(part, str) for part in parts):
            raise BadTypeError("shape takes text, such as '4432', '4=5=3=1' or 'balanced'")
        shape = " ".join(parts)
    check_length(shape, 40_000)
    text = plain(shape).lower()
    allowed: set[Lengths] = set()
    for word in re.finditer(r"""(?:[^\s,;|"'\[\]\ufeff=-]| ?[=-] ?)+""", text):
        token = word[0].replace(" ", "")
        for pattern in _BALANCED if token == "balanced" else [token]:
            found = re.fullmatch(r"[0-9]{4}|[0-9]{1,2}([=-])[0-9]{1,2}(?:\1[0-9]{1,2}){2}", pattern)
            why = "write 4432, 5-4-3-1, 4=5=3=1 or balanced"
            if found:
                lengths = tuple(map(int, pattern.split(found[1]) if found[1] else pattern))
                why = "" if sum(lengths) == size else f"it has {sum(lengths)} cards, not {size}"
            if why or not found:
                raise ParseError(
                    f"cannot use the shape {short_repr(token)}: {why}", token, word.start()
                )
            allowed.update([lengths[::-1]] if found[1] == "=" else permutations(lengths))
    if not allowed:
        raise ParseError("shape names no pattern; leave it out to allow any")
    return frozenset(allowed)
