"""HandOf: one seat's hand, from which measures and conditions start."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from .._backend.constants import EACH_SUIT, MAX_HANDS
from .._cards.card import Rank
from .._cards.hand import mask_of
from .._cards.holdings import Holding, cards_and_suits, lacked_mask
from .._cards.points import MILTON_WORK, checked_weight, rank_weights
from .._support.checks import checked_int
from .._support.errors import BadTypeError
from .._text import names
from . import terms
from .expressions import Condition, Measure
from .measures import HandMeasure, HasShape, Losers, WeightedCards
from .shapes import read_shape_set
from .small_cards import read_with_small_cards


@dataclass(frozen=True)
class HandOf:
    """The hand that a seat will be dealt. `hand(seat)` makes one."""

    seat: int

    def _measure(self, measure: HandMeasure) -> Measure:
        return Measure._of_term(terms.measured(measure, self.seat))

    def _count(self, cards: int) -> Measure:
        return self._measure(WeightedCards(((cards, 1),)))

    @property
    def points(self) -> Measure:
        """High-card points, counted 4-3-2-1."""
        return self.weigh(MILTON_WORK)

    @property
    def losers(self) -> Measure:
        """The losing-trick count, as `bridge.losers` gives it."""
        return self._measure(Losers())

    def count(self, cards: Holding | Rank) -> Measure:
        """How many it holds of some cards, of some suits, or of a rank."""
        return self._count(_mask_of_set(cards))

    def weigh(self, weights: Mapping[Any, float] | Sequence[float]) -> Measure:
        """The sum of its cards' weights. They run from the ace down, or map what `count` takes."""
        if isinstance(weights, Mapping):
            pairs = [(_mask_of_set(key), checked_weight(value)) for key, value in weights.items()]
        else:
            pairs = rank_weights(weights)
        return self._measure(WeightedCards(tuple(pair for pair in sorted(pairs) if pair[1])))

    def has(self, cards: Holding) -> Condition:
        """Whether it holds all of the cards. In text, each x is one more card from two to nine."""
        if with_small := read_with_small_cards(cards):
            condition = self._count(with_small.named) == with_small.named.bit_count()
            for small_cards, least in with_small.least_small_cards():
                condition &= self._count(small_cards) >= least
            return condition
        held = cards_and_suits(cards)
        if held.suits:
            raise BadTypeError("has takes cards; for a suit, write count(suit) >= 1 or the like")
        mask = mask_of(held.cards)
        return self._count(mask) == mask.bit_count()

    def shape(self, patterns: str | Iterable[str]) -> Condition:
        """Whether its suit lengths fit the patterns, which are written as for a Seat."""
        return Condition._of_term(terms.measured(HasShape(read_shape_set(patterns)), self.seat))

    def __repr__(self) -> str:
        return f"hand({self.seat})"


def hand(seat: int) -> HandOf:
    """The hand of a seat. Seats are numbered from 0, so `N, E, S, W = map(hand, range(4))`."""
    return HandOf(checked_int(seat, "a seat", 0, MAX_HANDS - 1))


def _mask_of_set(cards: Any) -> int:
    """The mask of cards, suits, or a rank given as a number or as text."""
    if isinstance(cards, Integral):
        return EACH_SUIT << Rank(int(cards))
    if isinstance(cards, str) and names.number_named(cards, names.RANK_NUMBERS) is not None:
        return EACH_SUIT << Rank(cards)  # type: ignore[arg-type]
    return lacked_mask(cards)
