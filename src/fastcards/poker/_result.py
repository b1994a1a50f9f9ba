"""The result of `equity`, and the counts of showdowns from which it is worked out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import lcm, sqrt
from operator import add
from threading import Lock

from .._backend.constants import MAX_PLAYERS
from .._backend.poker_types import Table, new_shares, share_index, split_share_index

_HALF_POT = lcm(*range(1, MAX_PLAYERS + 1))
_WHOLE_POT = 2 * _HALF_POT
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
        self._is_hi_lo = table.is_hi_lo
        self._unit = unit
        self._shares: Sequence[int] = new_shares(table.is_hi_lo)
        self._lock = Lock()

    def add(self, shares: Sequence[int], factor: int = 1) -> None:
        if factor != 1:
            shares = [count * factor for count in shares]
        with self._lock:
            self._shares = list(map(add, self._shares, shares))

    def result(self, names: Sequence[str], *, exact: bool) -> Equity:
        by_player = [self._won_by(player, len(names)) for player in range(len(names))]
        pots = [_sum_of_parts(won) for won in by_player]
        trials = sum(pots) // _WHOLE_POT  # Each showdown gives out exactly one pot.
        stderr = 0.0
        if not exact:
            stderr = sqrt(max(_variance(won, trials) for won in by_player) / trials)
        return Equity(
            players=tuple(names),
            equity=tuple(pot / (trials * _WHOLE_POT) for pot in pots),
            wins=tuple(self._scaled(won[_WHOLE_POT]) for won in by_player),
            ties=tuple(self._scaled(sum(won.values()) - won[_WHOLE_POT]) for won in by_player),
            trials=self._scaled(trials),
            exact=exact,
            stderr=stderr,
        )

    def _scaled(self, count: int) -> float:
        return count if self._unit is None else count / self._unit

    def _won_by(self, player: int, player_count: int) -> Counter[int]:
        """Maps each number of parts of the pot, but 0, to the showdowns that gave it the player."""
        won: Counter[int] = Counter()
        if self._is_hi_lo:
            for high, low in product(range(player_count + 1), repeat=2):
                parts = sum(_HALF_POT // winners for winners in (high, low) if winners)
                if parts:
                    won[parts] += self._shares[split_share_index(player, high, low)]
        else:
            for winners in range(1, player_count + 1):
                won[_WHOLE_POT // winners] = self._shares[share_index(player, winners)]
        return won


def _sum_of_parts(won: Counter[int]) -> int:
    return sum(parts * count for parts, count in won.items())


def _variance(won: Counter[int], trials: int) -> Fraction:
    """The variance of one player's share of the pot in a single showdown."""
    total_of_squares = sum(parts**2 * count for parts, count in won.items())
    return Fraction(trials * total_of_squares - _sum_of_parts(won) ** 2, (trials * _WHOLE_POT) ** 2)
