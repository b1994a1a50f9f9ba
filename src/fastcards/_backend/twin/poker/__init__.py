"""Poker values and hold'em showdowns. docs/internals/poker.md explains the methods."""

from .enumeration import enumerate_boards
from .games import low, value, values
from .sampling import sample

__all__ = ["enumerate_boards", "low", "sample", "value", "values"]
