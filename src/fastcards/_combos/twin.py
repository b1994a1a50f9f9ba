"""Ranking, unranking and walking combinations, in colex order; see csrc/combos/combos.h."""

from math import comb
from typing import Any

from .._core.backend.twin.hands import hand_to_cards, masks_in


def combos_get(cards: int, k: int, index: int) -> int:
    """The subset at `index`. The subsets that leave out the highest card come first."""
    codes = hand_to_cards(cards)
    subset = 0
    for cards_below in reversed(range(len(codes))):
        if k == 0:
            break
        ways_without = comb(cards_below, k)
        if index >= ways_without:
            subset |= 1 << codes[cards_below]
            index -= ways_without
            k -= 1
    return subset


def combos_index(cards: int, subset: int) -> int:
    """The kth lowest card of the subset comes after every way to pick k of the cards below it."""
    earlier = 0
    for k, code in enumerate(hand_to_cards(subset), 1):
        cards_below = (cards & ((1 << code) - 1)).bit_count()
        earlier += comb(cards_below, k)
    return earlier


def combos_fill(cards: int, k: int, index: int, count: int, out: Any) -> None:
    """Writes `count` consecutive subsets, starting with the one at `index`."""
    lowest_cards = [0]  # Item n holds the lowest n cards.
    for code in hand_to_cards(cards):
        lowest_cards.append(lowest_cards[-1] | (1 << code))
    view = masks_in(out)
    subset = combos_get(cards, k, index)
    for at in range(count):
        view[at] = subset
        # Gosper's hack: the top card of the lowest run moves up, and the rest go to the bottom.
        # With the gaps between the cards filled in, an addition carries through the whole run.
        lowest = subset & -subset
        carried = ((subset | ~cards) + lowest) & cards
        run_length = (subset & ~carried).bit_count()
        subset = carried | lowest_cards[run_length - 1]
