"""Combinations of cards, and deals up to a renaming of suits, as lazy sequences."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from itertools import chain
from math import comb
from typing import TYPE_CHECKING, Any, overload

from ._combos import combos_core
from ._combos.suit_classes import SuitClasses
from ._core.backend.constants import CODES
from ._core.cards.collection import Cards
from ._core.cards.decktype import DeckType, distinct_cards, names_a_deck
from ._core.cards.hand import Hand, hand_of, hands_of, mask_of
from ._core.random.rng import RngLike, below, generator_of
from ._core.support import parallel
from ._core.support.checks import as_int, checked_int, short_repr
from ._core.support.errors import BadIndexError, NotFoundError
from ._core.support.public import publish

if TYPE_CHECKING:
    from ._core.cards.arrays import Masks

__all__ = ["Combinations", "SuitClasses"]

publish(__name__, SuitClasses)

_HANDS_PER_BLOCK = 512
"""Iteration makes this many hands at a time, which is too few to set off the garbage collector."""
_NS_PER_MASK = 1
"""The rough cost in C of one mask, for slicing the work so that Ctrl-C is heard."""
_ONE_MASK = array("Q", [0])


class _Choice:
    """The fields of a Combinations. They change in one step, so C never gets a mismatched set."""

    __slots__ = ("cards", "count", "k")

    def __init__(self, cards: int, k: int) -> None:
        self.cards = cards
        self.k = k
        self.count = comb(cards.bit_count(), k)

    def hands(self, places: range) -> Iterator[Hand]:
        if abs(places.step) > 1:
            return (hand_of(combos_core.combos_get(self.cards, self.k, place)) for place in places)
        starts = range(0, len(places), _HANDS_PER_BLOCK)
        return chain.from_iterable(self._block(places[at : at + _HANDS_PER_BLOCK]) for at in starts)

    def _block(self, places: range) -> list[Hand]:
        """The hands at some neighbouring places, in either direction."""
        return self.run(min(places[0], places[-1]), len(places))[:: places.step]

    def run(self, first: int, count: int) -> list[Hand]:
        masks = _ONE_MASK * count
        combos_core.combos_fill(self.cards, self.k, first, count, masks)
        return hands_of(masks)


class Combinations(Sequence[Hand]):
    """Every Hand of `k` of the cards, or of a deck, in colex order: the order of their masks."""

    __slots__ = ("_choice",)

    def __init__(self, cards: Cards | DeckType, k: int) -> None:
        mask = distinct_cards(cards) if names_a_deck(cards) else mask_of(cards)
        self._choice = _Choice(mask, checked_int(k, "k", 0, CODES))

    @property
    def cards(self) -> Hand:
        """The cards to choose from."""
        return hand_of(self._choice.cards)

    @property
    def k(self) -> int:
        """The size of each hand."""
        return self._choice.k

    def __len__(self) -> int:
        return self._choice.count

    @overload
    def __getitem__(self, index: int) -> Hand: ...
    @overload
    def __getitem__(self, index: slice) -> list[Hand]: ...
    def __getitem__(self, index: int | slice) -> Hand | list[Hand]:
        choice = self._choice
        if isinstance(index, slice):
            places = range(choice.count)[index]
            hands: list[Any] = [None] * len(places)  # Fails at once if memory cannot hold them.
            hands[:] = choice.hands(places)
            return hands
        index = as_int(index, "an index")
        count = choice.count
        if not -count <= index < count:
            raise BadIndexError(
                f"index {short_repr(index)} is out of range for {count:,} combinations"
            )
        return hand_of(combos_core.combos_get(choice.cards, choice.k, index % count))

    def __iter__(self) -> Iterator[Hand]:
        choice = self._choice
        if 0 < choice.count <= _HANDS_PER_BLOCK:
            return iter(choice.run(0, choice.count))
        return choice.hands(range(choice.count))

    def __reversed__(self) -> Iterator[Hand]:
        choice = self._choice
        return choice.hands(range(choice.count)[::-1])

    def __contains__(self, hand: object) -> bool:
        choice, mask = self._choice, mask_of(hand)
        return mask & choice.cards == mask and mask.bit_count() == choice.k

    def count(self, hand: Cards) -> int:
        """1 if `hand` is one of the combinations, else 0."""
        return int(hand in self)

    def index(self, hand: Cards, start: int = 0, stop: int | None = None) -> int:
        """The position of `hand`, found by arithmetic."""
        found = hand_of(mask_of(hand))
        if found in self:
            index = combos_core.combos_index(self._choice.cards, found._mask)
            if index in range(self._choice.count)[start:stop]:
                return index
        raise NotFoundError(f"{found!r} is not among these combinations")

    def random(self, rng: RngLike = None) -> Hand:
        """One of the combinations, each as likely as any other."""
        count = self._choice.count
        if count == 0:
            raise BadIndexError("there are no combinations to choose from")
        return self[below(generator_of(rng), count)]

    def masks(self, start: int = 0, stop: int | None = None, *, out: Masks | None = None) -> Masks:
        """The masks of `self[start:stop]`, as an array."""
        from ._core.cards import arrays

        choice = self._choice
        stop = choice.count if stop is None else as_int(stop, "stop")
        places = range(choice.count)[as_int(start, "start") : stop]
        result = arrays.output(out, (len(places),), arrays.np.uint64)

        def work(first: int, end: int) -> None:
            combos_core.combos_fill(
                choice.cards, choice.k, places[first], end - first, result[first:end]
            )

        parallel.run(work, len(places), _NS_PER_MASK, threads=1)
        return result if out is None else out

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Combinations):
            return NotImplemented
        ours, theirs = self._choice, other._choice
        return ours.cards == theirs.cards and ours.k == theirs.k

    def __hash__(self) -> int:
        choice = self._choice
        return hash((choice.cards, choice.k, choice.count))

    def __repr__(self) -> str:
        return f"Combinations('{self.cards}', {self.k})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.cards, self.k)
