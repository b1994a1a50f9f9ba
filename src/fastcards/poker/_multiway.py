"""Exact equity of three or more players, from the flop on. See docs/internals/poker-sweep.md."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from math import comb, prod

from .._core.support import parallel
from ._backend import poker_core
from ._backend.records import (
    MAX_RANGE_WEIGHT,
    SHARES_PER_TABLE,
    Deal,
    Multiway,
    Player,
    Table,
    new_shares,
)
from ._result import Equity, ShowdownCounts
from ._sweep import live_hands

# Like those of enumeration, these limits may rise, but never fall.
MAX_DEALS = 20_000_000
"""The most for the product of the sizes of all the ranges but the two widest."""
MAX_STEPS = 100_000_000_000
"""A step is one hand of the two widest ranges, for one deal of the others, on one board."""
FIXED_STEPS = 10
"""What a deal counts as on each board, besides its hands."""

_NS_PER_STEP = 1
_STEPS_PER_BATCH = 100_000_000
"""Enough for the deals of a batch to share the cost of sorting, and few enough to hear Ctrl-C."""
_MAX_DEALS_PER_BATCH = 1024
_MAX_ENDINGS = 5_000
"""All the deals would fill too much memory. So the fixed players are split into two groups, whose
deals are listed apart: a whole deal is a beginning and an ending. This bounds the second list."""

Weights = dict[int, int]
"""A whole number for each hand of a range."""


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

    sweeps = []
    for (first_place, firsts), (second_place, seconds) in product(_digits(first), _digits(second)):
        weights = [swept.get(hole, 0) for hole in hands for swept in (firsts, seconds)]
        request = Multiway(table, hands, array("H", weights), seats)
        sweeps.append((first_place * second_place, request))

    batch_size = min(_STEPS_PER_BATCH // steps_per_deal, _MAX_DEALS_PER_BATCH)
    split = next(at for at in range(len(fixed)) if prod(map(len, fixed[at:])) <= _MAX_ENDINGS)
    beginnings, endings = _weighted_deals(fixed[:split]), _weighted_deals(fixed[split:])
    batches = [
        _by_weight(endings[start : start + batch_size])
        for start in range(0, len(endings), batch_size)
    ]
    unit = prod(max(weight_of.values()) for weight_of in ranges)
    showdowns = ShowdownCounts(table, unit if any(player.weights for player in players) else None)

    def work(start: int, stop: int) -> Iterator[None]:
        """A row is one beginning with one batch of endings."""
        for row in range(start, stop):
            beginning_weight, beginning = beginnings[row // len(batches)]
            batch, taken = batches[row % len(batches)], sum(beginning)
            groups = [
                [beginning + ending for ending in alike if not sum(ending) & taken]
                for alike in batch.values()
            ]
            for place_value, request in sweeps:
                shares = memoryview(new_shares() * len(groups))
                poker_core.sweep_multiway(request, groups, shares)
                for group, ending_weight in enumerate(batch):
                    weight = place_value * beginning_weight * ending_weight
                    showdowns.add(shares[group * SHARES_PER_TABLE :], weight)
                yield  # Here the work can be stopped.

    batch_ns = _NS_PER_STEP * steps_per_deal * min(batch_size, most_deals) * len(sweeps)
    parallel.run(work, len(beginnings) * len(batches), batch_ns, threads)
    return showdowns.result(names, exact=True)


def _weight_of_each_hand(table: Table, player: Player) -> Weights:
    if player.is_random:
        return dict.fromkeys(live_hands(table, player), 1)
    return player.lowest_weights()


def _digits(weight_of: Weights) -> Iterator[tuple[int, Weights]]:
    """Splits weights that are too heavy for a core: each place value, with that digit of each."""
    base = MAX_RANGE_WEIGHT // len(weight_of) + 1
    place_value = 1
    while sum(weight_of.values()) > MAX_RANGE_WEIGHT:
        yield place_value, {hole: weight % base for hole, weight in weight_of.items()}
        weight_of = {hole: weight // base for hole, weight in weight_of.items()}
        place_value *= base
    yield place_value, weight_of


def _weighted_deals(ranges: Sequence[Weights]) -> list[tuple[int, Deal]]:
    """Every deal in which no card is used twice, after the product of its hands' weights."""
    deals: list[tuple[int, Deal]] = [(1, ())]
    for weight_of in ranges:
        deals = [
            (weight * factor, (*deal, hole))
            for weight, deal in deals
            for taken in [sum(deal)]
            for hole, factor in weight_of.items()
            if not hole & taken
        ]
    return deals


def _by_weight(deals: list[tuple[int, Deal]]) -> dict[int, list[Deal]]:
    groups = defaultdict(list)
    for weight, deal in deals:
        groups[weight].append(deal)
    return groups
