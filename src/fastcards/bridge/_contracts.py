"""Strains, contracts, duplicate scores and IMPs, by Laws 77 and 78 of duplicate bridge."""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import lru_cache
from math import isfinite
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple, overload

from .._core.backend.constants import BRIDGE_HAND
from .._core.backend.shortcuts import remembered
from .._core.cards.card import Suit, suit_named
from .._core.support.checks import check_length, checked_int, short_repr
from .._core.support.errors import BadTypeError, BadValueError, ParseError
from .._core.text.vocabulary import plain

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray
else:
    ArrayLike, NDArray = Any, list  # so that the hints can be read without NumPy

# Contracts ----------------------------------------------------------------------------------------

STRAINS = ("C", "D", "H", "S", "NT")
"""In the order of bidding. A strain's number is its place here, so a suit's is the Suit's."""
NOTRUMP = STRAINS.index("NT")
BOOK = 6
"""The tricks that declarer must take before any count towards the contract."""

StrainLike = Suit | str

_MAX_TEXT = 100
_NOTRUMP = re.compile(r"nt?|no[ -]?trumps?")
_PASSED_OUT = re.compile(r"p|ap|pass|passed|pass(ed)?[ -]?out|all pass")
_CONTRACT = re.compile(
    r"(?P<level>[1-7])\s*(?P<strain>.+?)[\s,]*"
    r"(?:(?P<redoubled>[x×*]{2}|re-?doubled|re?dbl)|(?P<doubled>[x×*]|doubled|dbl))?"
)
_EMOJI_SELECTORS = dict.fromkeys([0xFE0E, 0xFE0F])


def _folded(text: str) -> str:
    check_length(text, _MAX_TEXT)
    return plain(text).translate(_EMOJI_SELECTORS).strip().lower()


def _strain_named(name: object) -> int | None:
    if isinstance(name, str):
        name = _folded(name)
        if _NOTRUMP.fullmatch(name):
            return NOTRUMP
    suit = suit_named(name)
    return None if suit is None else int(suit.value)


def strain_number(name: object) -> int:
    if (strain := _strain_named(name)) is None:
        error = BadValueError if isinstance(name, str) else BadTypeError
        raise error(f'a strain is "C", "D", "H", "S", "NT" or a Suit; not {short_repr(name)}')
    return strain


class Contract(NamedTuple):
    level: int
    strain: int
    doubles: int = 0  # 1 if doubled, and 2 if redoubled

    def __str__(self) -> str:
        return f"{self.level}{STRAINS[self.strain]}{'X' * self.doubles}"


def read_contract(text: str) -> Contract | None:
    """None if the deal was passed out."""
    if _PASSED_OUT.fullmatch(folded := _folded(text)):
        return None
    parts = _CONTRACT.fullmatch(folded)
    if not parts or (strain := _strain_named(parts["strain"])) is None:
        raise ParseError(
            f"cannot read the contract {short_repr(text)}; write a level from 1 to 7, a strain and "
            "any x or xx, as in 3NT or 4Sx, without the declarer or the result",
            text,
        )
    doubles = 2 if parts["redoubled"] else 1 if parts["doubled"] else 0
    return Contract(int(parts["level"]), strain, doubles)


# Scores -------------------------------------------------------------------------------------------


class _Rates(NamedTuple):
    """The scores that depend on vulnerability."""

    game: int
    slams: dict[int, int]  # by level
    doubled_overtrick: int
    undertrick: int
    doubled_undertricks: tuple[int, ...]  # the first, the second and so on; the last repeats


_NOT_VULNERABLE = _Rates(300, {6: 500, 7: 1000}, 100, 50, (100, 200, 200, 300))
_VULNERABLE = _Rates(500, {6: 750, 7: 1500}, 200, 100, (200, 300))
_TRICK_VALUES = (20, 20, 30, 30, 30)  # by strain
_FIRST_NOTRUMP_BONUS = 10
_POINTS_FOR_GAME = 100
_PARTSCORE_BONUS = 50
_BONUS_FOR_EACH_DOUBLE = 50


def contract_score(contract: Contract, tricks: int, vulnerable: bool) -> int:
    """The score for declarer's side."""
    level, strain, doubles = contract
    rates = _VULNERABLE if vulnerable else _NOT_VULNERABLE
    overtricks = tricks - BOOK - level
    if overtricks < 0:
        if not doubles:
            return overtricks * rates.undertrick
        *first, later = rates.doubled_undertricks
        return -doubles * sum([*first, *[later] * BRIDGE_HAND][:-overtricks])
    trick_points = level * _TRICK_VALUES[strain] + _FIRST_NOTRUMP_BONUS * (strain == NOTRUMP)
    trick_points <<= doubles
    bonus = rates.game if trick_points >= _POINTS_FOR_GAME else _PARTSCORE_BONUS
    bonus += rates.slams.get(level, 0) + doubles * _BONUS_FOR_EACH_DOUBLE
    overtrick = doubles * rates.doubled_overtrick if doubles else _TRICK_VALUES[strain]
    return trick_points + bonus + overtricks * overtrick


@lru_cache(maxsize=256)
def _score_table(text: str) -> tuple[tuple[int, ...], ...]:
    """A contract's scores, by whether it is vulnerable and then by tricks."""
    contract = read_contract(text)
    return tuple(
        tuple(
            contract_score(contract, tricks, vulnerable) if contract else 0
            for tricks in range(BRIDGE_HAND + 1)
        )
        for vulnerable in (False, True)
    )


def _is_array(value: object) -> bool:
    return isinstance(value, list | tuple | range) or bool(getattr(value, "ndim", 0))


@overload
def score(contract: str, tricks: int, vulnerable: bool = False) -> int: ...
@overload
def score(contract: str, tricks: ArrayLike, vulnerable: ArrayLike = False) -> NDArray[Any]: ...
@remembered
def score(contract: str, tricks: Any, vulnerable: Any = False) -> int | NDArray[Any]:
    """Declarer's duplicate score for taking `tricks` in a contract such as "4Sx".

    `tricks` and `vulnerable` may be arrays.
    """
    if not isinstance(contract, str):
        raise BadTypeError(f'a contract is text, such as "4Sx"; not {short_repr(contract)}')
    table = _score_table(contract)
    if _is_array(tricks) or _is_array(vulnerable):
        return _scores(table, tricks, vulnerable)
    if vulnerable not in (False, True):
        raise _bad_vulnerability(short_repr(vulnerable))
    return table[bool(vulnerable)][checked_int(tricks, "tricks", 0, BRIDGE_HAND)]


def _scores(table: tuple[tuple[int, ...], ...], tricks: Any, vulnerable: Any) -> NDArray[Any]:
    from .._core.cards.arrays import integers, np, place

    taken, flags = integers(tricks, "tricks"), np.asarray(vulnerable)
    if (is_bad := (taken < 0) | (taken > BRIDGE_HAND)).any():
        offset = int(is_bad.argmax())
        where = place(offset, taken.shape)
        raise BadValueError(f"tricks run from 0 to 13, but there is {taken.flat[offset]} {where}")
    if flags.dtype != bool and not np.isin(flags, (0, 1)).all():
        raise _bad_vulnerability(f"other values of {flags.dtype}")
    try:
        np.broadcast(taken, flags)
    except ValueError:
        raise BadValueError(
            f"tricks of shape {taken.shape} and vulnerable of shape {flags.shape} do not broadcast"
        ) from None
    return np.asarray(np.array(table, np.int32)[flags.astype(np.intp), taken.astype(np.intp)])


def _bad_vulnerability(given: str) -> Exception:
    return BadTypeError(
        f"vulnerable says whether declarer's side is, so it is True or False, not {given}; "
        'for North or South on a board, write board.vulnerable in ("NS", "All")'
    )


# IMPs ---------------------------------------------------------------------------------------------

IMP_SCALE = (
    *(20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600),
    *(750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000),
)
"""The least difference that wins each IMP."""


@overload
def imps(difference: float) -> int: ...
@overload
def imps(difference: ArrayLike) -> NDArray[Any]: ...
def imps(difference: Any) -> int | NDArray[Any]:
    """The IMPs, from -24 to 24, for a difference of scores or an array of them."""
    if type(difference) is not int:
        if _is_array(difference):
            return _imps_of_array(difference)
        difference = _finite(difference)
    won = bisect_right(IMP_SCALE, abs(difference))
    return -won if difference < 0 else won


def _finite(difference: object) -> float:
    if not isinstance(difference, Real):
        raise BadTypeError(f"a difference of scores is a number, not {short_repr(difference)}")
    if not isfinite(difference):
        raise BadValueError(f"a difference of scores is finite, not {difference}")
    return float(difference)


def _imps_of_array(differences: Any) -> NDArray[Any]:
    from .._core.cards.arrays import np, place

    array = np.asarray(differences)
    if array.dtype.kind not in "iuf":
        raise BadTypeError(f"differences of scores are numbers, not {array.dtype}")
    array = array.astype(np.float64)
    if (is_bad := ~np.isfinite(array)).any():
        where = place(int(is_bad.argmax()), array.shape)
        raise BadValueError(f"the difference of scores {where} is not finite")
    won = np.searchsorted(IMP_SCALE, np.abs(array), side="right")
    return np.asarray(np.where(array < 0, -won, won), np.int32)
