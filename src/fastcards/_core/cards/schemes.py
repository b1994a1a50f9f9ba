"""The numbers that other libraries give to cards."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from ..backend.constants import RANK_BITS
from ..support.checks import named_option
from ..text.notation import BLACK_JOKER, RED_JOKER

_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)

# `rank` is 0 for a two to 12 for an ace; `suit` is 0 to 3 for clubs, diamonds, hearts, spades.
_FORMULAS: dict[str, Callable[[int, int], int]] = {
    "phevaluator": lambda rank, suit: 4 * rank + suit,
    "openspiel": lambda rank, suit: 4 * rank + suit,
    "onejoker": lambda rank, suit: 4 * rank + suit + 1,
    "eval7": lambda rank, suit: 13 * suit + rank,
    "pack": lambda rank, suit: 13 * (3 - suit) + (rank + 1) % 13 + 1,
    # From the top: a bit for the rank, a bit for the suit, the rank's number, and its prime
    "treys": lambda rank, suit: 1 << (16 + rank) | 0x8000 >> suit | rank << 8 | _PRIMES[rank],
}


class _Tables(NamedTuple):
    numbers_by_code: dict[int, int]
    codes_by_number: dict[int, int]


@cache
def _tables(formula: Callable[[int, int], int]) -> _Tables:
    numbers = {
        suit << RANK_BITS | (rank + 2): formula(rank, suit)
        for suit in range(4)
        for rank in range(13)
    }
    if formula is _FORMULAS["onejoker"]:
        numbers |= {BLACK_JOKER: 53, RED_JOKER: 54}
    return _Tables(numbers, {number: code for code, number in numbers.items()})


def numbers_by_code(scheme: str) -> dict[int, int]:
    return _tables(named_option(scheme, _FORMULAS, "scheme")).numbers_by_code


def codes_by_number(scheme: str) -> dict[int, int]:
    return _tables(named_option(scheme, _FORMULAS, "scheme")).codes_by_number
