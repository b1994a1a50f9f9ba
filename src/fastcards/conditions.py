"""Conditions on deals, for `Dealer(seats, where=...)` and for arrays of deals."""

from ._core.support.public import publish as _publish
from ._dealer.conditions.expressions import Condition, HandOf, Measure, hand

__all__ = ["Condition", "HandOf", "Measure", "hand"]

_publish(__name__, Measure, Condition, HandOf, hand)
