"""Hands: selecting, converting and combining."""

from collections.abc import Iterable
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


def hands_to_cards(hands: Any, least: int, width: int, out: Any) -> int:
    """Converts rows up to the first without `least` to `width` cards, and returns how many.

    The rest of a short row is left as it is.
    """
    view = memoryview(out).cast("B")
    for r, hand in enumerate(masks_in(hands)):
        if not least <= hand.bit_count() <= width:
            return r
        view[r * width : r * width + hand.bit_count()] = hand_to_cards(hand)
    return len(hands)


def hands_from_cards(cards: Any, width: int, pad: int, out: Any) -> int:
    """Converts rows up to the first with a repeat or a bad code, and returns how many.

    It passes over any byte that equals `pad`.
    """
    view, hands = memoryview(cards).cast("B"), masks_in(out)
    for r in range(len(hands)):
        codes = [code for code in view[r * width : (r + 1) * width] if code != pad]
        hand = held(codes)
        has_bad_code = hand.bit_length() > 64
        if has_bad_code or hand.bit_count() != len(codes):
            return r
        hands[r] = hand
    return len(hands)
