"""Exact showdowns for two players, board by board. docs/internals/poker-sweep.md has the method."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, groupby, islice
from typing import Any

from ..poker_types import SUIT_FIELD, SUIT_SHIFTS, Table
from ..sweep_types import COUNTS_PER_HAND, Sweep
from .poker.games import evaluate_game

_WINS, _TIES, _TOTAL = range(COUNTS_PER_HAND)


def sweep(request: Sweep, start: int, stop: int, counts: Any) -> None:
    """Writes each hand's counts over the ways to finish the board from number `start` to `stop`.

    A showdown counts as the weight of the opponent's hand.
    """
    table = request.table
    hands = request.hands.tolist()
    opposing = request.range.tolist()
    weight_of = dict.fromkeys(hands, 0)
    for hole, weight in zip(opposing, request.weights or [1] * len(opposing), strict=True):
        if not hole & ~table.deck:
            weight_of[hole] = weight

    counts_of = {hole: [0] * COUNTS_PER_HAND for hole in hands}
    for board in _finished_boards(table, start, stop):
        if copies := _copies_of_board(board, request.suit_groups):
            live = {hole: copies * weight for hole, weight in weight_of.items() if not hole & board}
            _sweep_board(table.game, board, live, counts_of)
    for at, count in enumerate(count for hole in hands for count in counts_of[hole]):
        counts[at] = count


def sweep_boards(request: Sweep, boards: Any, finishes: int, counts: Any) -> None:
    """As `sweep`, but each hand has a board of its own, with `finishes` ways to finish it.

    The table's deck still holds the boards' cards. Neighbours with the same board share one sweep.
    """
    first = 0
    for board, neighbours in groupby(boards.tolist()):
        end = first + len(list(neighbours))
        table = request.table._replace(board=board, deck=request.table.deck & ~board)
        shared = request._replace(table=table, hands=request.hands[first:end])
        sweep(shared, 0, finishes, counts[first * COUNTS_PER_HAND : end * COUNTS_PER_HAND])
        first = end


def _finished_boards(table: Table, start: int, stop: int) -> Iterator[int]:
    cards = [1 << code for code in range(table.deck.bit_length()) if table.deck >> code & 1]
    for finish in islice(combinations(cards, table.cards_to_come), start, stop):
        yield table.board | sum(finish)


def _copies_of_board(board: int, suit_groups: tuple[int, ...]) -> int:
    """How many boards this one stands for; 0 if another stands for it."""
    orders = orders_alike = 1
    earlier_in: dict[int, list[int]] = defaultdict(list)
    for shift, group in zip(SUIT_SHIFTS, suit_groups, strict=True):
        ranks = (board >> shift) & SUIT_FIELD
        members = earlier_in[group]
        if members and ranks > members[-1]:
            return 0
        members.append(ranks)
        orders *= len(members)
        orders_alike *= members.count(ranks)
    return orders // orders_alike


def _sweep_board(
    game: int, board: int, weight_of: dict[int, int], counts_of: dict[int, list[int]]
) -> None:
    levels = defaultdict(list)
    for hole in weight_of:
        levels[evaluate_game(game, hole, board)].append(hole)

    # The weight of the opponent's hands passed so far: in all, and of those that hold each card.
    passed = 0
    with_card: dict[int, int] = defaultdict(int)

    def passed_without(hole: int) -> int:
        """Once the hand itself is passed, this takes it away twice."""
        low_card = hole & -hole
        return passed - with_card[low_card] - with_card[hole ^ low_card]

    for _, level in sorted(levels.items()):
        weaker = {hole: passed_without(hole) for hole in level if hole in counts_of}
        for hole in level:
            weight, low_card = weight_of[hole], hole & -hole
            passed += weight
            with_card[low_card] += weight
            with_card[hole ^ low_card] += weight
        for hole, wins in weaker.items():
            counts_of[hole][_WINS] += wins
            counts_of[hole][_TIES] += passed_without(hole) + weight_of[hole] - wins
    for hole, counts in counts_of.items():
        if hole in weight_of:
            counts[_TOTAL] += passed_without(hole) + weight_of[hole]
