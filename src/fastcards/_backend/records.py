"""The records that either core takes and returns."""

from typing import Any, NamedTuple

from .constants import OPEN_END

Slice = tuple[int, int, int, int]
"""The start, stop and step of a Python slice, and the least length that the list must have."""


def slice_of(start: int, stop: int = OPEN_END, *, least_length: int = 0) -> Slice:
    return start, stop, 1, least_length


def top_slice(count: int) -> Slice:
    """The top `count` cards, top first."""
    return -1, -count - 1, -1, count


WHOLE = slice_of(0)
AT_END = slice_of(OPEN_END)


class Settings(NamedTuple):
    """All of a list but its cards."""

    capacity: int
    """Or GROWS."""
    flags: int
    persistent: int
    """The user's flags."""
    ephemeral: int
    refills: int
    """How often a reset or refill has begun a new record of the cards dealt."""


class Recipe(NamedTuple):
    """How `reset()` rebuilds a deck."""

    cards: bytes = b""
    """The codes as built, with the top last."""
    shuffled: bool = False
    burn: int = 0
    """How many cards a shoe then puts aside."""
    behind_cut: int = 0
    """How many cards lie behind a shoe's cut card."""


class RngState(NamedTuple):
    """All that defines a generator, in the order of the arguments of `rng_set`."""

    key: bytes
    rounds: int
    row: int
    drawn: int
    spawned: int


class RedealRequest(NamedTuple):
    """The codes to deal, which may have repeats, and each hand's size and mask of lacks."""

    cards: bytes
    sizes: bytes
    lacks: tuple[int, ...]

    def masks(self, owners: bytes) -> list[int]:
        """Each hand's mask, given the number of the hand that gets each card."""
        masks = [0] * len(self.sizes)
        for code, owner in zip(self.cards, owners, strict=True):
            if owner < len(masks):
                masks[owner] |= 1 << code
        return masks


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
