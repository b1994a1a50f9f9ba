"""Poker: the values of hands, their equity, and the sharing of pots."""

from .._core.support.public import publish as _publish
from ._backend.records import Category, Holding
from ._equity import equity
from ._hand_equities import HandEquities, equity_many, hand_equities
from ._holdings import Breakdown, holding, holding_many
from ._outs import outs
from ._pots import payouts
from ._ranges import Range
from ._result import Equity
from ._values import Value, categories, evaluate, evaluate_many

__all__ = [
    "Category",
    "Equity",
    "HandEquities",
    "Holding",
    "Range",
    "Value",
    "categories",
    "equity",
    "equity_many",
    "evaluate",
    "evaluate_many",
    "hand_equities",
    "holding",
    "holding_many",
    "outs",
    "payouts",
]

# Breakdown is not public, but pickles look for it here.
_publish(__name__, Breakdown, *(globals()[name] for name in __all__))
