"""One deal of the unseen cards, given what each hand is known to lack."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, overload

from .._backend import core, load
from .._backend.records import RedealRequest
from .._backend.shortcuts import shortcut
from .._cards.card import CARDS
from .._cards.collection import Cards, codes_of
from .._cards.hand import Hand, hand_of, mask_of
from .._random.rng import Rng, RngLike, generator_of
from .._support.errors import DuplicateError
from .._support.public import PACKAGE, publish
from .cardlist import CardList
from .redeal_count import counted_redeal
from .redeal_request import Lacks, check_possible, read_request

__all__ = ["engine", "redeal"]

if TYPE_CHECKING:
    from .._backend.twin import redeal as engine
else:
    engine = load("redeal")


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

    `lacks` has an item for each hand: the cards or suits that it may not get, or None. A Hand gives
    Hands. A CardList, which may have repeats, gives CardLists. Cards may be left over.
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
    if (owners := engine.redeal(generator, request)) is not None:
        return owners
    check_possible(request)
    table = counted_redeal(request)
    reserved = core.rng_reserve(generator, 1)
    try:
        # If another thread has taken the row that failed, this one may not fail.
        return engine.redeal_row(reserved, request) or table.owners(engine.state_of(reserved), 0)
    except BaseException:
        core.rng_give_back(generator, reserved, 1, 0)
        raise


publish(PACKAGE, redeal)
