"""The words of card text, and the reading of ranks and suits on their own.

Text is first folded to plain lower case, and the tables and patterns here are for folded text.
"""

import re
from collections.abc import Iterable

from ..support.checks import check_length, short_repr
from ..support.errors import ParseError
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

# Look-alike characters ----------------------------------------------------------------------------
# Folds the look-alike characters that keyboards and word processors produce into plain ones.


DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"), "-")
"""For `str.translate`: hyphens, the figure, en and em dashes, the bar and the minus sign."""

SUIT_VARIANTS = dict(zip(map(ord, "♧♢♡❤♤"), "♣♦♥♥♠", strict=True))
"""For `str.translate`: the hollow suit symbols, and the emoji heart."""


def plain(text: str) -> str:
    """The text with full-width forms and typographic dashes as their plain equivalents."""
    if text.isascii():
        return text
    from unicodedata import normalize  # Slow to import, and card text does not need it.

    # One character at a time, since `normalize` takes quadratic time over a run of accents.
    forms = {ord(character): normalize("NFKC", character) for character in set(text)}
    return text.translate(forms).translate(DASHES)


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


# Words --------------------------------------------------------------------------------------------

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


# Names on their own -------------------------------------------------------------------------------
# Ranks and suits named on their own, one at a time or in a series.


MAX_LENGTH = 500
"""Characters; enough to spell out every rank."""

RANK_NUMBERS = RANKS | RANK_WORDS
_RANKS_ALONE = RANK_WORDS | {"joker": RANK_WORDS["highjoker"]}
RANK_OR_PLURAL = (
    RANKS
    | _RANKS_ALONE
    | {word + ("es" if word == "six" else "s"): rank for word, rank in _RANKS_ALONE.items()}
)
"""A rank stands for its four cards, so one alone may be named as "aces" or "jokers"."""
SUIT_NUMBERS = SUITS | SUIT_WORDS

_SEPARATORS = re.compile(r"""[\s,;<'"\[\]()]*""")
_WITHIN_A_NAME = re.compile("[ _-]")


def number_named(text: str, numbers: dict[str, int]) -> int | None:
    """The number of the one rank or suit that `text` names, or None."""
    name = text[:MAX_LENGTH].translate(FOLD).strip()
    return numbers.get(_WITHIN_A_NAME.sub("", name) if name[:1].isalpha() else name)


def read_series(text: str, numbers: dict[str, int], advice: str) -> list[int]:
    """The numbers of ranks such as `9TJ` or `9, 10, jack`, or of suits such as `dchs`."""
    check_length(text, MAX_LENGTH)
    folded = text.translate(FOLD)
    pattern = re.compile(any_of(numbers))
    series = []
    at = _after_separators(folded, 0)
    while at < len(folded):
        name = pattern.match(folded, at)
        if not name:
            token = text[at:].split()[0]
            message = f"cannot read {short_repr(token)} at column {at + 1}: {advice}"
            raise ParseError(message, token, at)
        series.append(numbers[_WITHIN_A_NAME.sub("", name[0])])
        at = _after_separators(folded, name.end())
    return series


def _after_separators(text: str, at: int) -> int:
    separators = _SEPARATORS.match(text, at)
    return separators.end() if separators else at
