"""The way in for all card text: text as we print it is looked up, and the rest is scanned."""

from .._support.checks import check_count, check_length
from .notation import ASCII

CODES = {text: code for code, text in enumerate(ASCII)}


def parse(text: str) -> bytes:
    """The codes of all the cards in `text`."""
    check_length(text)
    try:
        codes = bytes([CODES[word] for word in text.split()])
    except KeyError:
        from .grammar import scan  # Compiling it would double the time to import fastcards.

        return scan(text)
    check_count(len(codes))
    return codes
