"""Reads and checks the arguments of a re-deal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any

from .._backend.constants import MAX_HANDS_WITH_LACKS, MAX_REDEAL_CARDS
from .._backend.records import RedealRequest
from .._cards.collection import Collection
from .._cards.decktype import hand_sizes
from .._cards.holdings import CardsOrSuits, lacked_mask
from .._support import errors
from .._support.checks import short_repr
from .shortages import Group, short_group

Lacks = Iterable[CardsOrSuits | None] | None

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
    masks = tuple([0 if item is None else lacked_mask(item) for item in items])
    if hands - masks.count(0) > MAX_HANDS_WITH_LACKS:
        raise errors.BadValueError(f"at most {MAX_HANDS_WITH_LACKS} hands may have lacks")
    return masks


def check_possible(request: RedealRequest) -> None:
    """Refuses lacks that no deal meets, and names the hands that are short of cards."""
    copies = Counter(request.cards)

    def count_cards(mask: int) -> int:
        return sum(number for code, number in copies.items() if mask >> code & 1)

    hands = [Group((hand,), size, ~request.lacks[hand]) for hand, size in enumerate(request.sizes)]
    if group := short_group(hands, count_cards):
        noun = "hands" if len(group.hands) > 1 else "hand"
        raise errors.ImpossibleDealError(
            f"too many voids or lacks: {noun} {', '.join(map(str, group.hands))} must take "
            f"{group.wanted} of the cards, from only {count_cards(group.allowed)} that are allowed"
        )
