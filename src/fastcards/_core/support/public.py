"""Gives public names their public paths, so that private modules are free to move."""

from types import FunctionType
from typing import get_type_hints

PACKAGE = __name__.partition(".")[0]
"""Tells our own classes from a user's subclasses."""


def publish(module: str, *values: object) -> None:
    """Makes pickles, tracebacks and `help()` place these classes and functions in `module`."""
    private = [value for value in values if callable(value) and _is_private(value.__module__)]
    # Methods go first, while a base that several of these classes share is still private.
    for value in private:
        if isinstance(value, type):
            _publish_methods(module, value)
    for value in private:
        if isinstance(value, type):
            _publish_class(module, value)
        else:
            value.__module__ = module


def _publish_class(module: str, cls: type) -> None:
    """The private bases of a class are placed with it, since `help()` lists them."""
    for each in cls.__mro__:
        if not _is_private(each.__module__):
            continue
        # Annotations are read in the module of their class, so this is the last chance.
        if annotations := vars(each).get("__annotations__"):
            hints = get_type_hints(each)
            each.__annotations__ = {name: hints[name] for name in annotations}
        each.__module__ = module


def _publish_methods(module: str, cls: type) -> None:
    """A method such as `Deck.draw` pickles by its own path, not by that of its class."""
    seen: set[str] = set()
    for owner in cls.__mro__:
        not_overridden = {name: value for name, value in vars(owner).items() if name not in seen}
        seen.update(not_overridden)
        if owner is not cls and not _is_private(owner.__module__):
            continue
        for name, attribute in not_overridden.items():
            is_wrapped = isinstance(attribute, staticmethod | classmethod)
            method = attribute.__func__ if is_wrapped else attribute
            path = f"{cls.__name__}.{name}"
            if isinstance(attribute, classmethod):
                # cloudpickle and dill save the function inside a bound method, and copy its code
                # unless its path leads to that very function.
                path += ".__func__"
            is_function = isinstance(getattr(method, "__wrapped__", method), FunctionType)
            if is_function and _is_private(method.__module__):
                method.__module__ = module
                method.__qualname__ = path


def _is_private(module: str | None) -> bool:
    return module is not None and module.startswith(PACKAGE + ".") and "._" in module
