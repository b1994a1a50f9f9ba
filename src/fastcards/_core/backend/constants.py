"""The numbers that all layers share. A test checks those that C has too against its headers."""

# Cards and masks

CODES = 64
MASK_BYTES = 8
RANK_BITS = 4
"""A card's code is its suit, and below that this many bits of rank."""
RANK_MASK = (1 << RANK_BITS) - 1

SUIT_SHIFTS = (0, 16, 32, 48)
"""Where clubs, diamonds, hearts and spades begin in a mask."""
SPADES_TO_CLUBS = (3, 2, 1, 0)
"""The suits, in the order in which a bridge hand is written."""
BRIDGE_HAND = 13
"""The cards in a full one."""

EACH_SUIT = 0x0001_0001_0001_0001
"""Times the 16 bits of one suit, this gives those ranks in all four."""
STANDARD = 0x7FFC * EACH_SUIT
"""The twos to the aces."""
NO_JOKERS = 0x7FFE * EACH_SUIT
"""Those and the low aces."""

# Generators

ROUNDS = (8, 12, 20)
WORD_BITS = 32
ROWS_PER_GENERATOR = 2**64
"""Row numbers wrap round at this."""

# Limits

MAX_CARDS = 65_536
MAX_HANDS = 64


# Status codes

OK = 0
NOT_FOUND = -1
READ_ONLY = -2
FULL = -3
DUPLICATE = -4
BAD_INDEX = -5
BAD_ARGUMENT = -6
NO_MEMORY = -7
CHANGED = -8

# Lists

IS_READ_ONLY = 1
IS_UNIQUE = 2
IS_SORTED = 4

FISHER_YATES = 0
BY_DRAW = 1
BY_SORT = 2

GROWS = -1
"""The capacity of a list that grows as needed."""

OPEN_END = 1 << 20
"""Stands for an end that a slice leaves open. No bound is further from zero."""

# The parts of a deck that `list_read_part` can read
PART_BURNED = 0
PART_DEALT = 1
PART_BUILT = 2
