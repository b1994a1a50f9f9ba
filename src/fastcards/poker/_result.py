"""The result of `equity`, and the counts of showdowns from which it is worked out."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import lcm, sqrt
from typing import NamedTuple

from .._core.backend.lock import Lock
from ._backend.records import MAX_PLAYERS, Table, share_index, split_share_index

_HALF_POT = lcm(*range(1, MAX_PLAYERS + 1))
WHOLE_POT = 2 * _HALF_POT
"""A pot is counted in so many parts, which any number of winners can share evenly."""

_WEIGHTED_DIGITS = 13
"""Enough to print any number of showdowns in full, and too few to show rounding."""


@dataclass(frozen=True)
class Equity:
    """What `equity` returns, with one entry for each player. It prints as a table."""

    players: tuple[str, ...]
    equity: tuple[float, ...]
    """The average share of the pot."""
    wins: tuple[float, ...]
    """The showdowns in which the player took the whole pot, out of `trials`. In hi-lo, scoops."""
    ties: tuple[float, ...]
    """The showdowns in which the player took a part of the pot, such as one half in hi-lo."""
    trials: float
    """The showdowns. This, `wins` and `ties` are ints, but for exact equity with weights. There a
    showdown counts as the product of its hands' weights, with each range's heaviest hand as 1."""
    exact: bool
    stderr: float
    """The largest standard error of any player's equity; 0 if exact."""

    def __str__(self) -> str:
        width = max(len("player"), *map(len, self.players))
        lines = [f"{'player':{width}}  {'equity':>7}  {'wins':>7}  {'ties':>7}"]
        for name, share, wins, ties in zip(
            self.players, self.equity, self.wins, self.ties, strict=True
        ):
            win_rate = wins / self.trials
            tie_rate = ties / self.trials
            lines.append(f"{name:{width}}  {share:7.2%}  {win_rate:7.2%}  {tie_rate:7.2%}")
        method = "exact" if self.exact else f"sampled, standard error {self.stderr:.3%}"
        count = f"{self.trials:,}"
        if isinstance(self.trials, float):
            count = f"{self.trials:,.{_WEIGHTED_DIGITS}g} weighted"
        lines.append(f"{count} showdowns, {method}")
        return "\n".join(lines)


class ShowdownCounts:
    """For each player, the showdowns won with each share of the pot. Threads add to it.

    The counts are integers, so the result does not depend on the order in which they are added.
    With weights, `unit` is what a showdown between the heaviest hands adds to a count.
    """

    def __init__(self, table: Table, unit: int | None = None) -> None:
        self._prizes = _prizes(table.players, table.is_hi_lo)
        self._unit = unit
        self._counts = [0] * len(self._prizes)
        self._lock = Lock()

    def add(self, shares: Sequence[int], factor: int = 1) -> None:
        with self._lock:
            for at, prize in enumerate(self._prizes):
                self._counts[at] += shares[prize.place] * factor

    def result(self, names: Sequence[str], *, exact: bool) -> Equity:
        zeros = [0] * len(names)
        pots, squares, wins, ties = zeros, zeros.copy(), zeros.copy(), zeros.copy()
        for prize, count in zip(self._prizes, self._counts, strict=True):
            player, parts = prize.player, prize.parts
            pots[player] += parts * count
            squares[player] += parts * parts * count
            (wins if prize.is_win else ties)[player] += count
        all_pots = sum(pots)
        trials = all_pots // WHOLE_POT  # Each showdown gives out exactly one pot.
        stderr = 0.0
        if not exact:
            # This over all_pots**2 is the variance of a player's share in a single showdown.
            spread = max(
                trials * square - pot**2 for pot, square in zip(pots, squares, strict=True)
            )
            stderr = sqrt(spread / (all_pots**2 * trials))
        equities = tuple([pot / all_pots for pot in pots])
        won, tied = tuple(map(self._scaled, wins)), tuple(map(self._scaled, ties))
        return Equity(tuple(names), equities, won, tied, self._scaled(trials), exact, stderr)

    def _scaled(self, count: int) -> float:
        return count if self._unit is None else count / self._unit


class _Prize(NamedTuple):
    """One way for a player to win something in a showdown."""

    player: int
    parts: int
    """Of the pot."""
    place: int
    """Where in its shares a core counts these showdowns."""

    @property
    def is_win(self) -> bool:
        """Anything less than the whole pot is a tie."""
        return self.parts == WHOLE_POT


@cache
def _prizes(players: int, is_hi_lo: bool) -> list[_Prize]:
    if not is_hi_lo:
        return [
            _Prize(player, WHOLE_POT // winners, share_index(player, winners))
            for player, winners in product(range(players), range(1, players + 1))
        ]
    half = [0, *(_HALF_POT // winners for winners in range(1, players + 1))]
    return [
        _Prize(player, half[high] + half[low], split_share_index(player, high, low))
        for player, high, low in product(range(players), range(players + 1), range(players + 1))
        if high or low
    ]


@cache
def packed_prizes(players: int, is_hi_lo: bool) -> bytes:
    """The same for the shortcut, as an array of its `prize`."""
    numbers = [number for each in _prizes(players, is_hi_lo) for number in (*each, each.is_win)]
    return array("i", numbers).tobytes()
