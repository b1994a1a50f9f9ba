"""Exact showdowns: all boards by their ranks alone, then a correction for those with a flush."""

from collections.abc import Iterator, MutableSequence, Sequence
from math import comb

from ...constants import EACH_SUIT
from ...poker_types import (
    ACE,
    GAMES,
    HAND_CARDS,
    HOLE_CARDS,
    SUIT_FIELD,
    SUIT_SHIFTS,
    TWO,
    Matchup,
    Table,
)
from .evaluator import highest
from .showdowns import settle


def rank_classes(pool: int, count: int, top_rank: int = ACE) -> Iterator[tuple[int, int]]:
    """Yields (cards, weight): a pick of `count` cards, and how many picks have the same ranks."""
    if count == 0:
        yield 0, 1
        return
    for rank in range(top_rank, TWO - 1, -1):
        of_rank = pool & (EACH_SUIT << rank)
        available = of_rank.bit_count()
        for taken in range(1, min(count, available) + 1):
            cards = highest(of_rank, taken)
            ways = comb(available, taken)
            for lower_cards, lower_ways in rank_classes(pool, count - taken, rank - 1):
                yield cards | lower_cards, ways * lower_ways


def flush_classes(table: Table, holes: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Yields (cards, weight) for the ways to finish the board that give someone a flush.

    A flush needs three board cards of its suit, so no board comes up under two suits.
    """
    pool = table.deck & ~sum(holes)
    to_come = table.cards_to_come
    for shift in SUIT_SHIFTS:
        suit = SUIT_FIELD << shift
        from_hole = min(max((hole & suit).bit_count() for hole in holes), HOLE_CARDS)
        if from_hole < HOLE_CARDS and GAMES[table.game].is_omaha:
            continue
        longest = from_hole + (table.board & suit).bit_count()
        short_of_flush = max(HAND_CARDS - longest, 0)
        for suited in range(short_of_flush, to_come + 1):
            offsuit = list(rank_classes(pool & ~suit, to_come - suited))
            # Within one suit, each class is a single pick, of weight 1.
            for suited_cards, _ in rank_classes(pool & suit, suited):
                for offsuit_cards, ways in offsuit:
                    yield suited_cards | offsuit_cards, ways


def enumerate_boards(
    table: Table, matchups: Sequence[Matchup], shares: MutableSequence[int]
) -> None:
    """Adds each matchup's weight to `shares`, for every way to finish the board."""
    board = table.board
    for holes, weight in matchups:
        for cards, ways in rank_classes(table.deck & ~sum(holes), table.cards_to_come):
            settle(table, holes, board | cards, weight * ways, shares, with_flushes=False)
        for cards, ways in flush_classes(table, holes):
            # Take back what the first pass gave for these boards, then give the true result.
            settle(table, holes, board | cards, -weight * ways, shares, with_flushes=False)
            settle(table, holes, board | cards, weight * ways, shares, with_flushes=True)
