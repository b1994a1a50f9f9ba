"""Numbering combinations, in colex order, and suit classes; see the headers in csrc/combos."""

from array import array
from bisect import bisect_right
from functools import reduce
from itertools import permutations
from math import comb
from operator import attrgetter, or_
from typing import Any

from .._core.backend.constants import STANDARD, SUIT_SHIFTS
from .._core.backend.twin.hands import hand_to_cards, masks_in
from .layouts import Plan, Shape, count_holdings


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


# Suit classes -------------------------------------------------------------------------------------


_ONE_SUIT = STANDARD & 0xFFFF


class Numbering:
    """Goes between deals and their classes. Indices and weights are int64, and deals are masks."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._layout_of = {tuple(suit.shape for suit in each.suits): each for each in plan.layouts}

    def index(self, deals: Any, out: Any) -> int:
        """Writes each deal's index. Returns the number of deals before the first that is none."""
        masks, sizes = masks_in(deals).tolist(), self._plan.sizes
        for at in range(len(out)):
            deal = masks[at * len(sizes) : (at + 1) * len(sizes)]
            has_sizes = tuple(hand.bit_count() for hand in deal) == sizes
            if not has_sizes or (reduce(or_, deal) & STANDARD).bit_count() != sum(sizes):
                return at
            holdings = [[hand >> shift & _ONE_SUIT for hand in deal] for shift in SUIT_SHIFTS]
            shapes, numbers = zip(
                *sorted(map(_shape_and_number, holdings), reverse=True), strict=True
            )
            first, suits = self._layout_of[shapes]
            out[at] = first + sum(
                suit.place_value * suit.digit(n) for suit, n in zip(suits, numbers, strict=True)
            )
        return len(out)

    def deals(self, indices: Any, out: Any) -> None:
        """Writes the deal that stands for each index."""
        hands = [
            sum(ranks << shift for ranks, shift in zip(hand, SUIT_SHIFTS[::-1], strict=True))
            for index in indices.tolist()
            for hand in zip(*self._holdings(index), strict=True)
        ]
        masks_in(out)[:] = array("Q", hands)

    def weights(self, indices: Any, out: Any) -> None:
        """Writes the number of deals in the class of each index."""
        for at, index in enumerate(indices.tolist()):
            out[at] = len(set(permutations(self._holdings(index))))

    def _holdings(self, index: int) -> list[tuple[int, ...]]:
        """Spades first."""
        layouts = self._plan.layouts
        first, suits = layouts[bisect_right(layouts, index, key=attrgetter("first")) - 1]
        rest, holdings = index - first, []
        for suit in suits:
            numbers = range(count_holdings(suit.shape))
            number = bisect_right(numbers, rest // suit.place_value, key=suit.digit) - 1
            rest -= suit.place_value * suit.digit(number)
            holdings.append(_holding(suit.shape, number))
        return holdings


def _shape_and_number(holding: list[int]) -> tuple[Shape, int]:
    left, number = _ONE_SUIT, 0
    for ranks in holding:
        number = number * comb(left.bit_count(), ranks.bit_count()) + combos_index(left, ranks)
        left ^= ranks
    return tuple(ranks.bit_count() for ranks in holding), number


def _holding(shape: Shape, number: int) -> tuple[int, ...]:
    left, ways, holding = _ONE_SUIT, count_holdings(shape), []
    for length in shape:
        ways //= comb(left.bit_count(), length)
        own_number, number = divmod(number, ways)
        holding.append(combos_get(left, length, own_number))
        left ^= holding[-1]
    return tuple(holding)
