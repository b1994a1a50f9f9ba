"""Shuffles. The top of a pile is its end."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from .chacha import ROW_WORDS
from .dice import roll
from .rng import Key, Rng, Rows, rng_reserve

__all__ = ["shuffle_indices", "shuffles"]


def fisher_yates(key: Key, row: int, pile: list[int], rest: int = 0) -> list[int]:
    end = len(pile)
    for die in roll(key, row, end, rest):
        end -= 1
        pile[die], pile[end] = pile[end], pile[die]
    return pile


def by_draw(key: Key, row: int, pile: list[int]) -> list[int]:
    drawn = list(map(pile.pop, roll(key, row, len(pile))))
    return pile + drawn[::-1]


def by_sort(key: Key, row: int, pile: list[int]) -> list[int]:
    return _sort_by_keys(key.row_words(ROW_WORDS, row, len(pile)), pile)


def _sort_by_keys(words: Iterator[int], pile: list[int]) -> list[int]:
    if len(pile) < 2:
        return pile
    keyed = sorted([(next(words), card) for card in pile])
    if len(dict(keyed)) == len(keyed):
        return [card for _, card in keyed]
    runs = ([card for _, card in run] for _, run in groupby(keyed, lambda pair: pair[0]))
    return [card for run in runs for card in _sort_by_keys(words, run)]


METHODS = (fisher_yates, by_draw, by_sort)


def shuffle_indices(rng: Rng, count: int) -> Sequence[int]:
    return fisher_yates(*rng_reserve(rng, 1), list(range(count)))


def shuffles(rows: Rows, start: int, stop: int, cards: bytes, top: int, out: Any) -> None:
    """Fills rows `start` to `stop` of `out` with the top cards of a shuffle each."""
    key, first = rows
    view = memoryview(out).cast("B")
    for r in range(start, stop):
        pile = fisher_yates(key, first + r, list(cards), len(cards) - top)
        view[r * top : (r + 1) * top] = bytes(pile[: -top - 1 : -1])
