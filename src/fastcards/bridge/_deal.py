"""Deal: four named hands, as a diagram or in PBN's notation."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import combinations, islice
from typing import Any, Self

from .._backend.constants import STANDARD
from .._cards.collection import Cards
from .._cards.hand import Hand, hand_of, holding, mask_of
from .._support.checks import check_length, short_repr
from .._support.errors import BadTypeError, BadValueError, DuplicateError, ParseError
from .._text.folding import plain
from .._text.notation import ASCII, RANK_LETTERS, SUIT_SYMBOLS

SEATS = ("North", "East", "South", "West")
_SUITS = (3, 2, 1, 0)
_MAX_TEXT = 1_000

_FOLD = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufeff\ufe0f\u200b")
_HOLDING = "(?:-|[2-9TJQKA]*)"


class Deal:
    """The hands of North, East, South and West. A hand that is not given is empty.

    The hands that are given have one size, at most 13, so an ending is a deal too.
    """

    __slots__ = ("_masks",)

    def __init__(
        self, north: Cards = (), east: Cards = (), south: Cards = (), west: Cards = ()
    ) -> None:
        masks = tuple(map(mask_of, (north, east, south, west)))
        for (seat, mask), (other, other_mask) in combinations(zip(SEATS, masks, strict=True), 2):
            if twice := mask & other_mask:
                raise DuplicateError(f"{seat} and {other} both have {hand_of(twice)}")
        if odd := sum(masks) & ~STANDARD:
            raise BadValueError(f"bridge uses the 52 standard cards, not {hand_of(odd)}")
        sizes = [mask.bit_count() for mask in masks]
        if max(sizes) > 13 or len(set(sizes) - {0}) > 1:
            held = ", ".join(f"{seat} {size}" for seat, size in zip(SEATS, sizes, strict=True))
            raise BadValueError(f"the hands must be of one size, at most 13; but they have: {held}")
        self._masks = masks

    @classmethod
    def from_masks(cls, masks: Iterable[int]) -> Self:
        """The deal in one row of `bulk.deals` or `Dealer.deals`."""
        hands = [Hand.from_mask(mask) for mask in islice(masks, 5)]
        if len(hands) != 4:
            raise BadValueError("a bridge deal has four masks")
        return cls(*hands)

    @classmethod
    def from_pbn(cls, text: str) -> Self:
        """Reads `N:AKQ.JT9.876.5432 ...`: the first seat, then four hands clockwise."""
        if not isinstance(text, str):
            raise BadTypeError(f"a PBN deal is text, not {short_repr(text)}")
        check_length(text, _MAX_TEXT)
        folded = plain(text).upper().translate(_FOLD)
        body = re.sub(r"^\[\s*DEAL\b|\]$", "", folded.strip()).strip().strip("\"'“”‘’")
        parts = re.fullmatch(r"\s*([NESW])\s*:(.*)", body, re.DOTALL)
        if not parts:
            raise ParseError(
                f"a deal starts with N:, E:, S: or W:, unlike {short_repr(text)}", text
            )
        words = parts[2].split()
        if len(words) != 4:
            raise ParseError(
                f"a deal has 4 hands, not {len(words)}; write - for one that is not given", text
            )
        first = "NESW".index(parts[1])
        hands = [(words[(seat - first) % 4], SEATS[seat]) for seat in range(4)]
        return cls(*(_read_hand(word, seat, folded.find(word)) for word, seat in hands))

    def to_pbn(self) -> str:
        """The deal in the form that `from_pbn` reads, North first."""
        return "N:" + " ".join(
            ".".join([holding(mask, suit) for suit in _SUITS]) if mask else "-"
            for mask in self._masks
        )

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
        marks = SUIT_SYMBOLS if spec == "symbol" else "CDHS"
        north, east, south, west = (
            [seat, *(f"{marks[suit]} {holding(mask, suit) or '-'}" for suit in _SUITS)]
            for seat, mask in zip(SEATS, self._masks, strict=True)
        )
        middle = [f"{left:20}{right}" for left, right in zip(west, east, strict=True)]
        top, bottom = ([" " * 10 + line for line in hand] for hand in (north, south))
        return "\n".join(top + middle + bottom)

    def __str__(self) -> str:
        return format(self)

    def __repr__(self) -> str:
        return f"Deal.from_pbn('{self.to_pbn()}')"

    def __eq__(self, other: object) -> bool:
        return self._masks == other._masks if isinstance(other, Deal) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._masks)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.hands


def _read_hand(word: str, seat: str, position: int) -> list[str]:
    text = word.replace("10", "T")
    if text in ("-", "?"):
        return []
    if re.fullmatch(rf"{_HOLDING}(?:\.{_HOLDING}){{3}}", text):
        holdings = list(zip("SHDC", text.split("."), strict=True))
    elif re.fullmatch(rf"(?:[SHDC]:?{_HOLDING}[.-]*+|\.)++", text):
        holdings = re.findall(rf"([SHDC]):?({_HOLDING})", text)
    else:
        holdings = []
    if not holdings or len(dict(holdings)) < len(holdings):
        raise ParseError(
            f"cannot read {seat}'s hand {short_repr(word)}; "
            "write its four suits as in AKQ.JT9.876.5432",
            word,
            position,
        )
    return [
        ASCII[16 * "CDHS".index(suit) + RANK_LETTERS.index(rank)]
        for suit, ranks in holdings
        for rank in ranks.strip("-")
    ]
