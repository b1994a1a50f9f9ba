"""Counts the deals that meet any condition. docs/internals/exact-counts.md has a worked example.

The deck is divided into pools of cards that the condition cannot tell apart, and each pool is
shared out among the seats in turn. Part-made deals are counted together if each seat wants as many
more cards in both, and the condition has made the same progress.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import partial, reduce
from math import comb

from .._cards.masks import SUIT_MASKS
from .._conditions import terms
from .._conditions.measures import WeightedCards
from .._conditions.terms import Term
from .._support.errors import BadValueError
from .progress import Follower, Progress
from .steps import Step, split_into_pools
from .work import Allowance

# The numbers of cards wanted are fields of one int, so that a take is one subtraction. The lowest
# field is for all the seats together, and then there is one for each.
_FIELD_BITS = 7
_FIELD_MASK = 2**_FIELD_BITS - 1
_WORK_PER_ENTRY = 4

_Layer = dict[Progress, dict[int, int]]
"""The number of part-made deals, by the condition's progress and then by the cards wanted."""


def count_deals(deck_mask: int, sizes: Sequence[int], term: Term) -> int:
    """The number of ways to deal hands of these sizes for which the term is not zero.

    Raises CannotCountError if that would take more than `work.MAX_WORK`.
    """
    if (last := max(terms.seats_of(term), default=-1)) >= len(sizes):
        raise BadValueError(f"this is about hand({last}), but the deal has only {len(sizes)} hands")
    undealt = deck_mask.bit_count() - sum(sizes)
    if undealt < 0:
        return 0
    sizes = [*sizes, undealt]  # An extra seat takes the undealt cards.
    work = Allowance()
    allowed, condition = _without_placed_cards(terms.truth(term), deck_mask, len(sizes))
    follower = Follower(condition, work)
    sizes, ways_to_part = _merge_alike_seats(sizes, allowed, follower)

    pools = _pools(deck_mask, allowed, follower)
    # The largest seat goes last, where it has no choice but to take the rest of each pool.
    seats = sorted((seat for seat, size in enumerate(sizes) if size), key=sizes.__getitem__)
    steps = [Step(seat, pool) for pool in pools for seat in seats if pool & allowed[seat]]
    if {step.pool for step in steps} != set(pools):
        return 0  # No seat may have some of the cards.
    if (first := follower.start(steps, sizes)) is None:
        return 0

    wanted = sum(size * _one_card_for(seat) for seat, size in enumerate(sizes))
    layer: _Layer = {first: {wanted: 1}}
    for index in range(len(steps)):
        layer = _take_step(layer, steps, index, follower, work)
    return ways_to_part * sum(by_wanted.get(0, 0) for by_wanted in layer.values())


def _one_card_for(seat: int) -> int:
    return (1 << _FIELD_BITS * (seat + 1)) + 1


def _without_placed_cards(condition: Term, deck: int, seats: int) -> tuple[list[int], Term]:
    """Takes out the demands that a seat has all, or none, of some cards.

    Returns the cards that each seat may have, and the rest of the condition.
    """
    allowed = [deck] * seats
    others = []
    for part in terms.conjuncts(condition):
        match part.kind, part.operands:
            case "==", (
                Term(kind=terms.MEASURE, value=WeightedCards(weights=[(cards, 1)]), seat=holder),
                Term(kind=terms.CONSTANT, value=count),
            ) if count in (0, (cards & deck).bit_count()):
                lacking = set(range(seats)) - {holder} if count else {holder}
                for seat in lacking:
                    allowed[seat] &= ~cards
            case _:
                others.append(part)
    return allowed, reduce(partial(terms.apply, "and"), others) if others else terms.constant(True)


def _merge_alike_seats(
    sizes: Sequence[int], allowed: list[int], follower: Follower
) -> tuple[list[int], int]:
    """Deals seats that the condition cannot tell apart as one large hand, at the first of them.

    Returns the new sizes, and the number of ways to part the large hands again.
    """
    first_with_view: dict[Hashable, int] = {}
    merged = [0] * len(sizes)
    ways_to_part = 1
    for seat, size in enumerate(sizes):
        view = allowed[seat], *(tracker.view_of(seat) for tracker in follower.trackers)
        first = first_with_view.setdefault(view, seat)
        merged[first] += size
        ways_to_part *= comb(merged[first], size)
    return merged, ways_to_part


def _pools(deck: int, allowed: list[int], follower: Follower) -> list[int]:
    """The classes of alike cards. Those of a suit are together, so that its length settles soon."""
    card_sets = [cards for tracker in follower.trackers for cards in tracker.card_sets]
    suits = [suit for suit in SUIT_MASKS if suit in card_sets]
    return split_into_pools(deck, dict.fromkeys([*suits, *card_sets, *allowed]))


def _take_step(
    layer: _Layer, steps: list[Step], index: int, follower: Follower, work: Allowance
) -> _Layer:
    """The layer after a seat has taken each number of cards that it can from a pool."""
    seat, pool = steps[index]
    later = steps[index + 1 :]
    is_last_taker = not later or later[0].pool != pool
    in_later_pools = sum({step.pool for step in later} - {pool}).bit_count()
    room_later = sum(step.pool for step in later if step.seat == seat).bit_count()
    shift, one_card = _FIELD_BITS * (seat + 1), _one_card_for(seat)
    follower.begin_step(index)

    following: _Layer = defaultdict(lambda: defaultdict(int))
    for progress, by_wanted in layer.items():
        # For each number of cards taken, the counts that it adds to; None if no deal then fits.
        targets: dict[int, dict[int, int] | None] = {}
        additions = 0
        for wanted, deals in by_wanted.items():
            seat_wants = (wanted >> shift) & _FIELD_MASK
            left = (wanted & _FIELD_MASK) - in_later_pools
            fewest = max(seat_wants - room_later, left if is_last_taker else 0)
            takes = range(fewest, min(seat_wants, left) + 1)
            additions += len(takes)
            for taken in takes:
                if taken not in targets:
                    after = follower.after(progress, taken)
                    targets[taken] = None if after is None else following[after]
                if (target := targets[taken]) is not None:
                    target[wanted - taken * one_card] += deals * comb(left, taken)
        work.spend(additions + _WORK_PER_ENTRY * len(by_wanted))
    return following
