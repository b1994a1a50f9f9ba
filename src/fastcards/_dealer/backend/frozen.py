"""FROZEN: the constants that shape the deals of a seed, within a major version."""

# The dealer's planner

MAX_TABLE = 500_000
"""The most entries in the table that counts the rarest seat and everyone's lacks."""

MAX_FURTHER_TABLE = 100_000
"""The most entries in a table that counts the conditions of further seats too."""

OPTIONS_PER_ATTEMPT = 5_000
"""A further seat may cost this many entries for each attempt that checking it would take."""

BRANCHES_PER_FORK = 64
"""Steps join one stage of a plan while its forks have at most this many branches on average."""

BRANCHES_PER_STAGE = 1024
"""And while the stage has at most this many branches in all."""

# The walk of a dealer's plan

SMALL_POOL = 10
"""Cards from a pool of at most this many are chosen by one draw from a list of subsets."""

PLACES_PER_WORD = 4
"""From a larger pool, one random word chooses this many cards."""

# The dealer's last resort

LAST_RESORT_PURPOSE = b"fastcards dealer, last resort"
"""Names the generator of a row that is dealt card by card."""

LAST_RESORT_ATTEMPTS = 20_000
"""Such a row is given up after this many attempts. This may rise, but never fall."""

BOUND_ONE = 1 << 12
"""The factors of the last resort's bound are integers, in which this stands for 1."""

BOUND_E = 11_134
"""And this for e, rounded down."""

BOUND_SERIES_TERMS = 10
"""The factors are worked out from this many terms of the series for exp."""

# A dealer with a `where`

MAX_PARTS_READ = 2_000
"""Tests of one seat are read for the planner until they have had this many parts in all."""

LEAST_GAIN_OF_A_PLAN = 3
"""Candidates come from a plan only if plain deals are at least this many times as numerous."""

CANDIDATES_PURPOSE = b"fastcards dealer, candidates"
"""Names the generator of the candidates."""

CANDIDATES_PER_ROW = 2**32
"""Each deal has this many consecutive rows of that generator."""

# Re-deals

REDEAL_ATTEMPTS = 1000
"""A row whose attempts fail this many times is dealt by counting."""

COUNTED_REDEAL_PURPOSE = b"fastcards redeal, counted"
"""Names the generator of such a row."""

MAX_REDEAL_STATES = 300_000
"""A count that could take more states is refused. This may rise, but never fall."""
