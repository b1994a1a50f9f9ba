"""Ranking, unranking and walking combinations, in colex order."""

from math import comb
from typing import Any

from .hand import hand_to_cards, masks_in


def get(cards: int, k: int, index: int) -> int:
    subset = 0
    for below, code in reversed(list(enumerate(hand_to_cards(cards)))):
        if k and index >= (without := comb(below, k)):
            subset, index, k = subset | 1 << code, index - without, k - 1
    return subset


def index(cards: int, subset: int) -> int:
    return sum(
        comb((cards & (1 << code) - 1).bit_count(), k)
        for k, code in enumerate(hand_to_cards(subset), 1)
    )


def fill(cards: int, k: int, index: int, count: int, out: Any) -> None:
    view, subset, lowest = masks_in(out), get(cards, k, index), [0]
    for code in hand_to_cards(cards):
        lowest.append(lowest[-1] | 1 << code)
    for at in range(count):
        view[at] = subset
        carried = (subset | ~cards) + (subset & -subset) & cards
        subset = carried | lowest[(subset & ~carried).bit_count() - 1]
