"""Follows a seat's conditions while its hand is filled, pool by pool."""

from __future__ import annotations

from typing import NamedTuple

from .._backend.plan import Lengths
from .._cards.masks import lengths_of
from .._cards.points import points_of
from .needs import Need
from .spans import ANY

Shapes = frozenset[Lengths]


class Tally(NamedTuple):
    """All that the conditions need to know of a part-filled hand.

    Hands with equal tallies are counted together, so a tally keeps as little as it can.
    """

    points: int  # so far
    missing: Shapes | None  # for each shape still in reach, the cards of each suit yet to take


NO_TALLY = Tally(0, None)
"""The tally between seats, and throughout a seat with no conditions."""


class Tallier:
    """Works out the tallies of one seat, which takes from `pools` in that order."""

    def __init__(self, need: Need, pools: list[int]) -> None:
        self._need, self._pools = need, pools
        # Item i of each is what the pools from i on could add to the hand.
        cards_from = [sum(pools[i:]) for i in range(len(pools) + 1)]
        self._points_from = [points_of(cards) for cards in cards_from]
        self._lengths_from = [lengths_of(cards & need.measured) for cards in cards_from]
        self._missing_cache: dict[tuple[Shapes, int, int], Shapes] = {}
        self.first = self._first_tally()  # None if no hand can fit

    def after_each_take(self, tally: Tally, pool: int) -> list[Tally | None]:
        """Item k is the tally after taking k cards of `pool`, or None if no hand could then fit."""
        index = self._pools.index(pool)
        if index == 0 and self.first is not None:
            tally = self.first
        lowest_card = pool & -pool
        points_per_card = 0 if self._need.points == ANY else points_of(lowest_card)
        tallies = []
        for taken in range(min(pool.bit_count(), self._need.wanted) + 1):
            missing = tally.missing
            if missing is not None:
                missing = self._missing_after(missing, index, taken)
            tallies.append(self._tally(tally.points + taken * points_per_card, missing, index + 1))
        return tallies

    def _first_tally(self) -> Tally | None:
        need, missing = self._need, None
        if need.shapes is not None:
            # A suit that is not measured counts as zero, which merges the shapes that differ in it.
            is_measured = [length > 0 for length in lengths_of(need.measured)]
            shapes = frozenset(
                tuple([length if is_measured[suit] else 0 for suit, length in enumerate(shape)])
                for shape in need.shapes
            )
            held = lengths_of(need.known & need.measured)
            missing = _subtract(shapes, held, room=self._lengths_from[0])
        return self._tally(points_of(need.known), missing, pools_done=0)

    def _tally(self, points: int, missing: Shapes | None, pools_done: int) -> Tally | None:
        """None if the remaining pools cannot complete the hand."""
        least, most = self._need.points
        if points > most or points + self._points_from[pools_done] < least:
            return None
        if missing is not None and not missing:
            return None
        return NO_TALLY if pools_done == len(self._pools) else Tally(points, missing)

    def _missing_after(self, missing: Shapes, index: int, taken: int) -> Shapes:
        key = missing, index, taken
        if key not in self._missing_cache:
            # A pool that has measured cards lies within one suit.
            in_pool = lengths_of(self._pools[index] & self._need.measured)
            gained = tuple([taken if length else 0 for length in in_pool])
            self._missing_cache[key] = _subtract(missing, gained, self._lengths_from[index + 1])
        return self._missing_cache[key]


def _subtract(missing: Shapes, gained: Lengths, room: Lengths) -> Shapes:
    """Takes `gained` off each shape. Drops those that it overshoots, or that `room` cannot fill."""
    new_clubs, new_diamonds, new_hearts, new_spades = gained
    club_room, diamond_room, heart_room, spade_room = room
    return frozenset(
        (clubs - new_clubs, diamonds - new_diamonds, hearts - new_hearts, spades - new_spades)
        for clubs, diamonds, hearts, spades in missing
        if 0 <= clubs - new_clubs <= club_room
        and 0 <= diamonds - new_diamonds <= diamond_room
        and 0 <= hearts - new_hearts <= heart_room
        and 0 <= spades - new_spades <= spade_room
    )
