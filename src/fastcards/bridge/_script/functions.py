"""Reads a call of a function of one hand, such as `hcp(north, spades)`, as a term."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import permutations

from ..._backend.constants import EACH_SUIT, STANDARD
from ..._cards.card import Rank
from ..._conditions.measures import HandMeasure, HasShape, Losers, WeightedCards
from ..._conditions.shapes import shape_set_of
from ..._conditions.terms import Term, measured
from .scales import SCALE_NAMES, Scale
from .tokens import Tokens
from .words import CARDS, HAND_SIZE, SUITS, cards_of_suit, take_seat, take_suit

FUNCTIONS = frozenset({*SUITS, *SCALE_NAMES, "loser", "losers", "hascard", "shape"})


def read_call(tokens: Tokens, scales: Mapping[str, Scale]) -> Term:
    """The next token must be one of FUNCTIONS."""
    name = tokens.take().text
    tokens.expect("(")
    seat = take_seat(tokens)
    measure = _read_measure(name, tokens, scales)
    tokens.expect(")")
    return measured(measure, seat)


def suit_length(suit: int) -> HandMeasure:
    return WeightedCards(((cards_of_suit(suit), 1),))


def _read_measure(name: str, tokens: Tokens, scales: Mapping[str, Scale]) -> HandMeasure:
    """Reads the arguments that follow the seat."""
    if name in SUITS:
        return suit_length(SUITS[name])
    if name == "hascard":
        tokens.expect(",")
        card = tokens.take_one_of(CARDS, "a card in capitals, rank first, such as AS or TC")
        return WeightedCards(((card, 1),))
    if name == "shape":
        tokens.expect(",")
        return HasShape(_read_shape_list(tokens))
    suit = take_suit(tokens) if tokens.accept(",") else None
    if name in SCALE_NAMES:
        cards = STANDARD if suit is None else cards_of_suit(suit)
        return _points(scales[SCALE_NAMES[name]], cards)
    return Losers() if suit is None else Losers((suit,))


def _points(scale: Scale, cards: int) -> HandMeasure:
    """Ranks with the same points share one set of cards, which is then counted once."""
    cards_worth: dict[int, int] = {}
    for steps_down, points in enumerate(scale):
        if points:
            of_rank = cards & (EACH_SUIT << (Rank.ACE - steps_down))
            cards_worth[points] = cards_worth.get(points, 0) | of_rank
    return WeightedCards(tuple(sorted((mask, points) for points, mask in cards_worth.items())))


def _read_shape_list(tokens: Tokens) -> int:
    """A shape set, from patterns that are added or taken away from left to right."""
    shapes = 0
    while True:
        if tokens.accept("-"):
            shapes &= ~_read_pattern(tokens)
        else:
            if tokens.peek().text in ("+", ","):  # A space alone adds a pattern too.
                tokens.take()
            shapes |= _read_pattern(tokens)
        if tokens.peek().text == ")":
            return shapes


def _read_pattern(tokens: Tokens) -> int:
    is_any_order = tokens.accept("any")
    if not re.fullmatch("[0-9x]{4}", tokens.peek().text):
        raise tokens.unexpected("a shape such as 4432, 5xxx or any 4333")
    token = tokens.take()
    lengths = tuple(None if mark == "x" else int(mark) for mark in token.text)
    total = sum(filter(None, lengths))
    if total > HAND_SIZE or (total < HAND_SIZE and None not in lengths):
        raise tokens.error(token, f"the shape {token.text} has {total} cards, not {HAND_SIZE}")
    shapes = 0
    for pattern in set(permutations(lengths)) if is_any_order else [lengths]:
        shapes |= shape_set_of(pattern)
    return shapes
