"""The errors and warnings. Each error derives from CardsError and from a built-in."""

import sys
import warnings
from types import FrameType

from .public import PACKAGE


class CardsError(Exception):
    """The base of every error that fastcards raises about its input."""


class BadTypeError(CardsError, TypeError):
    """An argument is of the wrong kind."""


class BadValueError(CardsError, ValueError):
    """An argument is of the right kind, but out of range or otherwise unusable."""


class NotFoundError(CardsError, ValueError):
    """The card is not there."""


class ReadOnlyError(CardsError, ValueError):
    """The list is read-only."""


class FullError(CardsError, ValueError):
    """The cards do not fit."""


class DuplicateError(CardsError, ValueError):
    """A card is repeated where each may appear once."""


class BadIndexError(CardsError, IndexError):
    """There is no such position."""


class OutOfCardsError(BadIndexError):
    """More cards were asked for than there are."""


class ParseError(CardsError, ValueError):
    """Text cannot be read. `token` is the part at fault, and `position` its offset in the text."""

    def __init__(self, message: str, token: str = "", position: int = 0) -> None:
        super().__init__(message)
        self.token = token
        self.position = position


class StateError(CardsError, ValueError):
    """Saved state is damaged, or comes from a newer release."""


class ImpossibleDealError(CardsError, ValueError):
    """No deal fits the conditions."""


class BudgetError(CardsError, RuntimeError):
    """A search used up its attempts without finding a deal."""


class CannotCountError(CardsError, ValueError):
    """The deals that fit cannot be counted exactly."""


def warn(message: str) -> None:
    """Gives a UserWarning, placed at the nearest caller outside this package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == PACKAGE:
        frame = frame.f_back
        level += 1
    warnings.warn(message, UserWarning, stacklevel=level)
