"""The lock for `with` statements that Ctrl-C may interrupt."""

import sys
from _thread import RLock


class Lock(RLock):  # type: ignore[misc]
    """A lock that Ctrl-C cannot leave held.

    Python 3.14 runs signal handlers as a C `__enter__` returns, before `with` is ready to call
    `__exit__` (CPython's gh-148874, mended in 3.15). It does not run them after reading a property,
    or as a Python `__enter__` returns, so on that version the lock is taken in that way.

    The lock is re-entrant, since a signal handler or finalizer may run while its thread holds it.
    """

    __slots__ = ()

    if sys.version_info[:2] == (3, 14):
        _acquire_by_reading = property(RLock.acquire)

        def __enter__(self) -> bool:
            return self._acquire_by_reading
