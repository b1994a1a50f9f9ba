"""Blackjack in pure Python."""

from ..._core.backend.constants import PART_DEALT
from ..._core.backend.twin.cardlist import List, list_read_part


def count_dealt(shoe: List, tags: bytes) -> int:
    """The running count of the cards that a shoe has dealt, without those that it burned.

    `tags` has a signed byte for each card code, and is padded to 256 bytes.
    """
    dealt = list_read_part(shoe, PART_DEALT)
    return sum(memoryview(dealt.translate(tags)).cast("b"))
