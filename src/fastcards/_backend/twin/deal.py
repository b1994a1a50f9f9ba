"""Deals; csrc/deal.c explains the method."""

from typing import Any

from .chacha import ROW_WORDS
from .dice import roll
from .hand import hand_to_cards, masks_in
from .rng import Key, Rng, Rows, rng_reserve

__all__ = ["deal", "deals", "random_subset"]


def _deal_row(key: Key, row: int, cards: list[int], sizes: bytes) -> list[int]:
    free_places = [hand for hand, size in enumerate(sizes) for _ in range(size)]
    free_places += [len(sizes)] * (len(cards) - len(free_places))
    hands = [0] * (len(sizes) + 1)
    for card, die in zip(cards, [*roll(key, row, len(cards)), 0], strict=False):
        hands[free_places.pop(die)] |= card
    return hands[:-1]


def _bits(deck: int) -> list[int]:
    return [1 << code for code in hand_to_cards(deck)]


def deal(rng: Rng, deck: int, sizes: bytes) -> list[int]:
    return _deal_row(*rng_reserve(rng, 1), _bits(deck), sizes)


def deals(rows: Rows, start: int, stop: int, deck: int, sizes: bytes, out: Any) -> None:
    """Fills rows `start` to `stop` of `out` with the hands of a deal each."""
    key, first = rows
    view, cards = masks_in(out), _bits(deck)
    for r in range(start, stop):
        for at, hand in enumerate(_deal_row(key, first + r, cards, sizes), r * len(sizes)):
            view[at] = hand


def random_subset(rng: Rng, hand: int) -> int:
    key, row = rng_reserve(rng, 1)
    words = key.first_block(ROW_WORDS, row)
    return hand & (words[1] << 32 | words[0])
