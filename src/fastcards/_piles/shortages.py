"""Hall's condition: lacks can be met just when each group of hands is allowed enough cards."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple


class Group(NamedTuple):
    """Some hands, how many cards they want in all, and the cards that any of them is allowed."""

    hands: tuple[int, ...] = ()
    wanted: int = 0
    allowed: int = 0

    def plus(self, other: Group) -> Group:
        return Group(
            self.hands + other.hands, self.wanted + other.wanted, self.allowed | other.allowed
        )


def short_group(hands: Sequence[Group], count_cards: Callable[[int], int]) -> Group | None:
    """A smallest group that wants more cards than `count_cards` finds in its allowed mask."""
    everyone = reduce(Group.plus, hands, Group())
    # A group with a hand that is allowed every card can fail only if `everyone` does.
    groups = [Group()]
    for hand in hands:
        if hand.allowed != everyone.allowed:
            groups += [group.plus(hand) for group in groups]
    groups.sort(key=lambda group: len(group.hands))
    for group in [*groups, everyone]:
        if group.wanted > count_cards(group.allowed):
            return group
    return None
