"""Puts off the import of a module that needs NumPy."""

from importlib import import_module
from typing import Any


class LazyModule:
    """Imports a module at its first use. An import inside a function is slow at every call."""

    def __init__(self, name: str, package: str) -> None:
        self._name_and_package = name, package

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # Tools such as doctest probe every global for these.
            raise AttributeError(name)
        value = getattr(import_module(*self._name_and_package), name)
        setattr(self, name, value)
        return value
