"""Dice and random subsets from the words of a row, taken in turn.

A die is the high half of word * sides, and the low half can roll another; see csrc/dice.h.
A *place* is a card's position among those left in a pool, from 0 for the lowest.
"""

from collections.abc import Iterator
from math import perm

WORD_BITS = 32
_WORD_MASK = 2**WORD_BITS - 1


def fair_word(words: Iterator[int], bound: int) -> int:
    """The next word that favours no result below `bound`. Others are skipped."""
    least_low_half = 2**WORD_BITS % bound
    while True:
        word = next(words)
        if (word * bound) & _WORD_MASK >= least_low_half:
            return word


def below(words: Iterator[int], bound: int) -> int:
    """A number from 0 to `bound` - 1. It spends a word even if `bound` is 1."""
    return (fair_word(words, bound) * bound) >> WORD_BITS


def add_places(words: Iterator[int], places: int, first: int, last: int) -> int:
    """Steps of Floyd's sampling, with dice of `first` to `last` sides from one word.

    Each die adds a bit to `places`: the place rolled or, if that is taken, the die's highest.
    """
    word = fair_word(words, perm(last, last - first + 1))
    for sides in range(first, last + 1):
        scaled = word * sides
        die, word = scaled >> WORD_BITS, scaled & _WORD_MASK
        if places & (1 << die):
            die = sides - 1
        places |= 1 << die
    return places


def deposit(places: int, pool: int) -> int:
    """Keeps the nth lowest card of `pool` for each bit n of `places`."""
    kept = 0
    while places and pool:
        without_lowest = pool & (pool - 1)
        if places & 1:
            kept |= pool ^ without_lowest
        places, pool = places >> 1, without_lowest
    return kept
