"""Finds the winners of a showdown. Enumeration and sampling both end here."""

from collections.abc import MutableSequence, Sequence

from ...poker_types import share_index
from .evaluator import evaluate


def settle(
    holes: Sequence[int],
    board: int,
    weight: int,
    shares: MutableSequence[int],
    *,
    with_flushes: bool,
) -> None:
    """Adds `weight` to the share of each winner."""
    values = [evaluate(hole | board, with_flushes) for hole in holes]
    best = max(values)
    winners = values.count(best)
    if winners == 1:
        shares[share_index(values.index(best), winners)] += weight
        return
    for player, value in enumerate(values):
        if value == best:
            shares[share_index(player, winners)] += weight
