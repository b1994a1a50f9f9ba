"""Blackjack totals and card counting."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from math import isfinite
from numbers import Real
from typing import Any, NamedTuple

from ._backend import core
from ._backend.constants import CODES, PART_DEALT, RANK_MASK
from ._backend.shortcuts import shortcut_with
from ._cards.card import CARDS, CardLike, Rank, Suit
from ._cards.collection import Cards, cards_of, codes_of
from ._cards.hand import rereadable
from ._cards.point_table import Points
from ._cards.points import CardWeights, card_weights, total_of_codes
from ._piles.deck import Deck
from ._piles.shoe import Shoe
from ._support.checks import checked_int, counted_out, short_repr
from ._support.errors import BadTypeError, BadValueError, OutOfCardsError, ParseError
from ._text.notation import RANK_LETTERS
from ._text.reading import parse_ignoring_suits

__all__ = ["HI_LO", "Total", "is_natural", "running_count", "total", "true_count"]


_count_dealt = core.count_dealt
_length = core.list_length

Tags = Mapping[Any, float]
"""What each rank adds to the count when it is seen."""

_BEST_TOTAL = 21
_SOFT_ACE_BONUS = 10
_CARDS_PER_PACK = 52
_BYTE_VALUES = 256
"""`bytes.translate` needs a table of this length."""

# Ranks as plain numbers.
_JOKER_RANKS = (0, 15)
_LOW_ACE, _TEN, _JACK, _QUEEN, _KING, _ACE = 1, 10, 11, 12, 13, 14
_STANDARD_RANKS = range(2, _ACE + 1)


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


class Total(NamedTuple):
    """Compares by its value, so a soft 18 ties a hard 18. As a key, it is `(value, soft)`."""

    value: int
    """The best total: an ace counts 11 if that does not bust the hand."""
    soft: bool
    """Whether an ace is counting 11."""

    @property
    def bust(self) -> bool:
        return self.value > _BEST_TOTAL

    def _against(self, other: object) -> Any:
        """What stands for this total in a comparison. To a plain tuple, it is a tuple."""
        return tuple(self) if type(other) is tuple else self.value

    def __eq__(self, other: object) -> bool:
        return bool(self._against(other) == other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: Any) -> bool:
        return bool(self._against(other) < other)

    def __le__(self, other: Any) -> bool:
        return bool(self._against(other) <= other)

    def __gt__(self, other: Any) -> bool:
        return bool(self._against(other) > other)

    def __ge__(self, other: Any) -> bool:
        return bool(self._against(other) >= other)

    def __hash__(self) -> int:
        return hash(tuple(self))


def _points_of(rank: int) -> int:
    """An ace has 1 here, and a joker none."""
    if rank in _JOKER_RANKS:
        return 0
    return 1 if rank == _ACE else min(rank, _TEN)


def _total_of(hard_total: int, has_ace: bool) -> Total:
    if has_ace and hard_total + _SOFT_ACE_BONUS <= _BEST_TOTAL:
        return Total(hard_total + _SOFT_ACE_BONUS, True)
    return Total(hard_total, False)


_POINTS = bytes(_points_of(code & RANK_MASK) for code in range(_BYTE_VALUES))
_USUAL_HARD_TOTALS = range(32)
_TOTALS_WITHOUT_ACE = tuple(_total_of(hard, False) for hard in _USUAL_HARD_TOTALS)
_TOTALS_WITH_ACE = tuple(_total_of(hard, True) for hard in _USUAL_HARD_TOTALS)


def _codes_ignoring_suits(cards: Cards) -> bytes:
    """The codes of the cards, which text may give by rank alone."""
    if isinstance(cards, str):
        return parse_ignoring_suits(cards)
    cards = counted_out(cards) if isinstance(cards, Mapping) else rereadable(cards)
    try:
        return codes_of(cards)
    except (ParseError, BadTypeError):
        if isinstance(cards, bytes | bytearray):
            raise
    return codes_of(map(_card_ignoring_suit, cards if isinstance(cards, Iterable) else [cards]))


def _card_ignoring_suit(card: CardLike | Rank) -> CardLike:
    if isinstance(card, Rank):
        return CARDS[card]
    if isinstance(card, str) and len(codes := parse_ignoring_suits(card)) == 1:
        return CARDS[codes[0]]
    return card


@shortcut_with(_POINTS, _TOTALS_WITHOUT_ACE, _TOTALS_WITH_ACE)
def total(cards: Cards) -> Total:
    """The total of a hand: `As Ad 9c`, or just `A A 9`, is a soft 21."""
    codes = _codes_ignoring_suits(cards)
    points = codes.translate(_POINTS)
    if 0 in points:
        raise BadValueError(f"blackjack has no jokers: {CARDS[codes[points.index(0)]]}")
    hard_total, has_ace = sum(points), 1 in points
    if hard_total in _USUAL_HARD_TOTALS:
        return (_TOTALS_WITH_ACE if has_ace else _TOTALS_WITHOUT_ACE)[hard_total]
    return _total_of(hard_total, has_ace)


def is_natural(cards: Cards) -> bool:
    """Whether the hand is two cards that make 21."""
    hand = cards if type(cards) is list else [CARDS[code] for code in _codes_ignoring_suits(cards)]
    return total(hand).value == _BEST_TOTAL and len(hand) == 2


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
    has_bare_eleven = any(key == _JACK and not isinstance(key, Rank) for key, *_ in tags)
    if has_bare_eleven and by_rank.keys().isdisjoint((_LOW_ACE, _QUEEN, _KING, _ACE)):
        raise BadValueError("the tags' 11 could be the ace or the jack; write 'A' or 'J'")
    for court in (_JACK, _QUEEN, _KING):
        by_rank.setdefault(court, by_rank.get(_TEN, 0))
    by_rank.setdefault(_ACE, by_rank.get(_LOW_ACE, 0))
    by_rank.setdefault(_LOW_ACE, by_rank[_ACE])

    by_code = [by_rank.get(code & RANK_MASK, 0) for code in range(_BYTE_VALUES)]
    if all(isinstance(tag, int) and abs(tag) <= _MAX_BYTE_TAG for tag in by_rank.values()):
        return _System(bytes(tag % _BYTE_VALUES for tag in by_code))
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
        return _count_dealt(seen._list, signed_bytes)
    return sum(memoryview(_codes_seen(seen).translate(signed_bytes)).cast("b"))


def _codes_seen(seen: Shoe | Cards, suits_matter: bool = False) -> bytes:
    if isinstance(seen, Shoe):
        return core.list_read_part(seen._list, PART_DEALT)
    return codes_of(seen) if suits_matter else _codes_ignoring_suits(seen)


def _ignores_suits(points: Points) -> bool:
    return points.table == points.table[: len(Rank)] * len(Suit)


@shortcut_with(_HI_LO_SYSTEM.signed_bytes, _CARDS_PER_PACK)
def true_count(shoe: Shoe, tags: Tags | Points = HI_LO) -> float:
    """The running count for each 52 cards left in the shoe, not rounded."""
    if not isinstance(shoe, Shoe):
        raise BadTypeError(f"a true count needs a Shoe, not {short_repr(shoe)}")
    if not (left := _length(shoe._list)):
        raise OutOfCardsError("an empty shoe has no true count")
    return running_count(shoe, tags) * _CARDS_PER_PACK / left
