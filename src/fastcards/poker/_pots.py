"""The main pot and the side pots: who is paid what, when a hand is over."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from itertools import islice, pairwise
from numbers import Real
from typing import Any

from .._backend.constants import MAX_HANDS
from .._support.checks import checked_int, short_repr
from .._support.errors import BadTypeError, BadValueError
from ._values import Value


def payouts(stakes: Iterable[int], values: Iterable[Value | float | None]) -> tuple[int, ...]:
    """The chips that each player takes from the table, given all that each has put in.

    The greatest value wins, and a value of None has folded. Values of a hi-lo game split each pot.
    Odd chips go to the high half, and then to the earliest players.
    """
    put_in = [
        checked_int(stake, f"the stake of player {player}, in chips,")
        for player, stake in enumerate(_for_each_player(stakes, "stakes"))
    ]
    highs = _shown(_for_each_player(values, "values"), len(put_in))
    lows = {
        player: low
        for player, value in highs.items()
        if isinstance(value, Value) and (low := value.low) is not None
    }

    # Each stake of a player who is still in closes a pot. What lies above them all was not called.
    levels = sorted({0, *(put_in[player] for player in highs)})
    paid = [max(stake - levels[-1], 0) for stake in put_in]
    for bottom, top in pairwise(levels):
        pot = sum(min(stake, top) - min(stake, bottom) for stake in put_in)
        contenders = [player for player in highs if put_in[player] >= top]
        low_winners = _winners(contenders, lows)
        low_half = pot // 2 if low_winners else 0
        _share(pot - low_half, _winners(contenders, highs), paid)
        _share(low_half, low_winners, paid)
    return tuple(paid)


def _winners(contenders: list[int], values: dict[int, Any]) -> list[int]:
    """Those with the best value, among those that have one."""
    best = max((values[player] for player in contenders if player in values), default=None)
    return [player for player in contenders if player in values and values[player] == best]


def _share(chips: int, winners: list[int], paid: list[int]) -> None:
    for place, winner in enumerate(winners):
        each, odd_chips = divmod(chips, len(winners))
        paid[winner] += each + (place < odd_chips)


def _for_each_player(items: Any, name: str) -> list[Any]:
    if isinstance(items, str | bytes | Mapping | Set) or not isinstance(items, Iterable):
        raise BadTypeError(
            f"{name} is a list with an item for each player, not {short_repr(items)}"
        )
    listed = list(islice(items, MAX_HANDS + 1))
    if len(listed) > MAX_HANDS:
        raise BadValueError(f"a pot has at most {MAX_HANDS} players")
    return listed


def _shown(values: list[Any], players: int) -> dict[int, Any]:
    """The values of those who have not folded, by player."""
    if len(values) != players:
        raise BadValueError(f"there are {players} stakes, but {len(values)} values")
    shown = {player: value for player, value in enumerate(values) if value is not None}
    if not shown:
        raise BadValueError("someone must win, so at least one value must not be None")
    for player, value in shown.items():
        if not isinstance(value, Value | Real):
            raise BadTypeError(
                f"the value of player {player} must come from evaluate, or be a number or None; "
                f"not {short_repr(value)}"
            )
        if value != value:
            raise BadValueError(f"the value of player {player} is NaN; for a fold, give None")
    if len({isinstance(value, Value) for value in shown.values()}) > 1:
        raise BadTypeError("the values must all come from evaluate, or all be numbers")
    return shown
