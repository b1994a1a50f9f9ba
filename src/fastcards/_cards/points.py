"""High-card points, counted 4-3-2-1, which seats, the audit and the bridge module share."""

from .._backend.constants import EACH_SUIT
from .card import Rank

HONOURS = tuple(EACH_SUIT << rank for rank in (Rank.JACK, Rank.QUEEN, Rank.KING, Rank.ACE))
"""The masks of the cards worth 1, 2, 3 and 4 points."""


def points_of(mask: int) -> int:
    return sum(value * (mask & cards).bit_count() for value, cards in enumerate(HONOURS, 1))
