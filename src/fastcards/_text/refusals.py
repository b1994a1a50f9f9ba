"""Errors for card text, which name the part at fault, its place and the likely cause."""

import re

from .._support.checks import short_repr
from .._support.errors import ParseError
from .vocabulary import RANK, RANK_WORD, SUIT

_WORD_END = re.compile(r"""[\s,;|/()\[\]{}'"]|$""")
_HINTS = (
    (rf"1 ?{SUIT}|{SUIT}1$", "write A for an ace, L for a low ace, and T or 10 for a ten"),
    (rf"x{SUIT}?$|{SUIT}x", "X may be a ten, a joker or any small card; write T, JK or the rank"),
    (rf"(?:{SUIT}:?|{RANK}|\.)*x[x.]*(?:{SUIT}|{RANK}|$)", "x is any small card; write its rank"),
    (
        rf"(?:.:)?(?:{RANK}|-)*\.[-.\w]+$",
        "a dotted hand is four suits, as in KQ2.Q3..J10, by itself",
    ),
    (r"[?*]+$", "an unknown card has no code; leave it out"),
    ("[\U0001f0ac\U0001f0bc\U0001f0cc\U0001f0dc]", "that is a knight, which no deck here has"),
    (rf"\d\d+ ?{SUIT}", "there is no such rank; after 10 come J, Q, K and A"),
    (r"[2-9tjqka]{2}[so]?(\+|-|$)", "that looks like a poker range; give each card its suit"),
    (rf".*(?<![a-z])({RANK_WORD}|{RANK})$|.*{SUIT}{RANK}$", "a rank is left without its suit"),
)


def refuse(text: str, start: int, end: int, why: str) -> ParseError:
    token = text[start:end]
    line, column = text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start)
    place = f"line {line}, column {column}" if "\n" in text else f"column {column}"
    return ParseError(f"cannot read {short_repr(token)} at {place}: {why}", token[:100], start)


def unreadable(text: str, folded: str, start: int, stuck: int) -> ParseError:
    """The error for the word that begins at `start` and could not be read past `stuck`."""
    after = _WORD_END.search(folded, stuck + 1, stuck + 100)
    end = after.start() if after else stuck + 1
    start = max(start, stuck - 100)
    word = folded[start:end]
    why = next((hint for pattern, hint in _HINTS if re.match(pattern, word)), None)
    return refuse(text, start, end, why or "write a card as As, 10h, A♠ or 'ace of spades'")
