"""The actions that print deals, each laid out byte for byte as the `dealer` program does."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..._cards.arrays import Masks, np
from ..._conditions.terms import Term
from .._board import _usual_dealer_and_vulnerability
from .._deal import _SPADES_TO_CLUBS, SEAT_LETTERS
from . import columns, program
from .columns import HAND_WIDTH, Column

HANDS_ACROSS_A_PAGE = 4
MOST_VALUES_IN_A_LAYOUT = 64
"""The memory that one action needs to print a deal, counted in values of 8 bytes."""

_SEAT_NAMES = ("North", "East", "South", "West")
_EAST, _WEST = 1, 3
_BOARD_DIGITS = 4
_BOARDS_PER_CYCLE = 16


class Block(NamedTuple):
    """Some deals that fit, with the values that the script's actions need of them."""

    first_board: int
    hands: Sequence[Masks]  # an array for each seat
    values: Mapping[Term, Any]  # an array for each term, or a number for a constant

    @property
    def size(self) -> int:
        return len(self.hands[0])

    @property
    def boards(self) -> Any:
        return np.arange(self.first_board, self.first_board + self.size)


def deal_columns(action: program.Action, block: Block, script: program.Program) -> list[Column]:
    """What the action prints for each deal. Nothing, if it prints only at the end."""
    match action:
        case program.PrintAll():
            number = columns.numbers(block.boards, _BOARD_DIGITS)
            return [number, b".\n", *_side_by_side(block.hands)]
        case program.PrintEastWest():
            return _side_by_side([block.hands[_WEST], block.hands[_EAST]])
        case program.PrintPbn():
            return _pbn(block, script)
        case program.PrintCompact(None):
            return _lettered_hands(block, after_each=b"\n")
        case program.PrintCompact(Term() as term):
            value = columns.numbers(block.values[term])
            return [*_lettered_hands(block, after_each=b"\n"), value, b"\n"]
        case program.PrintOneLine(term):
            value = b"" if term is None else columns.numbers(block.values[term])
            return [*_lettered_hands(block, after_each=b" "), value, b"\n"]
        case program.PrintValues(parts):
            return [
                encoded(part) if isinstance(part, str) else columns.numbers(block.values[part])
                for part in parts
            ]
    return []


def encoded(text: str) -> bytes:
    """UTF-8, in which a lone surrogate becomes a question mark."""
    return text.encode(errors="replace")


def _side_by_side(hands: Sequence[Masks]) -> list[Column]:
    """A line for each suit, and then an empty one."""
    parts = []
    for suit in _SPADES_TO_CLUBS:
        parts += [columns.spaced_suit(hand, suit, HAND_WIDTH) for hand in hands[:-1]]
        parts += [columns.spaced_suit(hands[-1], suit, 0), b"\n"]
    return [*parts, b"\n"]


def _dotted(hands: Masks) -> list[Column]:
    """Such as KQ863.AQ4.JT.K87"""
    spades, hearts, diamonds, clubs = (
        columns.compact_suit(hands, suit) for suit in _SPADES_TO_CLUBS
    )
    return [spades, b".", hearts, b".", diamonds, b".", clubs]


def _lettered_hands(block: Block, after_each: bytes) -> list[Column]:
    parts = []
    for letter, hands in zip(SEAT_LETTERS, block.hands, strict=True):
        parts += [f"{letter.lower()} ".encode(), *_dotted(hands), after_each]
    return parts


def _pbn(block: Block, script: program.Program) -> list[Column]:
    """The dealer and the vulnerability follow the board's number, unless the script sets them."""
    usual = map(_usual_dealer_and_vulnerability, range(1, _BOARDS_PER_CYCLE + 1))
    cycle = columns.table_of(
        [
            f'[Dealer "{script.dealer or dealer}"]\n'
            f'[Vulnerable "{script.vulnerable or vulnerable}"]\n'
            for dealer, vulnerable in usual
        ]
    )
    north, east, south, west = map(_dotted, block.hands)
    return [
        # The date is PBN's "unknown", so that a seed gives the same text on any day.
        b'[Event "Hand simulated by fastcards"]\n[Site "-"]\n[Date "????.??.??"]\n[Board "',
        columns.numbers(block.boards),
        b'"]\n[West "-"]\n[North "-"]\n[East "-"]\n[South "-"]\n',
        cycle.take((block.boards - 1) % _BOARDS_PER_CYCLE, axis=0),
        *[b'[Deal "N:', *north, b" ", *east, b" ", *south, b" ", *west, b'"]\n'],
        b'[Declarer "?"]\n[Contract "?"]\n[Result "?"]\n\n',
    ]


def seat_pages(seat: int, blocks_of_hands: Iterator[Masks]) -> Iterator[bytes]:
    """One seat's hands for `print`. Each block but the last must fill its rows of the page."""
    yield f"\n\n{_SEAT_NAMES[seat]} hands:\n\n\n\n".encode()
    first_board = 1
    for hands in blocks_of_hands:
        in_full_rows = len(hands) - len(hands) % HANDS_ACROSS_A_PAGE
        full_rows = hands[:in_full_rows].reshape(-1, HANDS_ACROSS_A_PAGE)
        short_row = hands[in_full_rows:].reshape(1, -1)
        for rows in (full_rows, short_row):
            if rows.size:
                yield from _rows_of_a_page(rows, first_board)
                first_board += rows.size
    yield b"\f"


def _rows_of_a_page(rows: Masks, first_board: int) -> Iterator[bytes]:
    boards = np.arange(first_board, first_board + rows.size).reshape(rows.shape)
    after_number = b".".ljust(HAND_WIDTH - _BOARD_DIGITS)
    heading = []
    for numbers in boards.T:
        heading += [columns.numbers(numbers, _BOARD_DIGITS), after_number]
    return columns.joined([*heading, b"\n", *_side_by_side(list(rows.T))], len(rows))
