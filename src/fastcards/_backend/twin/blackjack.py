"""Blackjack: card counting."""

from .cardlist import List, list_read


def count_dealt(shoe: List, tags: bytes) -> int:
    """The running count of the cards that a shoe has dealt, without those that it burned.

    `tags` has a signed byte for each card code, and is padded to 256 bytes.
    """
    dealt = list_read(shoe, True)[shoe.plan[2] :]
    return sum(memoryview(dealt.translate(tags)).cast("b"))
