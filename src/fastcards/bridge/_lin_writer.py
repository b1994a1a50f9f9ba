"""Writes boards to a LIN file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ._board import as_board
from ._deal import Deal
from ._streams import PathOrFile, write_text


def write_lin(path: PathOrFile, boards: Iterable[Deal]) -> None:
    """Writes a board to a line. A plain Deal is numbered by its place, from 1.

    A failure leaves a path as it was. An open file keeps the boards written so far.
    """
    write_text(path, lin_lines(boards))


def lin_lines(boards: Iterable[Deal]) -> Iterator[str]:
    for number, deal in enumerate(boards, 1):
        yield as_board(deal, number).to_lin() + "\n"
