"""HandOf: one seat's hand, from which measures and conditions start."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from numbers import Integral
from typing import Any

from .._backend.constants import EACH_SUIT, MAX_CARDS, MAX_HANDS
from .._cards.card import Rank
from .._cards.hand import Hand, mask_of
from .._cards.holdings import CardsOrSuits, cards_and_suits, lacked_mask
from .._cards.points import MILTON_WORK, checked_weight, rank_weights
from .._support.checks import checked_int, short_repr
from .._support.errors import BadTypeError, BadValueError
from .._text import names
from . import terms
from .expressions import Condition, Measure
from .measures import HandMeasure, HasShape, Losers, WeightedCards
from .shapes import read_shape_set
from .small_cards import read_with_small_cards
from .uncalled import must_be_called

COMPASS = ("north", "east", "south", "west")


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

    @must_be_called('count("spades") >= 5')
    def count(self, cards: CardsOrSuits | Rank | Iterable[Rank]) -> Measure:
        """How many it holds of some cards, suits or ranks."""
        return self._count(_mask_of_set(cards))

    @must_be_called("weigh([2, 1]) >= 4")
    def weigh(self, weights: Mapping[Any, float] | Sequence[float]) -> Measure:
        """The sum of its cards' weights. They run from the ace down, or map what `count` takes."""
        if isinstance(weights, Mapping):
            pairs = [(_mask_of_set(key), checked_weight(value)) for key, value in weights.items()]
        else:
            pairs = rank_weights(weights)
        return self._measure(WeightedCards(tuple(pair for pair in sorted(pairs) if pair[1])))

    @must_be_called('has("As Ks")')
    def has(self, cards: CardsOrSuits) -> Condition:
        """Whether it holds all of the cards. In text, each x is one more card from two to nine."""
        if with_small := read_with_small_cards(cards):
            condition = self._count(with_small.named) == with_small.named.bit_count()
            for small_cards, least in with_small.least_small_cards():
                condition &= self._count(small_cards) >= least
            return condition
        ranks, others = _ranks_and_others(cards)
        held = cards_and_suits(others)
        if ranks or held.suits:
            kind, example = ("rank", "fc.Rank.ACE") if ranks else ("suit", "fc.SPADES")
            raise BadTypeError(
                f"has takes cards; for a {kind}, write {self}.count({example}) >= 1 or the like"
            )
        mask = mask_of(held.cards)
        return self._count(mask) == mask.bit_count()

    @must_be_called('shape("4333")')
    def shape(self, patterns: str | Iterable[str]) -> Condition:
        """Whether its suit lengths fit the patterns, which are written as for a Seat."""
        return Condition._of_term(terms.measured(HasShape(read_shape_set(patterns)), self.seat))

    def __repr__(self) -> str:
        return f"hand({self.seat})"


def hand(seat: int | str) -> HandOf:
    """The hand of a seat. Seats are numbered from 0, and the first four are also "N" to "W"."""
    if isinstance(seat, str):
        return HandOf(_seat_named(seat))
    return HandOf(checked_int(seat, "a seat", 0, MAX_HANDS - 1))


def _seat_named(name: str) -> int:
    for seat, point in enumerate(COMPASS):
        if name.strip().lower() in (point, point[0]):
            return seat
    raise BadValueError(f'a seat is an integer, or "N", "E", "S" or "W"; not {short_repr(name)}')


def _mask_of_set(cards: Any) -> int:
    """The mask of some cards, suits and ranks."""
    ranks, others = _ranks_and_others(cards)
    return ranks | lacked_mask(others)


def _ranks_and_others(cards: Any) -> tuple[int, Any]:
    """The mask of all the cards of the ranks named, and whatever else is named, not yet read."""
    if rank := _mask_of_rank(cards):
        return rank, ()
    if isinstance(cards, str | bytes | Hand) or not isinstance(cards, Iterable):
        return 0, cards
    ranks, others = 0, []
    for item in islice(cards, MAX_CARDS + 1):
        # Plain numbers in a list may be meant as the codes of cards, so they are not ranks.
        if isinstance(item, Rank | str) and (rank := _mask_of_rank(item)):
            ranks |= rank
        else:
            others.append(item)
    return ranks, others


def _mask_of_rank(name: Any) -> int:
    """The mask of a rank given as a number or as text, or 0 for anything else."""
    if isinstance(name, Integral):
        return EACH_SUIT << Rank(int(name))
    if isinstance(name, str) and names.number_named(name, names.RANK_NUMBERS) is not None:
        return EACH_SUIT << Rank(name)  # type: ignore[arg-type]
    return 0
