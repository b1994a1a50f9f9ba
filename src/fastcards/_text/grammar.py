"""Cards as people type and paste them. All of the text is read, or the part at fault is named."""

import re

from .._support.checks import check_count
from .notation import SUIT_SYMBOLS
from .refusals import refuse, unreadable
from .vocabulary import (
    END,
    FOLD,
    RANK,
    RANK_WORD,
    RANK_WORDS,
    RANKS,
    SUIT,
    SUIT_WORD,
    SUIT_WORDS,
    SUITS,
    WHOLE_CARDS,
    any_of,
)

_TOKEN = re.compile(
    rf"""
      (?P<rank1>{RANK_WORD}|{RANK}) [ _-]*+ (?:of[ _-]*+)? (?P<suit1>{SUIT_WORD}) {END}
    | (?P<suit2>{SUIT_WORD}) [ _-]++ (?P<rank2>{RANK_WORD}|{RANK}) {END}
    | (?P<rank3>{RANK_WORD}|{RANK}) (?:[ ]++of)? [ ]++ (?P<suit3>[cdhs]{END}|[{SUIT_SYMBOLS}])
    | (?P<whole>{any_of(WHOLE_CARDS)})
    | (?P<filler>(?:(?:fc\.|fastcards\.)?(?:cardlist|card|hand)\(|and{END}|\.(?!\S)
                 |[\s,;|/&()\[\]{{}}'"`‘’“”«»、])++)
    | (?P<rank4>{RANK}) (?P<suit4>{SUIT})
    | (?P<suit5>[{SUIT_SYMBOLS}]|[cdhs](?=:)) :? [ ]*+ (?P<holding>{RANK}++|-(?!\S))
    | (?P<suit6>[cdhs]) (?:[ ]++(?={RANK}{END}))? (?P<rank6>{RANK})
    | (?P<dash>-)
    """,
    re.VERBOSE,
)
_SPAN = re.compile(rf"(?<![^\s,;(\[])({RANK})({SUIT}) ?- ?({RANK})\2(?![^\s,;)\]]| ?-)")


def _joined(words: str) -> str:
    return words if words.isalnum() else re.sub("[ _-]", "", words)


def _codes(token: re.Match[str]) -> list[int]:
    """The cards that a token names. Its groups are numbered only to keep their names apart."""
    parts = {name.rstrip("123456"): part for name, part in token.groupdict().items() if part}
    if "whole" in parts:
        return [WHOLE_CARDS[_joined(parts["whole"])]]
    suit = 16 * (SUITS | SUIT_WORDS)[parts["suit"]]
    if "holding" in parts:
        return [suit + RANKS[rank] for rank in re.findall(RANK, parts["holding"][:200_000])]
    return [suit + (RANKS | RANK_WORDS)[_joined(parts["rank"])]]


def scan(text: str) -> bytes:
    """The codes of all the cards in `text`, read a token at a time."""
    folded = text.translate(FOLD)
    for span in _SPAN.finditer(folded) if "-" in folded else ():
        if abs(RANKS[span[1]] - RANKS[span[3]]) > 1:
            why = "it may be two cards or a run; use a space, or Hand.span"
            raise refuse(text, *span.span(), why)
    codes = bytearray()
    codes_by_token: dict[str, list[int]] = {}
    at = word_start = 0
    while at < len(folded):
        token = _TOKEN.match(folded, at)
        if not token:
            raise unreadable(text, folded, word_start, at)
        at = token.end()
        if token.lastgroup == "dash" and (not codes or folded[at : at + 1] == "-"):
            raise unreadable(text, folded, token.start(), token.start())
        if token.lastgroup in ("filler", "dash"):
            word_start = at
            continue
        if token[0] not in codes_by_token:
            codes_by_token[token[0]] = _codes(token)
        codes.extend(codes_by_token[token[0]])
        check_count(len(codes))
    return bytes(codes)
