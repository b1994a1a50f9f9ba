"""The way in for all card text: text as we print it is looked up, and the rest is scanned."""

import re

from ..backend.constants import SPADES_TO_CLUBS, SUIT_SHIFTS
from ..backend.shortcuts import provide
from ..support.checks import check_count, check_length, short_repr
from ..support.errors import ParseError
from .notation import ASCII, RANK_LETTERS

CODE_OF_TEXT = {text: code for code, text in enumerate(ASCII)}


def _codes_by_characters() -> bytes:
    """The same table for C, with an entry for each two ASCII characters."""
    characters, no_card = 128, b"\xff"
    table = bytearray(no_card * characters**2)
    for text, code in CODE_OF_TEXT.items():
        table[ord(text[0]) * characters + ord(text[1])] = code
    return bytes(table)


provide("code_of_text", _codes_by_characters())


_CODES_OF_RANK_LETTERS = [
    bytes.maketrans(RANK_LETTERS.encode(), bytes(range(shift, shift + len(RANK_LETTERS))))
    for shift in SUIT_SHIFTS
]
_HOLDING = "(?:-|([2-9TJQKA]{0,13}+))"
_PRINTED_HAND = {
    "S": f"S:{_HOLDING} H:{_HOLDING} D:{_HOLDING} C:{_HOLDING}",
    "♠": f"♠{_HOLDING} ♥{_HOLDING} ♦{_HOLDING} ♣{_HOLDING}",
}
"""The patterns for what `Hand.compact` writes, by their first character."""
_DOTTED_HAND = r"\.".join([_HOLDING] * len(SUIT_SHIFTS))


def _codes_of_holding(suit: int, rank_letters: str) -> bytes:
    return rank_letters.encode().translate(_CODES_OF_RANK_LETTERS[suit])


_CODE_OF_RANK = {rank: CODE_OF_TEXT[rank + "c"] for rank in "23456789TJQKA"}
_CODE_OF_RANK["10"] = _CODE_OF_RANK["T"]
_FEW_RANKS = 100


def parse_ignoring_suits(text: str) -> bytes:
    """Like `parse`, but text of ranks alone, such as "A A 6" or "K,7", is read too, as clubs."""
    check_length(text)
    words = text.split()
    if len(words) <= _FEW_RANKS and all(word in _CODE_OF_RANK for word in words):
        return bytes([_CODE_OF_RANK[word] for word in words])
    try:
        return parse(text)
    except ParseError:
        from .grammar import read_ranks

        codes = read_ranks(text)
        if codes is None and text.strip().isdigit():
            why = 'it may be a total; give each card, with spaces between them, as in "8 8"'
            raise ParseError(f"cannot read {short_repr(text)}: {why}", text[:100], 0) from None
        if codes is None:
            raise
        return codes


def parse(text: str) -> bytes:
    """The codes of all the cards in `text`."""
    check_length(text)
    try:
        codes = bytes([CODE_OF_TEXT[word] for word in text.split()])
    except KeyError:
        if hand := re.fullmatch(_PRINTED_HAND.get(text[0], _DOTTED_HAND), text):
            return b"".join(map(_codes_of_holding, SPADES_TO_CLUBS, hand.groups("")))
        from .grammar import scan  # Compiling it would double the time to import fastcards.

        return scan(text).codes
    check_count(len(codes))
    return codes
