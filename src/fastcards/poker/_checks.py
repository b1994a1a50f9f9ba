"""Checks on the cards that a poker call is given."""

from .._backend.constants import STANDARD
from .._backend.poker_types import (
    BOARD_CARDS,
    FLOP_CARDS,
    HOLDEM,
    OMAHA,
    Game,
)
from .._cards.hand import hand_of
from .._support.errors import BadValueError, CardsError, DuplicateError


def _given_twice(mask: int) -> DuplicateError:
    return DuplicateError(f"{hand_of(mask)} is given twice")


def join_distinct(mask: int, other: int) -> int:
    """The cards of both masks, which must have none in common."""
    if mask & other:
        raise _given_twice(mask & other)
    return mask | other


def why_not_standard(mask: int) -> str:
    """The message for a mask that holds cards outside the standard 52."""
    odd_cards = hand_of(mask & ~STANDARD)
    return f"poker uses the 52 standard cards, without jokers or low aces: {odd_cards}"


def why_not_in_deck(game: Game, mask: int) -> str:
    """The message for a mask that holds cards outside the game's deck."""
    if mask & ~STANDARD:
        return why_not_standard(mask)
    return f"short deck has no twos, threes, fours or fives: {hand_of(mask & ~game.deck)}"


def check_standard(mask: int) -> None:
    if mask & ~STANDARD:
        raise BadValueError(why_not_standard(mask))


def no_value_error(game: Game, hole: int, board: int) -> CardsError:
    """Says why the game gives these cards no value."""
    if hole & board:
        return _given_twice(hole & board)
    if (hole | board) & ~game.deck:
        return BadValueError(why_not_in_deck(game, hole | board))
    hole_cards, board_cards = hole.bit_count(), board.bit_count()
    if not game.is_omaha:
        message = f"a poker hand has 5 to 7 cards, not {hole_cards + board_cards}"
        if game is HOLDEM and hole_cards in OMAHA.hole_counts and board_cards >= FLOP_CARDS:
            message += ' (for Omaha, pass game="omaha")'
    elif not board:
        message = "Omaha needs the board, given apart from the hole cards"
    elif hole_cards not in game.hole_counts:
        message = f"an Omaha hand has 4, 5 or 6 hole cards, not {hole_cards}"
    else:
        message = f"an Omaha board has {FLOP_CARDS} to {BOARD_CARDS} cards, not {board_cards}"
    return BadValueError(message)
