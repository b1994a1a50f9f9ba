"""Blackjack totals and card counting."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import isfinite
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

from ._backend import core, load
from ._cards.card import CARDS, Rank
from ._cards.collection import Cards, codes_of
from ._piles.deck import Deck
from ._piles.shoe import Shoe
from ._support.checks import checked_int, short_repr
from ._support.errors import BadTypeError, BadValueError, OutOfCardsError
from ._text.notation import RANK_LETTERS

__all__ = ["HI_LO", "Total", "is_natural", "running_count", "total", "true_count"]

if TYPE_CHECKING:
    from ._backend.twin import blackjack as engine
else:
    engine = load("blackjack")

_count_dealt, _length = engine.count_dealt, core.list_length

Tags = Mapping[Any, float]


class _HiLo(Mapping[Rank, int]):
    """Read-only, and unlike a mapping proxy it pickles."""

    def __getitem__(self, rank: Rank) -> int:
        if rank not in range(2, 15):
            raise KeyError(rank)
        return (rank <= 6) - (rank >= 10)

    def __iter__(self) -> Iterator[Rank]:
        return map(Rank, range(2, 15))

    def __len__(self) -> int:
        return 13

    def __repr__(self) -> str:
        return repr(dict(self))

    def __reduce__(self) -> str:
        return "HI_LO"


HI_LO: Tags = _HiLo()
"""+1 for two to six, 0 for seven to nine, and -1 for ten to ace."""


class Total(NamedTuple):
    value: int
    """The best total: an ace counts 11 if that does not bust the hand."""
    soft: bool
    """Whether an ace is counting 11."""

    @property
    def bust(self) -> bool:
        return self.value > 21


# One sum gives the hard total, and above it the number of aces. A joker spoils the sum.
_ACE = 1 << 24
_POINTS: list[Any] = [
    None if rank in (0, 15) else 1 + _ACE if rank in (1, 14) else min(rank, 10)
    for rank in [*range(16)] * 4
]
# Only a Card has `_order`, so reading it checks the type for free.
_POINTS_IN_ORDER = [_POINTS[card.code] for card in sorted(CARDS)]


def _total_of(points: int) -> Total:
    aces, hard = divmod(points, _ACE)
    return Total(hard + 10, True) if aces and hard <= 11 else Total(hard, False)


_USUAL_TOTALS = {p: _total_of(p) for p in (a * _ACE + h for a in range(8) for h in range(32))}


def total(cards: Cards) -> Total:
    """The total of a hand: `As Ad 9c` is a soft 21."""
    if type(cards) is list:
        try:
            points = 0
            for card in cards:
                points += _POINTS_IN_ORDER[card._order]
            return _USUAL_TOTALS[points]
        except (AttributeError, TypeError, KeyError):
            pass
    codes = codes_of(cards)
    if jokers := [CARDS[code] for code in codes if _POINTS[code] is None]:
        raise BadValueError(f"blackjack has no jokers: {jokers[0]}")
    return _total_of(sum([_POINTS[code] for code in codes]))


def is_natural(cards: Cards) -> bool:
    """Whether the hand is two cards that make 21."""
    hand = cards if type(cards) is list else [CARDS[code] for code in codes_of(cards)]
    return total(hand).value == 21 and len(hand) == 2


_Counter = list[tuple[float, bytes]]
"""Tables of a signed byte for each code. A count is their sums, each times its factor."""


@lru_cache(maxsize=32)
def _counter(tags: tuple[tuple[Any, Any, type], ...]) -> _Counter:
    by_rank: dict[int, Any] = {}
    for key, tag, _ in tags:
        if not isinstance(tag, Real) or not isfinite(tag):
            raise BadValueError(f"a tag must be a number, not {short_repr(tag)}")
        if by_rank.setdefault(rank := _rank_of(key), tag) != tag:
            raise BadValueError(f"the tags give {RANK_LETTERS[rank]} two values")
    for rank, like in ((11, 10), (12, 10), (13, 10), (14, 1), (1, 14)):
        by_rank.setdefault(rank, by_rank.get(like, 0))
    if all(isinstance(tag, int) and abs(tag) < 128 for tag in by_rank.values()):
        return [(1, bytes(by_rank.get(code & 15, 0) % 256 for code in range(256)))]
    return [
        (tag, bytes(by_rank.get(code & 15) == tag for code in range(256)))
        for tag in dict.fromkeys(filter(None, by_rank.values()))
    ]


def _rank_of(key: object) -> int:
    if not isinstance(key, str):
        return checked_int(key, "a tag's rank", 0, 15)
    letter = key.strip().upper().replace("10", "T")
    if len(letter) != 1 or letter not in RANK_LETTERS:
        raise BadValueError(
            f"the keys of tags are ranks, such as 5, 'T' or 'A'; not {short_repr(key)}"
        )
    return RANK_LETTERS.index(letter)


def _counter_for(tags: Tags) -> _Counter:
    try:
        items: Any = tuple([(key, tag, type(tag)) for key, tag in tags.items()])
        return _counter(items)
    except (AttributeError, TypeError) as error:
        raise BadTypeError("tags must map ranks to numbers, as in {5: 1, 'A': -1}") from error


_HI_LO_COUNTER = _counter_for(HI_LO)


def running_count(seen: Shoe | Cards, tags: Tags = HI_LO) -> float:
    """The sum of the tags of the cards that a shoe has dealt, or of any cards.

    A rank without a tag counts 0, except that jack, queen and king follow the ten.
    """
    counter = _HI_LO_COUNTER if tags is HI_LO else _counter_for(tags)
    count: float = 0
    if isinstance(seen, Shoe):
        for factor, weights in counter:
            count += factor * _count_dealt(seen._list, weights)
    elif isinstance(seen, Deck):
        raise BadTypeError(
            "a Deck keeps no record of what it dealt; pass a Shoe, or the cards seen"
        )
    else:
        codes = codes_of(seen)
        for factor, weights in counter:
            count += factor * sum(memoryview(codes.translate(weights)).cast("b"))
    return count


def true_count(shoe: Shoe, tags: Tags = HI_LO) -> float:
    """The running count for each 52 cards left in the shoe, not rounded."""
    if not isinstance(shoe, Shoe):
        raise BadTypeError(f"a true count needs a Shoe, not {short_repr(shoe)}")
    if not (left := _length(shoe._list)):
        raise OutOfCardsError("an empty shoe has no true count")
    return running_count(shoe, tags) * 52 / left
