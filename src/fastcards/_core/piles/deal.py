"""One deal."""

from __future__ import annotations

from collections.abc import Iterable

from ..backend import core
from ..backend.shortcuts import shortcut
from ..cards.decktype import DeckLike, distinct_cards, hand_sizes
from ..cards.hand import Hand, hand_of
from ..random.rng import RngLike, generator_of


@shortcut
def deal(
    sizes: Iterable[int] = (13, 13, 13, 13), deck: DeckLike = "standard", rng: RngLike = None
) -> tuple[Hand, ...]:
    """One Hand of each size. Every deal is equally likely, and cards may be left over."""
    cards = distinct_cards(deck)
    checked = hand_sizes(sizes, cards)
    return tuple(map(hand_of, core.deal(generator_of(rng), cards, checked)))
