"""Cards as people type and paste them. All of the text is read, or the part at fault is named."""

import re

from ..support.checks import check_count, check_length, short_repr
from ..support.errors import ParseError
from . import foreign_ranks
from .holdings import (
    SEAT_HEADING,
    Holding,
    Scanned,
    is_stray,
    names_each_suit_once,
    read_holding,
    read_unlabelled,
)
from .notation import SUIT_SYMBOLS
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


def scan(text: str) -> Scanned:
    """All the cards in `text`, and the suits that it shows without any.

    A suit between two ranks could go with either, so the start of the text decides: "♠ A ♥ K Q"
    is read by suit, and "A ♠ K ♥" card by card.
    """
    folded = text.translate(FOLD)
    if hand := read_unlabelled(folded):
        return hand
    for span in _SPAN.finditer(folded) if "-" in folded else ():
        if abs(RANKS[span[1]] - RANKS[span[3]]) > 1:
            raise refuse(text, *span.span(), _MAY_BE_A_RUN)
    heading = SEAT_HEADING.match(folded)
    start = heading.end() if heading else 0
    by_suit = bool(_STARTS_WITH_SUIT.match(folded, start))
    if by_suit and not foreign_ranks.is_english(folded):
        _refuse_foreign_rank(text, foreign_ranks.in_unlabelled_hand(folded))
        _refuse_foreign_rank(text, foreign_ranks.after_ace_and_king(folded))
    try:
        return _scan_from(start, text, folded, by_suit)
    except _StraySuitError as stray:
        # No hand has such a void, so the suit can only be the end of a card, as in "♠ A 7 ♠".
        try:
            return _scan_from(start, text, folded, by_suit=False)
        except ParseError:
            at, why = stray.position, "a suit is left without a rank; write a void as -"
            if folded.endswith(("d", "h"), 0, at):  # "D♠"
                at, why = at - 1, foreign_ranks.ADVICE
            raise refuse(text, at, at + 1, why) from None


class _StraySuitError(Exception):
    """A suit has no ranks, and cannot be a void."""

    def __init__(self, position: int) -> None:
        self.position = position


def _scan_from(at: int, text: str, folded: str, by_suit: bool) -> Scanned:
    """Reads a token at a time. With `by_suit`, a suit takes all the ranks that follow it."""
    start = word_start = at
    whole_hand = by_suit and names_each_suit_once(folded[start:])
    codes = bytearray()
    codes_by_token: dict[str, list[int]] = {}
    holdings: list[Holding] = []
    follows_a_card = False
    voids = 0
    while at < len(folded):
        if by_suit and (holding := read_holding(folded, at, whole_hand)):
            if holdings:
                letter = foreign_ranks.among_marked_ranks(folded, holdings[-1], holding)
                _refuse_foreign_rank(text, letter)
            if is_stray(holding, holdings, whole_hand) or (holding.is_blank and follows_a_card):
                raise _StraySuitError(at)
            if holding.may_be_a_run:
                raise refuse(text, at, holding.end, _MAY_BE_A_RUN)
            voids += not holding.codes
            if voids > _MAX_VOIDS:
                raise refuse(text, at, holding.end, f"the limit is {_MAX_VOIDS:,} voids")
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
        raise _StraySuitError(holdings[0].start)
    if holdings and not foreign_ranks.is_english(folded):
        _refuse_foreign_rank(text, foreign_ranks.among_bare_labels(folded, holdings))
        _refuse_foreign_rank(text, foreign_ranks.out_of_order(folded, holdings))
    empty = [holding for holding in holdings if not holding.codes]
    return Scanned(
        bytes(codes),
        void_suits=frozenset(holding.suit for holding in empty if not holding.is_blank),
        blank_suits=frozenset(holding.suit for holding in empty if holding.is_blank),
    )


def _refuse_foreign_rank(text: str, position: int | None) -> None:
    if position is not None:
        raise refuse(text, position, position + 1, foreign_ranks.ADVICE)


# Ranks alone --------------------------------------------------------------------------------------
# Cards written without their suits, for games in which suits do not matter.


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


# Refusals -----------------------------------------------------------------------------------------
# Errors for card text, which name the part at fault, its place and the likely cause.


_WORD_END = re.compile(r"""[\s,;|/()\[\]{}'"]|$""")
_HINTS = (
    (rf"0 ?{SUIT}|{SUIT}0$", "write a ten as T or 10"),
    (r"x[12]$", "write the black joker as JK, and the red as JR"),
    (rf"1 ?{SUIT}|{SUIT}1$", "write A for an ace, L for a low ace, and T or 10 for a ten"),
    (rf"x{SUIT}?$|{SUIT}x", "X may be a ten, a joker or any small card; write T, JK or the rank"),
    (rf"(?:{SUIT}:?|{RANK}|\.)*x[x.]*(?:{SUIT}|{RANK}|$)", "x is any small card; write its rank"),
    (
        rf"(?:{SUIT}:?)?(?:{RANK}|[-.])*+(?:[bvr]|[dh](?=.))(?:{RANK}|[-.bdhrv])*+{SUIT}?$",
        "ranks are A K Q J T and 9 to 2",
    ),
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
