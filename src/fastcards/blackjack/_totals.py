"""The total of a hand."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any, NamedTuple

from .._core.backend.constants import RANK_MASK
from .._core.backend.shortcuts import shortcut_with
from .._core.cards.card import CARDS, Card, CardLike, Rank
from .._core.cards.collection import Cards, codes_of
from .._core.cards.hand import rereadable
from .._core.support.checks import checked_int, counted_out, short_repr
from .._core.support.errors import BadTypeError, BadValueError, ParseError
from .._core.text.reading import parse_ignoring_suits

BEST_TOTAL = 21
ACE = 1
"""Its points, until a total counts it as 11."""
_SOFT_ACE_BONUS = 10
BYTE_VALUES = 256
"""`bytes.translate` needs a table of this length."""


class Total(NamedTuple):
    """Compares by its value, so a soft 18 ties a hard 18. As a key, it is `(value, soft)`."""

    value: int
    """The best total: an ace counts 11 if that does not bust the hand."""
    soft: bool
    """Whether an ace is counting 11."""

    @property
    def bust(self) -> bool:
        return self.value > BEST_TOTAL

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
    if rank in (Rank.LOW_JOKER, Rank.HIGH_JOKER):
        return 0
    return ACE if rank == Rank.ACE else min(rank, 10)


def total_of(hard_total: int, has_ace: bool) -> Total:
    if has_ace and hard_total + _SOFT_ACE_BONUS <= BEST_TOTAL:
        return Total(hard_total + _SOFT_ACE_BONUS, True)
    return Total(hard_total, False)


_POINTS = bytes(_points_of(code & RANK_MASK) for code in range(BYTE_VALUES))
_USUAL_HARD_TOTALS = range(32)
_TOTALS_WITHOUT_ACE = tuple(total_of(hard, False) for hard in _USUAL_HARD_TOTALS)
_TOTALS_WITH_ACE = tuple(total_of(hard, True) for hard in _USUAL_HARD_TOTALS)


def codes_ignoring_suits(cards: Cards) -> bytes:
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
    if isinstance(card, Integral):
        raise BadTypeError(
            f'a bare number is no card; write ranks as in "10 6", not {short_repr(card)}'
        )
    if isinstance(card, str) and len(codes := parse_ignoring_suits(card)) == 1:
        return CARDS[codes[0]]
    return card


def points_of_codes(codes: bytes) -> bytes:
    points = codes.translate(_POINTS)
    if 0 in points:
        raise BadValueError(f"blackjack has no jokers: {CARDS[codes[points.index(0)]]}")
    return points


def points_of_hand(hand: Cards) -> bytes:
    """For a hand that is still to be played."""
    points = points_of_codes(codes_ignoring_suits(hand))
    if len(points) < 2:
        raise BadValueError(f"a hand has two cards or more, not {len(points)}")
    if sum(points) > BEST_TOTAL:
        raise BadValueError(f"the hand has bust, with {sum(points)}, so it has no play")
    return points


def check_eleven(keys: Collection[Any], name: str) -> None:
    """A bare 11 among some ranks is the jack only beside an ace, a queen or a king."""
    if any(key == Rank.JACK and not isinstance(key, Rank) for key in keys):
        others = {key.strip().upper() if isinstance(key, str) else key for key in keys}
        if others.isdisjoint([Rank.LOW_ACE, Rank.QUEEN, Rank.KING, Rank.ACE, *"LQKA"]):
            raise BadValueError(f"{name} could be the ace or the jack; write 'A' or 'J'")


def points_of_card(card: CardLike | Rank | int) -> int:
    """For one card, which may be given by its rank or the rank's number."""
    if type(card) is Card:
        return points_of_codes(bytes([card.code]))[0]
    if isinstance(card, Integral) and not isinstance(card, Rank):
        check_eleven([card], "11")
        card = Rank(checked_int(card, "a rank", 1, Rank.ACE))
    points = points_of_codes(codes_ignoring_suits(card))  # type: ignore[arg-type]
    if len(points) != 1:
        raise BadValueError(f"one card or rank is needed, not {short_repr(card)}")
    return points[0]


@shortcut_with(_POINTS, _TOTALS_WITHOUT_ACE, _TOTALS_WITH_ACE)
def total(cards: Cards) -> Total:
    """The total of a hand: `As Ad 9c`, or just `A A 9`, is a soft 21."""
    points = points_of_codes(codes_ignoring_suits(cards))
    hard_total, has_ace = sum(points), ACE in points
    if hard_total in _USUAL_HARD_TOTALS:
        return (_TOTALS_WITH_ACE if has_ace else _TOTALS_WITHOUT_ACE)[hard_total]
    return total_of(hard_total, has_ace)


def is_natural_of(points: Sequence[int]) -> bool:
    return sorted(points) == [ACE, 10]


def is_natural(cards: Cards) -> bool:
    """Whether the hand is two cards that make 21."""
    hand = cards if type(cards) is list else [CARDS[code] for code in codes_ignoring_suits(cards)]
    return total(hand).value == BEST_TOTAL and len(hand) == 2
