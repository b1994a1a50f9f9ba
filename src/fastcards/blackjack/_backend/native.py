"""Blackjack in C. The twin documents each function."""

from typing import Any

from ..._core.backend.native.common import lib


def count_dealt(shoe: Any, tags: bytes) -> Any:
    return lib.py_blackjack_count(shoe, tags).running
