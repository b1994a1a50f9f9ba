"""Exact equities for arrays of situations, each of which is hole cards and a board."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from math import comb
from typing import TYPE_CHECKING, Any

from .._core.cards import arrays
from .._core.cards.arrays import MASK, Masks, np
from .._core.cards.collection import Cards
from .._core.cards.hand import hand_of
from .._core.support import parallel
from .._core.support.errors import BadValueError, CardsError
from ._backend import poker_core
from ._backend.records import (
    BOARD_CARDS,
    COUNTS_PER_HAND,
    FLOP_CARDS,
    HOLE_CARDS,
    SUIT_BITS,
    Game,
    Player,
    Table,
)
from ._sweep import board_ns, count_showdowns, group_suits, sweep_against
from ._table import check_in_deck, join_distinct, set_table
from ._values import masks_of

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


def equities_of(
    holes: ArrayLike | Cards,
    boards: ArrayLike | Cards,
    opponent: Player,
    dead: int,
    game: Game,
    threads: int | None,
) -> NDArray[np.float64]:
    hole_array, board_array = _broadcast(masks_of(holes), masks_of(boards))
    shape = hole_array.shape
    table = set_table(player_count=2, board=0, dead=dead, game=game)
    suit_groups = group_suits(table, opponent)

    # These are copies, so no other thread can change them once they are checked.
    all_holes = arrays.allocate((hole_array.size,), MASK)
    all_boards = arrays.allocate((hole_array.size,), MASK)
    runs = zip(arrays.blocks(hole_array, MASK), arrays.blocks(board_array, MASK), strict=True)
    for (start, hole_run), (_, board_run) in runs:
        rows = slice(start, start + len(hole_run))
        all_holes[rows], all_boards[rows] = hole_run, board_run
        _check_rows(all_holes[rows], all_boards[rows], dead, game, start, shape)
        _sort_suits(all_holes[rows], all_boards[rows], suit_groups)

    out = arrays.allocate((hole_array.size,), np.float64)
    board_sizes = np.bitwise_count(all_boards)
    for size in range(BOARD_CARDS + 1):
        chosen = np.flatnonzero(board_sizes == size)
        if len(chosen):
            chosen = chosen[np.argsort(all_boards[chosen])]
            solve = _before_the_flop if size < FLOP_CARDS else _from_the_flop_on
            out[chosen] = solve(table, all_holes[chosen], all_boards[chosen], opponent, threads)
    return out.reshape(shape)


def _broadcast(holes: NDArray[Any], boards: NDArray[Any]) -> Sequence[NDArray[Any]]:
    try:
        return np.broadcast_arrays(holes, boards)
    except ValueError:
        shapes = f"{holes.shape} and {boards.shape}"
        raise BadValueError(f"holes and boards have shapes that do not match: {shapes}") from None


def _check_rows(
    holes: Masks, boards: Masks, dead: int, game: Game, start: int, shape: tuple[int, ...]
) -> None:
    bad = (np.bitwise_count(holes) != HOLE_CARDS) | (np.bitwise_count(boards) > BOARD_CARDS)
    bad |= ((holes & boards) | ((holes | boards) & ~np.uint64(game.deck & ~dead))) != 0
    if not bad.any():
        return
    at = int(bad.argmax())
    hole, board = int(holes[at]), int(boards[at])
    try:
        check_in_deck(join_distinct(join_distinct(hole, board), dead), game)
        if board.bit_count() > BOARD_CARDS:
            raise BadValueError(f"a board has at most {BOARD_CARDS} cards, not {board.bit_count()}")
        raise BadValueError(f"a player has {HOLE_CARDS} hole cards, not {len(hand_of(hole))}")
    except CardsError as error:
        raise type(error)(f"{error}, {arrays.place(start + at, shape)}") from None


def _sort_suits(holes: Masks, boards: Masks, suit_groups: tuple[int, ...]) -> None:
    """Exchanges interchangeable suits, in place, so that boards that are alike become equal."""
    hole_suits, board_suits = arrays.suit_fields(holes), arrays.suit_fields(boards)
    columns = list((board_suits.astype(np.uint32) << SUIT_BITS | hole_suits).T)
    for suit, later in combinations(range(len(columns)), 2):
        if suit_groups[suit] == suit_groups[later]:
            pair = columns[suit], columns[later]
            columns[suit], columns[later] = np.maximum(*pair), np.minimum(*pair)
    both = np.stack(columns, axis=1)
    holes[:] = both.astype("<u2").view("<u8").ravel()
    boards[:] = (both >> SUIT_BITS).astype("<u2").view("<u8").ravel()


def _board_bounds(boards: Masks) -> NDArray[np.intp]:
    """Where each run of equal boards starts, and then where the last one ends."""
    changes = np.flatnonzero(boards[1:] != boards[:-1]) + 1
    return np.concatenate([[0], changes, [len(boards)]])


def _from_the_flop_on(
    table: Table, holes: Masks, boards: Masks, opponent: Player, threads: int | None
) -> NDArray[np.float64]:
    """The boards are sorted, and of one size. The threads share them out."""
    size = int(boards[0]).bit_count()
    finishes = comb(table.deck.bit_count() - size, BOARD_CARDS - size)
    bounds = _board_bounds(boards)
    request = sweep_against(table, None, opponent)
    out = np.empty(len(holes))

    def work(start: int, stop: int) -> None:
        rows = slice(bounds[start], bounds[stop])
        counts = np.empty((len(holes[rows]), COUNTS_PER_HAND), np.int64)
        for_these_rows = request._replace(hands=holes[rows])
        poker_core.sweep_boards(for_these_rows, boards[rows], finishes, counts.reshape(-1))
        out[rows] = _shares_of_the_pot(*counts.T)

    board_count = len(bounds) - 1
    hands_per_board = max(len(request.range), len(holes) // board_count)
    parallel.run(work, board_count, finishes * board_ns(hands_per_board), threads)
    return out


def _before_the_flop(
    table: Table, holes: Masks, boards: Masks, opponent: Player, threads: int | None
) -> NDArray[np.float64]:
    """The boards are sorted. Each is so much work that the threads share its finishes."""
    bounds = _board_bounds(boards)
    out = np.empty(len(holes))
    for rows in map(slice, bounds[:-1], bounds[1:]):
        board = int(boards[rows.start])
        hands, hand_of_row = np.unique(holes[rows], return_inverse=True)
        this_table = table._replace(board=board, deck=table.deck & ~board)
        counts = count_showdowns(this_table, hands.tolist(), opponent, threads)
        out[rows] = _shares_of_the_pot(*np.array(counts))[hand_of_row]
    return out


def _shares_of_the_pot(wins: Any, ties: Any, totals: Any) -> Any:
    """NaN where there is no showdown."""
    with np.errstate(invalid="ignore"):
        return (2 * wins + ties) / (2 * totals)
