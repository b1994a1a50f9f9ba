"""Deals; csrc/deal.c explains the method."""

from typing import Any

from .chacha import ROW_WORDS
from .dice import roll
from .hand import hand_to_cards, masks_in
from .rng import Key, Rng, Rows, with_next_row

__all__ = ["deal", "deals", "random_subset"]


def _deal_row(key: Key, row: int, card_bits: list[int], sizes: bytes) -> list[int]:
    # Each free place is the number of the hand that it belongs to. Undealt cards form a last hand.
    undealt = len(sizes)
    free_places = [hand for hand, size in enumerate(sizes) for _ in range(size)]
    free_places += [undealt] * (len(card_bits) - len(free_places))
    dice = roll(key, row, len(card_bits))
    dice.append(0)  # the last card takes the last place
    hands = [0] * (undealt + 1)
    for card_bit, die in zip(card_bits, dice, strict=False):
        hands[free_places.pop(die)] |= card_bit
    return hands[:undealt]


def _card_bits(deck: int) -> list[int]:
    """The mask of each card alone, in code order."""
    return [1 << code for code in hand_to_cards(deck)]


def deal(rng: Rng, deck: int, sizes: bytes) -> list[int]:
    return with_next_row(rng, lambda key, row: _deal_row(key, row, _card_bits(deck), sizes))


def deals(rows: Rows, start: int, stop: int, deck: int, sizes: bytes, out: Any) -> None:
    """Fills rows `start` to `stop` of `out` with the hands of a deal each."""
    key, first = rows
    view = masks_in(out)
    card_bits = _card_bits(deck)
    for r in range(start, stop):
        hands = _deal_row(key, first + r, card_bits, sizes)
        for at, hand in enumerate(hands, start=r * len(sizes)):
            view[at] = hand


def random_subset(rng: Rng, hand: int) -> int:
    words = with_next_row(rng, lambda key, row: key.first_block(ROW_WORDS, row))
    return hand & (words[1] << 32 | words[0])
