"""Gives public names their public paths, so that private modules are free to move."""

from types import FunctionType

PACKAGE = __name__.partition(".")[0]
"""Tells our own classes from a user's subclasses."""


def publish(module: str, *values: object) -> None:
    """Makes pickles, tracebacks and `help()` place these classes and functions in `module`."""
    for value in values:
        if isinstance(value, type):
            _publish_methods(module, value)
        if callable(value):
            value.__module__ = module


def _publish_methods(module: str, cls: type) -> None:
    """A method such as `Deck.draw` pickles by its own path, not by that of its class."""
    for owner in cls.__mro__:
        if owner is not cls and not _is_private(owner.__module__):
            continue
        for name, attribute in vars(owner).items():
            method = attribute.__func__ if isinstance(attribute, staticmethod) else attribute
            is_function = isinstance(getattr(method, "__wrapped__", method), FunctionType)
            if is_function and _is_private(method.__module__) and getattr(cls, name) is method:
                method.__module__ = module
                method.__qualname__ = f"{cls.__name__}.{name}"


def _is_private(module: str | None) -> bool:
    return module is not None and module.startswith(PACKAGE + ".") and "._" in module
