"""Equity: checks the question, and chooses among a sweep, enumeration and sampling."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from .._backend.constants import MAX_PLAYERS
from .._backend.poker_types import GAMES, HOLE_CARDS, Game, Player, Table
from .._backend.stream import DEFAULT_TRIALS
from .._cards.collection import Cards, Collection
from .._cards.hand import hand_of, mask_of
from .._random.rng import RngLike, check_rng
from .._support import parallel
from .._support.checks import checked_int, short_repr
from .._support.errors import BadTypeError, BadValueError, CannotCountError
from ._enumeration import enumerate_showdowns, list_matchups
from ._games import game_named
from ._ranges import Range, read_player
from ._result import Equity
from ._sampling import sample_showdowns
from ._sweep import FLOP_CARDS, sweep_equity
from ._table import check_some_deal_is_legal, count_hole_cards, remove_blocked_hands, set_table

MAX_TRIALS = 10**12


# Pickles made by release 1.0 name this function by this module, so it must stay reachable here.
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
    if isinstance(players, str | Collection | Range) or not isinstance(players, Iterable):
        raise BadTypeError('players is a list, as in ["AhKh", "QQ+"]')
    rules = _game_with_equity(game)
    given = list(islice(players, MAX_PLAYERS + 1))
    if not 2 <= len(given) <= MAX_PLAYERS:
        raise BadValueError(f"equity takes from 2 to {MAX_PLAYERS} players")
    if trials is not None:
        trials = checked_int(trials, "trials", 1, MAX_TRIALS)
    _check_exact(exact, trials)
    threads = parallel.check_threads(threads)
    check_rng(rng)
    seated = [read_player(player, rules) for player in given]
    names = list(map(_name_of, given, seated))
    hole_cards = count_hole_cards(rules, seated)
    table = set_table(len(seated), mask_of(board), mask_of(dead), rules, hole_cards)
    seated = remove_blocked_hands(table, seated)
    check_some_deal_is_legal(seated)

    if trials is None and exact is not False:
        result = _exact_equity(table, seated, names, threads, however_long=bool(exact))
        if result is not None:
            return result
        if exact:
            raise CannotCountError(
                "the work for an exact answer is past the limit: narrow the ranges, give more of "
                "the board, or leave out exact=True to sample"
            )
    showdowns = sample_showdowns(table, seated, trials or DEFAULT_TRIALS, rng, threads)
    return showdowns.result(names, exact=False)


def _game_with_equity(name: str) -> Game:
    game = game_named(name)
    if not game.has_equity:
        choices = ", ".join(other.name for other in GAMES if other.has_equity)
        raise BadValueError(f"{game.name} has hand values but no equity; use one of {choices}")
    return game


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
    however_long: bool,
) -> Equity | None:
    """The exact answer by the quicker method, or None if the work is past the limits.

    A sweep's work grows with the boards, and that of enumeration with the matchups. So from the
    flop on a sweep is quicker, unless there is only one matchup. Before the flop it takes seconds.
    """
    can_sweep = len(players) == 2 and table.hole_cards == HOLE_CARDS
    has_flop = table.board.bit_count() >= FLOP_CARDS
    if can_sweep and has_flop and not all(player.is_known for player in players):
        return sweep_equity(table, players, names, threads)
    matchups = list_matchups(table, players)
    if matchups is not None:
        return enumerate_showdowns(table, matchups, threads).result(names, exact=True)
    if can_sweep and however_long:
        return sweep_equity(table, players, names, threads)
    return None


def _name_of(given: Range | Cards, player: Player) -> str:
    """Text names a player as it was typed, but for spacing."""
    if isinstance(given, str):
        return " ".join(given.split())
    if isinstance(given, Range):
        return str(given)
    return str(hand_of(player.range[0]))
