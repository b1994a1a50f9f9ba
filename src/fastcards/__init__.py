"""Fast, fair and repeatable playing cards."""

import os as _os
from typing import TYPE_CHECKING as _TYPE_CHECKING

from . import _old_paths as _old_paths
from ._backend import backend, backends
from ._cards.card import Card, Rank, Suit
from ._cards.decktype import DeckType
from ._cards.hand import Hand
from ._piles.cardlist import CardList
from ._piles.deal import deal
from ._piles.deck import Deck
from ._piles.shoe import Shoe
from ._piles.shuffle import shuffle
from ._random.rng import Rng
from ._support.errors import (
    BadIndexError,
    BadTypeError,
    BadValueError,
    BudgetError,
    CannotCountError,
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
from ._support.public import publish as _publish

if _TYPE_CHECKING:
    from . import audit as audit
    from . import blackjack as blackjack
    from . import bridge as bridge
    from . import bulk as bulk
    from . import combos as combos
    from . import conditions as conditions
    from . import jit as jit
    from . import poker as poker
    from ._cards.order import Order
    from ._cards.point_table import Points
    from ._cards.svg import svg
    from ._dealer import Dealer, Seat
    from ._piles.pile import Pile
    from ._piles.redeal import redeal
    from ._random.simulate import simulate

__version__ = "2.0.0.dev0"

CLUBS, DIAMONDS, HEARTS, SPADES = Suit


def get_include() -> str:
    """The folder with fastcards_api.h for C, and fastcards_api.pxd for Cython."""
    return _os.path.join(_os.path.dirname(_os.path.abspath(__file__)), "include")


__all__ = [
    "CLUBS",
    "DIAMONDS",
    "HEARTS",
    "SPADES",
    "BadIndexError",
    "BadTypeError",
    "BadValueError",
    "BudgetError",
    "CannotCountError",
    "Card",
    "CardList",
    "CardsError",
    "Dealer",
    "Deck",
    "DeckType",
    "DuplicateError",
    "FullError",
    "Hand",
    "ImpossibleDealError",
    "NotFoundError",
    "Order",
    "OutOfCardsError",
    "ParseError",
    "Pile",
    "Points",
    "Rank",
    "ReadOnlyError",
    "Rng",
    "Seat",
    "Shoe",
    "StateError",
    "Suit",
    "backend",
    "backends",
    "deal",
    "get_include",
    "redeal",
    "shuffle",
    "simulate",
    "svg",
]

# Base classes come first, so that an inherited method keeps the name of its own class.
_publish(__name__, CardList, Deck, *(globals().get(name) for name in __all__))

# What lies on top of the core is loaded on first use, which keeps the import quick.
_MODULES = ("audit", "blackjack", "bridge", "bulk", "combos", "conditions", "jit", "poker")
_HOMES = {
    "Order": "_cards.order",
    "Points": "_cards.point_table",
    "Pile": "_piles.pile",
    "Dealer": "_dealer",
    "Seat": "_dealer",
    "redeal": "_piles.redeal",
    "simulate": "_random.simulate",
    "svg": "_cards.svg",
}

if not _TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name in _MODULES:
            return import_module(f".{name}", __name__)
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f".{_HOMES[name]}", __name__), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
