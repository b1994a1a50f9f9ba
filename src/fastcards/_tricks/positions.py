"""Checks on a game in play, which the calls for one game and for many share."""

from .._core.backend.constants import MAX_HANDS
from .._core.cards.collection import Cards, codes_of
from .._core.cards.hand import Hand
from .._core.support.errors import BadTypeError, BadValueError


def trick_so_far(trick: Cards) -> bytes:
    if isinstance(trick, Hand | set | frozenset):
        raise BadTypeError("a set has no order of play; give the trick as a list, lead first")
    return codes_of(trick)


def check_seats(seats: int, played: int) -> None:
    if not 1 <= seats <= MAX_HANDS:
        raise BadValueError(f"a playout needs from 1 to {MAX_HANDS} hands")
    if played > seats:
        raise BadValueError(f"the trick has {played} cards, but there are only {seats} seats")
