"""The one lock that guards every list and generator, and how a call is kept to one step.

The lock keeps other threads out, but not Ctrl-C. So a call works out its result without changing
anything, and only then stores it. Python hears Ctrl-C only at a call or at the end of a loop's
turn, so neither may come between the first store and the last.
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
