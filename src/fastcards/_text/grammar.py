"""Cards as people type and paste them. All of the text is read, or the part at fault is named."""

import re
from collections.abc import Iterable

from .._support.checks import check_count, short_repr
from .._support.errors import ParseError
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
_FOLD = {
    **{code: chr(code).lower() for code in range(ord("A"), ord("Z") + 1)},
    **{0xFEE0 + code: chr(code).lower() for code in range(33, 127)},  # full-width forms
    **SUIT_VARIANTS,
    **DASHES,
    # Emoji selectors, the byte-order mark, and invisible or fixed-width spaces
    **dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u2060\u00a0\u202f\u3000\t"), " "),
    **dict.fromkeys([*range(0x2000, 0x2010), *range(0x202A, 0x202F)], " "),
}

_RANK_WORDS = {
    **{name.replace(" ", ""): rank for rank, name in enumerate(RANK_NAMES)},
    "deuce": 2,
    "trey": 3,
    "knave": 11,
}
_RANKS = {letter: rank for rank, letter in enumerate(RANK_LETTERS.lower())} | {"10": 10}
_SUIT_WORDS = {word: suit for suit, name in enumerate(SUIT_NAMES) for word in (name, name[:-1])}
_SUITS = {mark: i % 4 for i, mark in enumerate(SUIT_LETTERS + SUIT_SYMBOLS)}
_WHOLE_CARDS = {
    **{glyph: code for code, glyph in enumerate(GLYPHS) if len(glyph) == 1},
    **dict.fromkeys(["jk", "joker", "blackjoker"], BLACK_JOKER),
    **dict.fromkeys(["jr", "redjoker"], RED_JOKER),
}


def _any_of(words: Iterable[str]) -> str:
    """A pattern for any of the words. "redjoker" also matches "red joker" and "red-joker"."""
    pattern = "|".join(sorted(words, key=len, reverse=True))
    return "(?:" + re.sub("(low|high|black|red)", r"\1[ _-]?", pattern) + ")"


_RANK, _SUIT = _any_of(_RANKS), _any_of(_SUITS)
_RANK_WORD, _SUIT_WORD = _any_of(_RANK_WORDS), _any_of(_SUIT_WORDS)
_END = "(?![a-z0-9])"

_TOKEN = re.compile(
    rf"""
      (?P<rank1>{_RANK_WORD}|{_RANK}) [ _-]*+ (?:of[ _-]*+)? (?P<suit1>{_SUIT_WORD}) {_END}
    | (?P<suit2>{_SUIT_WORD}) [ _-]++ (?P<rank2>{_RANK_WORD}|{_RANK}) {_END}
    | (?P<rank3>{_RANK_WORD}|{_RANK}) (?:[ ]++of)? [ ]++ (?P<suit3>[cdhs]{_END}|[{SUIT_SYMBOLS}])
    | (?P<whole>{_any_of(_WHOLE_CARDS)})
    | (?P<filler>(?:(?:fc\.|fastcards\.)?(?:cardlist|card|hand)\(|and{_END}|\.(?!\S)
                 |[\s,;|/&()\[\]{{}}'"`‘’“”«»、])++)
    | (?P<rank4>{_RANK}) (?P<suit4>{_SUIT})
    | (?P<suit5>[{SUIT_SYMBOLS}]|[cdhs](?=:)) :? [ ]*+ (?P<holding>{_RANK}++|-(?!\S))
    | (?P<suit6>[cdhs]) (?:[ ]++(?={_RANK}{_END}))? (?P<rank6>{_RANK})
    | (?P<dash>-)
    """,
    re.VERBOSE,
)
_WORD_END = re.compile(r"""[\s,;|/()\[\]{}'"]|$""")
_SPAN = re.compile(rf"(?<![^\s,;(\[])({_RANK})({_SUIT}) ?- ?({_RANK})\2(?![^\s,;)\]]| ?-)")

_HINTS = (
    (rf"1 ?{_SUIT}|{_SUIT}1$", "write A for an ace, L for a low ace, and T or 10 for a ten"),
    (rf"x{_SUIT}?$|{_SUIT}x", "X may be a ten, a joker or any small card; write T, JK or the rank"),
    (r"[?*]+$", "an unknown card has no code; leave it out"),
    ("[\U0001f0ac\U0001f0bc\U0001f0cc\U0001f0dc]", "that is a knight, which no deck here has"),
    (rf"\d\d+ ?{_SUIT}", "there is no such rank; after 10 come J, Q, K and A"),
    (r"[2-9tjqka]{2}[so]?(\+|-|$)", "that looks like a poker range; give each card its suit"),
    (rf".*(?<![a-z])({_RANK_WORD}|{_RANK})$|.*{_SUIT}{_RANK}$", "a rank is left without its suit"),
)


def _refuse(text: str, start: int, end: int, why: str) -> ParseError:
    token = text[start:end]
    line, column = text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start)
    place = f"line {line}, column {column}" if "\n" in text else f"column {column}"
    return ParseError(f"cannot read {short_repr(token)} at {place}: {why}", token[:100], start)


def _unreadable(text: str, folded: str, start: int, stuck: int) -> ParseError:
    """The error for the word that begins at `start` and could not be read past `stuck`."""
    after = _WORD_END.search(folded, stuck + 1, stuck + 100)
    end = after.start() if after else stuck + 1
    start = max(start, stuck - 100)
    word = folded[start:end]
    why = next((hint for pattern, hint in _HINTS if re.match(pattern, word)), None)
    return _refuse(text, start, end, why or "write a card as As, 10h, A♠ or 'ace of spades'")


def _joined(words: str) -> str:
    return words if words.isalnum() else re.sub("[ _-]", "", words)


def _codes(token: re.Match[str]) -> list[int]:
    """The cards that a token names. Its groups are numbered only to keep their names apart."""
    parts = {name.rstrip("123456"): part for name, part in token.groupdict().items() if part}
    if "whole" in parts:
        return [_WHOLE_CARDS[_joined(parts["whole"])]]
    suit = 16 * (_SUITS | _SUIT_WORDS)[parts["suit"]]
    if "holding" in parts:
        return [suit + _RANKS[rank] for rank in re.findall(_RANK, parts["holding"][:200_000])]
    return [suit + (_RANKS | _RANK_WORDS)[_joined(parts["rank"])]]


def scan(text: str) -> bytes:
    """The codes of all the cards in `text`, read a token at a time."""
    folded = text.translate(_FOLD)
    for span in _SPAN.finditer(folded) if "-" in folded else ():
        if abs(_RANKS[span[1]] - _RANKS[span[3]]) > 1:
            why = "it may be two cards or a run; use a space, or Hand.span"
            raise _refuse(text, *span.span(), why)
    codes = bytearray()
    codes_by_token: dict[str, list[int]] = {}
    at = word_start = 0
    while at < len(folded):
        token = _TOKEN.match(folded, at)
        if not token:
            raise _unreadable(text, folded, word_start, at)
        at = token.end()
        if token.lastgroup == "dash" and (not codes or folded[at : at + 1] == "-"):
            raise _unreadable(text, folded, token.start(), token.start())
        if token.lastgroup in ("filler", "dash"):
            word_start = at
            continue
        if token[0] not in codes_by_token:
            codes_by_token[token[0]] = _codes(token)
        codes.extend(codes_by_token[token[0]])
        check_count(len(codes))
    return bytes(codes)
