"""Ranks and suits named on their own, one at a time or in a series."""

import re

from .._support.checks import check_length, short_repr
from .._support.errors import ParseError
from .vocabulary import FOLD, RANK_WORDS, RANKS, SUIT_WORDS, SUITS, any_of

MAX_LENGTH = 500
"""Characters; enough to spell out every rank."""

RANK_NUMBERS = RANKS | RANK_WORDS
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
