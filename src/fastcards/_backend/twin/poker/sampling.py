"""Sampled showdowns. The order in which this takes a row's words is frozen: seeds depend on it."""

from bisect import bisect_right
from collections.abc import Iterator, MutableSequence, Sequence

from ...poker_types import Player, SampleProgress, Table
from ...stream import ATTEMPTS_PER_ROW, TRIALS_PER_BATCH, TRIALS_PER_ROW
from ..chacha import ROW_WORDS
from ..rng import Rows
from ..words import WORD_BITS, add_places, below, deposit
from .showdowns import settle

_CARDS_PER_WORD = 5


def _draw_by_weight(words: Iterator[int], bounds: list[int]) -> int:
    """The index of a hand. Each draw takes two words, the low half first."""
    while True:
        low, high = next(words), next(words)
        draw = high << WORD_BITS | low
        if draw < bounds[-1]:
            return bisect_right(bounds, draw)


def _draw_from_range(words: Iterator[int], player: Player) -> list[int]:
    """A player's hole cards for each attempt of a batch. A random player gets none yet."""
    hands = player.range
    if player.is_random:
        return [0] * TRIALS_PER_BATCH
    if player.is_known:
        return [hands[0]] * TRIALS_PER_BATCH
    bounds = player.draw_bounds()
    if bounds:
        return [hands[_draw_by_weight(words, bounds)] for _ in range(TRIALS_PER_BATCH)]
    return [hands[below(words, len(hands))] for _ in range(TRIALS_PER_BATCH)]


def _deal_from_ranges(
    words: Iterator[int], table: Table, players: Sequence[Player]
) -> list[tuple[int, ...]]:
    """Makes a batch of attempts to deal from the ranges, and returns the legal ones."""
    by_player = [_draw_from_range(words, player) for player in players]
    cards = table.hole_cards * sum(not player.is_random for player in players)
    # A card that is dealt twice carries in the sum, which leaves too few bits set.
    return [holes for holes in zip(*by_player, strict=True) if sum(holes).bit_count() == cards]


def _draw_from_pools(words: Iterator[int], count: int, pools: list[int]) -> list[int]:
    """Takes `count` random cards out of each pool. The pools all have the same size."""
    size = pools[0].bit_count()
    drawn = []
    for trial, pool in enumerate(pools):
        places = add_places(words, 0, size - count + 1, size)
        cards = deposit(places, pool)
        pools[trial] = pool ^ cards
        drawn.append(cards)
    return drawn


def _draw_hole_cards(words: Iterator[int], count: int, pools: list[int]) -> list[int]:
    """A random player's cards. One word cannot roll six dice, so a sixth card comes after."""
    drawn = _draw_from_pools(words, min(count, _CARDS_PER_WORD), pools)
    if count <= _CARDS_PER_WORD:
        return drawn
    rest = _draw_from_pools(words, count - _CARDS_PER_WORD, pools)
    return [first | last for first, last in zip(drawn, rest, strict=True)]


def _finish_deals(
    words: Iterator[int],
    table: Table,
    players: Sequence[Player],
    deals: list[tuple[int, ...]],
    shares: MutableSequence[int],
) -> None:
    """Deals the rest of each board, then the random players' cards, and settles the showdowns."""
    pools = [table.deck & ~sum(holes) for holes in deals]
    to_come = _draw_from_pools(words, table.cards_to_come, pools)
    by_player: list[Sequence[int]] = list(zip(*deals, strict=True))
    for seat, player in enumerate(players):
        if player.is_random:
            by_player[seat] = _draw_hole_cards(words, table.hole_cards, pools)
    for cards, holes in zip(to_come, zip(*by_player, strict=True), strict=True):
        settle(table, holes, table.board | cards, 1, shares, with_flushes=True)


def sample(
    table: Table,
    players: Sequence[Player],
    reserved: Rows,
    progress: SampleProgress,
    stop: int,
    shares: MutableSequence[int],
) -> SampleProgress:
    """Runs trials from `progress`, which begins a row, towards `stop`.

    It may return early, so that the caller can be interrupted: this core does after each row.
    """
    key, first_row = reserved
    start = progress.next_trial
    words = key.row_words(ROW_WORDS, first_row + start // TRIALS_PER_ROW)
    end = min(stop, start + TRIALS_PER_ROW)
    trials_left = end - start
    for _ in range(ATTEMPTS_PER_ROW // TRIALS_PER_BATCH):
        deals = _deal_from_ranges(words, table, players)[:trials_left]
        if deals:
            _finish_deals(words, table, players, deals, shares)
        trials_left -= len(deals)
        if trials_left == 0:
            return SampleProgress(next_trial=end, out_of_attempts=False)
    return SampleProgress(next_trial=start, out_of_attempts=True)
