"""The deal command's bridge formats, and the options that only they take."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import suppress

import fastcards as fc

from .._backend.constants import STANDARD
from .._support.errors import BadValueError
from . import output

FORMATS = ("pbn", "lin", "diagram", "html")

_BOARD_OPTIONS = ("dealer", "vulnerable", "event")
_NEWER_SUFFIXES = {".lin": "lin", ".html": "html", ".htm": "html"}
"""Release 1.0 wrote text to files with these names, and its commands must go on doing so."""

_NAMES_IN_MESSAGES = {"pbn": "PBN", "lin": "LIN", "diagram": "a diagram", "html": "a hand record"}
_FULL_DEAL = [13, 13, 13, 13]
_DIAGRAM_STYLES = ("ascii", "symbol")
_MAX_EVENT = 200


def format_of(options: Namespace) -> str:
    """The format of the deal command. One that is not for bridge takes no board options."""
    given = [name for name in _BOARD_OPTIONS if getattr(options, name) is not None]
    suffix = output.suffix_of(options)
    if options.format is None and suffix in _NEWER_SUFFIXES:
        suggested = _NEWER_SUFFIXES[suffix]
        if given:
            return suggested
        advice = f"writing plain text to a {suffix} file; add --format {suggested} or --format text"
        # Neither a full standard error nor Python's `-W error` may make the command fail.
        with suppress(OSError):
            print("fastcards: warning:", advice, file=sys.stderr)
    file_format = output.format_of(options)
    if given and file_format not in FORMATS:
        raise BadValueError(
            f"the {file_format} format has no place for --{given[0]}; "
            "use --format pbn, lin, diagram or html"
        )
    return file_format


def lines(
    deals: Iterable[tuple[fc.Hand, ...]], sizes: list[int], file_format: str, options: Namespace
) -> Iterator[str]:
    """The text of the deals as boards numbered from 1, in one of `FORMATS`."""
    # Imported here so that the other commands start without the bridge package.
    from ..bridge import _diagrams, _lin_files, _pbn_writer

    _check_deal(sizes, file_format, options.deck)
    _check_event(options.event, file_format)

    def board(hands: Iterable[fc.Hand], number: int) -> fc.bridge.Board:
        deal = fc.bridge.Deal(*hands)
        return fc.bridge.Board(deal, number, dealer=options.dealer, vulnerable=options.vulnerable)

    board([], 1)  # Refuses a bad dealer or vulnerability before any slow dealing.
    boards = (board(hands, number) for number, hands in enumerate(deals, 1))
    if file_format == "pbn":
        return _pbn_writer.boards(boards, options.event or "?")
    if file_format == "lin":
        return _lin_files.lin_lines(boards)
    if file_format == "html":
        return _diagrams.hand_record(boards, options.event)
    return _text_diagrams(boards, options)


def _text_diagrams(boards: Iterable[fc.bridge.Board], options: Namespace) -> Iterator[str]:
    from ..bridge._diagrams import text_diagram

    if options.style not in _DIAGRAM_STYLES:
        raise BadValueError(f"a diagram's styles are ascii and symbol, not {options.style}")
    style = output.style_of(options)
    gap = ""
    if options.event:
        yield options.event + "\n"
        gap = "\n"
    for board in boards:
        yield gap + text_diagram(board, style)
        gap = "\n"


def _check_deal(sizes: list[int], file_format: str, deck: str) -> None:
    name = _NAMES_IN_MESSAGES[file_format]
    if len(sizes) != len(_FULL_DEAL):
        raise BadValueError(f"{name} needs four hands, not {len(sizes)}")
    if file_format == "lin" and sizes != _FULL_DEAL:
        raise BadValueError("LIN needs 13 cards in each hand; for an ending, use --format pbn")
    # As in release 1.0, PBN takes any deck until a joker is dealt.
    if file_format != "pbn" and fc.Hand(fc.Deck(deck, 1, shuffled=False)).mask & ~STANDARD:
        raise BadValueError(f"{name} has no place for the jokers of the {deck} deck")


def _check_event(event: str | None, file_format: str) -> None:
    if event is None:
        return
    if file_format == "lin":
        raise BadValueError("LIN has no place for --event; use --format pbn, diagram or html")
    if len(event) > _MAX_EVENT or not event.isprintable():
        raise BadValueError(
            f"--event must be one line of at most {_MAX_EVENT} printable characters"
        )
