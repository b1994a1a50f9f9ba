"""The bridge formats and their options, which the deal and run commands share."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import fastcards as fc

from .._support.errors import BadValueError
from . import output

_BOARD_OPTIONS = ("dealer", "vulnerable", "event", "rotate", "analyse")
_DIAGRAM_STYLES = ("ascii", "symbol")


def options_given(options: Namespace) -> list[str]:
    """The names of the options in use that only a bridge format has a place for."""
    return [name for name in _BOARD_OPTIONS if getattr(options, name) not in (None, False)]


def check_format(options: Namespace, file_format: str) -> None:
    if (given := options_given(options)) and file_format not in output.BRIDGE_FORMATS:
        raise BadValueError(
            f"the {file_format} format has no place for --{given[0]}; "
            "use --format pbn, lin, diagram or html"
        )


def lines(
    deals: Iterable[Iterable[fc.Hand]],
    file_format: str,
    options: Namespace,
    settings: Mapping[str, Any],
) -> Iterator[str]:
    """The text of the deals as boards numbered from 1.

    `settings` are keywords for every `Board`, which the options override.
    """
    # Imported here so that the other formats start without the bridge package.
    from ..bridge import _diagrams, _hand_records, _lin_files, _pbn_writer

    _check_options(options, file_format)
    boards: Iterable[fc.bridge.Board] = _boards(deals, options, settings)
    if options.analyse:
        boards = _hand_records.analysed(boards)
    if file_format == "pbn":
        return _pbn_writer.boards(boards, options.event or "?")
    if file_format == "lin":
        return _lin_files.lin_lines(boards)
    title = options.event or settings.get("tags", {}).get("Event")
    if file_format == "html":
        return _diagrams.hand_record(boards, title)
    return _text_diagrams(boards, title, output.style_of(options))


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
        return fc.bridge.Board(turned, number, tags=turned.tags, **kept)

    return (board(hands, number) for number, hands in enumerate(deals, 1))


def _text_diagrams(
    boards: Iterable[fc.bridge.Board], title: str | None, style: str
) -> Iterator[str]:
    from ..bridge._diagrams import text_diagram

    gap = ""
    if title:
        yield title + "\n"
        gap = "\n"
    for board in boards:
        yield gap + text_diagram(board, style)
        gap = "\n"


def _check_options(options: Namespace, file_format: str) -> None:
    from ..bridge._pbn_writer import MAX_EVENT

    event = options.event
    if file_format == "lin" and (event is not None or options.analyse):
        name = "analyse" if options.analyse else "event"
        raise BadValueError(f"LIN has no place for --{name}; use --format pbn, diagram or html")
    if event and (len(event) > MAX_EVENT or not event.isprintable()):
        raise BadValueError(f"--event must be one line of at most {MAX_EVENT} printable characters")
    if file_format == "diagram" and options.style not in _DIAGRAM_STYLES:
        raise BadValueError(f"a diagram's styles are ascii and symbol, not {options.style}")
