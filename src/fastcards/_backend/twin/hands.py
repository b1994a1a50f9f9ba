"""Hands: selecting, converting and combining."""

from collections.abc import Iterable
from math import comb
from typing import Any

from ..constants import BAD_INDEX


def masks_in(array: Any) -> "memoryview[int]":
    """A flat view of an array's memory as 64-bit masks."""
    return memoryview(array).cast("B").cast("Q")


def held(cards: Iterable[int]) -> int:
    """The mask of the cards with these codes, which may repeat."""
    return sum(1 << code for code in set(cards))


def hand_to_cards(hand: int) -> bytes:
    codes = []
    while hand:
        code = hand.bit_length() - 1
        codes.append(code)
        hand ^= 1 << code
    return bytes(codes[::-1])


def hand_get(hand: int, index: int) -> int:
    codes = hand_to_cards(hand)
    return codes[index] if -len(codes) <= index < len(codes) else BAD_INDEX


def hands_to_cards(hands: Any, width: int, out: Any) -> int:
    """Converts rows up to the first that does not have `width` cards, and returns how many."""
    view = memoryview(out).cast("B")
    for r, hand in enumerate(masks_in(hands)):
        if hand.bit_count() != width:
            return r
        view[r * width : (r + 1) * width] = hand_to_cards(hand)
    return len(hands)


def hands_from_cards(cards: Any, width: int, out: Any) -> int:
    """Converts rows up to the first with a repeat or a bad code, and returns how many."""
    view, hands = memoryview(cards).cast("B"), masks_in(out)
    for r in range(len(hands)):
        hand = held(view[r * width : (r + 1) * width])
        has_bad_code = hand.bit_length() > 64
        if has_bad_code or hand.bit_count() != width:
            return r
        hands[r] = hand
    return len(hands)


# Combinations -------------------------------------------------------------------------------------
# Ranking, unranking and walking combinations, in colex order; see csrc/combos/combos.h.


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
