"""The numbers that other libraries give to cards."""

from collections.abc import Callable
from functools import cache

from .._support.checks import named_option
from .._text.notation import BLACK_JOKER, RED_JOKER

_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)

# r is 0 for a two to 12 for an ace; s is 0 to 3 for clubs, diamonds, hearts, spades.
_FORMULAS: dict[str, Callable[[int, int], int]] = {
    "phevaluator": lambda r, s: 4 * r + s,
    "openspiel": lambda r, s: 4 * r + s,
    "onejoker": lambda r, s: 4 * r + s + 1,
    "eval7": lambda r, s: 13 * s + r,
    "pack": lambda r, s: 13 * (3 - s) + (r + 1) % 13 + 1,
    "treys": lambda r, s: 1 << 16 + r | 0x8000 >> s | r << 8 | _PRIMES[r],
}


@cache
def _tables(formula: Callable[[int, int], int]) -> tuple[dict[int, int], dict[int, int]]:
    numbers = {16 * s + r + 2: formula(r, s) for s in range(4) for r in range(13)}
    if formula is _FORMULAS["onejoker"]:
        numbers |= {BLACK_JOKER: 53, RED_JOKER: 54}
    return numbers, {number: code for code, number in numbers.items()}


def numbers_by_code(scheme: str) -> dict[int, int]:
    return _tables(named_option(scheme, _FORMULAS, "scheme"))[0]


def codes_by_number(scheme: str) -> dict[int, int]:
    return _tables(named_option(scheme, _FORMULAS, "scheme"))[1]
