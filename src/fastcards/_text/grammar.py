"""Cards as people type and paste them. All of the text is read, or the part at fault is named."""

import re

from .._support.checks import check_count
from .._support.errors import ParseError
from .holdings import (
    SEAT_HEADING,
    Holding,
    is_stray,
    names_each_suit_once,
    read_holding,
    read_unlabelled,
)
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

_FILLER = (
    rf"(?:(?:fc\.|fastcards\.)?(?:cardlist|card|hand)\(|and{END}|\.(?!\S)"
    r"""|[\s,;|/&()\[\]{}'"`‘’“”«»、])"""
)
_STARTS_WITH_SUIT = re.compile(rf"(?:{_FILLER}|{any_of(WHOLE_CARDS)})*+(?!{RANK_WORD}){SUIT}")
_TOKEN = re.compile(
    rf"""
      (?P<rank1>{RANK_WORD}|{RANK}) [ _-]*+ (?:of[ _-]*+)? (?P<suit1>{SUIT_WORD}) {END}
    | (?P<suit2>{SUIT_WORD}) [ _-]++ (?P<rank2>{RANK_WORD}|{RANK}) {END}
    | (?P<rank3>{RANK_WORD}|{RANK}) (?:[ ]++of)? [ ]++ (?P<suit3>[cdhs]{END}|[{SUIT_SYMBOLS}])
    | (?P<whole>{any_of(WHOLE_CARDS)})
    | (?P<filler>{_FILLER}++)
    | (?P<rank4>{RANK}) (?P<suit4>{SUIT})
    | (?P<suit5>[{SUIT_SYMBOLS}]|[cdhs](?=:)) :? [ ]*+ (?P<holding>{RANK}++|-(?!\S))
    | (?P<suit6>[cdhs]) (?:[ ]++(?={RANK}{END}))? (?P<rank6>{RANK})
    | (?P<dash>-)
    """,
    re.VERBOSE,
)
_MAX_VOIDS = 50_000
"""Voids add no cards, so the limit on cards would not cut a long text of them short."""
_MAY_BE_A_RUN = "it may be two cards or a run; use a space, or Hand.span"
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
    """The codes of all the cards in `text`.

    A suit between two ranks could go with either, so the start of the text decides: "♠ A ♥ K Q"
    is read by suit, and "A ♠ K ♥" card by card.
    """
    folded = text.translate(FOLD)
    if (codes := read_unlabelled(folded)) is not None:
        return codes
    for span in _SPAN.finditer(folded) if "-" in folded else ():
        if abs(RANKS[span[1]] - RANKS[span[3]]) > 1:
            raise refuse(text, *span.span(), _MAY_BE_A_RUN)
    heading = SEAT_HEADING.match(folded)
    start = heading.end() if heading else 0
    by_suit = bool(_STARTS_WITH_SUIT.match(folded, start))
    try:
        return _scan_from(start, text, folded, by_suit)
    except _StraySuitError as stray:
        # No hand has such a void, so the suit can only be the end of a card, as in "♠ A 7 ♠".
        try:
            return _scan_from(start, text, folded, by_suit=False)
        except ParseError:
            why = "a suit is left without a rank; write a void as -"
            raise refuse(text, stray.position, stray.position + 1, why) from None


class _StraySuitError(Exception):
    """A suit has no ranks, and cannot be a void."""

    def __init__(self, position: int) -> None:
        self.position = position


def _scan_from(at: int, text: str, folded: str, by_suit: bool) -> bytes:
    """Reads a token at a time. With `by_suit`, a suit takes all the ranks that follow it."""
    start = word_start = at
    whole_hand = by_suit and names_each_suit_once(folded[start:])
    codes = bytearray()
    codes_by_token: dict[str, list[int]] = {}
    holdings: list[Holding] = []
    follows_a_card = False
    first_label = voids = 0
    while at < len(folded):
        if by_suit and (holding := read_holding(folded, at, whole_hand)):
            if is_stray(holding, holdings, whole_hand) or (holding.is_blank and follows_a_card):
                raise _StraySuitError(at)
            if holding.may_be_a_run:
                raise refuse(text, at, holding.end, _MAY_BE_A_RUN)
            voids += not holding.codes
            if voids > _MAX_VOIDS:
                raise refuse(text, at, holding.end, f"the limit is {_MAX_VOIDS:,} voids")
            first_label = first_label if holdings else at
            holdings.append(holding)
            codes.extend(holding.codes)
            check_count(len(codes))
            at, follows_a_card = holding.end, False
            continue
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
        follows_a_card = True
    if holdings and not (codes or whole_hand) and all(holding.is_blank for holding in holdings):
        raise _StraySuitError(first_label)
    return bytes(codes)
