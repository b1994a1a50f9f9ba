"""The rules of a table, and the plays that they allow."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from itertools import islice
from numbers import Real
from typing import Any

from .._core.support.checks import checked_int, short_repr
from .._core.support.errors import BadTypeError, BadValueError
from ._totals import ACE, BEST_TOTAL, total_of

MAX_SPLIT_HANDS = 8
"""FC_MOST_DRAWN, in csrc/blackjack/blackjack.h, must allow for the pair cards of so many."""
_MAX_TOTALS = 100
_MAX_PAY = 3


@dataclass(frozen=True, kw_only=True)
class Rules:
    """Split aces take one card each, and surrender is late."""

    hit_soft_17: bool = False
    double_after_split: bool = True
    double_on: Iterable[int] | None = None
    """The totals on which two cards may be doubled, or None for any. It is kept as a tuple."""
    split_hands: int = 4
    """The most hands that splitting may make; 1 forbids it."""
    resplit_aces: bool = False
    surrender: bool = False
    peek: bool = True
    """Whether the dealer looks for a natural first. If not, it takes doubled and split bets too."""
    natural_pays: float = 1.5

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if isinstance(field.default, bool):
                if value not in (True, False):
                    raise BadTypeError(f"{field.name} is True or False, not {short_repr(value)}")
                object.__setattr__(self, field.name, bool(value))
        checked = {
            "double_on": None if self.double_on is None else _checked_totals(self.double_on),
            "split_hands": checked_int(self.split_hands, "split_hands", 1, MAX_SPLIT_HANDS),
            "natural_pays": _checked_pay(self.natural_pays),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        if self.resplit_aces and self.split_hands < 3:
            raise BadValueError(
                f"resplit_aces needs split_hands of 3 or more, not {self.split_hands}"
            )
        if self.surrender and not self.peek:
            raise BadValueError(
                "surrender is late, which means after the peek, so it needs peek=True"
            )

    def _value_of_natural(self, chance: Any, dealers_natural: Any) -> Any:
        """It pushes against the dealer's. The second argument is the chance of both."""
        return self.natural_pays * (chance - dealers_natural)

    def _most_hands(self, pair_of: int) -> int:
        return (
            min(self.split_hands, 2)
            if pair_of == ACE and not self.resplit_aces
            else self.split_hands
        )

    def _plays(self, points: Sequence[int], hands: int = 1) -> list[str]:
        """What may be done with these cards, by a player who has so many hands."""
        if len(points) > 2:
            return ["stand", "hit"]
        total, is_split = total_of(sum(points), ACE in points).value, hands > 1
        is_finished = total == BEST_TOTAL or (is_split and points[0] == ACE)
        may_double = self.double_on is None or total in self.double_on
        allowed = {
            "stand": True,
            "hit": not is_finished,
            "double": not is_finished and may_double and (self.double_after_split or not is_split),
            "split": points[0] == points[1] and hands < self._most_hands(points[0]),
            "surrender": not is_finished and self.surrender and not is_split,
        }
        return [play for play in allowed if allowed[play]]


def _checked_totals(totals: Iterable[int]) -> tuple[int, ...]:
    if isinstance(totals, str | bytes) or not isinstance(totals, Iterable):
        raise BadTypeError(
            f"double_on is None or totals such as (10, 11), not {short_repr(totals)}"
        )
    given = list(islice(totals, _MAX_TOTALS + 1))
    if len(given) > _MAX_TOTALS:
        raise BadValueError(f"double_on has at most {_MAX_TOTALS} totals")
    return tuple(
        sorted({checked_int(each, "a total of double_on", 2, BEST_TOTAL) for each in given})
    )


def _checked_pay(pay: object) -> float:
    if isinstance(pay, bool) or not isinstance(pay, Real):
        raise BadTypeError(f"natural_pays is a number, such as 6 / 5; not {short_repr(pay)}")
    if pay < 1 or not pay <= _MAX_PAY:  # The second test refuses NaN too.
        raise BadValueError(
            f"natural_pays must be from 1 to {_MAX_PAY}, as 3 to 2 is 1.5; not {short_repr(pay)}"
        )
    return float(pay)
