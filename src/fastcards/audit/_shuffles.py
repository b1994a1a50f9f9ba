"""The tests of a shuffle."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import chain
from math import comb, factorial, perm
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._cards.card import Card
from .._cards.collection import Collection
from .._support.checks import checked_int
from .._support.errors import BadTypeError, BadValueError
from . import _statistics as stats
from ._report import FALSE_ALARM, Measured, Report, broken_rows, check_false_alarm, judge
from ._statistics import Array

DEFAULT_TRIALS = 100_000
MAX_TRIALS = 10**12
MAX_CARDS = 1_024


def shuffles(
    source: ArrayLike | Iterator[ArrayLike] | Callable[[list[int]], object],
    trials: int | None = None,
    *,
    cards: int = 52,
    false_alarm: float = FALSE_ALARM,
) -> Report:
    """Tests an array of orders, an iterator of such arrays, or a function that shuffles a list.

    A function is given `list(range(cards))` afresh `trials` times, and may shuffle it in place or
    return a new order. Of arrays, the first `trials` rows are used.
    """
    false_alarm = check_false_alarm(false_alarm)
    limit = MAX_TRIALS if trials is None else checked_int(trials, "trials", 1, MAX_TRIALS)
    deck = None
    if callable(source):
        deck = np.arange(checked_int(cards, "cards", 3, MAX_CARDS))
        source = _run(source, len(deck), DEFAULT_TRIALS if trials is None else limit)
    blocks = stats.in_blocks(source, _orders)
    if (first := next(blocks, None)) is None:
        raise BadValueError("there are no orders to audit")
    tally = _Tally(_deck_of(first) if deck is None else deck)
    for block in chain([first], blocks):
        tally.add(block[: limit - tally.rows])
        if tally.rows == limit:
            break
    return tally.report(false_alarm)


def _run(shuffle: Callable[[list[int]], Any], cards: int, trials: int) -> Iterator[Array]:
    for done in range(0, trials, stats.BLOCK):
        rows = []
        for _ in range(min(stats.BLOCK, trials - done)):
            order = list(range(cards))
            if (returned := shuffle(order)) is not None:
                order = list(returned)
            rows.append(order if len(order) == cards else [-1] * cards)
        yield np.array(rows)


def _orders(source: Any) -> Array:
    if isinstance(source, list | tuple):
        source = [_codes(row) for row in source]
    try:
        array = np.asarray(source)
    except ValueError:
        raise BadValueError("the orders must all have the same number of cards") from None
    if array.size and array.dtype.kind not in "iufU":
        raise BadTypeError("give an array of orders, or a function that shuffles a list")
    if array.size and (array.ndim != 2 or not 3 <= array.shape[1] <= MAX_CARDS):
        raise BadValueError(
            f"orders are rows of 3 to {MAX_CARDS:,} cards, but the array's shape is {array.shape}"
        )
    return array if array.size else np.empty((0, 0))


def _codes(row: Any) -> Any:
    if isinstance(row, Collection | list | tuple) and row and isinstance(next(iter(row)), Card):
        return [getattr(card, "code", -1) for card in row]
    return row


def _deck_of(block: Array) -> Array:
    """The cards, sorted, that most rows of the block hold."""
    contents, counts = np.unique(np.sort(block, axis=1), axis=0, return_counts=True)
    if 2 * counts.max() < len(block) and (contents[:, 1:] != contents[:, :-1]).all():
        raise BadValueError("the rows hold different cards; give whole decks, not their top cards")
    return np.asarray(contents[counts.argmax()])


class _Tally:
    def __init__(self, deck: Array) -> None:
        self.deck, self.cards = deck, len(deck)
        self.rows = self.broken = self.first_broken = 0
        self.places, self.neighbours, self.moves = np.zeros((3, self.cards**2), np.int64)
        self.fixed, self.rising = np.zeros((2, self.cards + 1), np.int64)
        self.last_places = np.empty((0, self.cards), np.int32)
        self.openings: list[Array] = []
        self.hashes: list[Array] = []
        self.tie_breaker = np.random.default_rng(0) if (deck[1:] == deck[:-1]).any() else None

    def places_of(self, block: Array) -> Array:
        """For each whole row, where each card of the sorted deck lies."""
        if block.shape[1] != self.cards:
            raise BadValueError("the orders must all have the same number of cards")
        if self.tie_breaker:
            # Telling copies apart at random keeps a fair shuffle of several packs fair.
            places = np.lexsort((self.tie_breaker.random(block.shape), block))
            found = np.take_along_axis(block, places, axis=1)
        elif block.dtype == np.uint8:
            # Sorting each card with its place attached is several times quicker than argsort.
            keys = np.sort(block.astype(np.int32) << 16 | np.arange(self.cards, dtype=np.int32))
            found, places = keys >> 16, keys & 0xFFFF
        else:
            places, found = block.argsort(), np.sort(block)
        if (broken := np.flatnonzero((found != self.deck).any(axis=1))).size:
            self.first_broken = self.first_broken if self.broken else self.rows + int(broken[0])
            self.broken += broken.size
            return np.delete(places, broken, axis=0)
        return np.asarray(places)

    def add(self, block: Array) -> None:
        cards, places = self.cards, self.places_of(block)
        everyone = np.arange(cards, dtype=places.dtype)
        orders = np.empty_like(places)
        orders.ravel()[places + cards * np.arange(len(places))[:, None]] = everyone
        linked = np.concatenate([self.last_places, places])
        for counts, cells in (
            (self.places, cards * everyone + places),
            (self.neighbours, cards * orders[:, :-1] + orders[:, 1:]),
            (self.moves, cards * linked[:-1] + linked[1:]),
            (self.fixed, (places == everyone).sum(axis=1)),
            (self.rising, (places[:, 1:] < places[:, :-1]).sum(axis=1)),
        ):
            counts += np.bincount(cells.ravel(), minlength=len(counts))
        if self.rows < stats.ROWS_KEPT:
            self.openings.append(orders[:, :12].astype(np.uint16))
            self.hashes.append(stats.fingerprints(orders))
        self.last_places = linked[-1:]
        self.rows += len(block)

    def report(self, false_alarm: float) -> Report:
        needed = max(100 * self.cards, 1_000)
        if self.broken:
            tests = broken_rows(self.broken, self.first_broken, "lose or repeat a card")
        else:
            tests = judge(self.measure(), false_alarm) if self.rows >= needed else ()
        picture = stats.deviations(self.places.reshape(self.cards, -1), 1 / self.cards)
        return Report(self.rows, needed, false_alarm, tests, picture, "position")

    def measure(self) -> list[Measured]:
        cards, square = self.cards, (self.cards, self.cards)
        return [
            (
                "positions",
                stats.chi_squared(stats.placement(self.places.reshape(square), 1 / cards)),
                "Each card reaches each position equally often.",
                "Some cards favour some positions.",
            ),
            (
                "neighbours",
                stats.chi_squared(*self.neighbour_squares()),
                "Each card follows each other card equally often.",
                "Some cards tend to follow others.",
            ),
            (
                "fixed points",
                stats.chi_squared(stats.fit(self.fixed, _fixed_point_chances(cards))),
                "As many cards stay in place as should.",
                "Too many or too few cards stay in place.",
            ),
            (
                "rising sequences",
                stats.chi_squared(stats.fit(self.rising, _descent_chances(cards))),
                "No trace of the sorted order is left.",
                "Runs of the sorted order are too long or too short.",
            ),
            (
                "repeats",
                stats.whole_repeats(self.hashes, factorial(cards)) or self.repeated_openings(),
                "Orders repeat no more than chance allows.",
                "The same orders, or their first cards, come up too often.",
            ),
            (
                "next row",
                stats.chi_squared(stats.placement(self.moves.reshape(square), 1 / cards)),
                "One order says nothing about the next.",
                "Where a card lies in one order hints at where it lies in the next.",
            ),
        ]

    def neighbour_squares(self) -> tuple[stats.Squares, stats.Squares]:
        """A pair's count in either order, and its excess in one order, vary independently.

        For one shuffle their variances are 1/n and 1/n + 2/(n(n-1)), once each card's own total is
        taken out: that total only tells how often the card lay at an end.
        """
        n, table = self.cards, self.neighbours.reshape(self.cards, -1).astype(float)
        either, freedom = stats.pair_squares((table + table.T) / 2)
        excess = (table - table.T) / 2
        totals = excess.sum(axis=1)
        excess -= (totals[:, None] - totals) / n
        return (
            (2 * either * n / self.rows, freedom),
            ((excess**2).sum() / (self.rows * (1 / n + 2 / perm(n, 2))), comb(n - 1, 2)),
        )

    def repeated_openings(self) -> tuple[float, float] | None:
        """Takes as many first cards as still let a thousand pairs of rows match by chance."""
        openings = np.concatenate(self.openings)
        rows, depth = len(openings), 1
        while depth < openings.shape[1] and comb(rows, 2) >= 1000 * perm(self.cards, depth + 1):
            depth += 1
        _, counts = np.unique(stats.fingerprints(openings[:, :depth]), return_counts=True)
        cells = perm(self.cards, depth)
        return stats.chi_squared((cells * int((counts**2).sum()) / rows - rows, cells - 1))


def _fixed_point_chances(cards: int) -> Array:
    derangements = [1, 0]
    for n in range(2, cards + 1):
        derangements.append((n - 1) * (derangements[-1] + derangements[-2]))
    orders = factorial(cards)
    return np.array([comb(cards, k) * derangements[cards - k] / orders for k in range(cards + 1)])


def _descent_chances(cards: int) -> Array:
    """The Eulerian numbers over n!. An order has one more rising sequence than descents."""
    descents = np.arange(cards + 1)
    chances = (descents == 0).astype(float)
    for n in range(2, cards + 1):
        chances = ((descents + 1) * chances + np.maximum(n - descents, 0) * np.roll(chances, 1)) / n
    return np.asarray(chances)
