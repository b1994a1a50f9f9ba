"""Poker values and hold'em showdowns; csrc/poker/poker.h gives the contracts."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import comb
from typing import Any

from ..constants import ATTEMPTS_PER_ROW, EACH_SUIT, MAX_PLAYERS, STANDARD
from ..stream import TRIALS_PER_BATCH, TRIALS_PER_ROW
from .chacha import ROW_WORDS
from .hand import masks_in
from .rng import Rows
from .words import add_places, below, deposit

Table = tuple[int, int, int]
"""The number of players, the board, and the cards that are neither on it nor dead."""


def _top(ranks: int, count: int) -> int:
    while ranks.bit_count() > count:
        ranks &= ranks - 1
    return ranks


def _straight_top(ranks: int) -> int:
    tops = ranks | ranks >> 13 & 2
    return _top(tops & tops << 1 & tops << 2 & tops << 3 & tops << 4, 1)


def _pack(category: int, major: int, minor: int) -> int:
    return category << 26 | major << 11 | minor >> 2


@lru_cache(maxsize=1 << 16)
def _by_ranks(held: int, twice: int, thrice: int, four_times: int) -> int:
    if four_times:
        return _pack(7, four_times, _top(held ^ four_times, 1))
    if thrice and twice.bit_count() > 1:
        return _pack(6, major := _top(thrice, 1), _top(twice ^ major, 1))
    if top := _straight_top(held):
        return _pack(4, 0, top)
    if thrice:
        return _pack(3, thrice, _top(held ^ thrice, 2))
    pairs = (major := _top(twice, 2)).bit_count()
    return _pack(pairs, major, _top(held ^ major, 5 - 2 * pairs))


def _evaluate(hand: int, flushes: bool = True) -> int:
    c, d, h, s = suits = hand & 0xFFFF, hand >> 16 & 0xFFFF, hand >> 32 & 0xFFFF, hand >> 48
    for suit in suits if flushes else ():
        if suit.bit_count() > 4:
            top = _straight_top(suit)
            return _pack(8, 0, top) if top else _pack(5, 0, _top(suit, 5))
    cd, hs, c_or_d, h_or_s = c & d, h & s, c | d, h | s
    return _by_ranks(c_or_d | h_or_s, cd | hs | c_or_d & h_or_s, cd & h_or_s | hs & c_or_d, cd & hs)


def value(hand: int) -> int:
    """The value of five to seven standard cards, or -1."""
    return _evaluate(hand) if 5 <= hand.bit_count() <= 7 and not hand & ~STANDARD else -1


def values(hands: Any, out: Any) -> bool:
    """Returns whether every hand had a value."""
    view = memoryview(out).cast("B").cast("i")
    for at, hand in enumerate(masks_in(hands)):
        view[at] = value(hand)
    return -1 not in view


def _settle(holes: Sequence[int], board: int, flushes: bool, weight: int, shares: Any) -> None:
    ranking = [_evaluate(hole | board, flushes) for hole in holes]
    best = max(ranking)
    others = ranking.count(best) - 1
    for player, hand_value in enumerate(ranking):
        if hand_value == best:
            shares[player * MAX_PLAYERS + others] += weight


def _classes(pool: int, count: int, highest: int = 14) -> Iterator[tuple[int, int]]:
    """One pick of `count` cards for each multiset of ranks, and how many picks have those ranks."""
    if count == 0:
        yield 0, 1
    for rank in range(highest, 1, -1) if count else ():
        cards = pool & EACH_SUIT << rank
        for taken in range(1, min(count, cards.bit_count()) + 1):
            picked, ways = _top(cards, taken), comb(cards.bit_count(), taken)
            for rest, weight in _classes(pool, count - taken, rank - 1):
                yield picked | rest, ways * weight


def _enumerate_one(table: Table, holes: Sequence[int], weight: int, shares: Any) -> None:
    _, board, deck = table
    pool, missing = deck & ~sum(holes), 5 - board.bit_count()
    for cards, ways in _classes(pool, missing):
        _settle(holes, board | cards, False, weight * ways, shares)
    for suit in (0x7FFC << shift for shift in (0, 16, 32, 48)):
        fewest = 5 - max(((hole | board) & suit).bit_count() for hole in holes)
        for count in range(max(fewest, 0), missing + 1):
            others = list(_classes(pool & ~suit, missing - count))
            for suited, _ in _classes(pool & suit, count):
                for cards, ways in others:
                    _settle(holes, board | suited | cards, False, -weight * ways, shares)
                    _settle(holes, board | suited | cards, True, weight * ways, shares)


def enumerate_boards(table: Table, holes: list[int], weights: list[int], shares: Any) -> None:
    """Adds every board of each matchup, whose hole cards lie end to end in `holes`."""
    players = table[0]
    for m, weight in enumerate(weights):
        _enumerate_one(table, holes[m * players : (m + 1) * players], weight, shares)


def _draw_ranges(words: Iterator[int], ranges: list[list[int]]) -> list[tuple[int, ...]]:
    """A batch of hole cards, without those that clash."""
    columns = [
        [holes[below(words, len(holes))] for _ in range(TRIALS_PER_BATCH)]
        if len(holes) > 1
        else [sum(holes)] * TRIALS_PER_BATCH
        for holes in ranges
    ]
    cards = 2 * sum(map(bool, ranges))
    return [held for held in zip(*columns, strict=True) if sum(held).bit_count() == cards]


def _draw_cards(words: Iterator[int], count: int, pools: list[int]) -> list[int]:
    size = pools[0].bit_count()
    drawn = [deposit(add_places(words, 0, size - count + 1, size), pool) for pool in pools]
    pools[:] = map(int.__xor__, pools, drawn)
    return drawn


def sample(
    table: Table, ranges: list[list[int]], rows: Rows, start: int, stop: int, shares: Any
) -> int:
    """Runs trials from `start` towards `stop`. Returns how far it got, or -1 if over budget."""
    (_, known, deck), (key, first) = table, rows
    words = key.row_words(ROW_WORDS, first + start // TRIALS_PER_ROW)
    stop = min(stop, start + TRIALS_PER_ROW)
    for _ in range(ATTEMPTS_PER_ROW // TRIALS_PER_BATCH):
        if not (batch := _draw_ranges(words, ranges)[: stop - start]):
            continue
        pools = [deck & ~sum(held) for held in batch]
        boards = _draw_cards(words, 5 - known.bit_count(), pools)
        columns = [
            column if holes else _draw_cards(words, 2, pools)
            for holes, column in zip(ranges, zip(*batch, strict=True), strict=True)
        ]
        for board, *held in zip(boards, *columns, strict=True):
            _settle(held, known | board, True, 1, shares)
        if (start := start + len(batch)) == stop:
            return stop
    return -1
