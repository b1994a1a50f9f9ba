"""Blackjack: totals, card counting, and the exact odds and best play for any shoe."""

from .._core.support.public import publish as _publish
from ._chart import Chart
from ._counts import HI_LO, running_count, true_count
from ._odds import dealer_odds, expected_values, house_edge, strategy
from ._rules import Rules
from ._totals import Total, is_natural, total

__all__ = [
    "HI_LO",
    "Rules",
    "Total",
    "dealer_odds",
    "expected_values",
    "house_edge",
    "is_natural",
    "running_count",
    "strategy",
    "total",
    "true_count",
]

# Chart is not public, but pickles look for it here.
_publish(__name__, Chart, type(HI_LO), *(globals()[name] for name in __all__))
