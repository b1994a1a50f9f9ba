"""Immutable values: cards, hands and deck types, and arrays of them."""
