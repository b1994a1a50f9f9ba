"""What either backend takes for dealing under conditions, and its limits."""

from typing import NamedTuple

MAX_SEATS = 10
MAX_REDEAL_CARDS = 1024
MAX_HANDS_WITH_LACKS = 10

BITS_PER_LENGTH = 4
"""The number of a shape has this many bits for each suit's length, with clubs lowest."""

UNDEALT = 255
"""The owner of a card that no hand has."""


class RedealRequest(NamedTuple):
    """The codes to deal, which may have repeats, and each hand's size and mask of lacks."""

    cards: bytes
    sizes: bytes
    lacks: tuple[int, ...]

    def masks(self, owners: bytes) -> list[int]:
        """Each hand's mask, given the number of the hand that gets each card."""
        masks = [0] * len(self.sizes)
        for code, owner in zip(self.cards, owners, strict=True):
            if owner < len(masks):
                masks[owner] |= 1 << code
        return masks
