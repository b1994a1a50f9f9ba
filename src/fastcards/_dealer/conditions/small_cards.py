"""Reads a hand as a teacher writes it: `AKxxx.Qx.-.Kxx` has small cards and a void."""

import re
from typing import NamedTuple

from ..._core.backend.constants import BRIDGE_HAND, EACH_SUIT, RANK_BITS
from ..._core.cards.card import CARDS, Rank, Suit
from ..._core.cards.hand import mask_of, whole_mask
from ..._core.cards.masks import SUIT_MASKS
from ..._core.support.checks import short_repr
from ..._core.support.errors import ParseError
from ..._core.text.reading import CODE_OF_TEXT

SMALL_CARDS = sum(EACH_SUIT << rank for rank in range(Rank.TWO, Rank.NINE + 1))
"""The twos to the nines."""

_MAX_CHARACTERS = 1000
_X = re.compile("(?<![sS][iI])[xX×ｘ]")  # but not the x of "six"


class WrittenHand(NamedTuple):
    named: int
    """The mask of the cards that are named."""
    small: tuple[int, ...]
    """For each suit, clubs first, the number of further small cards."""
    voids: int = 0
    """The mask of the suits that are written as void."""

    def least_small_cards(self) -> list[tuple[int, int]]:
        """For each suit with an x: the mask of its small cards that are not named, and how many."""
        return [
            (suit.mask & SMALL_CARDS & ~self.named, count)
            for suit, count in zip(Suit, self.small, strict=True)
            if count
        ]


def read_written_hand(text: object) -> WrittenHand | None:
    """The hand, or None for anything but text that may have small cards or voids."""
    if not isinstance(text, str) or len(text) > _MAX_CHARACTERS or whole_mask(text):
        return None
    if all(word in CODE_OF_TEXT for word in text.split()):
        return None
    from ..._core.text.grammar import scan  # Slow to import

    # The text is read twice, with each x as a two and then as a three. The cards that differ
    # between the readings are the x's.
    try:
        as_twos, as_threes = (scan(_X.sub(rank, text)) for rank in "23")
    except ParseError as error:
        if not _X.search(text):
            raise
        raise ParseError(
            f"cannot read {short_repr(text)}; write small cards as in AKxxx.Qx.xxx.Kxx or ♠AKx ♥Qx",
            text[error.position :][: len(error.token)],
            error.position,
        ) from None
    if as_twos.blank_suits and len(as_twos.codes) < BRIDGE_HAND:
        raise ParseError(
            f"{short_repr(text)} names a suit with no cards; write - after it for a void, "
            "or leave it out to allow any"
        )
    named, small = [], [0] * len(Suit)
    for code, other in zip(as_twos.codes, as_threes.codes, strict=True):
        if code == other:
            named.append(CARDS[code])
        else:
            small[code >> RANK_BITS] += 1
    voids = sum(SUIT_MASKS[suit] for suit in as_twos.void_suits)
    return WrittenHand(mask_of(named), tuple(small), voids)
