"""Exact dice from the words of one row; csrc/dice.h explains the method."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import perm

from ..stream import MAX_SIDES_FOR_FOUR_DICE, MAX_SIDES_FOR_THREE_DICE, MAX_SIDES_FOR_TWO_DICE
from .chacha import ROW_WORDS, SPARE_WORDS
from .rng import Key

_Plan = tuple[list[int], list[int], list[tuple[int, int, int]]]


def dice_in_word(sides: int) -> int:
    """How many of the dice with `sides`, `sides` - 1, ... 2 sides share the next word."""
    limits = MAX_SIDES_FOR_TWO_DICE, MAX_SIDES_FOR_THREE_DICE, MAX_SIDES_FOR_FOUR_DICE
    return min(1 + sum(sides <= limit for limit in limits), sides - 1)


def _plan(sides: int, rest: int) -> _Plan:
    """Each word's product and least fair low part, and each die's word, place value and sides."""
    products: list[int] = []
    digits = []
    while sides > max(rest, 1):
        end = sides - dice_in_word(sides)
        digits += [(len(products), perm(s - 1, s - 1 - end), s) for s in range(sides, end, -1)]
        products.append(perm(sides, sides - end))
        sides = end
    return products, [2**32 % product for product in products], digits


_short_plan = lru_cache(maxsize=128)(_plan)


def _redraw(spares: Iterator[int], product: int, least: int) -> int:
    return next(scaled for word in spares if (scaled := word * product) & 0xFFFFFFFF >= least)


def roll(key: Key, row: int, sides: int, rest: int = 0) -> list[int]:
    """The dice of a row from `sides` sides down, until at most `rest` cards, or one, are left."""
    products, leasts, digits = (_short_plan if sides <= 1024 else _plan)(sides, rest)
    words: Iterable[int] = (
        key.first_block(ROW_WORDS, row)
        if len(products) <= 16
        else key.row_words(ROW_WORDS, row, len(products))
    )
    spares = key.row_words(SPARE_WORDS, row)
    # A word's dice are the digits of one draw below their product; small ints divide quickly.
    draws = [
        (
            scaled
            if (scaled := word * product) & 0xFFFFFFFF >= least
            else _redraw(spares, product, least)
        )
        >> 32
        for product, least, word in zip(products, leasts, words, strict=False)
    ]
    return [draws[word] // place % sides for word, place, sides in digits]
