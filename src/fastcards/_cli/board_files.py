"""The boards command, which reads PBN or LIN and writes it again in any bridge format."""

from __future__ import annotations

import re
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterable, Iterator

from .._core.backend.constants import BRIDGE_HAND
from .._core.support.errors import BadValueError, CardsError, ParseError, warn
from ..bridge._board import Board
from ..bridge._files import lines_of
from ..bridge._lin.files import lin_items
from ..bridge._lin.viewer_links import lin_of_link
from ..bridge._pbn.reader import pbn_items
from . import output
from .boards import check_options, formatted

_PBN_LINE = re.compile(r'% ?PBN|[^|]*?\[\s*+\w++\s*+["“”]')
_PAR_TAGS = ("optimumscore", "parcontract")

Texts = defaultdict[int, list[str]]
"""The text that a reader gives beside its boards, by the number of boards before it."""


def convert(options: Namespace) -> None:
    output.choose_format(options)
    check_options(options)
    try:
        with output.open_input(options.file) as file:
            lines = list(lines_of(file, options.encoding))
        kind = _kind_of([line for _, line in lines])
        boards, texts = _read(iter(lines), kind, options.skip_bad)
        boards = list(_changed(boards, options))
    except CardsError as error:
        message = re.sub("^this is not a (PBN|LIN) file", "this is not PBN or LIN", str(error))
        name = "<stdin>" if options.file == "-" else options.file
        raise BadValueError(f"{name}: {message}") from None
    pieces = formatted(boards, options)
    is_changed = options.rotate or options.given & {"dealer", "vulnerable", "first_board"}
    if kind == options.format == "pbn":
        pieces = _with_other_games(pieces, texts)
    elif kind == options.format == "lin" and not is_changed:
        # A Board has no place for some pairs, such as the heading and the results of a match.
        pieces = (text + "\n" for group in texts.values() for text in group if text)
    output.write_text(options, pieces)


def _kind_of(lines: list[str]) -> str:
    """PBN may quote LIN in a comment, and LIN may quote PBN in a value, which follows a bar."""
    if any(map(_PBN_LINE.match, lines)):
        return "pbn"
    return "links" if any(map(lin_of_link, lines)) else "lin"


def _read(lines: Iterator[tuple[int, str]], kind: str, skip_bad: bool) -> tuple[list[Board], Texts]:
    boards: list[Board] = []
    texts: Texts = defaultdict(list)
    for item in pbn_items(lines) if kind == "pbn" else lin_items(lines, strict=not skip_bad):
        if isinstance(item, Board):
            boards.append(item)
        elif isinstance(item, str):
            texts[len(boards)].append(item)
        elif skip_bad:
            warn(f"a board is left out: {item}")
        else:
            raise ParseError(f"{item} (--skip-bad reads on past it)")
    if not boards:
        raise BadValueError("it has no board with cards")
    return boards, texts


def _changed(boards: Iterable[Board], options: Namespace) -> Iterator[Board]:
    """The boards as the options ask. One that was played at two tables keeps one number."""
    new_numbers: dict[tuple[int, Board], int] = {}
    for board in boards:
        number = board.number
        if options.first_board:
            number = new_numbers.setdefault((number, board), options.first_board + len(new_numbers))
        try:
            new = Board(board, number, dealer=options.dealer, vulnerable=options.vulnerable)
        except BadValueError as error:
            raise BadValueError(f"board {board.number}: {error}") from None
        if options.analyse and any(len(hand) != BRIDGE_HAND for hand in board):
            raise BadValueError(f"board {board.number}: --analyse needs 13 cards in each hand")
        if (new.dealer, new.vulnerable) != (board.dealer, board.vulnerable):
            tags = {name: text for name, text in new.tags.items() if name.lower() not in _PAR_TAGS}
            new = Board(new, number, tags=tags)
        yield new.rotated(number - 1) if options.rotate else new


def _with_other_games(pieces: Iterable[str], texts: Texts) -> Iterator[str]:
    """Puts back % lines and games with no deal. `pieces` are PBN's header and then its boards."""
    for count, piece in enumerate(pieces):
        yield piece
        for text in texts[count]:
            # Each board but the first brings its own blank line.
            yield (f"\n{text}\n" if count else f"{text}\n\n").replace("\n", "\r\n")
