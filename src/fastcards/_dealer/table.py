"""The table that counts the deals which fit some seats. The planner makes its plan from it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import comb
from typing import NamedTuple

from .._core.cards.masks import SUIT_MASKS, lengths_of
from .backend.plan import Lengths
from .conditions.strength import HONOURS, points_of
from .problem import Need
from .seat import ANY

# Steps --------------------------------------------------------------------------------------------
# Lays a deal out as steps, each of which gives one seat some of one pool of cards.
#
# The cards of a pool are interchangeable from that step on: no remaining lack or condition tells
# them apart. So only how many are taken matters to the count, and not which.
#
# Counting relies on two rules, which any new order of steps must keep:
#
# 1. A pool lies wholly inside any later pool that it touches.
# 2. A seat with conditions has its steps together.


class Step(NamedTuple):
    seat: int
    pool: int  # a mask; earlier steps may have taken some of its cards


def steps_by_seat(needs: Sequence[Need]) -> list[Step]:
    """Fills each seat in turn. The table is small if the seats divide the cards into few pools."""
    needs = [need for need in needs if need.wanted]
    steps = []
    for i, need in enumerate(needs):
        pools = split_into_pools(need.allowed, _distinctions(needs[i:]))
        steps += [Step(need.seat, pool) for pool in pools]
    return steps


def steps_by_pool(needs: Sequence[Need], free: int) -> list[Step]:
    """Like `steps_by_seat`, but the seats that have only lacks share out each pool in turn.

    The table is small if those seats are few, however many pools they make.
    """
    sharers = [
        need for need in needs if need.wanted and need.has_lacks(free) and not need.has_conditions
    ]
    by_seat = steps_by_seat(needs)
    if not sharers:
        return by_seat
    shared = [
        Step(need.seat, pool)
        for pool in split_into_pools(free, [need.allowed for need in sharers])
        for need in sharers
        if pool & need.allowed
    ]
    sharing_seats = {need.seat for need in sharers}
    first = next(i for i, step in enumerate(by_seat) if step.seat in sharing_seats)
    after = [step for step in by_seat[first:] if step.seat not in sharing_seats]
    return by_seat[:first] + shared + after


def _distinctions(needs: Sequence[Need]) -> list[int]:
    """The sets of cards that matter to any of these seats. Their order shapes seeded deals."""
    masks = [suit for suit in SUIT_MASKS if any(suit & need.measured for need in needs)]
    if any(need.points != ANY for need in needs):
        masks += HONOURS
    return masks + [need.allowed for need in needs]


def split_into_pools(cards: int, masks: Iterable[int]) -> list[int]:
    """Divides `cards` into pools, each wholly inside or wholly outside every mask."""
    pools = [cards] if cards else []
    for mask in masks:
        pools = [part for pool in pools for part in (pool & mask, pool & ~mask) if part]
    return pools


# Tallies ------------------------------------------------------------------------------------------
# Follows a seat's conditions while its hand is filled, pool by pool.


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
        self._points_per_card = [0 if need.points == ANY else points_of(p & -p) for p in pools]
        self._missing_cache: dict[tuple[Shapes | None, int], list[Shapes | None]] = {}
        self.first = self._first_tally()  # None if no hand can fit

    def after_each_take(self, tally: Tally, pool: int) -> list[Tally | None]:
        """Item k is the tally after taking k cards of `pool`, or None if no hand could then fit."""
        index = self._pools.index(pool)
        if index == 0 and self.first is not None:
            tally = self.first
        points, points_per_card = tally.points, self._points_per_card[index]
        return [
            self._tally(points + taken * points_per_card, missing, index + 1)
            for taken, missing in enumerate(self._missing_after_each_take(tally.missing, index))
        ]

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

    def _missing_after_each_take(self, missing: Shapes | None, index: int) -> list[Shapes | None]:
        key = missing, index
        if key not in self._missing_cache:
            pool, room = self._pools[index], self._lengths_from[index + 1]
            # A pool that has measured cards lies within one suit.
            in_pool = lengths_of(pool & self._need.measured)
            self._missing_cache[key] = [
                missing and _subtract(missing, tuple([taken if n else 0 for n in in_pool]), room)
                for taken in range(min(pool.bit_count(), self._need.wanted) + 1)
            ]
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


# Counting -----------------------------------------------------------------------------------------
# Counts deals exactly, by dynamic programming over the steps.
#
# Between two steps, all that matters of the cards dealt so far is a *state*:
#
# - how many cards each seat still wants;
# - how many cards are gone from each later pool;
# - the tally of the seat being filled.
#
# A forward pass makes a Node for each state that can be reached. A backward pass then counts the
# ways to finish the deal from each.


# A state's numbers of cards are fields of one int, its *counters*, so that a take is one addition.
# There is a field for each seat (cards wanted), and then one for each step (cards gone).
FIELD_BITS = 7
FIELD_MASK = 2**FIELD_BITS - 1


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
    counters = sum(need.wanted << (FIELD_BITS * need.seat) for need in needs)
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
        wanted_shift=FIELD_BITS * seat,
        gone_shift=FIELD_BITS * (seats + index),
        taker_shifts={FIELD_BITS * steps[i].seat for i in takers},
        carry=1 << (FIELD_BITS * (seats + takers[0])) if takers else 0,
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
            wanted = (counters >> wanted_shift) & FIELD_MASK
            gone = (counters >> gone_shift) & FIELD_MASK
            left = node.left = pool_size - gone
            wanted_by_takers = 0
            for shift in taker_shifts:
                wanted_by_takers += (counters >> shift) & FIELD_MASK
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
