"""The tests of a shuffle."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from hashlib import sha256
from itertools import chain
from math import comb, factorial, perm
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._core.cards.card import Card
from .._core.cards.collection import Collection
from .._core.support.checks import checked_int
from .._core.support.errors import BadTypeError, BadValueError
from . import _statistics as stats
from ._report import FALSE_ALARM, BrokenRows, Finding, Measured, Report, check_false_alarm, judge
from ._statistics import Array, Result, Squares

DEFAULT_TRIALS = 100_000
MAX_TRIALS = 10**12
MIN_CARDS = 3
MAX_CARDS = 1_024

_LEAST_TRIALS = 1_000
_LEAST_TRIALS_PER_CARD = 100
_NO_CARD = -1
"""Spoils a row, so that it is reported as broken."""
_OPENING_CARDS = 12
"""An opening is the first cards of an order. This many are kept, to look for repeats."""
_LEAST_CHANCE_MATCHES = 1_000
_PLACE_BITS = 16
_PLACE_MASK = (1 << _PLACE_BITS) - 1
_TIE_BREAKER_SEED = int.from_bytes(sha256(b"fastcards.audit: tell copies apart").digest())
"""Fixed, so that a report can be repeated, and 256 bits long, so that no source has it too.

A source that shared the tie-breaker's stream would fail, however fair it was.
"""
_EVEN_CHANCES = np.array([0.5, 0.5])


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
        deck = np.arange(checked_int(cards, "cards", MIN_CARDS, MAX_CARDS))
        source = _orders_from_calls(source, len(deck), DEFAULT_TRIALS if trials is None else limit)
    blocks = stats.in_blocks(source, _checked_orders)
    if (first := next(blocks, None)) is None:
        raise BadValueError("there are no orders to audit")
    counted = _ShuffleCounts(_deck_of(first) if deck is None else deck)
    for block in chain([first], blocks):
        counted.add(block[: limit - counted.rows])
        if counted.rows == limit:
            break
    return counted.report(false_alarm)


def _orders_from_calls(
    shuffle: Callable[[list[int]], Any], cards: int, trials: int
) -> Iterator[Array]:
    """Calls a shuffle function `trials` times, and yields its orders in blocks."""
    for done in range(0, trials, stats.BLOCK_ROWS):
        rows = []
        for _ in range(min(stats.BLOCK_ROWS, trials - done)):
            order = list(range(cards))
            if (returned := shuffle(order)) is not None:
                order = list(returned)
            rows.append(order if len(order) == cards else [_NO_CARD] * cards)
        yield np.array(rows)


def _checked_orders(source: Any) -> Array:
    """The source as a two-dimensional array, with an order in each row."""
    if isinstance(source, list | tuple):
        source = [_cards_as_codes(row) for row in source]
    try:
        array = np.asarray(source)
    except ValueError:
        raise BadValueError("the orders must all have the same number of cards") from None
    if array.size and array.dtype.kind not in "iufU":  # Numbers or text
        raise BadTypeError("give an array of orders, or a function that shuffles a list")
    if array.size and (array.ndim != 2 or not MIN_CARDS <= array.shape[1] <= MAX_CARDS):
        raise BadValueError(
            f"orders are rows of {MIN_CARDS} to {MAX_CARDS:,} cards, "
            f"but the array's shape is {array.shape}"
        )
    return array if array.size else np.empty((0, 0))


def _cards_as_codes(row: Any) -> Any:
    """A row of Cards as their codes. Any other row is returned as it is."""
    if isinstance(row, Collection | list | tuple) and row and isinstance(next(iter(row)), Card):
        return [getattr(card, "code", _NO_CARD) for card in row]
    return row


def _deck_of(block: Array) -> Array:
    """The cards, sorted, that most rows of the block hold."""
    contents, counts = np.unique(np.sort(block, axis=1), axis=0, return_counts=True)
    most_rows_differ = 2 * counts.max() < len(block)
    no_row_repeats_a_card = (contents[:, 1:] != contents[:, :-1]).all()
    if most_rows_differ and no_row_repeats_a_card:
        raise BadValueError("the rows hold different cards; give whole decks, not their top cards")
    return np.asarray(contents[counts.argmax()])


def _parities(orders: Array, places: Array) -> Array:
    """For each order, 1 if it takes an odd number of swaps to sort, and otherwise 0."""
    rows, cards = orders.shape
    card_in, place_of = orders.flatten(), places.flatten()
    row_starts = cards * np.arange(rows)
    swaps = np.zeros(rows, np.intp)
    for card in range(cards - 1):
        # Swap the card into its own place. That place is not read again, so is not written.
        displaced, vacated = card_in[card::cards].copy(), place_of[card::cards].copy()
        card_in[row_starts + vacated] = displaced
        place_of[row_starts + displaced] = vacated
        swaps += displaced != card
    return swaps % 2


class _ShuffleCounts:
    """The counts that the tests need. A card is known by its index in the sorted deck."""

    def __init__(self, deck: Array) -> None:
        self.deck, self.cards = deck, len(deck)
        self.rows = 0
        self.broken = BrokenRows()
        # Flattened square tables. At `a * cards + b`, each counts how often:
        cells = self.cards**2
        self.places = np.zeros(cells, np.int64)  # card a lay in place b
        self.neighbours = np.zeros(cells, np.int64)  # card b came just after card a
        self.moves = np.zeros(cells, np.int64)  # a card in place a was in place b a row later
        # At k, each counts the rows with:
        self.fixed_points = np.zeros(self.cards + 1, np.int64)  # k cards in their sorted places
        self.descents = np.zeros(self.cards + 1, np.int64)  # k + 1 rising sequences
        self.parities = np.zeros(2, np.int64)  # parity k
        self.parity_changes = np.zeros(2, np.int64)  # parity k, relative to the row before
        self.last_parity = np.empty(0, np.intp)
        self.last_places = np.empty((0, self.cards), np.int32)
        self.openings: list[Array] = []
        self.hashes: list[Array] = []
        has_copies = (deck[1:] == deck[:-1]).any()
        self.tie_breaker = np.random.default_rng(_TIE_BREAKER_SEED) if has_copies else None

    def places_of(self, block: Array) -> Array:
        """Where each card lies in each row. Broken rows are noted and left out."""
        if block.shape[1] != self.cards:
            raise BadValueError("the orders must all have the same number of cards")
        if self.tie_breaker:
            # Telling copies apart at random keeps a fair shuffle of several packs fair.
            places = np.lexsort((self.tie_breaker.random(block.shape), block))
            found = np.take_along_axis(block, places, axis=1)
        elif block.dtype == np.uint8:
            # Sorting each card with its place attached is several times quicker than argsort.
            keys = np.sort(
                block.astype(np.int32) << _PLACE_BITS | np.arange(self.cards, dtype=np.int32)
            )
            found, places = keys >> _PLACE_BITS, keys & _PLACE_MASK
        else:
            places, found = block.argsort(), np.sort(block)
        broken = np.flatnonzero((found != self.deck).any(axis=1))
        if broken.size:
            self.broken.add(self.rows + broken)
            return np.delete(places, broken, axis=0)
        return np.asarray(places)

    def add(self, block: Array) -> None:
        cards, places = self.cards, self.places_of(block)
        each_card = np.arange(cards, dtype=places.dtype)
        orders = np.empty_like(places)
        # Invert each row: from the place of each card to the card in each place.
        row_starts = cards * np.arange(len(places))[:, None]
        orders.ravel()[row_starts + places] = each_card
        with_previous = np.concatenate([self.last_places, places])
        parities = _parities(orders, places)
        parities_with_previous = np.concatenate([self.last_parity, parities])
        for counts, cells in (
            (self.places, cards * each_card + places),
            (self.neighbours, cards * orders[:, :-1] + orders[:, 1:]),
            (self.moves, cards * with_previous[:-1] + with_previous[1:]),
            (self.fixed_points, (places == each_card).sum(axis=1)),
            (self.descents, (places[:, 1:] < places[:, :-1]).sum(axis=1)),
            (self.parities, parities),
            (self.parity_changes, parities_with_previous[:-1] ^ parities_with_previous[1:]),
        ):
            counts += np.bincount(cells.ravel(), minlength=len(counts))
        if self.rows < stats.ROWS_KEPT:
            self.openings.append(orders[:, :_OPENING_CARDS].astype(np.uint16))
            self.hashes.append(stats.fingerprints(orders))
        self.last_places = with_previous[-1:]
        self.last_parity = parities_with_previous[-1:]
        self.rows += len(block)

    def report(self, false_alarm: float) -> Report:
        needed = max(_LEAST_TRIALS_PER_CARD * self.cards, _LEAST_TRIALS)
        tests: tuple[Finding, ...] = ()
        if self.broken.count:
            tests = (self.broken.finding("lose or repeat a card"),)
        elif self.rows >= needed:
            tests = judge(self.run_tests(), false_alarm)
        deviations = stats.deviations(self.places.reshape(self.cards, -1), 1 / self.cards)
        return Report(self.rows, needed, false_alarm, tests, deviations, "position")

    def run_tests(self) -> list[Measured]:
        cards, square = self.cards, (self.cards, self.cards)
        return [
            Measured(
                "positions",
                stats.chi_squared(stats.placement(self.places.reshape(square), 1 / cards)),
                if_passed="Each card reaches each position equally often.",
                if_failed="Some cards favour some positions.",
            ),
            Measured(
                "neighbours",
                stats.chi_squared(*self.neighbour_squares()),
                if_passed="Each card follows each other card equally often.",
                if_failed="Some cards tend to follow others.",
            ),
            Measured(
                "fixed points",
                stats.chi_squared(stats.fit(self.fixed_points, _fixed_point_chances(cards))),
                if_passed="As many cards stay in place as should.",
                if_failed="Too many or too few cards stay in place.",
            ),
            Measured(
                "rising sequences",
                stats.chi_squared(stats.fit(self.descents, _descent_chances(cards))),
                if_passed="No trace of the sorted order is left.",
                if_failed="Runs of the sorted order are too long or too short.",
            ),
            Measured(
                "parity",
                stats.chi_squared(
                    stats.fit(self.parities, _EVEN_CHANCES),
                    stats.fit(self.parity_changes, _EVEN_CHANCES),
                ),
                if_passed="Odd and even permutations come up as if by a coin's toss.",
                if_failed="Odd or even permutations are favoured, or follow a pattern.",
            ),
            Measured(
                "repeats",
                stats.whole_repeats(self.hashes, factorial(cards)) or self.repeated_openings(),
                if_passed="Orders repeat no more than chance allows.",
                if_failed="The same orders, or their first cards, come up too often.",
            ),
            Measured(
                "next row",
                stats.chi_squared(stats.placement(self.moves.reshape(square), 1 / cards)),
                if_passed="One order says nothing about the next.",
                if_failed="Where a card lies in one order hints at where it lies in the next.",
            ),
        ]

    def neighbour_squares(self) -> tuple[Squares, Squares]:
        """A pair's count in either order, and its excess in one order, vary independently.

        For one shuffle their variances are 1/n and 1/n + 2/(n(n-1)), once each card's own total is
        taken out: that total only tells how often the card lay at an end.
        """
        n, table = self.cards, self.neighbours.reshape(self.cards, -1).astype(float)
        either_order = stats.pair_squares((table + table.T) / 2)
        excess = (table - table.T) / 2
        totals = excess.sum(axis=1)
        excess -= (totals[:, None] - totals) / n
        excess_variance = self.rows * (1 / n + 2 / perm(n, 2))
        return (
            Squares(2 * either_order.total * n / self.rows, either_order.freedom),
            Squares((excess**2).sum() / excess_variance, comb(n - 1, 2)),
        )

    def repeated_openings(self) -> Result | None:
        """Tests whether all openings are equally likely.

        It takes the longest opening at which enough pairs of rows still match by chance.
        """
        openings = np.concatenate(self.openings)
        rows, longest = openings.shape
        pairs_of_rows = comb(rows, 2)
        length = 1
        while length < longest:
            if pairs_of_rows < _LEAST_CHANCE_MATCHES * perm(self.cards, length + 1):
                break
            length += 1
        _, counts = np.unique(stats.fingerprints(openings[:, :length]), return_counts=True)
        possible = perm(self.cards, length)
        # Pearson's sum, in a form that needs no term for the openings that never came up
        pearson = possible * int((counts**2).sum()) / rows - rows
        return stats.chi_squared(Squares(pearson, possible - 1))


def _fixed_point_chances(cards: int) -> Array:
    """The chance, for each k, that a fair shuffle leaves exactly k cards in place."""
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
        # Putting the nth card into an order either keeps its descents or adds one.
        kept = (descents + 1) * chances
        added = np.maximum(n - descents, 0) * np.roll(chances, 1)
        chances = (kept + added) / n
    return np.asarray(chances)
