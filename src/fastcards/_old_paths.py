"""Keeps the pickles of release 1.0 opening. They name functions and methods by private paths."""

import sys
from importlib import import_module
from types import ModuleType

_PACKAGE = __name__.partition(".")[0]

# Each module of 1.0 that has since moved, and the module in which to look for its objects now
_MOVES = {
    "_backend": "",
    "_card": "",
    "_cardlist": "",
    "_collection": "._core.cards.collection",
    "_deal": "",
    "_deck": "",
    "_decktype": "",
    "_errors": "",
    "_hand": "",
    "_rng": "",
    "_shoe": "",
    "_simulate": "",
    "_state": "._core.support.saved_state",
}


class _MovedModule(ModuleType):
    """Stands in for an old module, and imports the new one when something is asked of it."""

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        new_path = _MOVES[self.__name__.partition(".")[2]]
        return getattr(import_module(_PACKAGE + new_path), name)


for _old_path in _MOVES:
    sys.modules[f"{_PACKAGE}.{_old_path}"] = _MovedModule(f"{_PACKAGE}.{_old_path}")
