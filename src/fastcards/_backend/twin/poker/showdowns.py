"""Finds the winners of a showdown. Enumeration and sampling both end here."""

from collections.abc import MutableSequence, Sequence

from ...poker_types import GAMES, NO_LOW, Table, five_card_picks, share_index, split_share_index
from .evaluator import evaluate
from .games import low


def settle(
    table: Table,
    holes: Sequence[int],
    board: int,
    weight: int,
    shares: MutableSequence[int],
    *,
    with_flushes: bool,
) -> None:
    """Adds `weight` to the share of each winner."""
    game = GAMES[table.game]
    if game.is_omaha:
        values = [
            max(evaluate(five, with_flushes) for five in five_card_picks(game, hole, board))
            for hole in holes
        ]
        if table.is_hi_lo:
            _share_split_pot(values, [low(hole, board) for hole in holes], weight, shares)
            return
    else:
        values = [evaluate(hole | board, with_flushes, game.number) for hole in holes]
    best = max(values)
    winners = values.count(best)
    for player, value in enumerate(values):
        if value == best:
            shares[share_index(player, winners)] += weight


def _share_split_pot(
    highs: list[int], lows: list[int], weight: int, shares: MutableSequence[int]
) -> None:
    """Without a low, the high hands win both halves."""
    high_winners = _winners_with_each(highs)
    low_winners = high_winners if max(lows) == NO_LOW else _winners_with_each(lows)
    for player, winners in enumerate(zip(high_winners, low_winners, strict=True)):
        shares[split_share_index(player, *winners)] += weight


def _winners_with_each(values: list[int]) -> list[int]:
    """For each winner, how many winners there are; for the others, 0."""
    best = max(values)
    return [values.count(best) if value == best else 0 for value in values]
