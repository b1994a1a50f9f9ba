"""Keeps the pickles of release 1.0 opening. They name functions and methods by private paths."""

import sys
from importlib import import_module
from types import ModuleType

_PACKAGE = __name__.partition(".")[0]

# Each module of 1.0 that has since moved, and where its public objects are now
_MOVES = {
    "_card": "_cards.card",
    "_cardlist": "_piles.cardlist",
    "_collection": "_cards.collection",
    "_deal": "_piles.deal",
    "_deck": "_piles.deck",
    "_decktype": "_cards.decktype",
    "_errors": "_support.errors",
    "_hand": "_cards.hand",
    "_rng": "_random.rng",
    "_shoe": "_piles.shoe",
    "_simulate": "_random.simulate",
    "_state": "_support.saved_state",
}


class _MovedModule(ModuleType):
    """Stands in for an old module, and imports the new one when something is asked of it."""

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        new_path = _MOVES[self.__name__.rpartition(".")[2]]
        return getattr(import_module(f"{_PACKAGE}.{new_path}"), name)


for _old_path in _MOVES:
    sys.modules[f"{_PACKAGE}.{_old_path}"] = _MovedModule(f"{_PACKAGE}.{_old_path}")
