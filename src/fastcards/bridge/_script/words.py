"""The words of the language, and what the simple ones stand for."""

from __future__ import annotations

from ..._backend.constants import STANDARD
from ..._cards.card import Rank
from ..._cards.masks import SUIT_MASKS, SUIT_SHIFTS
from .tokens import Tokens

HAND_SIZE = SUIT_SIZE = 13

SEATS = {"north": 0, "east": 1, "south": 2, "west": 3}
SUITS = {
    name + ending: suit
    for suit, name in enumerate(("club", "diamond", "heart", "spade"))
    for ending in ("", "s")
}
SUIT_LETTERS = "CDHS"
RANK_LETTERS = "AKQJT98765432"
CARDS = {
    rank_letter + suit_letter: 1 << (shift + Rank.ACE - steps_down)
    for steps_down, rank_letter in enumerate(RANK_LETTERS)
    for suit_letter, shift in zip(SUIT_LETTERS, SUIT_SHIFTS, strict=True)
}
"""The mask of each card, by a name such as TC."""

_NEEDS_SOLVER = "it needs a double-dummy solver"
_NEEDS_SCORING = "it needs a scoring table"
REFUSED = {
    **dict.fromkeys(("trick", "tricks", "evalcontract"), _NEEDS_SOLVER),
    **dict.fromkeys(("score", "imp", "imps", "cccc", "quality"), _NEEDS_SCORING),
    "rnd": "a value here depends on the deal alone",
}
"""Words of the `dealer` program that are not supported, each with the reason."""


def cards_of_suit(suit: int) -> int:
    return SUIT_MASKS[suit] & STANDARD


def take_seat(tokens: Tokens) -> int:
    return tokens.take_one_of(SEATS, "north, east, south or west")


def take_suit(tokens: Tokens) -> int:
    return tokens.take_one_of(SUITS, "spades, hearts, diamonds or clubs")


def refuse_if_unsupported(tokens: Tokens) -> None:
    """Raises if the next token is a word in REFUSED."""
    token = tokens.peek()
    if token.text in REFUSED:
        raise tokens.error(token, f"{token.text} is not supported: {REFUSED[token.text]}")
