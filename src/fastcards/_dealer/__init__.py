"""Deals under conditions, each equally likely."""

from .._support.public import PACKAGE, publish
from .dealer import Dealer
from .seat import Seat

__all__ = ["Dealer", "Seat"]

publish(PACKAGE, Dealer, Seat)
