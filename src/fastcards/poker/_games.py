"""Finds a poker game by its name."""

from .._backend.poker_types import GAMES, Game
from .._support.checks import named_option, option_key

_BY_NAME = {game.name: game for game in GAMES}

_IGNORED = str.maketrans("", "", "_-'’/–")


def _letters(name: str) -> str:
    """A name without its case, spaces and punctuation: "Hold 'em" gives "holdem"."""
    return "".join(option_key(name).translate(_IGNORED).split())


_BY_LETTERS = {_letters(game.name): game for game in GAMES}


def game_named(text: str) -> Game:
    """The game of that name, however it is capitalised, spaced or hyphenated."""
    if isinstance(text, str):
        game = _BY_NAME.get(text) or _BY_LETTERS.get(_letters(text))
        if game:
            return game
    return named_option(text, _BY_NAME, "game")
