"""Fast, fair and repeatable playing cards."""

import os as _os
from typing import TYPE_CHECKING as _TYPE_CHECKING

from . import _old_paths as _old_paths
from ._core.backend import backend, backends
from ._core.cards.card import Card, Rank, Suit
from ._core.cards.decktype import DeckType
from ._core.cards.hand import Hand
from ._core.piles.cardlist import CardList
from ._core.piles.deal import deal
from ._core.piles.deck import Deck
from ._core.piles.shoe import Shoe
from ._core.piles.shuffle import shuffle
from ._core.random.rng import Rng
from ._core.support.errors import (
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
from ._core.support.public import publish as _publish

if _TYPE_CHECKING:
    from . import audit as audit
    from . import blackjack as blackjack
    from . import bridge as bridge
    from . import bulk as bulk
    from . import combos as combos
    from . import conditions as conditions
    from . import jit as jit
    from . import poker as poker
    from ._core.cards.point_table import Points
    from ._core.cards.svg import svg
    from ._core.piles.pile import Pile
    from ._core.random.simulate import simulate
    from ._dealer.dealer import Dealer
    from ._dealer.redeal import redeal
    from ._dealer.seat import Seat
    from ._tricks.order import Order

__version__ = "2.0.0"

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
    "Order": "_tricks.order",
    "Points": "_core.cards.point_table",
    "Pile": "_core.piles.pile",
    "Dealer": "_dealer.dealer",
    "Seat": "_dealer.seat",
    "redeal": "_dealer.redeal",
    "simulate": "_core.random.simulate",
    "svg": "_core.cards.svg",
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
