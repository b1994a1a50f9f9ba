"""Poker: the values of hands, and hold'em equity."""

from .._support.public import publish as _publish
from ._equity import Equity, equity
from ._values import Category, Value, categories, evaluate, evaluate_many

__all__ = ["Category", "Equity", "Value", "categories", "equity", "evaluate", "evaluate_many"]

_publish(__name__, *(globals()[name] for name in __all__))
