"""The words of card text, as tables and as patterns. All are in the lower case of folded text."""

import re
from collections.abc import Iterable

from .folding import DASHES, SUIT_VARIANTS
from .notation import (
    BLACK_JOKER,
    GLYPHS,
    RANK_LETTERS,
    RANK_NAMES,
    RED_JOKER,
    SUIT_LETTERS,
    SUIT_NAMES,
    SUIT_SYMBOLS,
)

# One character for another, so that a place in the folded text is the same in the original.
FOLD = {
    **{code: chr(code).lower() for code in range(ord("A"), ord("Z") + 1)},
    **{0xFEE0 + code: chr(code).lower() for code in range(33, 127)},  # full-width forms
    **SUIT_VARIANTS,
    **DASHES,
    # Emoji selectors, the byte-order mark, and invisible or fixed-width spaces
    **dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u2060\u00a0\u202f\u3000\t"), " "),
    **dict.fromkeys([*range(0x2000, 0x2010), *range(0x202A, 0x202F)], " "),
}

RANK_WORDS = {
    **{name.replace(" ", ""): rank for rank, name in enumerate(RANK_NAMES)},
    "deuce": 2,
    "trey": 3,
    "knave": 11,
}
RANKS = {letter: rank for rank, letter in enumerate(RANK_LETTERS.lower())} | {"10": 10}
SUIT_WORDS = {word: suit for suit, name in enumerate(SUIT_NAMES) for word in (name, name[:-1])}
SUITS = {mark: i % 4 for i, mark in enumerate(SUIT_LETTERS + SUIT_SYMBOLS)}
WHOLE_CARDS = {
    **{glyph: code for code, glyph in enumerate(GLYPHS) if len(glyph) == 1},
    **dict.fromkeys(["jk", "joker", "blackjoker"], BLACK_JOKER),
    **dict.fromkeys(["jr", "redjoker"], RED_JOKER),
}


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of the words. "redjoker" also matches "red joker" and "red-joker"."""
    pattern = "|".join(sorted(words, key=len, reverse=True))
    return "(?:" + re.sub("(low|high|black|red)", r"\1[ _-]?", pattern) + ")"


RANK, SUIT = any_of(RANKS), any_of(SUITS)
RANK_WORD, SUIT_WORD = any_of(RANK_WORDS), any_of(SUIT_WORDS)
END = "(?![a-z0-9])"
