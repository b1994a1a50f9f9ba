"""SuitClasses: the deals that differ by more than a renaming of suits, as a lazy sequence."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any, Self, overload

from .._core.backend.constants import STANDARD
from .._core.cards.collection import Cards, Collection
from .._core.cards.hand import Hand, hand_of, hands_of, mask_of
from .._core.support.checks import as_int, checked_int, short_repr
from .._core.support.errors import (
    BadIndexError,
    BadValueError,
    CardsError,
    DuplicateError,
    NotFoundError,
)
from .._core.support.lazy import LazyModule
from . import combos_core
from .layouts import Plan, make_plan

if TYPE_CHECKING:
    from numpy import int64

    from .._core.cards import arrays
    from .._core.cards.arrays import ArrayLike, Masks, NDArray
else:
    arrays = LazyModule(".._core.cards.arrays", __package__)

MAX_HANDS, MAX_CARDS = 4, 7
"""The tables of csrc/combos/suit_classes.h are sized for these limits."""
_DEALS_PER_BLOCK = 128


@lru_cache(maxsize=16)
def _prepared(sizes: tuple[int, ...]) -> tuple[Plan, combos_core.Numbering]:
    plan = make_plan(sizes)
    return plan, combos_core.Numbering(plan)


class SuitClasses(Sequence[tuple[Hand, ...]]):
    """One deal of hands of these sizes for each class of deals that differ only by their suits."""

    __slots__ = ("_numbering", "_plan")

    _plan: Plan
    _numbering: combos_core.Numbering

    def __new__(cls, *sizes: int) -> Self:
        if not 1 <= len(sizes) <= MAX_HANDS:
            raise BadValueError(
                f"give the sizes of 1 to {MAX_HANDS} hands, as in SuitClasses(2, 5)"
            )
        sizes = tuple(checked_int(size, "a hand's size", 1, MAX_CARDS) for size in sizes)
        if sum(sizes) > MAX_CARDS:
            raise BadValueError(f"the hands may have {MAX_CARDS} cards in all, not {sum(sizes)}")
        made = object.__new__(cls)
        made._plan, made._numbering = _prepared(sizes)
        return made

    def __len__(self) -> int:
        return self._plan.classes

    @overload
    def __getitem__(self, index: int) -> tuple[Hand, ...]: ...
    @overload
    def __getitem__(self, index: slice) -> list[tuple[Hand, ...]]: ...
    def __getitem__(self, index: int | slice) -> tuple[Hand, ...] | list[tuple[Hand, ...]]:
        if not isinstance(index, slice):
            return tuple(self._hands([self._checked(index)]))
        indices = range(self._plan.classes)[index]
        deals: list[Any] = [None] * len(indices)  # Fails at once if memory cannot hold them.
        deals[:] = self._deals(indices)
        return deals

    def __iter__(self) -> Iterator[tuple[Hand, ...]]:
        return self._deals(range(self._plan.classes))

    def _deals(self, indices: range) -> Iterator[tuple[Hand, ...]]:
        for start in range(0, len(indices), _DEALS_PER_BLOCK):
            hands = iter(self._hands(indices[start : start + _DEALS_PER_BLOCK]))
            yield from zip(*[hands] * len(self._plan.sizes), strict=True)

    def _hands(self, indices: Sequence[int]) -> list[Hand]:
        masks = array("Q", [0]) * (len(indices) * len(self._plan.sizes))
        self._numbering.deals(array("q", indices), masks)
        return hands_of(masks)

    def _checked(self, index: int) -> int:
        index, count = as_int(index, "an index"), self._plan.classes
        if not -count <= index < count:
            raise BadIndexError(f"index {short_repr(index)} is out of range for {count:,} classes")
        return index % count

    def weight(self, index: int) -> int:
        """How many deals are in the class: from 1 to 24."""
        weight = array("q", [0])
        self._numbering.weights(array("q", [self._checked(index)]), weight)
        return weight[0]

    # Any deal of these sizes stands for its class.

    def index(self, hands: Iterable[Cards] | Cards, start: int = 0, stop: int | None = None) -> int:
        """The class of a deal, which has cards for each size."""
        deal = self._masks_of(hands)
        if (index := self._index_of(deal)) is None:
            raise self._why_no_deal(deal)
        if (start or stop is not None) and index not in range(self._plan.classes)[start:stop]:
            raise NotFoundError(f"the deal's class is {index:,}, which is outside those bounds")
        return index

    def __contains__(self, hands: Any) -> bool:
        return self._index_of(self._masks_of(hands)) is not None

    def _index_of(self, deal: array[int]) -> int | None:
        index = array("q", [0])
        is_deal = len(deal) == len(self._plan.sizes) and self._numbering.index(deal, index)
        return index[0] if is_deal else None

    def count(self, hands: Iterable[Cards] | Cards) -> int:
        """1 if the hands are a deal of these sizes, else 0."""
        return int(hands in self)

    def _masks_of(self, hands: Any) -> array[int]:
        """Where there is one size, its cards need no list around them."""
        if isinstance(hands, str | Collection) or not isinstance(hands, Iterable):
            hands = [hands]
        given = list(islice(hands, MAX_CARDS + 1))
        if len(self._plan.sizes) == 1 < len(given):
            given = [given]
        return array("Q", map(mask_of, given))

    def _why_no_deal(self, deal: Sequence[int]) -> CardsError:
        taken = 0
        for hand in deal:
            if hand & taken:
                return DuplicateError(f"{hand_of(hand & taken)} is given twice")
            taken |= hand
        if odd_cards := taken & ~STANDARD:
            return BadValueError(
                f"suit classes are of the 52 standard cards, not {hand_of(odd_cards)}"
            )
        wanted, sizes = list(self._plan.sizes), [hand.bit_count() for hand in deal]
        return BadValueError(f"a deal is a list of hands of the sizes {wanted}, not {sizes}")

    # Arrays

    def index_many(self, masks: ArrayLike) -> NDArray[int64]:
        """The class of each deal. The last axis of `masks` has its hands."""
        deals, hands = arrays.as_masks(masks), len(self._plan.sizes)
        if deals.shape[-1:] != (hands,):
            advice = "pass masks[..., None]" if hands == 1 else "use numpy.stack(hands, axis=-1)"
            raise BadValueError(
                f"masks must have a last axis of {hands}, for the hands of a deal, but their shape "
                f"is {deals.shape}; {advice}"
            )
        shape = deals.shape[:-1]

        def refuse(offset: int) -> Exception:
            error = self._why_no_deal(deals.flat[offset * hands : (offset + 1) * hands].tolist())
            return type(error)(f"{error}, {arrays.place(offset, shape)}")

        inputs = [(deals, arrays.MASK)]
        return arrays.map_rows(self._numbering.index, inputs, shape, "int64", refuse=refuse)

    def masks(self, indices: ArrayLike) -> Masks:
        """The masks of `self[index]` for each index, on a new last axis."""
        array, tail = self._checked_many(indices), (len(self._plan.sizes),)
        return arrays.map_rows(
            self._numbering.deals, [(array, "int64")], array.shape, "uint64", tail
        )

    def weights(self, indices: ArrayLike) -> NDArray[int64]:
        """`weight` for each index."""
        array = self._checked_many(indices)
        return arrays.map_rows(self._numbering.weights, [(array, "int64")], array.shape, "int64")

    def _checked_many(self, indices: ArrayLike) -> NDArray[Any]:
        array, count = arrays.integers(indices, "indices"), self._plan.classes
        if arrays.is_within(array, 0, count - 1):
            return array
        for offset in int(array.argmin()), int(array.argmax()):
            try:
                self._checked(array.item(offset))
            except BadIndexError as error:
                raise BadIndexError(f"{error}, {arrays.place(offset, array.shape)}") from None
        from_the_start: NDArray[Any] = array.astype("int64") % count
        return from_the_start

    def __eq__(self, other: object) -> bool:
        return self._plan == other._plan if isinstance(other, SuitClasses) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._plan.sizes)

    def __repr__(self) -> str:
        return f"SuitClasses({', '.join(map(str, self._plan.sizes))})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._plan.sizes
