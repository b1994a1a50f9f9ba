"""Trick-taking: Order, playouts, and playing cards in many games at once."""
