"""Checks one player's exact hole cards against the game."""

from .._backend.poker_types import HOLDEM, Game
from .._cards.collection import Cards
from .._cards.hand import hand_of, mask_of
from .._support.errors import BadValueError
from ._checks import check_standard


def hole_cards(cards: Cards, game: Game) -> int:
    """The mask of cards that one player of this game may hold."""
    mask = mask_of(cards)
    if mask.bit_count() not in game.hole_counts:
        raise BadValueError(_why_wrong_count(mask.bit_count(), game))
    check_in_deck(mask, game)
    return mask


def check_in_deck(mask: int, game: Game) -> None:
    if mask & ~game.deck:
        check_standard(mask)
        missing = hand_of(mask & ~game.deck)
        raise BadValueError(f"short deck has no twos, threes, fours or fives: {missing}")


def _why_wrong_count(count: int, game: Game) -> str:
    if len(game.hole_counts) > 1:
        fewest, most = min(game.hole_counts), max(game.hole_counts)
        return f"a player of {game.name} has {fewest} to {most} hole cards, not {count}"
    name = "hold'em" if game is HOLDEM else "short deck"
    advice = "put commas between the hands of a range"
    if count >= 4:
        advice += ', or name the game, as in game="omaha"'
    return f"a {name} player has {game.hole_counts[0]} hole cards, not {count}; {advice}"
