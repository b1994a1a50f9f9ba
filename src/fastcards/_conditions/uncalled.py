"""Makes it an error to compare a method that should have been called.

Python takes `N.shape == "4333"` as False, which would drop out of a condition unseen.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import update_wrapper
from types import MethodType
from typing import Any, NoReturn, TypeVar, cast

from .._support.errors import BadTypeError

Method = TypeVar("Method", bound=Callable[..., Any])


def must_be_called(example: str) -> Callable[[Method], Method]:
    """Decorates a method. `example` shows its right use, and goes into the error."""

    def decorate(method: Method) -> Method:
        return cast(Method, _GuardedMethod(method, example))

    return decorate


class _GuardedMethod:
    """Stands in the class for the method's function."""

    __qualname__: str

    def __init__(self, method: Callable[..., Any], example: str) -> None:
        update_wrapper(self, method)
        self._method = method
        self._example = example

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        return self._method(*args, **keywords)

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        if instance is None:
            return self
        return _BoundMethod(MethodType(self._method, instance), self._example)

    def __reduce__(self) -> str:
        return self.__qualname__


class _BoundMethod:
    """What `N.shape` is: it can be called, but not compared."""

    def __init__(self, method: MethodType, example: str) -> None:
        update_wrapper(self, method)
        self._method = method
        self._example = example

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        return self._method(*args, **keywords)

    def _refuse(self, other: object) -> NoReturn:
        name, owner = self._method.__name__, self._method.__self__
        raise BadTypeError(f"{name} is a method, so call it, as in {owner}.{self._example}")

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse

    def __hash__(self) -> int:
        return id(self)

    def __repr__(self) -> str:
        return repr(self._method)

    def __reduce__(self) -> str | tuple[Any, ...]:
        return self._method.__reduce__()
