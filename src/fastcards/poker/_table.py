"""Checks that a hold'em deal is possible, and takes the known cards out of the ranges."""

from collections.abc import Sequence

from .._backend.constants import STANDARD
from .._backend.poker_types import BOARD_CARDS, HOLE_CARDS, Player, Table
from .._support.errors import BadValueError, ImpossibleDealError
from ._checks import check_standard, join_distinct

_MAX_SEARCH_STEPS = 1_000_000
"""The hands that the search for one legal deal may try."""


def set_table(player_count: int, board: int, dead: int) -> Table:
    seen = join_distinct(board, dead)
    check_standard(seen)
    if board.bit_count() > BOARD_CARDS:
        raise BadValueError(f"a board has at most {BOARD_CARDS} cards, not {board.bit_count()}")
    table = Table(player_count, board, deck=STANDARD & ~seen)
    if table.deck.bit_count() < HOLE_CARDS * player_count + table.cards_to_come:
        raise ImpossibleDealError(f"{dead.bit_count()} dead cards leave too few to deal")
    return table


def remove_blocked_hands(table: Table, players: Sequence[Player]) -> list[Player]:
    """The players, without the hands that need a board card, a dead card or a known hole card."""
    seen = STANDARD & ~table.deck
    for player in players:
        if player.is_known:
            seen = join_distinct(seen, player.range[0])

    remaining = []
    for number, player in enumerate(players, 1):
        if player.is_random or player.is_known:
            remaining.append(player)
            continue
        live_hands = [hole for hole in player.range if not hole & seen]
        if not live_hands:
            raise ImpossibleDealError(f"the known cards block all of player {number}'s range")
        remaining.append(Player(live_hands))
    return remaining


def check_some_deal_is_legal(players: Sequence[Player]) -> None:
    # The search meets a dead end soonest if it starts with the narrowest range.
    ranges = sorted((player.range for player in players if not player.is_random), key=len)
    cards_in_ranges = 0
    for hands in ranges:
        for hole in hands:
            cards_in_ranges |= hole
    if cards_in_ranges.bit_count() < HOLE_CARDS * len(ranges) or not _may_be_dealt(ranges):
        raise ImpossibleDealError("the ranges block each other, and leave no legal deal")


def _may_be_dealt(ranges: list[Sequence[int]]) -> bool:
    """Searches for one legal deal. A search that runs too long says yes: sampling has a limit."""
    dead_ends: set[int] = set()
    steps_left = _MAX_SEARCH_STEPS

    def can_finish(taken: int, players_dealt: int) -> bool:
        nonlocal steps_left
        if players_dealt == len(ranges):
            return True
        hands = ranges[players_dealt]
        steps_left -= len(hands)
        if steps_left < 0:
            return True
        for hole in hands:
            if hole & taken or (hole | taken) in dead_ends:
                continue
            if can_finish(hole | taken, players_dealt + 1):
                return True
            dead_ends.add(hole | taken)
        return False

    return can_finish(taken=0, players_dealt=0)
