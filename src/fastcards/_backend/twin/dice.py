"""Exact dice from the words of one row; csrc/dice.h explains the method."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import perm
from typing import NamedTuple

from ..stream import MAX_SIDES_FOR_FOUR_DICE, MAX_SIDES_FOR_THREE_DICE, MAX_SIDES_FOR_TWO_DICE
from .chacha import BLOCK_WORDS, ROW_WORDS, SPARE_WORDS
from .rng import Key

_MAX_SIDES_TO_CACHE = 1024


class _Plan(NamedTuple):
    """How the words of a row become its dice.

    Each word gives one draw below the product of its dice's sides, and the dice are the digits of
    that draw. This equals C's repeated multiplication, and is faster in Python. The entries are
    plain tuples because Python unpacks those fastest.
    """

    words: list[tuple[int, int]]
    """For each word: the product of its sides, and the least low part that is fair."""

    dice: list[tuple[int, int, int]]
    """For each die: the index of its word, its place value in that word's draw, and its sides."""


def dice_in_word(sides: int) -> int:
    """How many of the dice with `sides`, `sides` - 1, ... 2 sides share the next word."""
    if sides <= MAX_SIDES_FOR_FOUR_DICE:
        return min(4, sides - 1)
    if sides <= MAX_SIDES_FOR_THREE_DICE:
        return 3
    if sides <= MAX_SIDES_FOR_TWO_DICE:
        return 2
    return 1


def _plan(sides: int, rest: int) -> _Plan:
    plan = _Plan(words=[], dice=[])
    while sides > max(rest, 1):
        dice = dice_in_word(sides)
        product = perm(sides, dice)
        place_value = product
        for _ in range(dice):
            place_value //= sides
            plan.dice.append((len(plan.words), place_value, sides))
            sides -= 1
        plan.words.append((product, 2**32 % product))
    return plan


_cached_plan = lru_cache(maxsize=128)(_plan)


def roll(key: Key, row: int, sides: int, rest: int = 0) -> list[int]:
    """The dice of a row from `sides` sides down, until at most `rest` cards, or one, are left."""
    plan = _cached_plan(sides, rest) if sides <= _MAX_SIDES_TO_CACHE else _plan(sides, rest)
    words: Iterable[int]
    if len(plan.words) <= BLOCK_WORDS:
        words = key.first_block(ROW_WORDS, row)
    else:
        words = key.row_words(ROW_WORDS, row, len(plan.words))
    return _roll_plan(plan, words, key.row_words(SPARE_WORDS, row))


def roll_lazily(key: Key, row: int, count: int) -> Iterator[int]:
    """The dice of `roll(key, row, count)` one by one, so that millions need no memory."""
    words, spares = key.row_words(ROW_WORDS, row, count), key.row_words(SPARE_WORDS, row)
    for sides in range(count, MAX_SIDES_FOR_TWO_DICE, -1):  # These dice have a word each.
        scaled = next(words) * sides
        while (scaled & 0xFFFFFFFF) < 2**32 % sides:
            scaled = next(spares) * sides
        yield scaled >> 32
    yield from _roll_plan(_cached_plan(min(count, MAX_SIDES_FOR_TWO_DICE), 0), words, spares)


def _roll_plan(plan: _Plan, words: Iterable[int], spares: Iterator[int]) -> list[int]:
    draws = []
    for (product, least_fair), word in zip(plan.words, words, strict=False):
        scaled = word * product
        while (scaled & 0xFFFFFFFF) < least_fair:
            scaled = next(spares) * product
        draws.append(scaled >> 32)
    return [draws[word] // place_value % sides for word, place_value, sides in plan.dice]
