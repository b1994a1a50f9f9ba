"""Span: the least and the most points, or cards of a suit, that a hand may have."""

from __future__ import annotations

from typing import Any, NamedTuple

from .._support.checks import checked_int, short_repr
from .._support.errors import BadValueError

SpanLike = int | range | tuple[int | None, int | None]
"""A span as a user gives it."""

UNBOUNDED = 64
"""More points, and more cards, than any hand has."""


class Span(NamedTuple):
    """Both ends are included."""

    least: int
    most: int


ANY = Span(0, UNBOUNDED)
VOID = Span(0, 0)


def read_span(bounds: Any, name: str) -> Span:
    """The span that `bounds` means. `name` is what an error calls it."""
    if bounds is None:
        return ANY
    if isinstance(bounds, range) and bounds.step == 1:
        bounds = bounds.start, bounds.stop - 1
    if not isinstance(bounds, tuple | list):
        bounds = bounds, bounds
    if len(bounds) != 2:
        raise BadValueError(f"{name} takes a number, or a pair of the least and the most")
    given_least, given_most = bounds
    least = 0 if given_least is None else checked_int(given_least, name)
    most = max(least, UNBOUNDED) if given_most is None else checked_int(given_most, name)
    if least > most:
        raise BadValueError(
            f"{name} runs backwards, from {short_repr(least)} to {short_repr(most)}"
        )
    return Span(min(least, UNBOUNDED), min(most, UNBOUNDED))
