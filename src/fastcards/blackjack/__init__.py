"""Blackjack totals and card counting."""

from .._core.support.public import publish as _publish
from ._counts import HI_LO, running_count, true_count
from ._totals import Total, is_natural, total

__all__ = ["HI_LO", "Total", "is_natural", "running_count", "total", "true_count"]

_publish(__name__, type(HI_LO), *(globals()[name] for name in __all__))
