"""What Hand and CardList share, and the reading of every `cards` argument."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from ..backend.constants import CODES, MAX_CARDS, RANK_MASK
from ..backend.shortcuts import shortcut
from ..support.checks import check_count, counted_out, short_repr
from ..support.errors import BadTypeError
from ..text import notation, reading
from .card import CARDS, Card, CardLike, Rank, code_of

Cards = CardLike | Iterable[CardLike]


class Collection:
    __slots__ = ()

    def codes(self) -> bytes:
        raise NotImplementedError

    def __iter__(self) -> Iterator[Card]:
        return iter(cards_of(self.codes()))

    @shortcut
    def __reversed__(self) -> Iterator[Card]:
        return reversed(cards_of(self.codes()))

    @shortcut
    def rank_counts(self) -> tuple[int, ...]:
        """How many cards there are of each rank, indexed by Rank."""
        counts = [0] * len(Rank)
        for code in self.codes():
            counts[code & RANK_MASK] += 1
        return tuple(counts)

    def __str__(self) -> str:
        return notation.write(self.codes())

    def __format__(self, spec: str) -> str:
        return notation.write(self.codes(), spec)

    def _repr_html_(self) -> str | None:
        return notation.html(self.codes()) or None

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        from ..support import pydantic_schemas

        return pydantic_schemas.for_collection(cls, Collection, notation.ASCII)


@shortcut
def cards_of(codes: bytes) -> list[Card]:
    return [CARDS[code] for code in codes]


@shortcut
def codes_of(cards: Any, most: int = MAX_CARDS + 1) -> bytes:
    """The codes of the first `most` of: text, a card, an iterable of cards or their texts, or a
    mapping of those to counts."""
    if isinstance(cards, str):
        return reading.parse(cards)[:most]
    if type(cards) is list:  # The tests below would cost more than reading a short list.
        codes = bytes(map(code_of, cards[:most]))
    elif isinstance(cards, Collection):
        # A subclass may return anything, and what leaves here goes to C.
        codes = bytes(cards.codes())[:most]
        if codes.translate(None, ALL_CODES):
            raise BadTypeError(f"{short_repr(cards)}.codes() must return card codes")
    elif isinstance(cards, bytes | bytearray):
        raise BadTypeError("bytes may be text or codes; decode them, or map Card.from_code on them")
    elif isinstance(cards, Mapping):
        return codes_of(counted_out(cards), most)
    elif isinstance(cards, Iterable):
        return codes_of(list(islice(cards, most)), most)
    else:
        codes = bytes([code_of(cards)])[:most]
    check_count(len(codes))
    return codes


ALL_CODES = bytes(range(CODES))


def top_is_last(items: object) -> bool:
    """Whether this is a Deck, Shoe or Pile. Any other run of cards is given top first."""
    return hasattr(items, "_top_is_last")


def first_repeat(codes: bytes) -> Card | None:
    seen = set()
    for code in codes:
        if code in seen:
            return CARDS[code]
        seen.add(code)
    return None
