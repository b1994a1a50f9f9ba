"""Counts deals exactly, by dynamic programming over the steps.

Between two steps, all that matters of the cards dealt so far is a *state*:

- how many cards each seat still wants;
- how many cards are gone from each later pool;
- the tally of the seat being filled.

A forward pass makes a Node for each state that can be reached. A backward pass then counts the
ways to finish the deal from each.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from math import comb
from typing import NamedTuple

from .needs import Need
from .steps import Step
from .tallies import NO_TALLY, Tallier, Tally

# A state's numbers of cards are fields of one int, its *counters*, so that a take is one addition.
# There is a field for each seat (cards wanted), and then one for each step (cards gone).
_FIELD_BITS = 7
_FIELD_MASK = 2**_FIELD_BITS - 1


class Node:
    """A state, and the choice that the next step makes from it."""

    __slots__ = ("deals", "left", "options")

    def __init__(self) -> None:
        self.left = 0  # the cards left in the step's pool
        self.options: dict[int, Node] = {}  # where each number of cards taken leads, fewest first
        self.deals = 0  # the ways to finish the deal from here


class CountTable(NamedTuple):
    """A graph in which every path from `start` takes one option at each step, and ends a deal."""

    steps: list[Step]
    start: Node

    @property
    def total(self) -> int:
        """The number of deals."""
        return self.start.deals


_Layer = dict[Tally, dict[int, Node]]
"""The nodes between two steps, by tally and then by counters."""


class _Layout(NamedTuple):
    """What one step reads and changes in the counters. A shift is the position of a field."""

    wanted_shift: int  # of the cards that the step's seat wants
    gone_shift: int  # of the cards gone from the step's pool
    taker_shifts: set[int]  # of the cards wanted by each seat that can take from this pool later
    carry: int  # adds one card gone to the next pool that contains this one; 0 if there is none
    room_later: int  # the cards in the seat's later pools


def count_table(needs: Sequence[Need], steps: list[Step], max_entries: float) -> CountTable | None:
    """The table, or None if it would have more than `max_entries` nodes and options in all."""
    talliers = {
        need.seat: Tallier(need, [step.pool for step in steps if step.seat == need.seat])
        for need in needs
        if need.has_conditions
    }
    start = Node()
    if any(tallier.first is None for tallier in talliers.values()):
        return CountTable(steps, start)

    seats = max(need.seat for need in needs) + 1
    counters = sum(need.wanted << (_FIELD_BITS * need.seat) for need in needs)
    layer: _Layer = {NO_TALLY: {counters: start}}
    visited: list[Node] = []
    entries_left = max_entries
    for index, step in enumerate(steps):
        for nodes in layer.values():
            visited += nodes.values()
        layout = _layout(steps, index, seats)
        expansion = _expand(layer, step, layout, talliers.get(step.seat), entries_left)
        if expansion is None:
            return None
        layer, entries_left = expansion

    # A deal is finished when no seat wants a card, and then every counter is zero.
    if finished := layer.get(NO_TALLY, {}).get(0):
        finished.deals = 1
    _count_backwards(visited)
    return CountTable(steps, start)


def _layout(steps: list[Step], index: int, seats: int) -> _Layout:
    seat, pool = steps[index]
    later = range(index + 1, len(steps))
    takers = [i for i in later if steps[i].pool & pool]
    return _Layout(
        wanted_shift=_FIELD_BITS * seat,
        gone_shift=_FIELD_BITS * (seats + index),
        taker_shifts={_FIELD_BITS * steps[i].seat for i in takers},
        carry=1 << (_FIELD_BITS * (seats + takers[0])) if takers else 0,
        room_later=sum(steps[i].pool.bit_count() for i in later if steps[i].seat == seat),
    )


def _expand(
    layer: _Layer, step: Step, layout: _Layout, tallier: Tallier | None, entries_left: float
) -> tuple[_Layer, float] | None:
    """Gives each node its options. Returns the next layer and the entries left, unless none are."""
    wanted_shift, gone_shift, taker_shifts, carry, room_later = layout
    pool_size = step.pool.bit_count()
    per_card_taken = carry - (1 << wanted_shift)  # one more gone, and one fewer wanted
    following: _Layer = defaultdict(lambda: defaultdict(Node))
    for tally, nodes in layer.items():
        # Item k holds the nodes that taking k cards can lead to, or is None if k cannot fit.
        targets: list[dict[int, Node] | None]
        if tallier is None:
            targets = [following[NO_TALLY]] * (pool_size + 1)
        else:
            tallies = tallier.after_each_take(tally, step.pool)
            targets = [None if after is None else following[after] for after in tallies]

        for counters, node in nodes.items():
            wanted = (counters >> wanted_shift) & _FIELD_MASK
            gone = (counters >> gone_shift) & _FIELD_MASK
            left = node.left = pool_size - gone
            wanted_by_takers = 0
            for shift in taker_shifts:
                wanted_by_takers += (counters >> shift) & _FIELD_MASK
            # The seat must take what its later pools cannot supply, and what no one else will.
            fewest = max(wanted - room_later, left - wanted_by_takers, 0)
            # The count of cards gone moves on from this pool to the next that contains it.
            if_none_taken = counters - (gone << gone_shift) + gone * carry
            for taken in range(fewest, min(wanted, left) + 1):
                target = targets[taken]
                if target is not None:
                    node.options[taken] = target[if_none_taken + taken * per_card_taken]
            entries_left -= 1 + len(node.options)
            if entries_left < 0:
                return None
    return {tally: nodes for tally, nodes in following.items() if nodes}, entries_left


def _count_backwards(nodes: list[Node]) -> None:
    """Counts the deals from each node, last step first. Drops the options that lead to none."""
    for node in reversed(nodes):
        for taken, after in list(node.options.items()):
            if after.deals:
                node.deals += comb(node.left, taken) * after.deals
            else:
                del node.options[taken]
