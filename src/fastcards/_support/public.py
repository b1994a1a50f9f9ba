"""Gives public names their public paths, so that private modules are free to move."""

from types import FunctionType

PACKAGE = __name__.partition(".")[0]
"""Tells our own classes from a user's subclasses."""


class _PublicPath(str):
    """The `__module__` of a public class that is defined in a private module.

    Its text is the public path, which pickles and tracebacks show. But as a key of `sys.modules` it
    finds the private module, where `inspect.getsource` and `typing.get_type_hints` need to look.
    """

    home: str

    def __hash__(self) -> int:
        return hash(self.home)

    def __eq__(self, other: object) -> bool:
        return other in (str(self), self.home)

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


def publish(module: str, *values: object) -> None:
    """Makes pickles, tracebacks and `help()` place these classes and functions in `module`."""
    for value in values:
        if not (callable(value) and _is_private(value.__module__)):
            continue
        if isinstance(value, type):
            _publish_methods(module, value)
            _publish_class(module, value)
        else:
            value.__module__ = module


def _publish_class(module: str, cls: type) -> None:
    path = _PublicPath(module)
    path.home = cls.__module__
    first_line = vars(cls).get("__firstlineno__")
    cls.__module__ = path
    if first_line:  # Python 3.13 and later forget this when `__module__` is set.
        cls.__firstlineno__ = first_line  # type: ignore[attr-defined]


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
