"""Deal: four named hands, as a diagram or in PBN's notation."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from copy import copy
from itertools import combinations, islice
from typing import TYPE_CHECKING, Any, Self

from .._core.backend.constants import BRIDGE_HAND, SPADES_TO_CLUBS, STANDARD, SUIT_SHIFTS
from .._core.cards.card import CARDS, Card, Rank
from .._core.cards.collection import Cards
from .._core.cards.hand import Hand, hand_of, holding, mask_of
from .._core.support.checks import check_length, checked_int, short_repr
from .._core.support.errors import BadTypeError, BadValueError, DuplicateError, ParseError
from .._core.text.notation import RANK_LETTERS, SUIT_SYMBOLS
from .._core.text.vocabulary import plain

if TYPE_CHECKING:
    from ._diagrams import Diagram

SEATS = ("North", "East", "South", "West")
SEAT_LETTERS = "NESW"
_PARTNERSHIPS = ([0, 2], [1, 3])  # As indexes in SEATS
_PAIRS_OF_SEATS = list(combinations(range(len(SEATS)), 2))
SUIT_CAPITALS = "CDHS"
_DIAGRAM_COLUMN_WIDTH = 10
_MAX_TEXT = 1_000
_MAX_TURNS = 10**19

_CARDS_BY_LETTERS = {
    suit: {RANK_LETTERS[rank]: CARDS[shift + rank] for rank in range(Rank.TWO, Rank.ACE + 1)}
    for suit, shift in zip(SUIT_CAPITALS, SUIT_SHIFTS, strict=True)
}

_INVISIBLE = "\ufeff\ufe0f\u200b"  # Byte-order mark, emoji selector and zero-width space
_SYMBOLS_TO_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", SUIT_CAPITALS * 2, _INVISIBLE)
_TAG_BRACKETS = re.compile(r"^\[\s*DEAL\b|\]$")
_QUOTES = "\"'“”‘’"

_HOLDING = "(?:-|[2-9TJQKA]*)"
"""The ranks held in one suit. A void is a dash, or nothing."""
_DOTTED_HAND = re.compile(rf"{_HOLDING}(?:\.{_HOLDING}){{3}}")  # AKQ.JT9.876.5432
_LETTERED_HAND = re.compile(rf"(?:[SHDC]:?{_HOLDING}[.-]*+|\.)++")  # SAKQHJT9D876C5432
_LETTERED_SUIT = re.compile(rf"([SHDC]):?({_HOLDING})")


class Deal:
    """The hands of North, East, South and West. A hand that is not given is empty.

    The hands that are given have one size, at most 13, so an ending is a deal too. In
    mid-trick, the seats that have played hold one card fewer.
    """

    __slots__ = ("_masks",)

    def __init__(
        self, north: Cards = (), east: Cards = (), south: Cards = (), west: Cards = ()
    ) -> None:
        try:
            masks = tuple(map(mask_of, (north, east, south, west)))
        except BadTypeError:
            if _is_several_hands(north):
                raise BadTypeError(
                    "each hand is an argument of its own; use Deal(*hands)"
                ) from None
            raise
        for seat, other in _PAIRS_OF_SEATS:
            if shared := masks[seat] & masks[other]:
                raise DuplicateError(
                    f"{SEATS[seat]} and {SEATS[other]} both have {hand_of(shared)}"
                )
        if nonstandard := sum(masks) & ~STANDARD:
            raise BadValueError(f"bridge uses the 52 standard cards, not {hand_of(nonstandard)}")
        _check_sizes([mask.bit_count() for mask in masks])
        self._masks = masks

    @classmethod
    def from_masks(cls, masks: Iterable[int]) -> Self:
        """The deal in one row of `bulk.deals` or `Dealer.deals`."""
        hands = [Hand.from_mask(mask) for mask in islice(masks, len(SEATS) + 1)]
        if len(hands) != len(SEATS):
            raise BadValueError("a bridge deal has four masks")
        return cls(*hands)

    @classmethod
    def from_pbn(cls, text: str) -> Self:
        """Reads `N:AKQ.JT9.876.5432 ...`: the first seat, then four hands clockwise."""
        if not isinstance(text, str):
            raise BadTypeError(f"a PBN deal is text, not {short_repr(text)}")
        check_length(text, _MAX_TEXT)
        folded = plain(text).upper()
        if not folded.isascii():
            folded = folded.translate(_SYMBOLS_TO_LETTERS)
        # A whole tag, `[Deal "..."]`, is read too.
        body = _TAG_BRACKETS.sub("", folded.strip()).strip().strip(_QUOTES)
        parts = re.fullmatch(r"\s*(?P<first>[NESW])\s*:(?P<hands>.*)", body, re.DOTALL)
        if not parts:
            raise ParseError(
                f"a deal starts with N:, E:, S: or W:, unlike {short_repr(text)}", text
            )
        words = parts["hands"].split()
        if len(words) != 4:
            raise ParseError(
                f"a deal has 4 hands, not {len(words)}; write - for one that is not given", text
            )
        first_seat = SEAT_LETTERS.index(parts["first"])
        hands = []
        for index, seat in enumerate(SEATS):
            word = words[(index - first_seat) % len(SEATS)]
            hands.append(_read_hand(word, seat, folded.find(word)))
        return cls(*map(Hand, hands))

    def to_pbn(self) -> str:
        """The deal in the form that `from_pbn` reads, North first."""
        return "N:" + " ".join(
            ".".join([holding(mask, suit) for suit in SPADES_TO_CLUBS]) if mask else "-"
            for mask in self._masks
        )

    def rotated(self, turns: int = 1) -> Self:
        """The deal turned clockwise: after one turn, East has North's cards."""
        turns = checked_int(turns, "turns", -_MAX_TURNS, _MAX_TURNS) % len(SEATS)
        turned = copy(self)
        if turns:
            turned._turn(turns)
        return turned

    def _turn(self, turns: int) -> None:
        """Changes a new copy, by 1 to 3 turns."""
        self._masks = self._masks[-turns:] + self._masks[:-turns]

    @property
    def hands(self) -> tuple[Hand, ...]:
        """North, East, South and West."""
        return tuple(map(hand_of, self._masks))

    @property
    def north(self) -> Hand:
        return hand_of(self._masks[0])

    @property
    def east(self) -> Hand:
        return hand_of(self._masks[1])

    @property
    def south(self) -> Hand:
        return hand_of(self._masks[2])

    @property
    def west(self) -> Hand:
        return hand_of(self._masks[3])

    def __iter__(self) -> Iterator[Hand]:
        return iter(self.hands)

    def __format__(self, spec: str) -> str:
        """The diagram, with suit letters, or with the spec "symbol" suit symbols."""
        if spec not in ("", "ascii", "symbol"):
            raise BadValueError(f"bad format {spec!r}; a deal's styles are ascii and symbol")
        suit_labels = SUIT_SYMBOLS if spec == "symbol" else SUIT_CAPITALS
        north, east, south, west = (
            [
                seat,
                *(f"{suit_labels[suit]} {holding(mask, suit) or '-'}" for suit in SPADES_TO_CLUBS),
            ]
            for seat, mask in zip(SEATS, self._masks, strict=True)
        )
        # West, then North and South, then East each start one column further right.
        indent = " " * _DIAGRAM_COLUMN_WIDTH
        lines = [indent + line for line in north]
        for left, right in zip(west, east, strict=True):
            lines.append(left.ljust(2 * _DIAGRAM_COLUMN_WIDTH) + right)
        lines += [indent + line for line in south]
        return "\n".join(lines)

    def __str__(self) -> str:
        return format(self)

    def __repr__(self) -> str:
        return f"Deal.from_pbn('{self.to_pbn()}')"

    def _repr_html_(self) -> str:
        from ._diagrams import notebook_diagram  # Only notebooks need it.

        return notebook_diagram(self._diagram())

    def _diagram(self) -> Diagram:
        from ._diagrams import Diagram

        return Diagram(self.hands)

    def __eq__(self, other: object) -> bool:
        return self._masks == other._masks if isinstance(other, Deal) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._masks)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.hands


def _is_several_hands(value: object) -> bool:
    return isinstance(value, list | tuple | Deal) and isinstance(next(iter(value), None), Hand)


def _check_sizes(sizes: list[int]) -> None:
    """Refuses hand sizes that play cannot reach, or that look like a full deal less one card."""
    longest = max(sizes)
    short_seats = [seat for seat, size in enumerate(sizes) if 0 < size < longest]
    if longest > BRIDGE_HAND or any(sizes[seat] < longest - 1 for seat in short_seats):
        rule = "at most 13, or one card fewer for those that have played to a trick"
    elif longest == BRIDGE_HAND and len(short_seats) == 1:
        rule = "and a card seems to be missing"
    elif all(sizes) and short_seats in _PARTNERSHIPS:
        rule = "as two partners cannot both play to a trick before either opponent"
    else:
        return
    held = ", ".join(f"{seat} {size}" for seat, size in zip(SEATS, sizes, strict=True))
    raise BadValueError(f"the hands must be of one size, {rule}; they have: {held}")


def _read_hand(word: str, seat: str, position: int) -> list[Card]:
    """The cards in one hand of a deal. `seat` and `position` are for errors."""
    text = word.replace("10", "T")
    if text in ("-", "?"):
        return []
    if _DOTTED_HAND.fullmatch(text):
        holdings = list(zip("SHDC", text.split("."), strict=True))
    elif _LETTERED_HAND.fullmatch(text):
        holdings = _LETTERED_SUIT.findall(text)
    else:
        holdings = []
    repeats_a_suit = len(dict(holdings)) < len(holdings)
    if not holdings or repeats_a_suit:
        raise ParseError(
            f"cannot read {seat}'s hand {short_repr(word)}; "
            "write its four suits as in AKQ.JT9.876.5432",
            word,
            position,
        )
    return [_CARDS_BY_LETTERS[suit][rank] for suit, ranks in holdings for rank in ranks.strip("-")]
