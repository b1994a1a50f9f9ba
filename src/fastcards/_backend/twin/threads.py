"""The one lock that guards every list and generator."""

import os
from threading import RLock

__all__ = ["after_fork"]

# Re-entrant, since a signal handler or finalizer may deal while its thread holds the lock.
LOCK = RLock()

if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=LOCK.acquire, after_in_parent=LOCK.release, after_in_child=LOCK.release
    )


def after_fork() -> None:
    """Nothing is left to do in the child, since the lock is held across the fork."""
