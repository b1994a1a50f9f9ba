"""FROZEN: the constants that shape seeded output.

Some look like tuning, but to change any of them changes the cards that a seed gives. The digests
in tests/compat fail if one moves. C has its own copies of some, which are marked FROZEN too.
"""

VERSION = 1

# Dice. Two, three or four dice share a random word while they have at most this many sides.

MAX_SIDES_FOR_TWO_DICE = 512
MAX_SIDES_FOR_THREE_DICE = 64
MAX_SIDES_FOR_FOUR_DICE = 24
