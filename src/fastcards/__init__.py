"""Fast, fair and repeatable playing cards."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from ._backend import backend, backends
from ._card import Card, Rank, Suit
from ._cardlist import CardList
from ._deal import deal, shuffle
from ._deck import Deck
from ._decktype import DeckType
from ._errors import (
    BadIndexError,
    BadTypeError,
    BadValueError,
    BudgetError,
    CardsError,
    DuplicateError,
    FullError,
    ImpossibleDealError,
    NotFoundError,
    OutOfCardsError,
    ParseError,
    ReadOnlyError,
    StateError,
)
from ._hand import Hand
from ._rng import Rng
from ._shoe import Shoe

__version__ = "1.0.0"

CLUBS, DIAMONDS, HEARTS, SPADES = Suit

__all__ = [
    "CLUBS",
    "DIAMONDS",
    "HEARTS",
    "SPADES",
    "BadIndexError",
    "BadTypeError",
    "BadValueError",
    "BudgetError",
    "Card",
    "CardList",
    "CardsError",
    "Deck",
    "DeckType",
    "DuplicateError",
    "FullError",
    "Hand",
    "ImpossibleDealError",
    "NotFoundError",
    "OutOfCardsError",
    "ParseError",
    "Rank",
    "ReadOnlyError",
    "Rng",
    "Shoe",
    "StateError",
    "Suit",
    "backend",
    "backends",
    "deal",
    "shuffle",
]

# Pickles and tracebacks name classes by their public place, so that private modules can move.
for _value in list(globals().values()):
    if isinstance(_value, type):
        _value.__module__ = __name__
