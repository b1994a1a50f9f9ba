"""Lays a deal out as steps, each of which gives one seat some of one pool of cards.

The cards of a pool are interchangeable from that step on: no remaining lack or condition tells
them apart. So only how many are taken matters to the count, and not which.

Counting relies on two rules, which any new order of steps must keep:

1. A pool lies wholly inside any later pool that it touches.
2. A seat with conditions has its steps together.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .._cards.masks import SUIT_MASKS
from .._cards.points import HONOURS
from .needs import Need
from .spans import ANY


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
