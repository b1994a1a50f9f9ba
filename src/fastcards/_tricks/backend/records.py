"""What either backend takes for playing cards."""

from typing import Any, NamedTuple

TRUMPS = 4
"""The cards that follow each other make a group. A plain suit's group is its number."""
NO_CARD = 255
"""In place of a code: no card has been led, or there is none to choose."""


class OrderTables(NamedTuple):
    """The cards of each group. Then for each code, its group and its place in each sorted order."""

    group_masks: tuple[int, ...]
    groups: bytes
    places_by_rank: bytes
    places_by_suit: bytes
    packed: bytes
    """All of those, as C's `fc_order`."""


class Positions(NamedTuple):
    """Trick-taking games in play, in flat buffers."""

    hands: Any  # for each game, a mask for each seat
    leaders: Any  # for each game, a byte: the seat that leads or has led to this trick
    tricks: Any  # for each game, the codes of the cards played to it
    seats: int
    played: int

    def game(self, number: int) -> tuple[list[int], int, bytes]:
        """One game's hands, leader and trick."""
        hands = self.hands[number * self.seats : (number + 1) * self.seats]
        trick = self.tricks[number * self.played : (number + 1) * self.played]
        return hands.tolist(), int(self.leaders[number]), bytes(trick)
