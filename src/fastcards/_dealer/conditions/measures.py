"""What can be measured of one hand.

A new measure is a HandMeasure, listed in PICKLED_AS, with its instructions in program.py.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from ..._core.backend.constants import EACH_SUIT, SUIT_SHIFTS
from ..._core.cards.card import Rank
from ..._core.cards.hand import hand_of
from ..._core.cards.masks import SUIT_MASKS, lengths_of
from ..._core.cards.points import CardWeights, total_of
from . import four_cs
from .shapes import SHAPE_NUMBERS, shape_number
from .strength import losers_of

_MOST_LOSERS_IN_A_SUIT = 3


class Limits(NamedTuple):
    """The least and the most that a value can be. They are floats if the value is."""

    least: float
    most: float


class HandMeasure:
    """A number, or a truth, that depends on one hand. It never changes."""

    is_truth = False

    fields: tuple[Any, ...]
    """The arguments that make an equal measure, as plain data."""

    limits: Limits

    card_sets: tuple[int, ...]
    """Masks such that the measure depends only on how many cards a hand has of each."""

    def of(self, mask: int) -> Any:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.fields == other.fields

    def __hash__(self) -> int:
        return hash(self.fields)


class WeightedCards(HandMeasure):
    """The sum, over some sets of cards, of the set's weight for each of its cards that is held."""

    def __init__(self, weights: CardWeights) -> None:
        self.weights = weights
        self.fields = (weights,)
        self.card_sets = tuple([cards for cards, _ in weights])
        # A set with no cards still counts once, so that the limits hold its weight.
        totals = [weight * max(cards.bit_count(), 1) for cards, weight in weights]
        zero = 0.0 if any(isinstance(total, float) for total in totals) else 0
        self.limits = Limits(
            sum((total for total in totals if total < 0), zero),
            sum((total for total in totals if total > 0), zero),
        )

    def of(self, mask: int) -> Any:
        return total_of(mask, self.weights)

    def __str__(self) -> str:
        if len(self.weights) == 1 and self.weights[0][1] == 1:
            return f"count({str(hand_of(self.weights[0][0]))!r})"
        return f"weigh({ {str(hand_of(cards)): weight for cards, weight in self.weights} })"


class HasShape(HandMeasure):
    """Whether the hand's suit lengths are in a shape set; see shapes.py."""

    is_truth = True
    limits = Limits(0, 1)
    card_sets = SUIT_MASKS

    def __init__(self, shape_set: int | bytes) -> None:
        if isinstance(shape_set, bytes):
            shape_set = int.from_bytes(shape_set, "little")
        self.shape_set = shape_set
        self.table = shape_set.to_bytes(SHAPE_NUMBERS // 8, "little")
        # Bytes, since pickle's protocols 0 and 1 write an int in decimal, and refuse one this long.
        self.fields = (self.table.rstrip(b"\0"),)

    def of(self, mask: int) -> bool:
        number = shape_number(lengths_of(mask))
        return bool(self.table[number // 8] >> number % 8 & 1)

    def __str__(self) -> str:
        return "shape(...)"


class Losers(HandMeasure):
    """The losing-trick count of some suits."""

    def __init__(self, suits: tuple[int, ...] = (0, 1, 2, 3)) -> None:
        self.suits = suits
        self.fields = (suits,)
        self.limits = Limits(0, _MOST_LOSERS_IN_A_SUIT * len(suits))
        honours = [EACH_SUIT << rank for rank in (Rank.ACE, Rank.KING, Rank.QUEEN)]
        masks = [SUIT_MASKS[suit] for suit in suits]
        self.card_sets = (*masks, *(suit & honour for suit in masks for honour in honours))

    def of(self, mask: int) -> int:
        return losers_of(mask, self.suits)

    def __str__(self) -> str:
        return "losers"


class FourCs(HandMeasure):
    """One suit's part in Kaplan and Rubens's count, in hundredths; see four_cs.py."""

    limits = Limits(0, four_cs.suit_value(four_cs.WHOLE_SUIT))

    def __init__(self, suit: int, is_quality_alone: bool) -> None:
        self.suit, self.is_quality_alone = self.fields = suit, is_quality_alone
        cards = SUIT_MASKS[suit]
        ranks = range(Rank.EIGHT, Rank.ACE + 1)
        self.card_sets = (cards, *(cards & EACH_SUIT << rank for rank in ranks))

    def of(self, mask: int) -> int:
        value_of = four_cs.quality if self.is_quality_alone else four_cs.suit_value
        return value_of(mask >> SUIT_SHIFTS[self.suit] + Rank.TWO & four_cs.WHOLE_SUIT)

    def __str__(self) -> str:
        return f"{'quality' if self.is_quality_alone else 'cccc'}({'CDHS'[self.suit]!r})"


PICKLED_AS: dict[type[HandMeasure], str] = {
    WeightedCards: "WeightedCards",
    HasShape: "HasShape",
    Losers: "Losers",
    FourCs: "FourCs",
}
"""Stored pickles hold these names, and each measure's fields in order, so neither may change."""
