"""Shuffles and deals."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from .hands import hand_to_cards, masks_in
from .rng import ROW_WORDS, Key, Rng, Rows, roll, roll_lazily, with_next_row

# Shuffles -----------------------------------------------------------------------------------------
# The top of a pile is its end.


_INDICES_PER_SLICE = 2**16


def fisher_yates(key: Key, row: int, pile: list[int], rest: int = 0) -> list[int]:
    """Shuffles in place. It may stop once only the bottom `rest` cards are unsettled."""
    end = len(pile)
    for die in roll(key, row, end, rest):
        end -= 1
        pile[die], pile[end] = pile[end], pile[die]
    return pile


def by_draw(key: Key, row: int, pile: list[int]) -> list[int]:
    drawn = [pile.pop(die) for die in roll(key, row, len(pile))]
    return pile + drawn[::-1]


def by_sort(key: Key, row: int, pile: list[int]) -> list[int]:
    return _sort_by_keys(key.row_words(ROW_WORDS, row, len(pile)), pile)


def _sort_by_keys(words: Iterator[int], pile: list[int]) -> list[int]:
    """Sorts by random words. Each run of cards whose words tie is sorted again."""
    if len(pile) < 2:
        return pile
    keyed = sorted([(next(words), card) for card in pile])
    distinct_words = len(dict(keyed))
    if distinct_words == len(pile):
        return [card for _, card in keyed]
    shuffled = []
    for _, run in groupby(keyed, key=itemgetter(0)):
        shuffled += _sort_by_keys(words, [card for _, card in run])
    return shuffled


METHODS = (fisher_yates, by_draw, by_sort)
"""In the order of C's `fc_method`."""


def shuffle_indices(reserved: Rows, count: int) -> Sequence[int]:
    """0 to `count` - 1, in the order that `fisher_yates` gives. Ctrl-C is heard throughout."""
    indices = array("I")
    for start in range(0, count, _INDICES_PER_SLICE):
        indices.extend(range(start, min(start + _INDICES_PER_SLICE, count)))
    end = count
    for die in roll_lazily(reserved.key, reserved.row, count):
        end -= 1
        indices[die], indices[end] = indices[end], indices[die]
    return indices


def shuffles(rows: Rows, start: int, stop: int, cards: bytes, top: int, out: Any) -> None:
    """Fills rows `start` to `stop` of `out` with the top cards of a shuffle each."""
    key, first = rows
    view = memoryview(out).cast("B")
    for r in range(start, stop):
        pile = fisher_yates(key, first + r, list(cards), len(cards) - top)
        pile.reverse()  # top card first
        view[r * top : (r + 1) * top] = bytes(pile[:top])


def permutations(rows: Rows, start: int, stop: int, size: int, top: int, out: Any) -> None:
    """As `shuffles`, for the numbers below `size`, of 16 bits each. Its time follows `top`."""
    key, first = rows
    view = memoryview(out).cast("B").cast("H")
    for r in range(start, stop):
        moved: dict[int, int] = {}  # Any other place still holds its own number.
        dice = [*roll(key, first + r, size, size - top), 0]  # The last card needs no die.
        for dealt, die in enumerate(dice[:top]):
            end = size - 1 - dealt
            view[r * top + dealt] = moved.get(die, die)
            moved[die] = moved.get(end, end)


# Deals --------------------------------------------------------------------------------------------
# csrc/deal.c explains the method.


def deal_row(key: Key, row: int, card_bits: list[int], sizes: bytes) -> list[int]:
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
    return with_next_row(rng, lambda key, row: deal_row(key, row, _card_bits(deck), sizes))


def deals(rows: Rows, start: int, stop: int, deck: int, sizes: bytes, out: Any) -> None:
    """Fills rows `start` to `stop` of `out` with the hands of a deal each."""
    key, first = rows
    view = masks_in(out)
    card_bits = _card_bits(deck)
    for r in range(start, stop):
        hands = deal_row(key, first + r, card_bits, sizes)
        for at, hand in enumerate(hands, start=r * len(sizes)):
            view[at] = hand


def random_subset(rng: Rng, hand: int) -> int:
    words = with_next_row(rng, lambda key, row: key.first_block(ROW_WORDS, row))
    return hand & (words[1] << 32 | words[0])
