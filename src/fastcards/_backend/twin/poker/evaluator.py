"""The value of a hand. A set of ranks is an integer with bit r set for rank r, from 2 to 14."""

from functools import lru_cache

from ...poker_types import (
    ACE,
    CATEGORY_SHIFT,
    DEUCE_TO_SEVEN,
    HAND_CARDS,
    HOLDEM,
    MAJOR_SHIFT,
    RAZZ,
    SHORT_DECK,
    SHORT_DECK_FLUSH_MAJOR,
    TWO,
    Category,
)

_LOW_ACE = 1
"""The rank at which the ace stands in A2345."""
_SHORT_DECK_LOW_ACE = 5
"""The same, in A6789."""


def highest(bits: int, count: int) -> int:
    """Keeps the highest `count` of the bits that are set."""
    while bits.bit_count() > count:
        bits &= bits - 1
    return bits


def _straight_top(game: int, ranks: int) -> int:
    """The top rank of the best straight, as a set; empty if there is no straight."""
    if game == RAZZ.number:
        return 0
    if ranks >> ACE and game != DEUCE_TO_SEVEN.number:
        ranks |= 1 << (_SHORT_DECK_LOW_ACE if game == SHORT_DECK.number else _LOW_ACE)
    tops = ranks & (ranks << 1) & (ranks << 2) & (ranks << 3) & (ranks << 4)
    return highest(tops, 1)


def _pack(category: Category, major: int = 0, minor: int = 0) -> int:
    return (category << CATEGORY_SHIFT) | (major >> TWO << MAJOR_SHIFT) | (minor >> TWO)


@lru_cache(maxsize=1 << 13)
def _value_of_flush(game: int, ranks: int) -> int:
    if top := _straight_top(game, ranks):
        return _pack(Category.STRAIGHT_FLUSH, minor=top)
    if game == SHORT_DECK.number:
        return _pack(Category.FULL_HOUSE, SHORT_DECK_FLUSH_MAJOR << TWO, highest(ranks, HAND_CARDS))
    return _pack(Category.FLUSH, minor=highest(ranks, HAND_CARDS))


@lru_cache(maxsize=1 << 16)
def _value_of_ranks(game: int, held: int, twice: int, thrice: int, four_times: int) -> int:
    """Each argument after the game is the set of ranks held at least so many times."""
    if four_times:
        return _pack(Category.FOUR_OF_A_KIND, four_times, highest(held ^ four_times, 1))
    if thrice and twice.bit_count() > 1:
        trips = highest(thrice, 1)
        return _pack(Category.FULL_HOUSE, trips, highest(twice ^ trips, 1))
    if top := _straight_top(game, held):
        return _pack(Category.STRAIGHT, 0, top)
    if thrice:
        return _pack(Category.THREE_OF_A_KIND, thrice, highest(held ^ thrice, 2))
    pairs = highest(twice, 2)
    pair_count = pairs.bit_count()
    kickers = highest(held ^ pairs, HAND_CARDS - 2 * pair_count)
    return _pack(_CATEGORY_BY_PAIRS[pair_count], pairs, kickers)


_CATEGORY_BY_PAIRS = (Category.HIGH_CARD, Category.PAIR, Category.TWO_PAIR)


def evaluate(hand: int, with_flushes: bool = True, game: int = HOLDEM.number) -> int:
    """The value, as a high hand, of what is known to be five to seven cards of the game."""
    # The ranks held in clubs, diamonds, hearts and spades.
    c, d, h, s = hand & 0xFFFF, (hand >> 16) & 0xFFFF, (hand >> 32) & 0xFFFF, hand >> 48
    if with_flushes:
        # In seven cards, a flush leaves no room for a full house or four of a kind.
        for ranks in c, d, h, s:
            if ranks.bit_count() >= HAND_CARDS:
                return _value_of_flush(game, ranks)
    c_and_d, c_or_d = c & d, c | d
    h_and_s, h_or_s = h & s, h | s
    held = c_or_d | h_or_s
    twice = c_and_d | h_and_s | (c_or_d & h_or_s)
    thrice = (c_and_d & h_or_s) | (h_and_s & c_or_d)
    four_times = c_and_d & h_and_s
    return _value_of_ranks(game, held, twice, thrice, four_times)
