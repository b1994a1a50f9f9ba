"""One deal, and the shuffle of any sequence."""

from __future__ import annotations

import sys
from collections.abc import Iterable, MutableSequence
from typing import TYPE_CHECKING, Any

from .._backend import core
from .._backend.shortcuts import shortcut
from .._cards.decktype import DeckLike, distinct_cards, hand_sizes
from .._cards.hand import Hand, hand_of
from .._random.rng import RngLike, generator_of
from .._support.checks import checked_int, short_repr
from .._support.errors import BadTypeError, ReadOnlyError
from .cardlist import CardList

if TYPE_CHECKING:
    from numpy.typing import NDArray

MAX_ITEMS = 2**25
"""The longest sequence that `shuffle` takes, which C orders well within a second."""


@shortcut
def deal(
    sizes: Iterable[int] = (13, 13, 13, 13), deck: DeckLike = "standard", rng: RngLike = None
) -> tuple[Hand, ...]:
    """One Hand of each size. Every deal is equally likely, and cards may be left over."""
    cards = distinct_cards(deck)
    checked = hand_sizes(sizes, cards)
    return tuple(map(hand_of, core.deal(generator_of(rng), cards, checked)))


def shuffle(items: MutableSequence[Any] | NDArray[Any], rng: RngLike = None) -> None:
    """Shuffles any mutable sequence in place, or the rows of a NumPy array."""
    numpy = sys.modules.get("numpy")
    sequence: Any = items
    if isinstance(items, CardList):
        items.shuffle(rng)
    elif isinstance(items, MutableSequence):
        old = list(sequence) if _length(items) else []
        new = [old[i] for i in core.shuffle_indices(generator_of(rng), len(old))]
        if type(items) is list:
            items[:] = new
        else:
            for place, item in enumerate(new):
                items[place] = item
    elif numpy and isinstance(items, numpy.ndarray) and sequence.ndim:
        if not sequence.flags.writeable:
            raise ReadOnlyError("the array is read-only")
        count = _length(items)
        order = core.shuffle_indices(generator_of(rng), count)
        sequence[...] = sequence[numpy.asarray(order, numpy.uint32)]
    else:
        raise BadTypeError(f"only a mutable sequence can be shuffled, not {short_repr(items)}")


def _length(items: Any) -> int:
    return checked_int(len(items), "the number of items to shuffle", 0, MAX_ITEMS)
