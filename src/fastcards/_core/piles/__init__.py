"""Mutable piles of cards, and the functions that shuffle and deal."""
