"""Exact showdowns for two players, board by board. docs/internals/poker-sweep.md has the method."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations, permutations
from math import comb
from operator import add, mul
from typing import NamedTuple

from .._core.backend.constants import SUIT_SHIFTS
from .._core.backend.lock import Lock
from .._core.cards.hand import hand_of
from .._core.support import parallel
from .._core.support.errors import BadValueError
from ._backend import poker_core
from ._backend.records import (
    COUNTS_PER_HAND,
    DISTINCT_SUITS,
    FLOP_CARDS,
    GAMES,
    HOLE_CARDS,
    SUIT_FIELD,
    Game,
    Player,
    Sweep,
    Table,
    new_shares,
    share_index,
)
from ._matchups import LegalDeals
from ._result import Equity
from ._values import game_named

# Rough costs in C, for sharing out the work. A slice ends with some Python work for each hand, so
# they are understated, to give slices of about ten milliseconds.
_NS_PER_BOARD = 10
_NS_PER_HAND = 1

_SWEPT_HANDS_PER_MATCHUP = 30_000
"""Before the flop, playing out a matchup costs about as much as sweeping so many hands."""
_NS_PER_PREFLOP_MATCHUP = 300_000

Renaming = tuple[int, ...]
"""For each suit, the suit that it becomes."""


class Showdowns(NamedTuple):
    """A count for each hand. A showdown counts as the weight of the opponent's hand."""

    wins: Sequence[int]
    ties: Sequence[int]
    totals: Sequence[int]


def two_card_game(name: str, caller: str) -> Game:
    game = game_named(name)
    if game.hole_counts != (HOLE_CARDS,):
        raise BadValueError(f"{caller} is for holdem and short_deck, not {game.name}")
    return game


@cache
def every_hand(game: int) -> array[int]:
    """The masks of all the two-card hands of a game, in ascending order."""
    cards = [card._bit for card in hand_of(GAMES[game].deck)]
    return array("Q", sorted(map(sum, combinations(cards, HOLE_CARDS))))


def live_hands(table: Table, player: Player) -> list[int]:
    """The player's hands that need no board card and no dead card."""
    hands = every_hand(table.game) if player.is_random else player.range
    seen = ~table.deck
    return [hole for hole in hands if not hole & seen]


def sweep_against(table: Table, hands: object, opponent: Player) -> Sweep:
    opposing = every_hand(table.game) if opponent.is_random else array("Q", opponent.range)
    return Sweep(table, hands, opposing, array("q", opponent.weights))


def board_ns(hand_count: int) -> int:
    """What one finished board costs."""
    return _NS_PER_BOARD + _NS_PER_HAND * hand_count


def sweep_equity(
    table: Table, players: Sequence[Player], names: Sequence[str], threads: int | None
) -> Equity:
    """The equity of two players, from the showdowns of each hand of the narrower range."""
    first, second = players
    swapped = not second.is_random and (first.is_random or len(second.range) < len(first.range))
    player, opponent = (second, first) if swapped else (first, second)
    hands = live_hands(table, player)
    by_hand = count_showdowns(table, hands, opponent, threads)
    wins, ties, total = [
        sum(map(mul, counts, player.weights) if player.weights else counts) for counts in by_hand
    ]
    losses = total - wins - ties
    if swapped:
        wins, losses = losses, wins
    equities = (2 * wins + ties) / (2 * total), (2 * losses + ties) / (2 * total)
    if first.weights or second.weights:
        unit = max(first.weights, default=1) * max(second.weights, default=1)
        wins, losses, ties, total = wins / unit, losses / unit, ties / unit, total / unit
    return Equity(
        tuple(names), equities, (wins, losses), (ties, ties), total, exact=True, stderr=0.0
    )


def count_showdowns(
    table: Table, hands: Sequence[int], opponent: Player, threads: int | None
) -> Showdowns:
    """Plays each hand against the opponent's range, on every way to finish the board."""
    if table.board.bit_count() >= FLOP_CARDS:
        return _run(sweep_against(table, array("Q", hands), opponent), 1, threads)

    # One board stands for all its renamings. So a hand's counts are right only as an average over
    # the renamings of the hand, all of which must take part.
    groups = group_suits(table, opponent)
    renamings = _renamings_within(groups)
    families = [{_rename(hole, renaming) for renaming in renamings} for hole in hands]
    relatives = array("Q", set().union(*families))
    request = sweep_against(table, relatives, opponent)._replace(suit_groups=groups)

    examples = {min(family) for family in families}
    swept_boards = comb(table.deck.bit_count(), table.cards_to_come) // len(renamings)
    swept_hands = swept_boards * len({*relatives, *request.range})
    if len(examples) * len(request.range) * _SWEPT_HANDS_PER_MATCHUP < swept_hands:
        counts_of = _play_matchups(table, list(examples), opponent, threads)
        return Showdowns(*zip(*[counts_of[min(family)] for family in families], strict=True))

    averages = []
    for counts in _run(request, len(renamings), threads):
        count_of = dict(zip(relatives, counts, strict=True))
        averages.append([sum(count_of[hole] for hole in each) // len(each) for each in families])
    return Showdowns(*averages)


def _play_matchups(
    table: Table, hands: list[int], opponent: Player, threads: int | None
) -> dict[int, tuple[int, int, int]]:
    """The wins, ties and total of each hand by enumeration, which suits a narrow opponent."""
    opposing = live_hands(table, opponent)
    weight_of = dict(zip(opponent.range, opponent.weights, strict=False))  # There may be none.
    weights = {1: weight_of} if weight_of else {}
    counts_of = {}

    def work(start: int, stop: int) -> None:
        for hole in hands[start:stop]:
            shares = new_shares()
            matchups = LegalDeals(table, [[hole], opposing]).matchups(weights)
            poker_core.enumerate_boards(table, matchups, shares)
            wins, ties = shares[share_index(0, 1)], shares[share_index(0, 2)]
            counts_of[hole] = wins, ties, wins + ties + shares[share_index(1, 1)]

    parallel.run(work, len(hands), _NS_PER_PREFLOP_MATCHUP * len(opposing), threads)
    return counts_of


def _run(request: Sweep, boards_per_swept_board: int, threads: int | None) -> Showdowns:
    """Shares the boards among threads. The sums are integers, so their order does not matter."""
    sums: Sequence[int] = ()
    lock = Lock()

    def work(start: int, stop: int) -> None:
        nonlocal sums
        counts = array("q", [0]) * (COUNTS_PER_HAND * len(request.hands))
        poker_core.sweep(request, start, stop, counts)
        with lock:
            sums = list(map(add, sums, counts)) if sums else counts

    boards = comb(request.table.deck.bit_count(), request.table.cards_to_come)
    cost = board_ns(max(len(request.hands), len(request.range))) / boards_per_swept_board
    parallel.run(work, boards, cost, threads)
    return Showdowns(*[sums[field::COUNTS_PER_HAND] for field in range(COUNTS_PER_HAND)])


def group_suits(table: Table, opponent: Player) -> tuple[int, ...]:
    """For each suit, the first that it can be exchanged with, leaving table and range the same."""
    hands = array("Q", opponent.range).tobytes()  # Bytes are quick to hash.
    return _group_suits(table.board, table.deck, hands, tuple(opponent.weights))


@lru_cache(maxsize=16)
def _group_suits(board: int, deck: int, hands: bytes, weights: tuple[int, ...]) -> tuple[int, ...]:
    holes = array("Q", hands)
    weighted = zip(holes, weights or [1] * len(holes), strict=True)
    weight_of = {hole: weight for hole, weight in weighted if not hole & ~deck}

    def can_exchange(suit: int, other: int) -> bool:
        exchange = tuple({suit: other, other: suit}.get(each, each) for each in DISTINCT_SUITS)
        if any(_rename(cards, exchange) != cards for cards in (board, deck)):
            return False
        return weight_of == {_rename(hole, exchange): weight for hole, weight in weight_of.items()}

    return tuple(
        next((other for other in range(suit) if can_exchange(suit, other)), suit)
        for suit in DISTINCT_SUITS
    )


def _renamings_within(groups: tuple[int, ...]) -> list[Renaming]:
    return [
        renaming
        for renaming in permutations(DISTINCT_SUITS)
        if tuple(groups[suit] for suit in renaming) == groups
    ]


def _rename(mask: int, renaming: Renaming) -> int:
    renamed = 0
    for shift, suit in zip(SUIT_SHIFTS, renaming, strict=True):
        renamed |= ((mask >> shift) & SUIT_FIELD) << SUIT_SHIFTS[suit]
    return renamed
