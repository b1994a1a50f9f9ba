"""Conditions on deals, for `Dealer(seats, where=...)` and for arrays of deals."""

from ._conditions.expressions import Condition, HandOf, Measure, hand
from ._support.public import publish as _publish

__all__ = ["Condition", "HandOf", "Measure", "hand"]

_publish(__name__, Measure, Condition, HandOf, hand)
