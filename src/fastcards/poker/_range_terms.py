"""The hands that one term of a range stands for, such as "QQ+", "AsKs-AsTs", "Ax" or "15%"."""

import re
from collections.abc import Sequence
from functools import lru_cache

from .._backend.poker_types import ACE, HOLDEM, SUIT_SHIFTS, TWO, Game
from .._support.checks import short_repr
from .._support.errors import BadValueError, DuplicateError, ParseError
from .._text.notation import RANK_LETTERS, SUIT_LETTERS, SUIT_SYMBOLS
from ._hole_cards import check_in_deck, hole_cards
from ._starting_hands import best_hands, hands_of_kind

_RANK = "[2-9tjqka]"
_KIND = f"{_RANK}{_RANK}[so]?"
_HAND = f"{_RANK}[cdhs]{_RANK}[cdhs]"
_RUN = re.compile(f"(?P<start>{_KIND}|{_HAND})(?:(?P<plus>[+])|-(?P<end>{_KIND}|{_HAND}))?")
_ANY_KICKER = re.compile(f"(?P<rank>{_RANK})x(?P<suitedness>[so]?)(?P<plus>[+]?)")
_PERCENTAGE = re.compile(r"([0-9]++\.?+[0-9]*+|\.[0-9]++) ?%")

_RANKS = {RANK_LETTERS[rank].lower(): rank for rank in range(TWO, ACE + 1)}
_SHIFTS = dict(zip(SUIT_LETTERS, SUIT_SHIFTS, strict=True))
_EMOJI_SELECTOR = "\ufe0f"
_SYMBOLS_AS_LETTERS = str.maketrans(SUIT_SYMBOLS, SUIT_LETTERS, _EMOJI_SELECTOR)


class BadTermError(Exception):
    """Says why a term cannot be read. The reader of the whole text adds where it is."""

    def located(self, word: str, position: int) -> ParseError:
        message = f"cannot read {short_repr(word)} at column {position + 1} of a range: {self}"
        return ParseError(message, word, position)


def hands_of_term(term: str, game: Game) -> Sequence[int]:
    """The masks of a term. An open one, such as "22+", gives those that the game's deck has."""
    spelling = term.lower().replace(" ", "").replace("10", "t")
    if not spelling.isascii():
        spelling = spelling.translate(_SYMBOLS_AS_LETTERS)

    hands: Sequence[int]
    if run := _RUN.fullmatch(spelling):
        hands = _hands_of_run(run)
        if not run["plus"] and game is not HOLDEM:
            for hole in hands:
                check_in_deck(hole, game)
    elif any_kicker := _ANY_KICKER.fullmatch(spelling):
        hands = _hands_with_any_kicker(any_kicker)
    elif spelling in ("random", "xx"):
        hands = best_hands(100, game.deck)
    elif percentage := _PERCENTAGE.fullmatch(term):
        if float(percentage[1]) > 100:
            raise BadTermError("a share of all hands is from 0% to 100%")
        hands = best_hands(float(percentage[1]), game.deck)
    else:
        hands = [_spelled_out_hand(term, game)]
    return hands if game is HOLDEM else [hole for hole in hands if not hole & ~game.deck]


def _spelled_out_hand(term: str, game: Game) -> int:
    """Two cards, in any other way that cards may be written."""
    try:
        return hole_cards(term, game)
    except (ParseError, BadValueError):
        raise BadTermError(
            "write terms like QQ+, AKs, A5s-A2s, 22-55, KQo, AhKh, Ax, 15% or AA:0.5"
        ) from None


def _hands_of_run(run: re.Match[str]) -> Sequence[int]:
    """One kind or hand, or all from there upwards, or all from there to another."""
    high, low, suits = _ranks_and_suits(run["start"])
    if run["plus"]:
        # QQ+ runs up to AA, and KTo+ up to KQo.
        other_end = (ACE, ACE) if high == low else (high, high - 1)
    elif run["end"]:
        end_high, end_low, end_suits = _ranks_and_suits(run["end"])
        if end_suits != suits:
            raise BadTermError("both ends must be suited, or offsuit, or neither, or of like suits")
        other_end = end_high, end_low
    else:
        other_end = high, low
    return _hands_between(*sorted([(high, low), other_end]), suits=suits)


@lru_cache(maxsize=1024)
def _hands_between(bottom: tuple[int, int], top: tuple[int, int], *, suits: str) -> Sequence[int]:
    """In ascending order, which makes a whole range quick to sort."""
    hands: list[int] = []
    for high, low in _ranks_between(bottom, top):
        if len(suits) == 2:
            hands.append(1 << (_SHIFTS[suits[0]] + high) | 1 << (_SHIFTS[suits[1]] + low))
        else:
            hands += hands_of_kind(high, low, suits)
    return tuple(sorted(hands))


def _ranks_and_suits(end: str) -> tuple[int, int, str]:
    """The high rank, the low rank, and either "s", "o", "" or the two cards' suit letters."""
    if len(end) == len("ahkh"):
        (low, low_suit), (high, high_suit) = sorted(
            [(_RANKS[end[0]], end[1]), (_RANKS[end[2]], end[3])]
        )
        if (high, high_suit) == (low, low_suit):
            raise DuplicateError(f"{RANK_LETTERS[high]}{high_suit} is given twice")
        return high, low, high_suit + low_suit
    low, high = sorted([_RANKS[end[0]], _RANKS[end[1]]])
    suitedness = end[2:]
    if high == low and suitedness:
        raise BadTermError("a pair is neither suited nor offsuit")
    return high, low, suitedness


def _ranks_between(bottom: tuple[int, int], top: tuple[int, int]) -> list[tuple[int, int]]:
    """The (high, low) ranks from one end of a term to the other."""
    bottom_high, bottom_low = bottom
    top_high, top_low = top
    gap = bottom_high - bottom_low
    if top_high - top_low == gap:  # as in 22-55 and 76s-T9s
        return [(high, high - gap) for high in range(bottom_high, top_high + 1)]
    if top_high == bottom_high and top_low < top_high:  # as in A2s-A5s
        return [(top_high, kicker) for kicker in range(bottom_low, top_low + 1)]
    raise BadTermError("the ends must share their first rank, or the gap between their ranks")


def _hands_with_any_kicker(term: re.Match[str]) -> list[int]:
    """Kx is a king with any lower card, and Kx+ is Kx and Ax."""
    lowest = _RANKS[term["rank"]]
    highest = ACE if term["plus"] else lowest
    if highest == TWO:
        raise BadTermError("x stands for a lower card, and none is lower than a two")
    hands: list[int] = []
    for high in range(lowest, highest + 1):
        for low in range(TWO, high):
            hands += hands_of_kind(high, low, term["suitedness"])
    return hands
