"""The way in for all card text: text as we print it is looked up, and the rest is scanned."""

from ..backend.shortcuts import provide
from ..support.checks import check_count, check_length
from ..support.errors import ParseError
from .notation import ASCII

CODE_OF_TEXT = {text: code for code, text in enumerate(ASCII)}


def _codes_by_characters() -> bytes:
    """The same table for C, with an entry for each two ASCII characters."""
    characters, no_card = 128, b"\xff"
    table = bytearray(no_card * characters**2)
    for text, code in CODE_OF_TEXT.items():
        table[ord(text[0]) * characters + ord(text[1])] = code
    return bytes(table)


provide("code_of_text", _codes_by_characters())


def parse_ignoring_suits(text: str) -> bytes:
    """Like `parse`, but text of ranks alone, such as "A A 6" or "K,7", is read too, as clubs."""
    try:
        return parse(text)
    except ParseError:
        from .grammar import read_ranks

        codes = read_ranks(text)
        if codes is None:
            raise
        return codes


def parse(text: str) -> bytes:
    """The codes of all the cards in `text`."""
    check_length(text)
    try:
        codes = bytes([CODE_OF_TEXT[word] for word in text.split()])
    except KeyError:
        from .grammar import scan  # Compiling it would double the time to import fastcards.

        return scan(text).codes
    check_count(len(codes))
    return codes
