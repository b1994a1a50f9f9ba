"""Poker: the values of hands, and hold'em equity."""

from .._backend.poker_types import Category
from .._support.public import publish as _publish
from ._equity import equity
from ._ranges import Range
from ._result import Equity
from ._values import Value, categories, evaluate, evaluate_many

__all__ = [
    "Category",
    "Equity",
    "Range",
    "Value",
    "categories",
    "equity",
    "evaluate",
    "evaluate_many",
]

_publish(__name__, *(globals()[name] for name in __all__))
