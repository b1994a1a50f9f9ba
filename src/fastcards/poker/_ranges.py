"""Reads a hold'em player: hole cards, "random", or a range such as "QQ+, AKs, A5s-A2s"."""

from __future__ import annotations

import re
from itertools import combinations, product

from .._cards.collection import Cards
from .._cards.hand import mask_of
from .._support.checks import check_length, short_repr
from .._support.errors import BadValueError, DuplicateError, ParseError
from .._text import reading
from .._text.folding import plain
from .._text.notation import RANK_LETTERS
from ._values import not_standard

MAX_RANGE_TEXT = 20_000

_CLASS = "([2-9tjqka])([2-9tjqka])([so]?)"
_TERM = re.compile(rf"{_CLASS}(?:(\+)|-{_CLASS})?")
_WORD = re.compile(r"""(?:[^\s,;"'‘’“”()\[\]{}\ufeff\u200b+-]| ?\+| ?- ?)+""")


def holes_of(player: Cards) -> list[int] | None:
    """The masks of a player's possible hole cards, in order; or None for any two."""
    if not isinstance(player, str):
        return [_hole(mask_of(player))]
    check_length(player, MAX_RANGE_TEXT)
    text = plain(player)
    words = list(_WORD.finditer(text))
    if [word[0].lower() for word in words] == ["random"]:
        return None
    try:
        codes = reading.parse(player)
    except ParseError:
        pass
    else:
        # "AhKh, QsQd" is a range of two hands, but "AhKh QsQd" might be an Omaha hand.
        if len(codes) <= 2 or "," not in text or len(words) * 2 != len(codes):
            return [_hole(mask_of(player))]
    return sorted({hole for word in words for hole in _term(word[0], word.start())})


def _hole(mask: int) -> int:
    if mask.bit_count() != 2:
        raise BadValueError(
            f"a hold'em player has 2 hole cards, not {mask.bit_count()}; "
            "put commas between the hands of a range"
        )
    if reason := not_standard(mask):
        raise BadValueError(reason)
    return mask


def _term(word: str, position: int) -> list[int]:
    def refusal(why: str) -> ParseError:
        return ParseError(
            f"cannot read {short_repr(word)} at column {position + 1} of a range: {why}",
            word,
            position,
        )

    term = _TERM.fullmatch(word.lower().replace(" ", "").replace("10", "t"))
    if not term:
        try:
            return [_hole(mask_of(word))]
        except DuplicateError:
            raise
        except ValueError:
            raise refusal("write terms like QQ+, AKs, A5s-A2s, 22-55, KQo or AhKh") from None
    (high, low), kind = _ranks(term[1], term[2]), term[3]
    if high == low and kind:
        raise refusal("a pair is neither suited nor offsuit")
    if term[4]:
        end = (14, 14) if high == low else (high, high - 1)
    else:
        end = _ranks(term[5], term[6]) if term[5] else (high, low)
    if term[5] and term[7] != kind:
        raise refusal("both ends must be suited, or offsuit, or neither")
    (high, low), (top, last) = sorted([(high, low), end])
    if top - last == high - low:
        classes = [(high + step, low + step) for step in range(top - high + 1)]
    elif top == high and last < top:
        classes = [(high, kicker) for kicker in range(low, last + 1)]
    else:
        raise refusal("the ends must share their first rank, or the gap between their ranks")
    return [hole for ranks in classes for hole in _combinations(*ranks, kind)]


def _ranks(first: str, second: str) -> tuple[int, int]:
    low, high = sorted(RANK_LETTERS.index(letter.upper()) for letter in (first, second))
    return high, low


def _combinations(high: int, low: int, kind: str) -> list[int]:
    suits = combinations(range(4), 2) if high == low else product(range(4), repeat=2)
    return [
        1 << 16 * a + high | 1 << 16 * b + low
        for a, b in suits
        if not kind or (a == b) == (kind == "s")
    ]
