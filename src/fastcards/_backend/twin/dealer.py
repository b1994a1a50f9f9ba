"""The walk of a dealer's plan."""

from collections.abc import Iterator
from typing import Any

from ..plan import END, SUBSETS, Check, Plan, lengths_of, points_of, subset_span
from ..stream import PLACES_PER_WORD
from .chacha import ROW_WORDS
from .hand import masks_in
from .rng import Key, Rows
from .words import add_places, below, deposit

_ATTEMPTS_BEFORE_PAUSE = 256


def prepare(plan: Plan) -> Plan:
    """The plan in the form that `deals` takes."""
    return plan


def _passes(check: Check, hand: int) -> bool:
    return (
        not hand & check.lacks
        and (check.shapes is None or lengths_of(hand) in check.shapes)
        and check.least_points <= points_of(hand) <= check.most_points
    )


def _falls_below(words: Iterator[int], share: int, total: int) -> bool:
    """Compares a random fraction with `share / total`, on as many words as it takes."""
    while True:
        digit, share = divmod(share << 32, total)
        if (word := next(words)) != digit:
            return word < digit


def _choose_places(words: Iterator[int], size: int, count: int) -> int:
    first_way, ways = subset_span(size, count)
    if ways:
        return SUBSETS[first_way + below(words, ways)]
    places = 0
    for first in range(max(count, size - count) + 1, size + 1, PLACES_PER_WORD):
        places = add_places(words, places, first, min(first + PLACES_PER_WORD - 1, size))
    return ~places if 2 * count > size else places


def _attempt(plan: Plan, words: Iterator[int]) -> list[int] | None:
    hands, left, (run, fork) = plan.known.copy(), -1, plan.start
    while True:
        for seat, whole, pool, size, count, checked in plan.runs[run]:
            taken = whole & left | deposit(_choose_places(words, size, count), pool & left)
            left ^= taken
            hands[seat] |= taken
            if checked and not _passes(plan.checks[seat], hands[seat]):
                return None
        if fork == END:
            return hands
        total, columns = plan.forks[fork]
        share, first, second = columns[below(words, len(columns))]
        run, fork = first if _falls_below(words, share, total) else second


def deal_row(plan: Plan, key: Key, row: int, out: Any, at: int) -> Iterator[bool]:
    words = key.row_words(ROW_WORDS, row)
    for attempts in range(1, plan.budget + 1):
        if (hands := _attempt(plan, words)) is not None:
            view = masks_in(out)
            for place, hand in enumerate(hands, at * len(hands)):
                view[place] = hand
            return
        if attempts % _ATTEMPTS_BEFORE_PAUSE == 0:
            yield True
    yield False


def deals(plan: Plan, rows: Rows, start: int, stop: int, out: Any) -> Iterator[bool]:
    """Fills rows of `out`. Yields True when it could be stopped, and False if over budget."""
    key, first = rows
    for r in range(start, stop):
        yield from deal_row(plan, key, first + r, out, r)
        yield True
