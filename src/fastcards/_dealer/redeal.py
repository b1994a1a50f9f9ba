"""Re-deals: the unseen cards dealt again, given what each hand is known to lack."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any, overload

from .._core.backend import core
from .._core.backend.shortcuts import shortcut
from .._core.cards.card import CARDS
from .._core.cards.collection import Cards, Collection, codes_of
from .._core.cards.decktype import hand_sizes
from .._core.cards.hand import Hand, Selection, hand_of, mask_of, selected_mask
from .._core.piles.cardlist import CardList
from .._core.random.rng import Rng, RngLike, generator_of, one_row
from .._core.support import errors
from .._core.support.checks import short_repr
from .._core.support.errors import DuplicateError
from .._core.support.public import PACKAGE, publish
from .backend import redeal_core
from .backend.records import MAX_HANDS_WITH_LACKS, MAX_REDEAL_CARDS, RedealRequest

# Reading the request ------------------------------------------------------------------------------


Lacks = Iterable[Selection | None] | None

_MAX_SIZE = 255
"""Each size goes to the core as a byte."""


def read_request(codes: bytes, sizes: Iterable[int], lacks: Lacks) -> RedealRequest:
    if len(codes) > MAX_REDEAL_CARDS:
        raise errors.FullError(
            f"a re-deal takes at most {MAX_REDEAL_CARDS:,} cards, not {len(codes):,}"
        )
    checked = _read_sizes(sizes, len(codes))
    return RedealRequest(codes, checked, _read_lacks(lacks, len(checked)))


def _read_sizes(sizes: Iterable[int], card_count: int) -> bytes:
    bit_for_each_card = (1 << card_count) - 1
    try:
        return hand_sizes(sizes, bit_for_each_card)
    except ValueError as error:
        if isinstance(error, errors.CardsError) or card_count <= _MAX_SIZE:
            raise
        raise errors.BadValueError(f"a re-dealt hand has at most {_MAX_SIZE} cards") from None


def _read_lacks(lacks: Any, hands: int) -> tuple[int, ...]:
    if lacks is None:
        return (0,) * hands
    if type(lacks) not in (list, tuple) and (
        isinstance(lacks, str | bytes | Collection | Mapping | Set)
        or not isinstance(lacks, Iterable)
    ):
        raise errors.BadTypeError(
            f"lacks has one item for each hand, as in [HEARTS, None]; not {short_repr(lacks)}"
        )
    items = list(islice(lacks, hands + 1))
    if len(items) != hands:
        given = "more" if len(items) > hands else len(items)
        raise errors.BadValueError(
            f"lacks needs one item for each of the {hands} hands, but has {given}"
        )
    masks = tuple([0 if item is None else selected_mask(item) for item in items])
    if hands - masks.count(0) > MAX_HANDS_WITH_LACKS:
        raise errors.BadValueError(f"at most {MAX_HANDS_WITH_LACKS} hands may have lacks")
    return masks


def check_possible(request: RedealRequest) -> None:
    """Refuses lacks that no deal meets, and names the hands that are short of cards."""
    from .refusals import Demand, check_demands  # Slow to import, and seldom needed.

    copies = Counter(request.cards)

    def count_cards(mask: int) -> int:
        return sum(number for code, number in copies.items() if mask >> code & 1)

    demands = [Demand((n,), size, ~request.lacks[n]) for n, size in enumerate(request.sizes)]
    check_demands(demands, count_cards, "hand")


# One re-deal --------------------------------------------------------------------------------------


@overload
def redeal(  # type: ignore[overload-overlap]
    cards: CardList, sizes: Iterable[int], lacks: Lacks = None, rng: RngLike = None
) -> tuple[CardList, ...]: ...
@overload
def redeal(
    cards: Cards, sizes: Iterable[int], lacks: Lacks = None, rng: RngLike = None
) -> tuple[Hand, ...]: ...
@shortcut
def redeal(
    cards: Cards, sizes: Iterable[int], lacks: Lacks = None, rng: RngLike = None
) -> tuple[Hand, ...] | tuple[CardList, ...]:
    """One hand of each size. Every deal that meets `lacks` is equally likely.

    `lacks` has an item for each hand: the cards, suits or ranks that it may not get, or None.
    A Hand gives Hands. A CardList, which may have repeats, gives CardLists.
    Cards may be left over.
    """
    if not isinstance(cards, CardList):
        request = read_request(_distinct_codes(cards), sizes, lacks)
        return tuple(map(hand_of, request.masks(_owners(request, rng))))
    request = read_request(codes_of(cards), sizes, lacks)
    dealt = list(zip(request.cards, _owners(request, rng), strict=True))
    return tuple(
        CardList([CARDS[code] for code, owner in dealt if owner == hand])
        for hand in range(len(request.sizes))
    )


def _distinct_codes(cards: Cards) -> bytes:
    try:
        return core.hand_to_cards(mask_of(cards))
    except DuplicateError as error:
        raise DuplicateError(f"{error}; to re-deal repeated cards, pass a CardList") from None


def _owners(request: RedealRequest, rng: RngLike) -> bytes:
    """The number of the hand that gets each card."""
    if not (rng is None or isinstance(rng, Rng | int | str | bytes)):
        check_possible(request)  # Taking a key moves another library's generator on.
    generator = generator_of(rng)
    if (owners := redeal_core.redeal(generator, request)) is not None:
        return owners
    check_possible(request)
    from .counted_redeal import counted_redeal  # Slow to import, and seldom needed.

    counted = counted_redeal(request, range(len(request.cards)))  # There may be repeats.
    with one_row(generator) as reserved:
        # If another thread has taken the row that failed, this one may not fail.
        return redeal_core.redeal_row(reserved, request) or counted.owners(reserved)


publish(PACKAGE, redeal)
