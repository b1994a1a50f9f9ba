"""Turns the status with which a core refuses a change to a list into an error that says why."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._backend import constants
from .._cards.card import CARDS
from .._cards.collection import first_repeat
from .._support import errors
from .._support.checks import short_repr

if TYPE_CHECKING:
    from .cardlist import CardList


def check_status(
    cards: CardList, status: int, code: int = 0, *, would_hold: bytes = b"", index: int = 0
) -> int:
    """Returns a result that is not negative, or raises the error that the status stands for.

    The other arguments are for the message: the `code` of the card concerned, the codes that the
    list `would_hold` after the change, and the `index` asked for.
    """
    if status >= 0:
        return status
    if status == constants.READ_ONLY:
        raise errors.ReadOnlyError("the list is read-only; set readonly = False to change it")
    if status == constants.NOT_FOUND:
        raise errors.NotFoundError(f"{CARDS[code]} is not in the list")
    if status == constants.DUPLICATE:
        twice = first_repeat(would_hold) or CARDS[code]
        raise errors.DuplicateError(f"{twice} would be in a unique list twice")
    if status == constants.FULL:
        most = constants.MAX_CARDS if cards.capacity is None else cards.capacity
        raise errors.FullError(f"the cards do not fit: the list holds at most {most:,}")
    if status == constants.BAD_INDEX:
        raise errors.BadIndexError(
            f"index {short_repr(index)} is out of range for {len(cards)} cards"
        )
    raise MemoryError


def check_taken(cards: CardList, status: int, code: int = 0, *, index: int = 0) -> None:
    """As `check_status`, for a call that takes cards out: only a shoe's record can be full."""
    if status == constants.FULL:
        raise cannot_take(cards, status, 1)
    check_status(cards, status, code, index=index)


def cannot_take(cards: CardList, status: int, count: int) -> Exception:
    """The error for a refusal to hand out `count` cards."""
    if status == constants.FULL:
        return errors.FullError(
            f"a shoe deals at most {constants.MAX_CARDS:,} cards between resets"
        )
    if status != constants.BAD_INDEX:
        check_status(cards, status)
    wanted = "a card" if count == 1 else f"{short_repr(count)} cards"
    return errors.OutOfCardsError(f"cannot take {wanted} with {len(cards)} left")


def cannot_cut(deck: CardList, count: int | None) -> Exception:
    """The error for a deck that is too small to cut. A `count` of None is a random cut."""
    if count is None:
        return errors.OutOfCardsError(f"a cut needs at least 2 cards, and the deck has {len(deck)}")
    return errors.OutOfCardsError(f"cannot cut {short_repr(count)} cards with {len(deck)} left")


def check_recycled(deck: CardList, status: int, discards: CardList, keep: int) -> None:
    """As `check_status`, for `recycle`, where either list may be the cause."""
    if status == constants.READ_ONLY and not deck.readonly:
        raise errors.ReadOnlyError("the discards are read-only; set readonly = False to take them")
    would_hold = deck.codes() + discards.codes()[: -keep or None]
    if status == constants.FULL and len(would_hold) <= constants.MAX_CARDS and discards._has_tray:
        raise cannot_take(discards, status, 1)
    check_status(deck, status, would_hold=would_hold)
