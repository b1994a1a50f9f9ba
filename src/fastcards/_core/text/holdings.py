"""A hand as bridge players write it: suit by suit, each with its holding, the ranks held in it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..backend.constants import BRIDGE_HAND, MAX_CARDS, RANK_BITS, SPADES_TO_CLUBS
from .vocabulary import END, RANK, RANK_WORD, RANKS, SUIT, SUIT_WORD, SUIT_WORDS, SUITS

_OTHER_SUITS = 3
_MAX_HAND_TEXT = 1_000
"""Characters. Longer text is not taken for a single hand."""

_SUIT_OF_LABEL = SUITS | SUIT_WORDS
_LABEL = rf"(?>{SUIT_WORD}(?![a-z])|{SUIT})"
_VOID = r"(?:-++|void)"
# A holding stops short of a name, such as "joker", "ten" or "J of clubs".
_RANKS = rf"(?:(?!{RANK_WORD}|joker|jr|and|{RANK}[ _-]*+of){RANK})++"
# After a gap, "Kh", "K of hearts" and the joker "JK" are cards in their own right.
_LATER_RANKS = rf"(?!jk){_RANKS}(?!{SUIT}|[_-]++{SUIT_WORD})"

_HOLDING_START = re.compile(
    rf"""
    (?P<label>{_LABEL}) (?P<colon>[ ]*+:)?+ (?P<gap>[ ]*+)
    (?: (?P<ranks>{_RANKS})
      | (?P<void>{_VOID}) (?!{RANK_WORD})
      | (?=[^a-z0-9_-]|$|{_LABEL}) (?!{RANK_WORD})
    )
    """,
    re.VERBOSE,
)
_MORE_RANKS = re.compile(rf"(?P<gap>[ ]*+[,-]?[ ]*+)(?P<ranks>{_LATER_RANKS})")
# The exception is a whole hand with gaps between its ranks but none between its suits.
_SUITS_RUN_TOGETHER = re.compile(
    rf"\s*+{SUIT}(?:[ :]*+(?:{RANK}|-)|:?{SUIT})++(?<![^-a-z0-9]|[cdhs])\s*+"
)
_MORE_RANKS_UP_TO_A_SUIT = re.compile(rf"(?P<gap>[ ]++|-)(?!jk)(?P<ranks>{_RANKS})")
_SUIT_WITHOUT_HOLDING = re.compile(
    # D and H count as a holding's start, since they are ranks in other languages.
    rf"[ ]++{_LABEL}(?![ ]*+(?::|{_VOID}|{_LATER_RANKS})|{_RANKS}|[dh])"
)
_SUIT_NAME = re.compile(rf"[ ]++{SUIT_WORD}")
_DOT_BEFORE_LABEL = re.compile(rf"\.(?={_LABEL})")

_OPENING, _CLOSING = r"""[\s(\['"`‘“]*+""", r"""[\s)\]'"`’”,;]*+"""
_SEAT = rf"(?:(?:north|east|south|west){END}[ ]*+:?|[new][ ]*+:)"
SEAT_HEADING = re.compile(rf"{_OPENING}{_SEAT}(?=\s*+{_LABEL})")
"""The name of a seat before a hand, as in a diagram."""

_BRIDGE_RANK = "(?:10|[2-9tjqka])"
_SPACED_HOLDING = rf"[ ]*+({_VOID}|(?:{_BRIDGE_RANK}[ ]*+)*+)[ ]*+"
_TIGHT_HOLDING = rf"({_VOID}|{_BRIDGE_RANK}++)"


def _four_holdings(holding: str, separator: str) -> re.Pattern[str]:
    hand = separator.join([holding] * len(SPADES_TO_CLUBS))
    return re.compile(rf"{_OPENING}(?:(?:{_SEAT}|s:(?=.*\.))\s*+)?{hand}{_CLOSING}")


_DOTTED = _four_holdings(_SPACED_HOLDING, r"\.")
_ON_FOUR_LINES = _four_holdings(_SPACED_HOLDING, r"\r?\n")
_IN_FOUR_WORDS = _four_holdings(_TIGHT_HOLDING, r"[\s,]++")


def _ranks_in(holding: str) -> list[int]:
    # A rank has two characters at most, so this is more than any list can hold.
    return [RANKS[rank] for rank in re.findall(RANK, holding[: 2 * (MAX_CARDS + 1)])]


def _codes(suit: int, ranks: list[int]) -> list[int]:
    return [(suit << RANK_BITS) + rank for rank in ranks]


class Scanned(NamedTuple):
    codes: bytes
    void_suits: frozenset[int] = frozenset()
    """Those written with a dash or "void"."""
    blank_suits: frozenset[int] = frozenset()
    """Those whose label has nothing after it."""


def read_unlabelled(folded: str) -> Scanned | None:
    """The cards of a text that is four holdings from spades down, or None for any other text.

    Without PBN's dots it must be a full hand, since "AK AQ AJ AT" is also a poker range.
    """
    if len(folded) > _MAX_HAND_TEXT:
        return None
    if folded.strip() == "-":  # PBN's hand with no cards given
        return Scanned(b"")
    dotted = _DOTTED.fullmatch(folded)
    hand = dotted or _ON_FOUR_LINES.fullmatch(folded) or _IN_FOUR_WORDS.fullmatch(folded)
    if not hand:
        return None
    codes, voids = [], set()
    for suit, holding in zip(SPADES_TO_CLUBS, hand.groups(), strict=True):
        codes += _codes(suit, _ranks_in(holding))
        if re.fullmatch(_VOID, holding):
            voids.add(suit)
    return Scanned(bytes(codes), frozenset(voids)) if dotted or len(codes) == BRIDGE_HAND else None


def names_each_suit_once(folded: str) -> bool:
    """Whether the text has the four labels of one whole hand."""
    if len(folded) > _MAX_HAND_TEXT:
        return False
    labels = re.findall(_LABEL, folded.replace("void", ""))
    return sorted(_SUIT_OF_LABEL[label] for label in labels) == sorted(SPADES_TO_CLUBS)


class Holding(NamedTuple):
    label: str
    suit: int
    codes: list[int]
    is_blank: bool
    """Whether the label has nothing after it, not even a dash."""
    may_be_a_run: bool
    """Whether a dash leads upwards. "A-K-5" is three cards, but "2-6" may be two or five."""
    is_bare: bool
    """Whether the label is a letter with no colon."""
    has_gap: bool
    """Whether a space follows the label."""
    start: int
    end: int


def read_holding(folded: str, at: int, whole_hand: bool) -> Holding | None:
    """The suit's label and holding that begin at `at`, or None if there are none.

    `whole_hand` says whether the text names each suit once.
    """
    start = _HOLDING_START.match(folded, at)
    if not start:
        return None
    suit = _SUIT_OF_LABEL[start["label"]]
    ranks = _ranks_in(start["ranks"] or "")
    is_blank = not (start["ranks"] or start["void"])
    may_be_a_run = False
    end = start.end()
    run_together = whole_hand and _SUITS_RUN_TOGETHER.fullmatch(folded)
    following = _MORE_RANKS_UP_TO_A_SUIT if run_together else _MORE_RANKS
    while not is_blank and len(ranks) <= MAX_CARDS and (more := following.match(folded, end)):
        # The 7 of "SA 7 H" is a heart, but that of "S A 7 H" or "SA 7 H DK C2" is a spade.
        may_be_a_card = "," in more["gap"] or not (whole_hand or start["gap"])
        if may_be_a_card and _SUIT_WITHOUT_HOLDING.match(folded, more.end()):
            break
        if start["label"] in SUITS and _SUIT_NAME.match(folded, more.end()):
            break  # So is the 7 of "♠ A 7 hearts".
        more_ranks = _ranks_in(more["ranks"])
        if "-" in more["gap"] and ranks and more_ranks[0] > ranks[-1] + 1:
            may_be_a_run = True
        ranks += more_ranks
        end = more.end()
    if dot := _DOT_BEFORE_LABEL.match(folded, end):
        end = dot.end()
    label, codes, has_gap = start["label"], _codes(suit, ranks), bool(start["gap"])
    is_bare = label in SUITS and label.isalpha() and not start["colon"]
    return Holding(label, suit, codes, is_blank, may_be_a_run, is_bare, has_gap, at, end)


def is_stray(holding: Holding, earlier: Sequence[Holding], whole_hand: bool) -> bool:
    """Whether a blank holding cannot be a void, given the holdings before it.

    A void is a new suit of its hand, labelled as the others are: by symbol or by letter.
    """
    if not holding.is_blank or not earlier or whole_hand:
        return False
    repeats_a_suit = any(other.suit == holding.suit for other in earlier[-_OTHER_SUITS:])
    labelled_otherwise = holding.label.isalpha() != earlier[-1].label.isalpha()
    return repeats_a_suit or labelled_otherwise or holding.label in SUIT_WORDS
