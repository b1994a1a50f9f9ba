"""High-card points and losers, which conditions and bridge share."""

from collections.abc import Iterable
from typing import Any

from ..._core.backend.constants import SUIT_SHIFTS
from ..._core.cards.card import Rank
from ..._core.cards.masks import SUIT_MASKS
from ..._core.cards.points import rank_weights

MILTON_WORK = (4, 3, 2, 1)
"""The usual point count, named for the man who made it popular."""
HIGH_CARD_POINTS = rank_weights(MILTON_WORK)
_TOP_HONOURS = tuple(enumerate([Rank.ACE, Rank.KING, Rank.QUEEN]))
"""The ace, king and queen, each after the number of honours above it."""
ONE_SUIT = SUIT_MASKS[0]
"""The cards of a suit, without jokers, once it is shifted to the lowest bits."""


def losers_of(mask: int, suits: Iterable[int] = range(4)) -> int:
    """The losing-trick count of a hand, in some of its suits."""
    holdings = [mask >> SUIT_SHIFTS[suit] & ONE_SUIT for suit in suits]
    return sum([suit_losers(holding.bit_count(), holding) for holding in holdings])


def suit_losers(length: Any, suit: Any) -> Any:
    """For ints or arrays. Each of the first three cards loses unless its top honour is held."""
    losers = 0
    for honours_above, rank in _TOP_HONOURS:
        is_missing = 1 - ((suit >> rank) & 1)
        losers += (length > honours_above) * is_missing
    return losers
