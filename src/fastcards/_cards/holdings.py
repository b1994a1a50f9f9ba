"""Reads an argument that names cards, whole suits or both."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple

from .._backend.constants import MAX_CARDS
from .card import CardLike, Suit, suit_named
from .hand import Hand, loose_mask, suit_mask

CardsOrSuits = CardLike | Suit | Iterable[CardLike | Suit]


class CardsAndSuits(NamedTuple):
    cards: Any  # as they were given, not yet read
    suits: int  # a mask of all the cards of the suits named


def cards_and_suits(holding: Any) -> CardsAndSuits:
    if suit := suit_named(holding):
        return CardsAndSuits((), suit_mask(suit))
    if isinstance(holding, str | bytes | Hand) or not isinstance(holding, Iterable):
        return CardsAndSuits(holding, 0)
    cards, suits = [], 0
    for item in islice(holding, MAX_CARDS + 1):
        if suit := suit_named(item):
            suits |= suit_mask(suit)
        else:
            cards.append(item)
    return CardsAndSuits(cards, suits)


def lacked_mask(holding: CardsOrSuits) -> int:
    """The mask of all the cards and suits named. Repeats do not matter."""
    lacked = cards_and_suits(holding)
    return loose_mask(lacked.cards) | lacked.suits
