"""Hold'em equity: checks the question, and chooses between enumeration and sampling."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from .._backend.constants import MAX_PLAYERS
from .._backend.poker_types import Player
from .._backend.stream import DEFAULT_TRIALS
from .._cards.collection import Cards, Collection
from .._cards.hand import hand_of, mask_of
from .._random.rng import RngLike, check_rng
from .._support import parallel
from .._support.checks import checked_int
from .._support.errors import BadTypeError, BadValueError
from ._enumeration import enumerate_showdowns, list_matchups
from ._ranges import read_player
from ._result import Equity
from ._sampling import sample_showdowns
from ._table import check_some_deal_is_legal, remove_blocked_hands, set_table

MAX_TRIALS = 10**12


# Pickles made by release 1.0 name this function by this module, so it must stay reachable here.
def equity(
    players: Iterable[Cards],
    board: Cards = "",
    dead: Cards = "",
    *,
    trials: int | None = None,
    rng: RngLike = None,
    threads: int | None = None,
) -> Equity:
    """Each player's share of a hold'em pot. A player is hole cards, "random" or a range.

    With `trials`, it samples. Without, it enumerates if the work is within fixed limits, and
    otherwise samples a million trials.
    """
    if isinstance(players, str | Collection) or not isinstance(players, Iterable):
        raise BadTypeError('players is a list, as in ["AhKh", "QQ+"]')
    given = list(islice(players, MAX_PLAYERS + 1))
    if not 2 <= len(given) <= MAX_PLAYERS:
        raise BadValueError(f"hold'em takes from 2 to {MAX_PLAYERS} players")
    if trials is not None:
        trials = checked_int(trials, "trials", 1, MAX_TRIALS)
    threads = parallel.check_threads(threads)
    check_rng(rng)
    seated = [read_player(player) for player in given]
    names = list(map(_name_of, given, seated))
    table = set_table(len(seated), mask_of(board), mask_of(dead))
    seated = remove_blocked_hands(table, seated)
    check_some_deal_is_legal(seated)

    if trials is None:
        matchups = list_matchups(table, seated)
        if matchups is not None:
            return enumerate_showdowns(table, matchups, threads).result(names, exact=True)
        trials = DEFAULT_TRIALS
    return sample_showdowns(table, seated, trials, rng, threads).result(names, exact=False)


def _name_of(given: Cards, player: Player) -> str:
    """Text names a player as it was typed, but for spacing. Anything else is one hand."""
    if isinstance(given, str):
        return " ".join(given.split())
    return str(hand_of(player.range[0]))
