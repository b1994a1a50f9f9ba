"""Poker: the values of hands, and hold'em equity."""

from ._equity import Equity, equity
from ._values import Category, Value, categories, evaluate, evaluate_many

__all__ = ["Category", "Equity", "Value", "categories", "equity", "evaluate", "evaluate_many"]

Category.__module__ = Equity.__module__ = Value.__module__ = __name__
