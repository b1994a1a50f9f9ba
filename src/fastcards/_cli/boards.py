"""The bridge formats and their options, which the deal, run and boards commands share."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, count, islice
from typing import Any

import fastcards as fc

from .._core.support.errors import BadValueError
from . import output

_BOARD_OPTIONS = ("dealer", "vulnerable", "event", "rotate", "analyse", "first_board")
_SEATS = 4

BoardMaker = Callable[[memoryview, Iterator[int]], Iterator["fc.bridge.Board"]]
"""Makes Boards of a block of masks, with the next of some numbers."""


def check_options(options: Namespace) -> None:
    """Refuses the board options that the format has no place for."""
    given = [name for name in _BOARD_OPTIONS if getattr(options, name) not in (None, False)]
    if given and options.format not in output.BRIDGE_FORMATS:
        raise BadValueError(
            f"the {options.format} format has no place for --{given[0].replace('_', '-')}; "
            "use --format pbn, lin, diagram or html"
        )
    for name in ("analyse", "event"):
        if name in given and options.format == "lin":
            raise BadValueError(f"LIN has no place for --{name}; use --format pbn, diagram or html")


def lines(
    blocks: Iterable[memoryview], options: Namespace, settings: Mapping[str, Any]
) -> Iterator[str]:
    """The text of blocks of masks, as boards numbered from --first-board.

    `settings` are keywords for every `Board`, which the options override.
    """
    boards_of, first = _board_maker(options, settings), options.first_board or 1
    if options.analyse or options.format not in ("pbn", "lin"):
        numbers = count(first)
        return formatted(chain.from_iterable(boards_of(b, numbers) for b in blocks), options)
    header = formatted([], options)
    return chain(header, _from_templates(blocks, boards_of, first, options))


def _from_templates(
    blocks: Iterable[memoryview], boards_of: BoardMaker, number: int, options: Namespace
) -> Iterator[str]:
    """Boards that are 16 apart differ only in number and cards, so only 16 of a block are made."""
    from ..bridge._hands_text import BOARDS_PER_CYCLE, from_templates
    from ..bridge._lin import files as lin
    from ..bridge._pbn import writer as pbn

    is_pbn = options.format == "pbn"
    hands = pbn.HANDS if is_pbn else lin.HANDS

    def template(board: fc.bridge.Board) -> tuple[str, int]:
        text, seat = pbn.template(board, options.event or "?") if is_pbn else lin.template(board)
        turns = board.number - 1 if options.rotate else 0
        return text, seat - turns  # The board has been turned, but the masks have not.

    first_gap = pbn.LINE_END  # No blank line comes before the first board.
    for deals in blocks:
        models = islice(boards_of(deals, count(number)), BOARDS_PER_CYCLE)
        for text in from_templates(list(map(template, models)), hands, deals, number):
            yield text.removeprefix(first_gap)
            first_gap = ""
        number += len(deals) // _SEATS


def formatted(boards: Iterable[fc.bridge.Board], options: Namespace) -> Iterator[str]:
    """The text of the boards, with any --event and analysis."""
    # Imported here so that the other formats start without the bridge package.
    from ..bridge import _diagrams, _hand_records
    from ..bridge._lin import files as lin_files
    from ..bridge._pbn import writer as pbn_writer

    event, most = options.event, pbn_writer.MAX_EVENT
    if event and (len(event) > most or not event.isprintable()):
        raise BadValueError(f"--event must be one line of at most {most} printable characters")
    if options.analyse:
        boards = _hand_records.analysed(boards, getattr(options, "threads", None))
    if options.format == "pbn":
        return pbn_writer.boards(boards, event or "?")
    if options.format == "lin":
        return lin_files.lin_lines(boards)
    if options.format == "html":
        return _diagrams.hand_record((board._diagram() for board in boards), event)
    return _text_diagrams(boards, event, output.style_of(options))


def _board_maker(options: Namespace, settings: Mapping[str, Any]) -> BoardMaker:
    """A dealer or vulnerability that is given turns with the cards. Others follow the number."""
    given = {name: getattr(options, name) for name in ("dealer", "vulnerable")}
    settings = {**settings, **{name: value for name, value in given.items() if value is not None}}
    fixed = [name for name in given if settings.get(name) is not None]
    fc.bridge.Board(fc.bridge.Deal(), **settings)  # Refuses bad settings before any slow dealing.

    def board(masks: memoryview, number: int) -> fc.bridge.Board:
        dealt = fc.bridge.Board(fc.bridge.Deal(*map(fc.Hand.from_mask, masks)), number, **settings)
        if not options.rotate:
            return dealt
        turned = dealt.rotated(number - 1)
        kept = {name: getattr(turned, name) for name in fixed}
        return fc.bridge.Board(fc.bridge.Deal(*turned), number, tags=turned.tags, **kept)

    return lambda deals, numbers: map(
        board, (deals[at : at + _SEATS] for at in range(0, len(deals), _SEATS)), numbers
    )


def _text_diagrams(
    boards: Iterable[fc.bridge.Board], title: str | None, style: str
) -> Iterator[str]:
    """Without a title, each run of boards from one event has that event as its heading."""
    from ..bridge._analysis_tags import tag_text
    from ..bridge._diagrams import text_diagram

    gap = heading = ""
    for board in boards:
        previous, heading = heading, title or tag_text(board.tags, "Event")
        if heading not in ("", previous):
            yield gap + heading + "\n"
            gap = "\n"
        yield gap + text_diagram(board._diagram(), format(board, style), style)
        gap = "\n"
