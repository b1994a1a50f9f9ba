"""Cards written without their suits, for games in which suits do not matter."""

import re

from .._support.checks import check_count, check_length
from .vocabulary import FOLD, RANK_WORDS, RANKS, any_of

_NAMES = {name: rank for name, rank in RANK_WORDS.items() if not name.startswith(("low", "high"))}
_RANK_TOKEN = re.compile(
    rf"""
      # Digits may not run together, since 21 and 66 may be totals.
      (?P<rank>{any_of(_NAMES)}(?![a-z])|10|[tjqka]|(?<!\d)[2-9](?!\d))
    | (?:and|[\s,;|/&+()\[\]'"`‘’“”])++ | (?<=\w)-(?=\w) | \.\s*$
    """,
    re.VERBOSE,
)
_RANK_OF_TOKEN = RANKS | _NAMES


def read_ranks(text: str) -> bytes | None:
    """The codes of the clubs that have the ranks in `text`, or None if it holds anything else."""
    check_length(text)
    folded = text.translate(FOLD)
    codes = bytearray()
    at = 0
    while at < len(folded):
        token = _RANK_TOKEN.match(folded, at)
        if not token or folded.startswith("jk", at):  # JK is the joker.
            return None
        if token["rank"]:
            codes.append(_RANK_OF_TOKEN[token["rank"]])
            check_count(len(codes))
        at = token.end()
    return bytes(codes)
