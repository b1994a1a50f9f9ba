"""The errors. Each derives from CardsError and from the built-in that one would catch."""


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
