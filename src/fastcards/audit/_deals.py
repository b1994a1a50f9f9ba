"""The tests of a dealer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, combinations, permutations
from math import comb, factorial, perm, prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._core.backend.constants import CODES
from .._core.cards import arrays
from .._core.cards.decktype import DeckLike, DeckType, distinct_cards
from .._core.cards.hand import hand_of
from .._core.cards.masks import SUIT_MASKS
from .._core.cards.totals import totals
from .._core.support.errors import BadValueError
from .._dealer.conditions.measures import WeightedCards
from .._dealer.conditions.strength import HIGH_CARD_POINTS
from . import _statistics as stats
from ._report import FALSE_ALARM, BrokenRows, Finding, Measured, Report, check_false_alarm, judge
from ._statistics import Array, Result, Squares

_LEAST_CARDS = 4
_LEAST_TRIALS = 5_000
_LEAST_TRIALS_PER_CARD = 100
_LEAST_MEETINGS = 50
"""How often each pair of cards must be expected to share a hand."""
_ROUNDING_ERROR = 1e-12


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
    blocks = stats.in_blocks(masks, _checked_deals)
    if (first := next(blocks, None)) is None:
        raise BadValueError("there are no deals to audit")
    seen = int(np.bitwise_or.reduce(first, axis=None))
    cards = _likely_deck(seen) if deck is None else distinct_cards(deck)
    sizes = [_commonest_size(hands) for hands in first.T]
    if cards.bit_count() < _LEAST_CARDS or not 0 < max(sizes) < cards.bit_count():
        raise BadValueError(
            f"an audit needs a deck of {_LEAST_CARDS} cards or more, and a hand of some of them"
        )
    counted = _DealCounts(cards, sizes)
    for block in chain([first], blocks):
        counted.add(block.astype(np.uint64, copy=False))
    return counted.report(false_alarm)


def _checked_deals(source: Any) -> Array:
    """The source as a two-dimensional array of masks, with a deal in each row."""
    array = arrays.as_masks(source)
    if array.ndim not in (1, 2):
        raise BadValueError(f"deals are rows of masks, but the array's shape is {array.shape}")
    return array.reshape(len(array), -1) if array.size else np.empty((0, 0))


def _likely_deck(seen: int) -> int:
    """The mask of the smallest deck type with all the cards seen, or else of those cards."""
    fitting = [kind.cards.mask for kind in DeckType if not seen & ~kind.cards.mask]
    return min(fitting, key=int.bit_count, default=seen)


def _commonest_size(hands: Array) -> int:
    return int(np.bincount(np.bitwise_count(hands)).argmax())


class _DealCounts:
    """The counts that the tests need."""

    def __init__(self, deck: int, sizes: list[int]) -> None:
        seats = len(sizes)
        self.deck = deck
        self.sizes = sizes
        self.codes = list(hand_of(deck).codes())
        self.rows = 0
        self.broken = BrokenRows()
        self.held = np.zeros((seats, CODES))  # How often a seat had a card
        self.together = np.zeros((CODES, CODES))  # How often two cards shared a hand
        # How often a seat had each suit split, each number of points, and each number of cards
        # kept from the deal before. The hands of one deal depend on each other, so these count
        # one hand of each deal, and the seats take turns.
        self.splits = np.zeros((seats, SUIT_LENGTHS ** len(SUIT_MASKS)), np.int64)
        self.points = np.zeros((seats, MOST_POINTS + 1), np.int64)
        self.kept = np.zeros((seats, CODES + 1), np.int64)
        self.partnerships = Partnerships(deck, sizes)
        self.last_deal = np.empty((0, seats), np.uint64)
        self.hashes: list[Array] = []

    def add(self, block: Array) -> None:
        """Takes in a block of deals. One that has broken rows is not counted further."""
        if block.shape[1] != len(self.sizes):
            raise BadValueError("the deals must all have the same number of hands")
        outside_deck = ~np.uint64(self.deck)
        dealt = np.zeros(len(block), np.uint64)
        faulty = np.zeros(len(block), bool)
        for hands, size in zip(block.T, self.sizes, strict=True):
            faulty |= hands & (dealt | outside_deck) != 0
            faulty |= np.bitwise_count(hands) != size
            dealt |= hands
        if faulty.any():
            self.broken.add(self.rows + np.flatnonzero(faulty))
        else:
            self.count(block)
        self.rows += len(block)

    def count(self, block: Array) -> None:
        seats = len(self.sizes)
        with_previous = np.concatenate([self.last_deal, block])
        first_with_previous = self.rows + 1 - len(self.last_deal)  # Row 0 has no deal before it.
        for seat in range(seats):
            mask_bytes = block[:, seat].astype("<u8").view(np.uint8)
            bits = np.unpackbits(mask_bytes, bitorder="little")
            one_hot = bits.reshape(-1, CODES).astype(np.float32)
            pairs = one_hot.T @ one_hot
            self.together += pairs
            self.held[seat] += pairs.diagonal()

            turns = slice((seat - self.rows) % seats, None, seats)
            hands = block[turns, seat]
            kept_turns = slice((seat - first_with_previous) % seats, None, seats)
            kept = (with_previous[:-1, seat] & with_previous[1:, seat])[kept_turns]
            np.add.at(self.splits[seat], totals(hands, SUIT_SPLIT.weights), 1)
            np.add.at(self.points[seat], totals(hands, POINTS.weights), 1)
            np.add.at(self.kept[seat], np.bitwise_count(kept), 1)
        self.partnerships.count(block, first_row=self.rows)
        if self.rows < stats.ROWS_KEPT:
            self.hashes.append(stats.fingerprints(block))
        self.last_deal = block[-1:]

    def report(self, false_alarm: float) -> Report:
        # A card's places are the seats and the undealt rest, leaving out any that takes no cards.
        cards = len(self.codes)
        place_sizes = np.array([*self.sizes, cards - sum(self.sizes)])
        in_use = place_sizes > 0
        held = self.held[:, self.codes].T
        undealt = self.rows - held.sum(axis=1)
        table = np.column_stack([held, undealt])[:, in_use]
        chances = place_sizes[in_use] / cards

        needed = self.trials_needed()
        tests: tuple[Finding, ...] = ()
        if self.broken.count:
            fault = "repeat a card, hold one from outside the deck, or have a hand of another size"
            tests = (self.broken.finding(fault),)
        elif self.rows >= needed:
            tests = judge(self.run_tests(table, chances), false_alarm)
        deviations = stats.deviations(table, chances)
        return Report(self.rows, needed, false_alarm, tests, deviations, "seat")

    def trials_needed(self) -> int:
        if pair_chance := self.chance_together(2):
            return max(_LEAST_TRIALS, int(_LEAST_MEETINGS / pair_chance))
        return max(_LEAST_TRIALS, _LEAST_TRIALS_PER_CARD * len(self.codes))

    def chance_together(self, cards: int) -> float:
        """The chance that so many given cards are in one hand."""
        return sum(perm(size, cards) for size in self.sizes) / perm(len(self.codes), cards)

    def pair_squares(self) -> Squares:
        """How unevenly the pairs of cards share hands.

        The variance comes from the chances for one pair, for two pairs that have a card in common,
        and for two that do not.
        """
        in_two_hands = sum(perm(a, 2) * perm(b, 2) for a, b in permutations(self.sizes, 2))
        two_pairs = self.chance_together(4) + in_two_hands / perm(len(self.codes), 4)
        variance = self.chance_together(2) - 2 * self.chance_together(3) + two_pairs
        if variance < _ROUNDING_ERROR:
            return stats.NOTHING_TO_TEST
        squares = stats.pair_squares(self.together[np.ix_(self.codes, self.codes)])
        return Squares(squares.total / (self.rows * variance), squares.freedom)

    def fit(self, counts: Array, measures: Sequence[WeightedCards]) -> Result | None:
        """Tests each seat's counts against the exact distribution of that seat's measure."""
        parts = []
        for size, seat_counts, measure in zip(self.sizes, counts, measures, strict=True):
            chances = chances_of(self.deck, size, measure)
            parts.append(stats.fit(seat_counts[: len(chances)], chances))
        return stats.chi_squared(*parts)

    def fit_of_kept_cards(self) -> Result | None:
        """A fair hand overlaps the one before it as it would overlap any fixed hand of its size."""
        fixed_hands = [sum(1 << code for code in self.codes[:size]) for size in self.sizes]
        return self.fit(self.kept, [WeightedCards(((hand, 1),)) for hand in fixed_hands])

    def run_tests(self, table: Array, chances: Array) -> list[Measured]:
        cards = len(self.codes)
        seats = len(self.sizes)
        outcomes = perm(cards, sum(self.sizes)) // prod(map(factorial, self.sizes))
        return [
            Measured(
                "seats",
                stats.chi_squared(stats.placement(table, chances)),
                if_passed=f"Each of the {cards} cards reaches each seat as often as it should.",
                if_failed=f"Some of the {cards} cards favour some seats.",
            ),
            Measured(
                "pairs of cards",
                stats.chi_squared(self.pair_squares()),
                if_passed="Each pair of cards shares a hand equally often.",
                if_failed="Some cards tend to stay together, or apart.",
            ),
            Measured(
                "suit splits",
                self.fit(self.splits, [SUIT_SPLIT] * seats),
                if_passed="Suits split as they should.",
                if_failed="Hands are too flat, or too wild.",
            ),
            Measured(
                "points",
                self.fit(self.points, [POINTS] * seats),
                if_passed="High-card points spread as they should.",
                if_failed="High cards bunch, or are spread too evenly.",
            ),
            Measured(
                "shared points",
                self.partnerships.test_points(),
                if_passed="Each pair of hands holds the points that it should.",
                if_failed="The strength of one hand hints at that of another.",
            ),
            Measured(
                "fits",
                self.partnerships.test_fits(),
                if_passed="Each pair of hands has the suit fits that it should.",
                if_failed="Some hands fit each other too well, or too badly.",
            ),
            Measured(
                "next row",
                stats.whole_repeats(self.hashes, outcomes) or self.fit_of_kept_cards(),
                if_passed="One deal says nothing about the next.",
                if_failed="Deals repeat, or hands are too like those before them.",
            ),
        ]


# Measures -----------------------------------------------------------------------------------------
# Numbers worked out from a hand, such as its points, and their exact distributions.


SUIT_LENGTHS = 15
"""A suit has 0 to 14 cards, counting the low ace."""
MOST_POINTS = 40


POINTS = WeightedCards(HIGH_CARD_POINTS)
SUIT_SPLIT = WeightedCards(tuple((cards, SUIT_LENGTHS**n) for n, cards in enumerate(SUIT_MASKS)))
"""The four suit lengths as the digits of one number."""


@lru_cache(maxsize=32)
def chances_of(deck: int, size: int, measure: WeightedCards) -> Array:
    """The chance of each value of a measure, for a fair hand of `size` cards.

    The measure's sets of cards must not overlap. Hands are built up a set at a time.
    `ways[held, value]` is the number of ways to choose
    `held` cards worth `value` from the sets so far. For points, after the jacks and queens,
    `ways[2, 3]` is 16: one of four jacks with one of four queens.
    """
    weights = [(cards, int(weight)) for cards, weight in measure.weights]
    other_cards = ~sum(measure.card_sets)
    ways = Counter({(0, 0): 1})
    for cards, weight in [*weights, (other_cards, 0)]:
        available = (deck & cards).bit_count()
        before, ways = ways, Counter()
        for (held, value), count in before.items():
            for taken in range(min(available, size - held) + 1):
                ways[held + taken, value + taken * weight] += count * comb(available, taken)
    chances = np.zeros(measure.of(deck) + 1)
    for (held, value), count in ways.items():
        if held == size:
            chances[value] = count / comb(deck.bit_count(), size)
    chances.flags.writeable = False  # Callers share it, through the cache.
    return chances


# Partnerships -------------------------------------------------------------------------------------
# The tests of what two hands hold between them.
#
# Any two hands count as a partnership, wherever they sit. In a fair deal their cards together are
# one fair hand of both their sizes, which gives the exact distributions.


_SUITS = len(SUIT_MASKS)
_FITS = SUIT_LENGTHS * _SUITS


@cache
def _fit_of_split() -> Array:
    """For each value of SUIT_SPLIT, its best fit: the longest suit, or the lowest of several.

    A fit is numbered `length * _SUITS + suit`, so that neighbouring numbers are alike.
    """
    splits = np.arange(SUIT_LENGTHS**_SUITS)
    lengths = np.array([splits // weight % SUIT_LENGTHS for _, weight in SUIT_SPLIT.weights])
    return np.asarray(lengths.max(axis=0) * _SUITS + lengths.argmax(axis=0))


class Partnerships:
    """How often each pair of hands had each number of points, and each best fit.

    The pairs of one deal depend on each other, so each deal counts for one pair, in turn.
    """

    def __init__(self, deck: int, sizes: list[int]) -> None:
        pairs = list(combinations([seat for seat, size in enumerate(sizes) if size], 2))
        self.deck = deck
        self.seats = np.array(pairs)
        self.sizes = [sizes[first] + sizes[second] for first, second in pairs]
        self.points = np.zeros((len(pairs), MOST_POINTS + 1), np.int64)
        self.fits = np.zeros((len(pairs), _FITS), np.int64)

    def count(self, block: Array, first_row: int) -> None:
        if not self.sizes:
            return
        rows = np.arange(len(block))
        pairs = (first_row + rows) % len(self.sizes)
        first, second = self.seats[pairs].T
        cards = block[rows, first] | block[rows, second]
        np.add.at(self.points, (pairs, totals(cards, POINTS.weights)), 1)
        np.add.at(self.fits, (pairs, _fit_of_split()[totals(cards, SUIT_SPLIT.weights)]), 1)

    def test_points(self) -> Result | None:
        chances = {size: chances_of(self.deck, size, POINTS) for size in set(self.sizes)}
        return self.test(self.points, chances)

    def test_fits(self) -> Result | None:
        chances = {}
        for size in set(self.sizes):
            splits = chances_of(self.deck, size, SUIT_SPLIT)
            chances[size] = np.bincount(_fit_of_split()[: len(splits)], weights=splits)
        return self.test(self.fits, chances)

    def test(self, counts: Array, chances_by_size: dict[int, Array]) -> Result | None:
        parts = []
        for size, pair_counts in zip(self.sizes, counts, strict=True):
            chances = chances_by_size[size]
            parts.append(stats.fit_in_order(pair_counts[: len(chances)], chances))
        return stats.chi_squared(*parts)
