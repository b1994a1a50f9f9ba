"""Deals under conditions, each equally likely."""

from .dealer import Dealer
from .seat import Seat

__all__ = ["Dealer", "Seat"]

Dealer.__module__ = Seat.__module__ = "fastcards"
