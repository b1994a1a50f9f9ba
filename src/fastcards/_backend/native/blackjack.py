"""Blackjack in C."""

from . import lib

count_dealt = lib.py_blackjack_count_dealt
