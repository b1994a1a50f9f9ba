"""The random number generator, and simulations that split one into many."""
