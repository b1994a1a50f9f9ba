"""Draws and random subsets from the words of a row, taken in turn."""

from collections.abc import Iterator
from math import perm


def fair_word(words: Iterator[int], bound: int) -> int:
    least = 2**32 % bound
    while (word := next(words)) * bound & 0xFFFFFFFF < least:
        pass
    return word


def below(words: Iterator[int], bound: int) -> int:
    return fair_word(words, bound) * bound >> 32


def add_places(words: Iterator[int], places: int, first: int, last: int) -> int:
    """Steps of Floyd's sampling, with dice of `first` to `last` sides from one word."""
    word = fair_word(words, perm(last, last - first + 1))
    for sides in range(first, last + 1):
        word = (word & 0xFFFFFFFF) * sides
        place = 1 << (word >> 32)
        places |= 1 << sides - 1 if places & place else place
    return places


def deposit(places: int, pool: int) -> int:
    """Keeps the nth lowest card of `pool` for each bit n of `places`."""
    kept = 0
    while places and pool:
        later = pool & pool - 1
        if places & 1:
            kept |= pool ^ later
        places, pool = places >> 1, later
    return kept
