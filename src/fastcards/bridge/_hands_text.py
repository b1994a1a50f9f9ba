"""The hands of many boards as text, which the core writes."""

from __future__ import annotations

import re
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from .._core.backend import masks_core, records
from .._core.backend.records import Field, literal
from ._board import Board
from ._deal import SEATS

NUMBER_MARK, HANDS_MARK = "\0", "\1"
"""They keep places in a template. No format lets a control character into a board's own text."""

BOARDS_PER_CYCLE = 16
"""After so many, the usual dealer and vulnerability repeat."""

_MOST_BOARDS_AT_ONCE = 2**10


def dotted(seat: int) -> Field:
    """Such as KQ863.AQ4.JT.K87"""
    return Field(records.BY_SUIT, seat, texts=(b"", b".", b".", b".", b"-"))


def four_hands(hand: Callable[[int], Field], separator: str) -> list[Field]:
    return [field for seat in range(len(SEATS)) for field in (literal(separator), hand(seat))][1:]


def with_hands(
    boards: Iterable[Board], hands: list[Field], first_seat: Callable[[Board], int]
) -> Iterator[tuple[Board, str]]:
    """Each board, with the text of its hands clockwise from its first seat."""
    for batch in _batches(iter(boards)):
        masks = array("Q")
        for board in batch:
            seat = first_seat(board)
            masks.extend(board._masks[seat:] + board._masks[:seat])
        pieces = masks_core.write_rows([*hands, literal("\n")], memoryview(masks), len(SEATS))
        yield from zip(batch, b"".join(pieces).decode().splitlines(), strict=True)


def _batches(boards: Iterator[Board]) -> Iterator[list[Board]]:
    """They start small, for a slow source. If it fails, the boards before that still come."""
    size = 1
    while True:
        batch: list[Board] = []
        try:
            for board in islice(boards, size):
                batch.append(board)
        except BaseException:
            yield batch
            raise
        if not batch:
            return
        yield batch
        size = min(8 * size, _MOST_BOARDS_AT_ONCE)


def from_templates(
    templates: Sequence[tuple[str, int]], hands: list[Field], deals: memoryview, first_board: int
) -> Iterator[str]:
    """Fills the templates in turn with the deals, and starts again after the last.

    Each comes with the seat whose hand it takes first. All have the same marks in the same order.
    """
    seats, cycle = len(SEATS), len(templates)
    source = array("Q", deals.tobytes())
    turned, step = source[:], seats * cycle
    for row, (_, first_seat) in enumerate(templates):
        for place in range(seats):
            seat = (first_seat + place) % seats
            turned[row * seats + place :: step] = source[row * seats + seat :: step]

    # The core chooses a text by the board's number, so the list must start with that for board 1.
    from_board_one = [templates[(n - first_board) % cycle][0] for n in range(1, cycle + 1)]
    parts = [re.split(f"([{NUMBER_MARK}{HANDS_MARK}])", text) for text in from_board_one]
    fields = []
    for choices in zip(*parts, strict=True):
        if choices[0] == NUMBER_MARK:
            fields.append(Field(records.BOARD))
        elif choices[0] == HANDS_MARK:
            fields += hands
        else:
            texts = tuple(map(str.encode, choices))
            fields.append(Field(records.TEXT_BY_BOARD, size=cycle, texts=texts))
    pieces = masks_core.write_rows(fields, memoryview(turned), seats, first_board=first_board)
    return map(bytes.decode, pieces)
