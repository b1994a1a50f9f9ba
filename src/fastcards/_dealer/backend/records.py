"""What either backend takes for dealing under conditions, and its limits."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

MAX_SEATS = 10
MAX_REDEAL_CARDS = 1024
MAX_HANDS_WITH_LACKS = 10

BITS_PER_LENGTH = 4
"""The number of a shape has this many bits for each suit's length, with clubs lowest."""

UNDEALT = 255
"""The owner of a card that no hand has."""

# Graphs -------------------------------------------------------------------------------------------


class Node(NamedTuple):
    """The ways on from a part-made deal. Way `i` takes `fewest + i` cards."""

    fewest: int
    deals: list[int]  # how many finished deals lie along each way and those before it
    targets: list[int]  # for each way, the place of a node in the next step


class Team(NamedTuple):
    """Seats that are dealt as one hand, which is then parted. It may have undealt cards too."""

    known: int  # the cards that no other team may have
    cards: int  # how many it has in all
    seats: list[int]
    sizes: bytes


class Pool(NamedTuple):
    """Cards that several teams share."""

    cards: int
    takers: list[int]  # teams, by their place
    steps: list[int]  # for each taker, the step that says how many it takes
    rest: int  # the team that has what they leave


class Graph(NamedTuple):
    steps: list[list[Node]]  # A walk starts at the first node of the first step.
    widths: list[int]  # for each step, the most ways that any of its nodes has
    pools: list[Pool]
    teams: list[Team]
    seats: int


# Programs -----------------------------------------------------------------------------------------


class Instruction(NamedTuple):
    """Works on registers, each of which holds a value for each deal of a batch.

    `operation` names a member of `enum fc_operation`, and csrc/dealer/program.h has what each does.
    """

    operation: str
    target: int  # never the same register as an operand
    left: int
    right: int
    seat: int
    cards: int
    number: int  # a constant, a weight, where a table starts, or the column to store in


class Program(NamedTuple):
    instructions: list[Instruction]
    tables: bytes
    registers: int
    make_evaluator: Callable[[], Callable[[Sequence[int]], list[Any]]]
    """For the twin, which works the same terms out one deal at a time."""


# Re-deals -----------------------------------------------------------------------------------------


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
