"""Blackjack in C."""

from typing import Any

from . import lib


def count_dealt(shoe: Any, tags: bytes) -> Any:
    return lib.py_blackjack_count(shoe, tags).running
