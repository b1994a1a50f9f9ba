"""The main pot and the side pots: who is paid what, when a hand is over."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from numbers import Real
from typing import Any

from .._core.backend.constants import MAX_HANDS
from .._core.support.checks import checked_int, short_repr
from .._core.support.errors import BadTypeError, BadValueError
from ._backend.records import OMAHA_HI_LO
from ._values import Value

Strength = Value | float
Shown = Strength | tuple[Strength, Strength | None] | None
"""What a player shows: a value, the values of a high and a low, or None for a fold."""


def payouts(stakes: Iterable[int], values: Iterable[Shown], *, dead: int = 0) -> tuple[int, ...]:
    """The chips that each player takes from the table, given all that each has put in.

    The greatest value wins, and a value of None has folded. Each pot is split if values are those
    of Omaha hi-lo, or pairs (high, low). Odd chips go to the high half, then the earliest players.
    `dead` chips belong to no stake, as a big-blind ante does, and join the main pot.
    """
    put_in = [
        stake
        if type(stake) is int and stake >= 0
        else checked_int(stake, f"the stake of player {player}, in chips,")
        for player, stake in enumerate(_for_each_player(stakes, "stakes"))
    ]
    dead = checked_int(dead, "dead, in chips,")
    highs, lows = _highs_and_lows(_for_each_player(values, "values"), len(put_in))

    # Each stake of a player who is still in closes a pot.
    paid = [0] * len(put_in)
    paid_out = 0
    for level in sorted({put_in[player] for player in highs}):
        pot = dead + sum([stake if stake < level else level for stake in put_in]) - paid_out
        paid_out += pot
        if lows and (low_winners := _winners(lows, put_in, level)):
            _share(pot // 2, low_winners, paid)
            pot -= pot // 2
        _share(pot, _winners(highs, put_in, level), paid)
    # What lies above them all was not called.
    for player, stake in enumerate(put_in):
        if stake > level:
            paid[player] += stake - level
    return tuple(paid)


def _winners(values: dict[int, Any], put_in: list[int], level: int) -> list[int]:
    """Those with the best value, among those who have put in as much as the level."""
    winners: list[int] = []
    for player, value in values.items():
        if put_in[player] < level:
            continue
        if not winners or value > values[winners[0]]:
            winners = [player]
        elif value == values[winners[0]]:
            winners.append(player)
    return winners


def _share(chips: int, winners: list[int], paid: list[int]) -> None:
    each, odd_chips = divmod(chips, len(winners))
    for place, winner in enumerate(winners):
        paid[winner] += each + (place < odd_chips)


def _for_each_player(items: Any, name: str) -> list[Any]:
    if type(items) is list and len(items) <= MAX_HANDS:
        return items
    if isinstance(items, str | bytes | Mapping | Set) or not isinstance(items, Iterable):
        raise BadTypeError(
            f"{name} is a list with an item for each player, not {short_repr(items)}"
        )
    listed = list(islice(items, MAX_HANDS + 1))
    if len(listed) > MAX_HANDS:
        raise BadValueError(f"a pot has at most {MAX_HANDS} players")
    return listed


def _highs_and_lows(values: list[Any], players: int) -> tuple[dict[int, Any], dict[int, Any]]:
    """By player: the values of those who have not folded, and the lows of those who have one."""
    if len(values) != players:
        raise BadValueError(f"there are {players} stakes, but {len(values)} values")
    highs, lows = {}, {}
    for player, value in enumerate(values):
        if value is None:
            continue
        low = None
        if isinstance(value, Value):
            low = value.low if value._game == OMAHA_HI_LO.number else None
        elif isinstance(value, (tuple, list)) and len(value) == 2:
            value, low = value
        highs[player] = value
        if low is not None:
            lows[player] = low
    if not highs:
        raise BadValueError("someone must win, so at least one value must not be None")
    _check_comparable(highs)
    if lows:
        _check_comparable(lows)
    return highs, lows


def _check_comparable(values: dict[int, Any]) -> None:
    if set(map(type, values.values())) in ({Value}, {int}):
        return
    for player, value in values.items():
        if not isinstance(value, Value | Real):
            raise BadTypeError(
                f"the value of player {player} must come from evaluate, or be a number, a pair "
                f"(high, low) or None; not {short_repr(value)}"
            )
        if value != value:
            raise BadValueError(f"the value of player {player} is NaN; for a fold, give None")
    if len({isinstance(value, Value) for value in values.values()}) > 1:
        raise BadTypeError("the values must all come from evaluate, or all be numbers")
