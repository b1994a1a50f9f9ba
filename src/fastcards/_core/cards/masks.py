"""Hands as plain ints. A mask has 16 bits for each suit, clubs lowest, with a bit for each rank."""

from ..backend.constants import NO_JOKERS, SUIT_SHIFTS

SUIT_MASKS = tuple(NO_JOKERS & 0xFFFF << shift for shift in SUIT_SHIFTS)
"""The cards of clubs, diamonds, hearts and spades, with their low aces but without jokers."""

_CLUBS, _DIAMONDS, _HEARTS, _SPADES = SUIT_MASKS


def lengths_of(mask: int) -> tuple[int, int, int, int]:
    """The numbers of clubs, diamonds, hearts and spades, without jokers."""
    return (
        (mask & _CLUBS).bit_count(),
        (mask & _DIAMONDS).bit_count(),
        (mask & _HEARTS).bit_count(),
        (mask & _SPADES).bit_count(),
    )
