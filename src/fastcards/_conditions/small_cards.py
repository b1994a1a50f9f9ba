"""Reads a hand in which `x` stands for a small card, as in `AKxxx.Qx.xxx.Kxx`."""

import re
from typing import NamedTuple

from .._backend.constants import EACH_SUIT, RANK_BITS
from .._cards.card import CARDS, Rank, Suit
from .._cards.collection import codes_of
from .._cards.hand import mask_of
from .._support.checks import short_repr
from .._support.errors import ParseError

SMALL_CARDS = sum(EACH_SUIT << rank for rank in range(Rank.TWO, Rank.NINE + 1))
"""The twos to the nines."""

_MAX_CHARACTERS = 1000
_X = re.compile("(?<![sS][iI])[xX×ｘ]")  # but not the x of "six"


class WithSmallCards(NamedTuple):
    named: int
    """The mask of the cards that are named."""
    small: tuple[int, ...]
    """For each suit, clubs first, the number of further small cards."""

    def least_small_cards(self) -> list[tuple[int, int]]:
        """For each suit with an x: the mask of its small cards that are not named, and how many."""
        return [
            (suit.mask & SMALL_CARDS & ~self.named, count)
            for suit, count in zip(Suit, self.small, strict=True)
            if count
        ]


def read_with_small_cards(text: object) -> WithSmallCards | None:
    """The hand, or None if this is not text with an x in it."""
    if not (isinstance(text, str) and len(text) <= _MAX_CHARACTERS and _X.search(text)):
        return None
    # The text is read twice, with each x as a two and then as a three. The cards that differ
    # between the readings are the x's.
    try:
        as_twos, as_threes = (codes_of(_X.sub(rank, text)) for rank in "23")
    except ParseError as error:
        raise ParseError(
            f"cannot read {short_repr(text)}; write small cards as in AKxxx.Qx.xxx.Kxx or ♠AKx ♥Qx",
            text[error.position :][: len(error.token)],
            error.position,
        ) from None
    named, small = [], [0] * len(Suit)
    for code, other in zip(as_twos, as_threes, strict=True):
        if code == other:
            named.append(CARDS[code])
        else:
            small[code >> RANK_BITS] += 1
    return WithSmallCards(mask_of(named), tuple(small))
