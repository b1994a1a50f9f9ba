"""The tests of a dealer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, permutations
from math import comb, factorial, perm, prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._cards import arrays
from .._cards.card import Suit
from .._cards.decktype import DeckLike, DeckType, distinct_cards
from .._cards.hand import hand_of, suit_mask
from .._cards.points import HONOURS
from .._support.errors import BadValueError
from . import _statistics as stats
from ._report import FALSE_ALARM, Measured, Report, broken_rows, check_false_alarm, judge
from ._statistics import Array

# A measure of a hand: the sum of these weights over its cards in these masks
Measure = Sequence[tuple[int, int]]

_POINTS = list(zip(HONOURS, range(1, 5), strict=True))
_SUIT_SPLIT = [(suit_mask(suit), 15**suit.value) for suit in Suit]


def deals(
    masks: ArrayLike | Iterator[ArrayLike],
    deck: DeckLike | None = None,
    *,
    false_alarm: float = FALSE_ALARM,
) -> Report:
    """Tests rows of dealt hands, as masks or Hands, or an iterator of such arrays.

    Without `deck`, it is the smallest deck type that has all the cards of the first rows.
    """
    false_alarm = check_false_alarm(false_alarm)
    blocks = stats.in_blocks(masks, _hands)
    if (first := next(blocks, None)) is None:
        raise BadValueError("there are no deals to audit")
    seen = int(np.bitwise_or.reduce(first, axis=None))
    cards = _likely_deck(seen) if deck is None else distinct_cards(deck)
    sizes = [int(np.bincount(np.bitwise_count(column)).argmax()) for column in first.T]
    if cards.bit_count() < 4 or not 0 < max(sizes) < cards.bit_count():
        raise BadValueError("an audit needs a deck of 4 cards or more, and a hand of some of them")
    tally = _Tally(cards, sizes)
    for block in chain([first], blocks):
        tally.add(block.astype(np.uint64, copy=False))
    return tally.report(false_alarm)


def _hands(source: Any) -> Array:
    array = arrays.as_masks(source)
    if array.ndim not in (1, 2):
        raise BadValueError(f"deals are rows of masks, but the array's shape is {array.shape}")
    return array.reshape(len(array), -1) if array.size else np.empty((0, 0))


def _likely_deck(seen: int) -> int:
    fitting = [kind.cards.mask for kind in DeckType if not seen & ~kind.cards.mask]
    return min(fitting, key=int.bit_count, default=seen)


def _measure(hands: Array, measure: Measure) -> Array:
    return np.asarray(sum(np.bitwise_count(hands & np.uint64(m)) * np.intp(w) for m, w in measure))


def _chances(deck: int, size: int, measure: Measure) -> Array:
    """The exact distribution of a measure over the hands of one size."""
    ways = {(0, 0): 1}
    for mask, weight in [*measure, (~sum(mask for mask, _ in measure), 0)]:
        cards, before, ways = (deck & mask).bit_count(), ways, {}
        for (held, value), count in before.items():
            for k in range(min(cards, size - held) + 1):
                after = held + k, value + k * weight
                ways[after] = ways.get(after, 0) + count * comb(cards, k)
    chances = np.zeros(1 + sum((deck & mask).bit_count() * weight for mask, weight in measure))
    for (held, value), count in ways.items():
        if held == size:
            chances[value] = count / comb(deck.bit_count(), size)
    return chances


class _Tally:
    def __init__(self, deck: int, sizes: list[int]) -> None:
        self.deck, self.sizes, self.codes = deck, sizes, list(hand_of(deck).codes())
        self.rows = self.broken = self.first_broken = 0
        self.held, self.together = np.zeros((len(sizes), 64)), np.zeros((64, 64))
        # The hands of one deal depend on each other, so these take one hand a deal, seat by seat.
        self.samples = {
            name: np.zeros((len(sizes), values), np.int64)
            for name, values in (("split", 15**4), ("points", 41), ("kept", 65))
        }
        self.last = np.empty((0, len(sizes)), np.uint64)
        self.hashes: list[Array] = []

    def add(self, block: Array) -> None:
        seats = len(self.sizes)
        if block.shape[1] != seats:
            raise BadValueError("the deals must all have the same number of hands")
        dealt = np.zeros(len(block), np.uint64)
        faulty = np.zeros(len(block), bool)
        for hands, size in zip(block.T, self.sizes, strict=True):
            faulty |= (hands & (dealt | ~np.uint64(self.deck)) != 0) | (
                np.bitwise_count(hands) != size
            )
            dealt |= hands
        if faulty.any():
            self.first_broken = (
                self.first_broken if self.broken else self.rows + int(faulty.argmax())
            )
            self.broken += int(faulty.sum())
        else:
            self.count(block)
        self.rows += len(block)

    def count(self, block: Array) -> None:
        seats, linked = len(self.sizes), np.concatenate([self.last, block])
        for seat in range(seats):
            bytes_ = block[:, seat].astype("<u8").view(np.uint8)
            bits = np.unpackbits(bytes_, bitorder="little").reshape(-1, 64).astype(np.float32)
            pairs = bits.T @ bits
            self.together += pairs
            self.held[seat] += pairs.diagonal()
            turn = slice((seat - self.rows) % seats, None, seats)
            kept = (linked[:-1, seat] & linked[1:, seat])[turn]
            for name, values in (
                ("split", _measure(block[turn, seat], _SUIT_SPLIT)),
                ("points", _measure(block[turn, seat], _POINTS)),
                ("kept", np.bitwise_count(kept)),
            ):
                np.add.at(self.samples[name][seat], values, 1)
        if self.rows < stats.ROWS_KEPT:
            self.hashes.append(stats.fingerprints(block))
        self.last = block[-1:]

    def report(self, false_alarm: float) -> Report:
        cards = len(self.codes)
        places = np.array([*self.sizes, cards - sum(self.sizes)])
        held = self.held[:, self.codes].T
        table = np.column_stack([held, self.rows - held.sum(axis=1)])[:, places > 0]
        chances = places[places > 0] / cards
        # Enough for each pair of cards to share a hand some fifty times
        needed = max(5_000, int(50 / self.sharing(2)) if self.sharing(2) else 100 * cards)
        if self.broken:
            fault = "repeat a card, hold one from outside the deck, or have a hand of another size"
            tests = broken_rows(self.broken, self.first_broken, fault)
        else:
            tests = judge(self.measure(table, chances), false_alarm) if self.rows >= needed else ()
        picture = stats.deviations(table, chances)
        return Report(self.rows, needed, false_alarm, tests, picture, "seat")

    def sharing(self, cards: int) -> float:
        """The chance that so many given cards are in one hand."""
        return sum(perm(size, cards) for size in self.sizes) / perm(len(self.codes), cards)

    def pair_squares(self) -> stats.Squares:
        """The variance comes from the chances for one pair, two that overlap, and two apart."""
        apart = sum(perm(a, 2) * perm(b, 2) for a, b in permutations(self.sizes, 2))
        two_pairs = self.sharing(4) + apart / perm(len(self.codes), 4)
        variance = self.sharing(2) - 2 * self.sharing(3) + two_pairs
        if variance < 1e-12:
            return 0.0, 0
        squares, freedom = stats.pair_squares(self.together[np.ix_(self.codes, self.codes)])
        return squares / (self.rows * variance), freedom

    def fits(self, name: str, measure: Measure | None) -> tuple[float, float] | None:
        parts = []
        for seat, size in enumerate(self.sizes):
            any_hand = sum(1 << code for code in self.codes[:size])
            chances = _chances(self.deck, size, measure or [(any_hand, 1)])
            parts.append(stats.fit(self.samples[name][seat, : len(chances)], chances))
        return stats.chi_squared(*parts)

    def measure(self, table: Array, chances: Array) -> list[Measured]:
        cards = len(self.codes)
        outcomes = perm(cards, sum(self.sizes)) // prod(map(factorial, self.sizes))
        return [
            (
                "seats",
                stats.chi_squared(stats.placement(table, chances)),
                f"Each of the {cards} cards reaches each seat as often as it should.",
                f"Some of the {cards} cards favour some seats.",
            ),
            (
                "pairs of cards",
                stats.chi_squared(self.pair_squares()),
                "Each pair of cards shares a hand equally often.",
                "Some cards tend to stay together, or apart.",
            ),
            (
                "suit splits",
                self.fits("split", _SUIT_SPLIT),
                "Suits split as they should.",
                "Hands are too flat, or too wild.",
            ),
            (
                "points",
                self.fits("points", _POINTS),
                "High-card points spread as they should.",
                "High cards bunch, or are spread too evenly.",
            ),
            (
                "next row",
                stats.whole_repeats(self.hashes, outcomes) or self.fits("kept", None),
                "One deal says nothing about the next.",
                "Deals repeat, or hands are too like those before them.",
            ),
        ]
