"""How each card code is written."""

from collections.abc import Callable

from ..backend.constants import CODES, RANK_BITS, RANK_MASK
from ..backend.shortcuts import provide, shortcut
from ..support.errors import BadValueError

BLACK_JOKER, RED_JOKER = 63, 47
"""The codes of the two usual jokers, which are the high jokers of spades and of hearts."""

RANK_LETTERS = "YL23456789TJQKAZ"
RANK_SYMBOLS = tuple(letter.replace("T", "10") for letter in RANK_LETTERS)
RANK_NAMES = (
    *("low joker", "low ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king", "ace", "high joker"),
)
SUIT_LETTERS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
RED_SUITS = (1, 2)

_UNICODE_ACES = (0x1F0D1, 0x1F0C1, 0x1F0B1, 0x1F0A1)
_UNICODE_RANKS = "A23456789TJCQK"  # C is the knight.


def _table(write: Callable[[int, int], str], black_joker: str, red_joker: str) -> tuple[str, ...]:
    jokers = {BLACK_JOKER: black_joker, RED_JOKER: red_joker}
    return tuple(
        jokers.get(code) or write(code & RANK_MASK, code >> RANK_BITS) for code in range(CODES)
    )


def _symbol(rank: int, suit: int) -> str:
    return RANK_SYMBOLS[rank] + SUIT_SYMBOLS[suit]


def _glyph(rank: int, suit: int) -> str:
    """Unicode has spades first, aces low and a knight after the jack; it lacks our extra cards."""
    letter = RANK_LETTERS[rank]
    if letter not in _UNICODE_RANKS:
        return _symbol(rank, suit)
    return chr(_UNICODE_ACES[suit] + _UNICODE_RANKS.index(letter))


ASCII = _table(lambda rank, suit: RANK_LETTERS[rank] + SUIT_LETTERS[suit], "JK", "JR")
SYMBOLS = _table(_symbol, "JK", "JR")
GLYPHS = _table(_glyph, "\U0001f0cf", "\U0001f0bf")
NAMES = _table(
    lambda rank, suit: f"{RANK_NAMES[rank]} of {SUIT_NAMES[suit]}", "black joker", "red joker"
)

_STYLES = {"ascii": ASCII, "symbol": SYMBOLS, "unicode": GLYPHS, "name": NAMES, "": ASCII}


provide("text_of_codes", "".join(ASCII).encode())


@shortcut
def write(codes: bytes, spec: str = "") -> str:
    """The cards under a format spec: any of `str`'s, then the name of a style."""
    style = spec
    if style not in _STYLES:
        style = next(name for name in _STYLES if spec.endswith(name))
    table = _STYLES[style]
    text = (", " if table is NAMES else " ").join([table[code] for code in codes])
    if style == spec:
        return text
    try:
        return format(text, spec.removesuffix(style))
    except ValueError:
        styles = ", ".join(filter(None, _STYLES))
        raise BadValueError(f"bad format {spec!r}; the styles are {styles}") from None


def html(codes: bytes) -> str:
    """The cards as small coloured tiles, for notebooks."""
    return " ".join(map(_tile, codes))


def _tile(code: int) -> str:
    color = "#c00" if code >> RANK_BITS in RED_SUITS else "#000"
    style = f"color:{color};background:#fff;border:1px solid #aaa;border-radius:3px;padding:0 3px"
    return f'<span title="{NAMES[code]}" style="{style}">{SYMBOLS[code]}</span>'
