"""Equity: checks the question, and chooses among a sweep, enumeration and sampling."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from typing import Any

from .._core.backend.shortcuts import shortcut_with
from .._core.cards.collection import Cards
from .._core.cards.hand import hand_of, mask_of
from .._core.random.rng import RngLike, check_rng, reserve_rows
from .._core.support import parallel
from .._core.support.checks import checked_int, short_repr
from .._core.support.errors import BadTypeError, BadValueError, BudgetError, CannotCountError
from ._backend import poker_core
from ._backend.frozen import ATTEMPTS_PER_ROW, DEFAULT_TRIALS, TRIALS_PER_ROW
from ._backend.records import (
    FLOP_CARDS,
    GAMES,
    HOLE_CARDS,
    Player,
    SampleProgress,
    Table,
    new_shares,
)
from ._matchups import enumerate_showdowns, is_surely_small, list_matchups
from ._multiway import multiway_equity
from ._ranges import Range, list_players, read_player
from ._result import WHOLE_POT, Equity, ShowdownCounts, packed_prizes
from ._sweep import sweep_equity
from ._table import check_some_deal_is_legal, count_hole_cards, remove_blocked_hands, set_table
from ._values import game_with_a_board

MAX_TRIALS = 10**12


# Pickles made by release 1.0 name this function by this module, so it must stay reachable here.
@shortcut_with(
    {game.name: game.number for game in GAMES if game.has_equity},
    tuple(game.deck for game in GAMES),
    parallel.MAX_THREADS,
    Equity,
    tuple(field.name for field in fields(Equity)),
    packed_prizes,
    WHOLE_POT,
)
def equity(
    players: Iterable[Range | Cards],
    board: Cards = "",
    dead: Cards = "",
    *,
    game: str = "holdem",
    exact: bool | None = None,
    trials: int | None = None,
    rng: RngLike = None,
    threads: int | None = None,
) -> Equity:
    """Each player's share of the pot. A player is hole cards, "random" or a range.

    With `trials` or `exact=False`, it samples. With `exact=True`, it never does. Otherwise the
    answer is exact if the work is within fixed limits, and from a million trials if not.
    """
    given = list_players(players, "equity")
    rules = game_with_a_board(game, "equity")
    if trials is not None:
        trials = checked_int(trials, "trials", 1, MAX_TRIALS)
    _check_exact(exact, trials)
    threads = parallel.check_threads(threads)
    check_rng(rng)
    seated = [read_player(player, rules) for player in given]
    names = list(map(_name_of, given, seated))
    hole_cards = count_hole_cards(rules, seated)
    table = set_table(len(seated), mask_of(board), mask_of(dead), rules, hole_cards)
    ranges = [player for player in seated if len(player.range) > 1]
    seated = remove_blocked_hands(table, seated)
    if len(ranges) > 1:
        check_some_deal_is_legal(seated)

    if trials is None and exact is not False:
        result = _exact_equity(table, seated, names, threads, insist=bool(exact))
        if result is not None:
            return result
        if exact:
            raise CannotCountError(
                "the work for an exact answer is past the limit: narrow the ranges, give more of "
                "the board, or leave out exact=True to sample"
            )
    showdowns = sample_showdowns(table, seated, trials or DEFAULT_TRIALS, rng, threads)
    return showdowns.result(names, exact=False)


def _check_exact(exact: Any, trials: int | None) -> None:
    if exact is not None and not isinstance(exact, bool):
        raise BadTypeError(f"exact must be True, False or None, not {short_repr(exact)}")
    if exact and trials is not None:
        raise BadValueError("exact=True never samples, so it takes no trials")


def _exact_equity(
    table: Table,
    players: Sequence[Player],
    names: Sequence[str],
    threads: int | None,
    *,
    insist: bool,
) -> Equity | None:
    """The exact answer by the quickest method, or None if the work is past the limits.

    A sweep's work grows with the boards, and that of enumeration with the matchups. So from the
    flop on a sweep is quicker, unless there is only one matchup. Two sweeps are tried only if the
    caller insists, since they can take seconds: that of three or more players, unless enumeration
    would have answered too, and that of two before the flop.
    """
    can_sweep = len(players) == 2 and table.hole_cards == HOLE_CARDS
    has_flop = table.board.bit_count() >= FLOP_CARDS
    if can_sweep and has_flop and not all(player.is_known for player in players):
        return sweep_equity(table, players, names, threads)
    several_ranges = sum(not player.is_known for player in players) > 1
    can_sweep_several = has_flop and several_ranges and table.hole_cards == HOLE_CARDS
    if can_sweep_several and (insist or is_surely_small(table, players)):
        result = multiway_equity(table, players, names, threads)
        if result is not None:
            return result
    matchups = list_matchups(table, players)
    if matchups is not None:
        return enumerate_showdowns(table, matchups, threads).result(names, exact=True)
    if can_sweep and insist:
        return sweep_equity(table, players, names, threads)
    return None


def _name_of(given: Range | Cards, player: Player) -> str:
    """Text names a player as it was typed, but for spacing."""
    if isinstance(given, str):
        return " ".join(given.split())
    if isinstance(given, Range):
        return given._short_text() or f"{len(given):,} hands"
    return str(hand_of(player.range[0]))


# Sampling -----------------------------------------------------------------------------------------
# It reserves rows of the generator, and shares them among threads.


_NS_PER_SAMPLED_EVALUATION = 1
"""The rough cost in C of dealing and valuing a hand, for sharing out the work."""


def sample_showdowns(
    table: Table, players: Sequence[Player], trials: int, rng: RngLike, threads: int | None
) -> ShowdownCounts:
    rows = (trials + TRIALS_PER_ROW - 1) // TRIALS_PER_ROW
    reserved = reserve_rows(rng, rows)
    showdowns = ShowdownCounts(table)
    draws = [player.draws() for player in players]

    def work(first_row: int, end_row: int) -> Iterator[None]:
        shares = new_shares(table.is_hi_lo)
        progress = SampleProgress(next_trial=first_row * TRIALS_PER_ROW)
        stop = min(end_row * TRIALS_PER_ROW, trials)
        while progress.next_trial < stop:
            progress = poker_core.sample(table, draws, reserved, progress, stop, shares)
            if progress.out_of_attempts:
                raise BudgetError(
                    "the ranges block each other too much to sample: fewer than 1 deal in "
                    f"{ATTEMPTS_PER_ROW // TRIALS_PER_ROW:,} is legal"
                )
            yield  # Here the work can be stopped.
        showdowns.add(shares)

    trial_ns = len(players) * table.picks_per_hand * _NS_PER_SAMPLED_EVALUATION
    parallel.run(work, rows, TRIALS_PER_ROW * trial_ns, threads)
    return showdowns
