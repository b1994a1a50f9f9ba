"""The one lock that guards every list and generator, and how a call is kept to one step.

The lock keeps other threads out. It cannot stop Ctrl-C, or a signal handler or finalizer that uses
the same deck in the middle of a call. So a call works out its result without changing anything,
checks that what it read still holds, and only then stores the result. If the check fails, it starts
again. Python runs such code only at a call, at the end of a loop's turn, or on making a container,
so none of those may come between the check and the last store.
"""

import os

from ..lock import Lock

LOCK = Lock()

if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=LOCK.acquire, after_in_parent=LOCK.release, after_in_child=LOCK.release
    )


def after_fork() -> None:
    """Nothing is left to do in the child, since the lock is held across the fork."""
