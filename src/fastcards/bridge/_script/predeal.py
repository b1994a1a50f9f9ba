"""Reads what follows the word `predeal`: cards for seats, and lengths of suits."""

from __future__ import annotations

import re

from ..._conditions.terms import Term, apply, constant, measured
from .functions import suit_length
from .tokens import Tokens
from .words import (
    CARDS,
    HAND_SIZE,
    RANK_LETTERS,
    SEATS,
    SUIT_LETTERS,
    SUIT_SIZE,
    SUITS,
    take_seat,
    take_suit,
)

_HOLDING = re.compile(f"[{SUIT_LETTERS}][{RANK_LETTERS}]*")


class Predeal:
    """What all of a script's `predeal` statements add up to."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self.masks = [0] * len(SEATS)
        self._lengths: dict[tuple[int, int], int] = {}  # by seat and suit

    def read(self) -> None:
        self._read_entry()
        while self._tokens.peek().text in SEATS or self._tokens.peek().text in SUITS:
            self._read_entry()

    def length_conditions(self) -> list[Term]:
        return [
            apply("==", measured(suit_length(suit), seat), constant(length))
            for (seat, suit), length in self._lengths.items()
        ]

    def _read_entry(self) -> None:
        tokens = self._tokens
        if tokens.peek().text in SUITS:
            self._read_length()
            return
        seat = take_seat(tokens)
        tokens.accept(",")
        self._read_holding(seat)
        while tokens.accept(","):
            self._read_holding(seat)

    def _read_holding(self, seat: int) -> None:
        tokens = self._tokens
        if not _HOLDING.fullmatch(tokens.peek().text):
            raise tokens.unexpected("a suit and its cards in capitals, such as SAQT2")
        token = tokens.take()
        suit_letter, rank_letters = token.text[0], token.text[1:]
        for name in (rank_letter + suit_letter for rank_letter in rank_letters):
            if any(mask & CARDS[name] for mask in self.masks):
                raise tokens.error(token, f"the card {name} is predealt twice")
            self.masks[seat] |= CARDS[name]
        if self.masks[seat].bit_count() > HAND_SIZE:
            raise tokens.error(token, f"this gives a seat more than {HAND_SIZE} cards")

    def _read_length(self) -> None:
        tokens = self._tokens
        suit = take_suit(tokens)
        tokens.expect("(")
        seat = take_seat(tokens)
        tokens.expect(")")
        if not tokens.accept("=="):
            raise tokens.unexpected("'==' in a predealt length (or the word condition before it)")
        token = tokens.peek()
        length = tokens.take_number()
        if length > SUIT_SIZE:
            raise tokens.error(token, f"a suit has only {SUIT_SIZE} cards")
        if (earlier := self._lengths.setdefault((seat, suit), length)) != length:
            raise tokens.error(token, f"this length is already predealt as {earlier}")
