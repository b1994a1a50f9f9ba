"""FROZEN: the constants that shape sampled equity for a seed, within a major version."""

TRIALS_PER_ROW = 1024
"""Each row of the generator serves this many trials."""

TRIALS_PER_BATCH = 256
"""The hole cards of this many attempts are drawn together, before any of their boards."""

ATTEMPTS_PER_ROW = 1 << 23
"""A row that has too few legal deals after this many attempts is refused."""

DEFAULT_TRIALS = 1_000_000
"""The number of trials when there is too much to enumerate and the caller has named none.

The limits of enumeration, in poker/_matchups.py, may rise but never fall.
"""
