"""Hand records: a page of boards, and the analysis that goes on it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from ._analysis_tags import par_tags, result_table
from ._board import Board, as_board
from ._deal import Deal
from ._diagrams import Diagram, hand_record
from ._files import PathOrFile, write_text


def write_html(path: PathOrFile, boards: Iterable[Deal]) -> None:
    """Writes a printable hand record, with the event and the analysis that Boards' tags hold.

    A plain Deal is numbered by its place, from 1. A failure leaves a path as it was.
    """

    def diagrams() -> Iterator[Diagram]:  # Lazy, so that the path is checked first
        for number, deal in enumerate(boards, 1):
            yield as_board(deal, number)._diagram()

    write_text(path, hand_record(diagrams()))


def analysed(boards: Iterable[Board], threads: int | None) -> Iterator[Board]:
    """The boards, with their double-dummy tricks and par among their tags.

    Only the first is checked at once. The slow work waits until the output is open.
    """
    boards = iter(boards)
    if (first := next(boards, None)) is None:
        return iter(())
    from ._double_dummy import check_can_analyse

    check_can_analyse(first)
    return _with_analyses(chain([first], boards), threads)


def _with_analyses(boards: Iterable[Board], threads: int | None) -> Iterator[Board]:
    from ._double_dummy import analyses

    boards = list(boards)
    for board, (table, par) in zip(boards, analyses(boards, threads), strict=True):
        tricks = {(seat, strain): won for seat in table for strain, won in table[seat].items()}
        found = {
            **par_tags(par.score, [(each.declarer, each._result()) for each in par.contracts]),
            "OptimumResultTable": result_table(tricks),
        }
        replaced = {name.lower() for name in found}
        kept = {name: text for name, text in board.tags.items() if name.lower() not in replaced}
        yield Board(board, board.number, tags=kept | found)
