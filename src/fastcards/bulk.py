"""Many shuffles or deals in one call, as NumPy arrays of card codes or of hand masks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from ._core.backend import core
from ._core.backend.constants import MAX_CARDS
from ._core.cards import arrays
from ._core.cards.arrays import Codes, Masks, NDArray, np
from ._core.cards.collection import Cards
from ._core.cards.conversions import (
    bit,
    contains,
    count,
    from_codes,
    from_ints,
    from_one_hot,
    one_hot,
    suit_lengths,
    to_codes,
    to_ints,
)
from ._core.cards.decktype import DeckLike, distinct_cards, hand_sizes, pile_of
from ._core.cards.hand import mask_of
from ._core.random.rng import RngLike
from ._core.support.checks import checked_int, short_repr
from ._core.support.errors import OutOfCardsError
from ._core.support.public import publish as _publish
from ._dealer.backend import redeal_core
from ._dealer.redeal import Lacks, check_possible, read_request
from ._tricks.play import choice

__all__ = [
    "bit",
    "choice",
    "contains",
    "count",
    "deals",
    "from_codes",
    "from_ints",
    "from_one_hot",
    "one_hot",
    "permutations",
    "redeals",
    "shuffles",
    "suit_lengths",
    "to_codes",
    "to_ints",
]

# Rough costs in C, in nanoseconds. They only decide how rows are shared out, and change no card.
_SHUFFLE_NS = 4
_VECTOR_CARD_NS = 1 / 4
_SCALAR_CARD_NS = 1
_COPY_CARD_NS = 1 / 16
_INDEX_NS = 3
_DEAL_NS = 6
_HAND_NS = 1
_REDEAL_NS = 2_000  # Generous, so that a slice of rows that need many attempts stays short

_BYTE_VALUES = 256
_MAX_VECTOR_DECK = 64
"""Larger decks are shuffled one at a time."""


def shuffles(
    n: int,
    deck: DeckLike = "standard",
    *,
    packs: int | None = None,
    top: int | None = None,
    rng: RngLike = None,
    threads: int | None = None,
    out: Codes | None = None,
) -> Codes:
    """`n` shuffled decks as rows of codes, top card first; with `top`, only that many columns."""
    pile = pile_of(deck, packs)
    return _shuffled_bytes(n, pile, _width(top, len(pile)), rng, threads, out)


def permutations(
    n: int,
    size: int,
    *,
    top: int | None = None,
    rng: RngLike = None,
    threads: int | None = None,
    out: NDArray[Any] | None = None,
) -> NDArray[Any]:
    """`n` rows of indices, as `Pile(range(size))` deals them: uint8 up to 256, and then uint16."""
    size = checked_int(size, "size", 0, MAX_CARDS)
    width = _width(top, size)
    if size <= _BYTE_VALUES:
        return _shuffled_bytes(n, bytes(range(size)), width, rng, threads, out)

    def fill(reserved: core.Rows, result: NDArray[Any], start: int, stop: int) -> None:
        core.permutations(reserved, start, stop, size, width, result)

    row_ns = _SHUFFLE_NS + _INDEX_NS * width
    return arrays.fill_rows(fill, n, width, np.uint16, row_ns, rng, threads, out)


def _width(top: int | None, size: int) -> int:
    width = size if top is None else checked_int(top, "top")
    if width > size:
        raise OutOfCardsError(f"cannot take the top {short_repr(width)} of {size} cards")
    return width


def _shuffled_bytes(
    n: int, pile: bytes, width: int, rng: RngLike, threads: int | None, out: Codes | None
) -> Codes:
    def fill(reserved: core.Rows, result: Codes, start: int, stop: int) -> None:
        core.shuffles(reserved, start, stop, pile, width, result)

    row_ns = _shuffle_row_ns(len(pile), width)
    return arrays.fill_rows(fill, n, width, np.uint8, row_ns, rng, threads, out)


def _shuffle_row_ns(deck_size: int, width: int) -> float:
    if deck_size <= _MAX_VECTOR_DECK:
        return _SHUFFLE_NS + _VECTOR_CARD_NS * width
    return _SCALAR_CARD_NS * width + _COPY_CARD_NS * deck_size


def deals(
    n: int,
    sizes: Iterable[int] = (13, 13, 13, 13),
    deck: DeckLike = "standard",
    *,
    rng: RngLike = None,
    threads: int | None = None,
    out: Masks | None = None,
) -> Masks:
    """`n` deals as rows of masks, with one hand of each size."""
    cards = distinct_cards(deck)
    checked_sizes = hand_sizes(sizes, cards)

    def fill(reserved: core.Rows, result: Masks, start: int, stop: int) -> None:
        core.deals(reserved, start, stop, cards, checked_sizes, result)

    row_ns = _DEAL_NS + _HAND_NS * len(checked_sizes)
    return arrays.fill_rows(fill, n, len(checked_sizes), np.uint64, row_ns, rng, threads, out)


def redeals(
    n: int,
    hand: Cards,
    sizes: Iterable[int],
    lacks: Lacks = None,
    *,
    rng: RngLike = None,
    threads: int | None = None,
    out: Masks | None = None,
) -> Masks:
    """`n` re-deals of the cards of `hand`, as rows of masks; see `fastcards.redeal`."""
    request = read_request(core.hand_to_cards(mask_of(hand)), sizes, lacks)
    check_possible(request)

    def fill(reserved: core.Rows, result: Masks, start: int, stop: int) -> Iterator[None]:
        failed = redeal_core.redeals(reserved, start, stop, request, result, False)
        if failed < stop:
            from ._dealer.counted_redeal import counted_redeal

            # To count every later row is quicker than to come back for each that fails.
            counted = counted_redeal(request, request.cards)
            yield from counted.fill(reserved, range(failed, stop), result)
            redeal_core.redeals(reserved, failed + 1, stop, request, result, True)

    return arrays.fill_rows(fill, n, len(request.sizes), np.uint64, _REDEAL_NS, rng, threads, out)


_publish(__name__, *(globals()[name] for name in __all__))
