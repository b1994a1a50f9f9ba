"""Exact equity of three or more players, from the flop on. See docs/internals/poker-sweep.md."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Sequence
from math import comb, prod

from .._backend import poker_core
from .._backend.poker_types import (
    DIGIT_BITS,
    MAX_DEALS_PER_SWEEP,
    SHARE_DIGITS,
    Multiway,
    Player,
    Table,
    new_shares,
)
from .._support import parallel
from ._result import Equity, ShowdownCounts
from ._sweep import live_hands

# Like those of enumeration, these limits may rise, but never fall.
MAX_DEALS = 20_000_000
"""The most for the product of the sizes of all the ranges but the two widest."""
MAX_STEPS = 20_000_000_000
"""A step is one hand of the two widest ranges, for one deal of the others, on one board."""
FIXED_STEPS = 10
"""What a deal counts as on each board, besides its hands."""

_NS_PER_STEP = 5
_STEPS_PER_BATCH = 20_000_000
"""Enough for the deals of a batch to share the cost of sorting, and few enough to hear Ctrl-C."""
_MAX_ENDINGS = 5_000
"""All the deals would fill too much memory. So the fixed players are split into two groups, whose
deals are listed apart: a whole deal is a beginning and an ending. This bounds the second list."""

Deal = tuple[int, ...]
"""A hand for each player whose range is not swept."""


def multiway_equity(
    table: Table, players: Sequence[Player], names: Sequence[str], threads: int | None
) -> Equity | None:
    """Sweeps the two widest ranges for each deal of the others. None if that is past the limits."""
    ranges = [_weight_of_each_hand(table, player) for player in players]
    seats = sorted(range(len(players)), key=lambda seat: len(ranges[seat]))
    *fixed, first, second = [ranges[seat] for seat in seats]
    hands = array("Q", first | second)
    boards = comb(table.deck.bit_count(), table.cards_to_come)
    steps_per_deal = boards * (len(hands) + FIXED_STEPS)
    most_deals = prod(map(len, fixed))
    if most_deals > MAX_DEALS or most_deals * steps_per_deal > MAX_STEPS:
        return None

    weights = array("I", [swept.get(hole, 0) for hole in hands for swept in (first, second)])
    request = Multiway(table, hands, weights, seats)
    batch_size = min(_STEPS_PER_BATCH // steps_per_deal, MAX_DEALS_PER_SWEEP)
    split = next(at for at in range(len(fixed)) if prod(map(len, fixed[at:])) <= _MAX_ENDINGS)
    beginnings = [
        (weight, deal)
        for weight, deals in _deals_by_weight(fixed[:split]).items()
        for deal in deals
    ]
    batches = [
        (weight, deals[start : start + batch_size])
        for weight, deals in _deals_by_weight(fixed[split:]).items()
        for start in range(0, len(deals), batch_size)
    ]
    unit = prod(max(weight_of.values()) for weight_of in ranges)
    showdowns = ShowdownCounts(table, unit if any(player.weights for player in players) else None)

    def work(start: int, stop: int) -> None:
        """A row is one beginning with one batch of endings, so all its deals weigh the same."""
        for row in range(start, stop):
            beginning_weight, beginning = beginnings[row // len(batches)]
            ending_weight, endings = batches[row % len(batches)]
            weight = beginning_weight * ending_weight
            taken = sum(beginning)
            deals = [beginning + ending for ending in endings if not sum(ending) & taken]
            digits = new_shares() * SHARE_DIGITS
            poker_core.sweep_multiway(request, deals, digits)
            size = len(digits) // SHARE_DIGITS
            for place in range(SHARE_DIGITS):
                showdowns.add(digits[place * size :], weight << (place * DIGIT_BITS))

    batch_ns = _NS_PER_STEP * steps_per_deal * min(batch_size, most_deals)
    parallel.run(work, len(beginnings) * len(batches), batch_ns, threads)
    return showdowns.result(names, exact=True)


def _weight_of_each_hand(table: Table, player: Player) -> dict[int, int]:
    if player.is_random:
        return dict.fromkeys(live_hands(table, player), 1)
    return player.lowest_weights()


def _deals_by_weight(ranges: Sequence[dict[int, int]]) -> dict[int, list[Deal]]:
    """Every deal in which no card is used twice, under the product of its hands' weights."""
    by_weight: dict[int, list[Deal]] = {1: [()]}
    for weight_of in ranges:
        longer = defaultdict(list)
        for weight, deals in by_weight.items():
            for deal in deals:
                taken = sum(deal)
                for hole, factor in weight_of.items():
                    if not hole & taken:
                        longer[weight * factor].append((*deal, hole))
        by_weight = longer
    return by_weight
