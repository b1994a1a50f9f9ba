"""Outs: the next cards that put each player alone in the lead."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from itertools import compress
from operator import gt

from .._core.cards.collection import Cards
from .._core.cards.hand import Hand, hand_of, mask_of
from .._core.support.errors import BadValueError
from ._backend import poker_core
from ._backend.records import BOARD_CARDS, FLOP_CARDS, NO_LOW, Table
from ._ranges import list_players, read_player
from ._table import count_hole_cards, remove_blocked_hands, set_table
from ._values import game_with_a_board


def outs(
    players: Iterable[Cards], board: Cards, *, dead: Cards = "", game: str = "holdem"
) -> tuple[Hand, ...]:
    """For each player, the cards that would leave them alone in the lead if dealt next.

    In hi-lo, that is to lead for the whole pot.
    """
    rules = game_with_a_board(game, "board")
    seated = [read_player(player, rules) for player in list_players(players, "outs")]
    if not all(player.is_known for player in seated):
        raise BadValueError(
            "outs are for exact hole cards; for a range or a random hand, use equity"
        )
    hole_cards = count_hole_cards(rules, seated)
    table = set_table(len(seated), mask_of(board), mask_of(dead), rules, hole_cards)
    if not FLOP_CARDS <= (size := table.board.bit_count()) < BOARD_CARDS:
        raise BadValueError(f"outs need a flop or a turn, which is 3 or 4 cards; not {size}")
    holes = [player.range[0] for player in remove_blocked_hands(table, seated)]

    cards = [1 << code for code in hand_of(table.deck & ~sum(holes)).codes()]
    boards = array("Q", [table.board | card for card in cards])
    leads = _sole_leads(cards, [_values(table, hole, boards) for hole in holes])
    if table.is_hi_lo:
        lows = [[poker_core.low(hole, board) for board in boards] for hole in holes]
        no_low = sum(compress(cards, [low == NO_LOW for low in map(max, *lows)]))
        leads = [
            high & (low | no_low) for high, low in zip(leads, _sole_leads(cards, lows), strict=True)
        ]
    return tuple(map(hand_of, leads))


def _values(table: Table, hole: int, boards: Sequence[int]) -> Sequence[int]:
    values = array("i", [0]) * len(boards)
    poker_core.values(table.game, array("Q", [hole]) * len(boards), boards, values)
    return values.tolist()


def _sole_leads(cards: list[int], values: Sequence[Sequence[int]]) -> list[int]:
    """For each player, the mask of the cards after which nobody else has as great a value."""
    leads = []
    for seat, own in enumerate(values):
        lead = sum(cards)
        for other in *values[:seat], *values[seat + 1 :]:
            lead &= sum(compress(cards, map(gt, own, other)))
        leads.append(lead)
    return leads
