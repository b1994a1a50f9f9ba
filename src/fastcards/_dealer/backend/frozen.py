"""FROZEN: the constants that shape the deals of a seed, within a major version.

So do the order of a count's steps and the choice of the group that is counted, and with that choice
the allowances of work, and what a count charges to them.
"""

# Candidates

CANDIDATE_KEYS = 4
"""The channel whose blocks are the keys of candidates."""

CANDIDATES_PER_ROW = 2**32
"""Under those keys, each deal has this many consecutive rows."""

DIE_BITS = 16
"""A die that deals a card of a pool takes half a word."""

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

# Re-deals

REDEAL_ATTEMPTS = 1000
"""A row whose attempts fail this many times is dealt by counting."""

ATTEMPTS_BEFORE_TRIAL = 4
TRIAL_ATTEMPTS = 250
"""So is one whose first attempts fail, if a trial of this many with a fixed key fails too."""
