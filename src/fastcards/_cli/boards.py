"""The bridge formats and their options, which the deal, run and boards commands share."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import fastcards as fc

from .._core.support.errors import BadValueError
from . import output

_BOARD_OPTIONS = ("dealer", "vulnerable", "event", "rotate", "analyse", "first_board")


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
    deals: Iterable[Iterable[fc.Hand]], options: Namespace, settings: Mapping[str, Any]
) -> Iterator[str]:
    """The text of the deals as boards numbered from --first-board.

    `settings` are keywords for every `Board`, which the options override.
    """
    return formatted(_boards(deals, options, settings), options)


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


def _boards(
    deals: Iterable[Iterable[fc.Hand]], options: Namespace, settings: Mapping[str, Any]
) -> Iterator[fc.bridge.Board]:
    """A dealer or vulnerability that is given turns with the cards. Others follow the number."""
    given = {name: getattr(options, name) for name in ("dealer", "vulnerable")}
    settings = {**settings, **{name: value for name, value in given.items() if value is not None}}
    fixed = [name for name in given if settings.get(name) is not None]
    fc.bridge.Board(fc.bridge.Deal(), **settings)  # Refuses bad settings before any slow dealing.

    def board(hands: Iterable[fc.Hand], number: int) -> fc.bridge.Board:
        dealt = fc.bridge.Board(fc.bridge.Deal(*hands), number, **settings)
        if not options.rotate:
            return dealt
        turned = dealt.rotated(number - 1)
        kept = {name: getattr(turned, name) for name in fixed}
        return fc.bridge.Board(fc.bridge.Deal(*turned), number, tags=turned.tags, **kept)

    return (board(hands, number) for number, hands in enumerate(deals, options.first_board or 1))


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
