"""Card counting: running and true counts, by any tags."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import isfinite
from numbers import Real
from typing import Any, NamedTuple

from .._core.backend import core
from .._core.backend.constants import CODES, PART_DEALT, RANK_MASK
from .._core.backend.shortcuts import shortcut_with
from .._core.cards.card import Rank, Suit
from .._core.cards.collection import Cards, cards_of, codes_of
from .._core.cards.point_table import Points
from .._core.cards.points import CardWeights, card_weights, total_of_codes
from .._core.piles.deck import Deck
from .._core.piles.shoe import Shoe
from .._core.support.checks import checked_int, short_repr
from .._core.support.errors import BadTypeError, BadValueError, OutOfCardsError
from .._core.text.notation import RANK_LETTERS
from ._backend import blackjack_core
from ._totals import BYTE_VALUES, check_eleven, codes_ignoring_suits

Tags = Mapping[Any, float]
"""What each rank adds to the count when it is seen."""

_CARDS_PER_PACK = 52
_STANDARD_RANKS = range(Rank.TWO, Rank.ACE + 1)


class _HiLo(Mapping[Rank, int]):
    """Read-only, and unlike a mapping proxy it pickles."""

    def __getitem__(self, rank: Rank) -> int:
        if rank not in _STANDARD_RANKS:
            raise KeyError(rank)
        if rank <= Rank.SIX:
            return 1
        return -1 if rank >= Rank.TEN else 0

    def __iter__(self) -> Iterator[Rank]:
        return map(Rank, _STANDARD_RANKS)

    def __len__(self) -> int:
        return len(_STANDARD_RANKS)

    def __repr__(self) -> str:
        return repr(dict(self))

    def __reduce__(self) -> str:
        return "HI_LO"


HI_LO: Tags = _HiLo()
"""+1 for two to six, 0 for seven to nine, and -1 for ten to ace."""


_MAX_BYTE_TAG = 127


class _System(NamedTuple):
    """A counting system."""

    signed_bytes: bytes = b""
    """The tag of each code, if all are small and whole. With these, the core counts a shoe."""
    weights: CardWeights = ()
    """Any other tags."""


@lru_cache(maxsize=32)
def _system_of(tags: tuple[tuple[Any, Any, type, type], ...]) -> _System:
    """From each key with its tag, and the types of both."""
    by_rank: dict[int, Any] = {}
    for key, tag, *_ in tags:
        if not isinstance(tag, Real) or not isfinite(tag):
            raise BadValueError(f"a tag must be a number, not {short_repr(tag)}")
        rank = _rank_of(key)
        if by_rank.setdefault(rank, tag) != tag:
            raise BadValueError(f"the tags give {RANK_LETTERS[rank]} two values")
    check_eleven([key for key, *_ in tags], "the tags' 11")
    for court in (Rank.JACK, Rank.QUEEN, Rank.KING):
        by_rank.setdefault(court, by_rank.get(Rank.TEN, 0))
    by_rank.setdefault(Rank.ACE, by_rank.get(Rank.LOW_ACE, 0))
    by_rank.setdefault(Rank.LOW_ACE, by_rank[Rank.ACE])

    by_code = [by_rank.get(code & RANK_MASK, 0) for code in range(BYTE_VALUES)]
    if all(isinstance(tag, int) and abs(tag) <= _MAX_BYTE_TAG for tag in by_rank.values()):
        return _System(bytes(tag % BYTE_VALUES for tag in by_code))
    return _System(weights=card_weights(by_code[:CODES]))


def _rank_of(key: object) -> int:
    """The rank that a key of the tags names, by number or by letter."""
    if not isinstance(key, str):
        return checked_int(key, "a tag's rank", 0, 15)
    letter = key.strip().upper().replace("10", "T")
    if len(letter) != 1 or letter not in RANK_LETTERS:
        raise BadValueError(
            f"the keys of tags are ranks, such as 5, 'T' or 'A'; not {short_repr(key)}"
        )
    return RANK_LETTERS.index(letter)


def _system_for(tags: Any) -> _System:
    try:
        # The cache must tell 1 from 1.0, and 11 from Rank.JACK.
        items: Any = tuple([(key, tag, type(key), type(tag)) for key, tag in tags.items()])
        return _system_of(items)
    except (AttributeError, TypeError) as error:
        raise BadTypeError(
            "tags must be Points, or map ranks to numbers, as in {5: 1, 'A': -1}"
        ) from error


_HI_LO_SYSTEM = _system_for(HI_LO)


@shortcut_with(_HI_LO_SYSTEM.signed_bytes)
def running_count(seen: Shoe | Cards, tags: Tags | Points = HI_LO) -> float:
    """The sum of the tags of the cards that a shoe has dealt, or of any cards.

    A rank without a tag counts 0, except that in a mapping jack, queen and king follow the ten.
    """
    if isinstance(seen, Deck) and not isinstance(seen, Shoe):
        raise BadTypeError(
            "a Deck keeps no record of what it dealt; pass a Shoe, or the cards seen"
        )
    if isinstance(tags, Points):
        return tags.total(cards_of(_codes_seen(seen, suits_matter=not _ignores_suits(tags))))
    signed_bytes, weights = _HI_LO_SYSTEM if tags is HI_LO else _system_for(tags)
    if not signed_bytes:
        count: float = total_of_codes(_codes_seen(seen), weights)
        return count
    if isinstance(seen, Shoe):
        return blackjack_core.count_dealt(seen._list, signed_bytes)
    return sum(memoryview(_codes_seen(seen).translate(signed_bytes)).cast("b"))


def _codes_seen(seen: Shoe | Cards, suits_matter: bool = False) -> bytes:
    if isinstance(seen, Shoe):
        return core.list_read_part(seen._list, PART_DEALT)
    return codes_of(seen) if suits_matter else codes_ignoring_suits(seen)


def _ignores_suits(points: Points) -> bool:
    return points.table == points.table[: len(Rank)] * len(Suit)


@shortcut_with(_HI_LO_SYSTEM.signed_bytes, _CARDS_PER_PACK)
def true_count(shoe: Shoe, tags: Tags | Points = HI_LO) -> float:
    """The running count for each 52 cards left in the shoe, not rounded."""
    if not isinstance(shoe, Shoe):
        raise BadTypeError(f"a true count needs a Shoe, not {short_repr(shoe)}")
    if not (left := core.list_length(shoe._list)):
        raise OutOfCardsError("an empty shoe has no true count")
    return running_count(shoe, tags) * _CARDS_PER_PACK / left
