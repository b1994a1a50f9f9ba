"""The way in for all card text: limits, and a short cut for text as we print it."""

from .._backend.constants import MAX_CARDS
from .._support.errors import FullError, ParseError
from .notation import ASCII

MAX_TEXT = 2_000_000
"""Characters; enough for a full list by the cards' longest names."""

CODES = {text: code for code, text in enumerate(ASCII)}
_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")


def check_length(text: str, most: int = MAX_TEXT) -> None:
    if len(text) > most:
        raise ParseError(f"the text has {len(text):,} characters, and the limit is {most:,}")


def check_count(count: int) -> None:
    if count > MAX_CARDS:
        raise FullError(f"there are more cards than the limit of {MAX_CARDS:,}")


def plain(text: str) -> str:
    """With full-width forms and typographic dashes as their plain equivalents."""
    from unicodedata import normalize  # Only shapes and poker ranges need it.

    return normalize("NFKC", text).translate(_DASHES)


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
