"""A generator for one row, for the rare deals that are finished in Python."""

from hashlib import sha256

from .rng import Rng


def row_generator(purpose: bytes, key: bytes, rounds: int, row: int) -> Rng:
    """It is independent of the row's own words, which failed attempts have spent."""
    digest = sha256(purpose + key + row.to_bytes(8)).digest()
    return Rng(int.from_bytes(digest), rounds=rounds)
