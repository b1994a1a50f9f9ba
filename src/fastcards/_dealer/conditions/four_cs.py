"""Kaplan and Rubens's "Four C's" count (The Bridge World, October 1982), in hundredths of a point.

Where accounts of it differ, the values are those of the `dealer` program. A holding is 13 bits, of
which the lowest is the two.
"""

from __future__ import annotations

WHOLE_SUIT = 2**13 - 1
FIRST_DOUBLETON = 100
"""A hand's first point for shortness does not count."""
FLAT_HAND = 50
"""What a 4-3-3-3 hand loses instead."""

_LONGEST_SHORT_SUIT = 6


def _top_cards(holding: int) -> list[int]:
    """1 or 0 for each rank from the ace down to the eight."""
    return [holding >> bit & 1 for bit in range(12, 5, -1)]


def quality(holding: int) -> int:
    """A tenth of the suit's length times its points: 4-3-2-1, and a little for what backs them."""
    ace, king, queen, jack, ten, nine, eight = _top_cards(holding)
    length, honours = holding.bit_count(), ace + king + queen + jack
    tenths = 40 * ace + 30 * king + 20 * queen + 10 * jack
    if length > _LONGEST_SHORT_SUIT:  # Each further card makes up for a point of a missing Q or J.
        tenths += min(10 * (length - _LONGEST_SHORT_SUIT), 20 * (not queen) + 10 * (not jack))
    else:
        tenths += ten * (10 if jack or honours >= 2 else 5)
        tenths += nine * (5 if ten or eight or honours == 2 else 0)
    return length * tenths


def suit_value(holding: int) -> int:
    """The suit's quality, its honours counted 3-2-1 if they are guarded, and its shortness."""
    ace, king, queen, jack, ten, nine, _ = _top_cards(holding)
    length = holding.bit_count()
    above_jack = ace + king + queen
    above_ten = above_jack + jack
    honours = (
        300 * ace
        + king * (50 if length == 1 else 200)
        + queen * ({1: 25, 2: 75}.get(length, 100) - (0 if ace or king else 25))
        + jack * {1: 25, 2: 50}.get(above_jack, 0)
        + ten * {1: 25 * nine, 2: 25}.get(above_ten, 0)
    )
    return quality(holding) + honours + 100 * max(3 - length, 0)
