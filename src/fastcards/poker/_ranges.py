"""Reads a hold'em player: hole cards, "random", or a range such as "QQ+, AKs, A5s-A2s"."""

from __future__ import annotations

import re
from itertools import combinations, product

from .._backend.poker_types import ACE, HOLE_CARDS, SUIT_SHIFTS, Player
from .._cards.collection import Cards
from .._cards.hand import mask_of
from .._support.checks import check_length, short_repr
from .._support.errors import BadValueError, DuplicateError, ParseError
from .._text import reading
from .._text.folding import plain
from .._text.notation import RANK_LETTERS
from ._checks import check_standard

MAX_RANGE_TEXT = 20_000

# Spaces, commas, semicolons, quotes and brackets end a term. A space before "+", or on either side
# of "-", does not.
_WORD = re.compile(r"""(?:[^\s,;"'‘’“”()\[\]{}\ufeff\u200b+-]| ?\+| ?- ?)+""")

_TERM = re.compile(
    r"""
    (?P<ranks> [2-9tjqka]{2} ) (?P<suitedness> [so]? )
    (?:
        (?P<plus> \+ )
      | - (?P<end_ranks> [2-9tjqka]{2} ) (?P<end_suitedness> [so]? )
    )?
    """,
    re.VERBOSE,
)

# The suits that two cards may have, as shifts.
_SUITS_OF_A_PAIR = list(combinations(SUIT_SHIFTS, 2))
_SUITS_BY_SUITEDNESS: dict[str, list[tuple[int, int]]] = {
    "": list(product(SUIT_SHIFTS, SUIT_SHIFTS)),
    "s": [(suit, suit) for suit in SUIT_SHIFTS],
    "o": [(first, second) for first, second in product(SUIT_SHIFTS, repeat=2) if first != second],
}


def read_player(player: Cards) -> Player:
    if not isinstance(player, str):
        return Player([_hole_cards(player)])
    check_length(player, MAX_RANGE_TEXT)
    text = plain(player)
    words = list(_WORD.finditer(text))
    if len(words) == 1 and words[0][0].lower() == "random":
        return Player(is_random=True)
    if _is_one_hand(player, has_commas="," in text, word_count=len(words)):
        return Player([_hole_cards(player)])
    hands: set[int] = set()
    for word in words:
        hands.update(_hands_of_term(word[0], word.start()))
    return Player(sorted(hands))


def _is_one_hand(text: str, *, has_commas: bool, word_count: int) -> bool:
    """Whether the text lists the cards of a single hand, even if it lists the wrong number.

    "AhKh, QsQd" is a range of two hands, but "AhKh QsQd" might be meant as an Omaha hand.
    """
    try:
        card_count = len(reading.parse(text))
    except ParseError:
        return False
    lists_hands = has_commas and word_count > 1 and card_count == HOLE_CARDS * word_count
    return not lists_hands


def _hole_cards(cards: Cards) -> int:
    mask = mask_of(cards)
    if mask.bit_count() != HOLE_CARDS:
        raise BadValueError(
            f"a hold'em player has {HOLE_CARDS} hole cards, not {mask.bit_count()}; "
            "put commas between the hands of a range"
        )
    check_standard(mask)
    return mask


def _hands_of_term(word: str, position: int) -> list[int]:
    """The masks that one term stands for. `position` is where it starts in the whole text."""

    def refusal(why: str) -> ParseError:
        message = f"cannot read {short_repr(word)} at column {position + 1} of a range: {why}"
        return ParseError(message, word, position)

    term = _TERM.fullmatch(word.lower().replace(" ", "").replace("10", "t"))
    if not term:
        try:
            return [_hole_cards(word)]
        except DuplicateError:
            raise
        except ValueError:
            raise refusal("write terms like QQ+, AKs, A5s-A2s, 22-55, KQo or AhKh") from None

    high, low = _high_and_low(term["ranks"])
    suitedness = term["suitedness"]
    is_pair = high == low
    if is_pair and suitedness:
        raise refusal("a pair is neither suited nor offsuit")

    if term["plus"]:
        # QQ+ runs up to AA, and KTo+ up to KQo.
        other_end = (ACE, ACE) if is_pair else (high, high - 1)
    elif term["end_ranks"]:
        if term["end_suitedness"] != suitedness:
            raise refusal("both ends must be suited, or offsuit, or neither")
        other_end = _high_and_low(term["end_ranks"])
    else:
        other_end = high, low

    span = _ranks_between(*sorted([(high, low), other_end]))
    if span is None:
        raise refusal("the ends must share their first rank, or the gap between their ranks")
    return [hole for high, low in span for hole in _hands_of_ranks(high, low, suitedness)]


def _high_and_low(letters: str) -> tuple[int, int]:
    low, high = sorted(map(RANK_LETTERS.index, letters.upper()))
    return high, low


def _ranks_between(bottom: tuple[int, int], top: tuple[int, int]) -> list[tuple[int, int]] | None:
    """The (high, low) ranks from one end of a term to the other, or None if no line joins them."""
    bottom_high, bottom_low = bottom
    top_high, top_low = top
    gap = bottom_high - bottom_low
    if top_high - top_low == gap:  # as in 22-55 and 76s-T9s
        return [(high, high - gap) for high in range(bottom_high, top_high + 1)]
    if top_high == bottom_high and top_low < top_high:  # as in A2s-A5s
        return [(top_high, kicker) for kicker in range(bottom_low, top_low + 1)]
    return None


def _hands_of_ranks(high: int, low: int, suitedness: str) -> list[int]:
    suits = _SUITS_OF_A_PAIR if high == low else _SUITS_BY_SUITEDNESS[suitedness]
    return [(1 << (high_suit + high)) | (1 << (low_suit + low)) for high_suit, low_suit in suits]
