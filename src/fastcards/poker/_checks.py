"""Checks on the cards that a poker call is given."""

from .._backend.constants import STANDARD
from .._cards.hand import hand_of
from .._support.errors import BadValueError, DuplicateError


def join_distinct(mask: int, other: int) -> int:
    """The cards of both masks, which must have none in common."""
    if mask & other:
        raise DuplicateError(f"{hand_of(mask & other)} is given twice")
    return mask | other


def why_not_standard(mask: int) -> str:
    """The message for a mask that holds cards outside the standard 52."""
    odd_cards = hand_of(mask & ~STANDARD)
    return f"poker uses the 52 standard cards, without jokers or low aces: {odd_cards}"


def check_standard(mask: int) -> None:
    if mask & ~STANDARD:
        raise BadValueError(why_not_standard(mask))
