"""The lock for `with` statements that Ctrl-C may interrupt."""

import sys
from _thread import RLock


class Lock(RLock):  # type: ignore[misc]
    """It is re-entrant, since a signal handler or finalizer may run while its thread holds it.

    Python 3.14 runs signal handlers as a C `__enter__` returns, before `with` is ready to call
    `__exit__`, so Ctrl-C can leave a plain lock held for ever (CPython's gh-148874). It runs none
    after reading a property, or as a Python `__enter__` returns.
    """

    __slots__ = ()

    if sys.version_info[:2] == (3, 14):
        _acquired = property(RLock.acquire)

        def __enter__(self) -> bool:
            return self._acquired
