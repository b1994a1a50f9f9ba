"""Works out the deal command's seats from --seats, --sizes and --where."""

from __future__ import annotations

import re
from typing import Any

from .._backend.constants import MAX_HANDS
from .._cards.card import suit_named
from .._conditions.expressions import COMPASS
from .._dealer.seat import Seat
from .._support.checks import short_repr
from .._support.errors import BadValueError
from .._text.vocabulary import DASHES

_DEFAULT_SEATS = 4
_DEFAULT_SIZE = 13

_RANGE = re.compile(
    r"""
    (?P<low>\d{1,3})
    (?: (?P<or_more>\+) | (?:-|\.\.) (?P<high>\d{1,3}) )?
    """,
    re.VERBOSE,
)


def hand_sizes(seats: int | None, sizes: list[int] | None) -> list[int]:
    """The size of each hand. A single size is for every seat."""
    if seats == 0:
        raise BadValueError("--seats must be at least 1")
    if seats is None:
        seats = len(sizes) if sizes else _DEFAULT_SEATS
    sizes = sizes or [_DEFAULT_SIZE]
    if len(sizes) == 1:
        # One hand too many is enough for the deal to refuse, without building a huge list.
        return sizes * min(seats, MAX_HANDS + 1)
    if len(sizes) != seats:
        raise BadValueError(f"--seats is {seats}, but --sizes has {len(sizes)}")
    return sizes


def read_seats(sizes: list[int], where: list[list[str]]) -> list[Seat]:
    """A Seat of each size. Each entry of `where` is a seat's name and then its conditions."""
    index_of = _indexes_by_name(len(sizes))
    keywords: list[dict[str, Any]] = [{} for _ in sizes]
    for name, *conditions in where:
        if name.lower() not in index_of or not conditions:
            raise BadValueError(
                f"--where takes a seat (N, E, S, W, or 0 to {len(sizes) - 1}) and then conditions"
            )
        for condition in conditions:
            _add_condition(condition, keywords[index_of[name.lower()]])
    return [Seat(size, **given) for size, given in zip(sizes, keywords, strict=True)]


def _indexes_by_name(seats: int) -> dict[str, int]:
    """A seat goes by its number, and the first four also by a compass point or its initial."""
    index_of = {str(index): index for index in range(seats)}
    for index, point in enumerate(COMPASS[:seats]):
        index_of[point] = index
        index_of[point[0]] = index
    return index_of


def _add_condition(text: str, keywords: dict[str, Any]) -> None:
    """Reads a condition such as `points=15-17` into the keyword arguments of a Seat."""
    name, _, value = text.partition("=")
    name, value = name.strip().lower(), value.strip()
    if suit := suit_named(name):
        _set_once(keywords.setdefault("lengths", {}), str(suit), _read_range(value))
    elif name == "points":
        _set_once(keywords, name, _read_range(value))
    elif name == "shape":
        _set_once(keywords, name, value)
    elif name in ("has", "lacks") and value:
        _set_once(keywords, name, _suits_or_cards(value))
    else:
        raise BadValueError(
            f"{short_repr(text)} is no condition; use points=, shape=, has=, lacks= or a suit=, "
            "and put quotes around one that has spaces"
        )


def _set_once(values: dict[str, Any], name: str, value: object) -> None:
    if name in values:
        raise BadValueError(f"{name}= is given twice for one seat")
    values[name] = value


def _read_range(text: str) -> tuple[int, int | None]:
    """The least and the most that the text allows. `15+` has no most."""
    found = _RANGE.fullmatch(text.translate(DASHES).replace(" ", ""))
    if not found:
        raise BadValueError(f"{short_repr(text)} is not a range; write 15, 15-17 or 15+")
    low = int(found["low"])
    if found["or_more"]:
        return low, None
    return low, int(found["high"] or low)


def _suits_or_cards(text: str) -> list[str] | str:
    """The words of the text if each is the name of a suit; or else the text, to read as cards."""
    words = re.split(r"[,\s]+", text)
    if all(len(word) > 1 and suit_named(word) for word in words):
        return words
    return text
